from django.urls import path

from ratings.selection import views

app_name = "selection"
urlpatterns = [
    path("ships/", views.ship_statistics, name="ships"),
    path("challenges/", views.own_challenges, name="challenges"),
    path("challenges/<int:pk>/", views.challenge, name="challenge"),
    path("challenges/<int:pk>/live/", views.live, name="live"),
    path("challenges/<int:pk>/pick/", views.pick, name="pick"),
    path("challenges/<int:pk>/note/", views.note, name="note"),
    path("challenges/<int:pk>/call-off/", views.call_off, name="call-off"),
]
