from django.urls import path

from config.profiles import views

app_name = "profiles"
urlpatterns = [
    path("players/", views.index, name="index"),
    path("players/<int:pk>/", views.player, name="player"),
    path("tournaments/<slug:slug>/factions/", views.factions, name="factions"),
    path("seasons/<slug:slug>/factions/", views.season_factions, name="season-factions"),
]
