from django.contrib import admin
from django.urls import include, path

from config import views
from config.backups import views as backup_views
from config.demo import views as demo_views
from config.transfer import views as transfer_views

urlpatterns = [
    path("", views.home, name="home"),
    path("", include("config.club.urls")),
    path("health", views.health, name="health"),
    path("demo/<slug:role>/", demo_views.try_as, name="try-as"),
    path("accounts/", include("events.accounts.urls")),
    path("backup/", backup_views.backup, name="backup"),
    path("tournaments/", include("events.tournament.urls")),
    path("import/", transfer_views.upload, name="import-event"),
    path("export/<slug:slug>/", transfer_views.download, name="export-event"),
    path("tournaments/<slug:slug>/files/", include("events.files.urls")),
    path("tournaments/<slug:slug>/", include("events.hall.urls")),
    path("tournaments/<slug:slug>/", include("events.desk.urls")),
    path("tournaments/<slug:slug>/", include("events.teams.urls")),
    path("reindeer/", include("events.reindeer.urls")),
    path("leagues/", include("ratings.urls")),
    path("seasons/", include("ratings.seasons.urls")),
    path("events/<slug:slug>/standings/", include("events.standings.urls")),
    path("", include("events.systems.urls")),
    path("embed/<slug:slug>/", include("config.embed.urls")),
    path("", include("config.api.urls")),
    path("leagues/<slug:slug>/", include("ratings.claims.urls")),
    path("leagues/<slug:slug>/", include("ratings.selection.urls")),
    path("leagues/<slug:slug>/desk/", include("ratings.desk.urls")),
    path("", include("config.profiles.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "config.failures.bad_request"
handler500 = "config.failures.server_error"
