from django.urls import path

from ratings import downloads

app_name = "league"

urlpatterns = [
    path("<slug:slug>/", downloads.standings, name="home"),
]
