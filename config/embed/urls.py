from django.urls import path

from config.embed import seasons, views

app_name = "embed"
urlpatterns = [
    path("", seasons.unless_a_season(views.table, seasons.table), name="table"),
    path("snippet/", seasons.unless_a_season(views.snippet, seasons.snippet), name="snippet"),
]
