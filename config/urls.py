from django.contrib import admin
from django.urls import include, path

from config import views
from config.backups import views as backup_views
from config.demo import views as demo_views

urlpatterns = [
    path("", views.home, name="home"),
    path("health", views.health, name="health"),
    path("demo/<slug:role>/", demo_views.try_as, name="try-as"),
    path("accounts/", include("events.accounts.urls")),
    path("backup/", backup_views.backup, name="backup"),
    path("tournaments/", include("events.tournament.urls")),
    path("reindeer/", include("events.reindeer.urls")),
    path("leagues/", include("ratings.urls")),
    path("events/<slug:slug>/standings/", include("events.standings.urls")),
    path("", include("events.systems.urls")),
    path("admin/", admin.site.urls),
]

handler500 = "config.failures.server_error"
