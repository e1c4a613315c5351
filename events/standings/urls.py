from django.urls import path

from events.standings import views

app_name = "standings"
urlpatterns = [
    path("", views.standings, name="table"),
    path("live/", views.live, name="live"),
    path("<int:entry_id>/", views.working, name="working"),
    path("cross-table/", views.cross, name="cross"),
    path("cross-table/live/", views.cross_live, name="cross-live"),
    path("what-if/", views.compare, name="what-if"),
]
