from django.urls import path

from ratings.seasons.views import managing, reading

app_name = "seasons"
urlpatterns = [
    path("", reading.index, name="index"),
    path("new/", managing.new, name="new"),
    path("<slug:slug>/", reading.home, name="home"),
    path("<slug:slug>/race/", reading.race, name="race"),
    path("<slug:slug>/events/", reading.events, name="events"),
    path("<slug:slug>/events/<int:pk>/", reading.outside, name="outside"),
    path("<slug:slug>/players/<int:pk>/", reading.player, name="player"),
    path("<slug:slug>/placings/", reading.placings, name="placings"),
    path("<slug:slug>/manage/", managing.manage, name="manage"),
    path("<slug:slug>/manage/settings/", managing.settings, name="settings"),
    path("<slug:slug>/manage/organisers/", managing.organisers, name="organisers"),
    path("<slug:slug>/manage/import/", managing.import_placings, name="import-placings"),
    path("<slug:slug>/manage/tournaments/<int:pk>/", managing.change_tournament, name="change-tournament"),
    path("<slug:slug>/manage/events/<int:pk>/", managing.change_outside, name="change-outside"),
]
