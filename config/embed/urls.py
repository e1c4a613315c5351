from django.urls import path

from config.embed import views

app_name = "embed"
urlpatterns = [
    path("", views.table, name="table"),
    path("snippet/", views.snippet, name="snippet"),
]
