from django.urls import path

from events.systems import views

app_name = "systems"
urlpatterns = [
    path("scoring/", views.index, name="index"),
    path("scoring/new/", views.new, name="new"),
    path("scoring/import/", views.upload, name="upload"),
    path("scoring/<slug:slug>/", views.show, name="show"),
    path("scoring/<slug:slug>/edit/", views.edit, name="edit"),
    path("scoring/<slug:slug>/delete/", views.delete, name="delete"),
    path("events/<slug:slug>/scoring/<int:number>/", views.of_stage, name="stage"),
    path("events/<slug:slug>/scoring/<int:number>/edit/", views.edit_of_stage, name="edit-stage"),
]
