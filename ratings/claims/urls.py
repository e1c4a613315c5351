from django.urls import path

from ratings.claims import views

app_name = "claims"
urlpatterns = [
    path("claims/", views.claims, name="claims"),
    path("claims/<int:pk>/", views.claim, name="claim"),
    path("claims/<int:pk>/remind/", views.remind, name="remind"),
    path("claims/<int:pk>/report/", views.concede, name="concede"),
    path("claims/<int:pk>/same-game/", views.same_game, name="same-game"),
    path("claims/<int:pk>/withdraw/", views.withdraw, name="withdraw"),
    path("claims/<int:pk>/dispute/", views.dispute, name="dispute"),
    path("claims/<int:pk>/to-the-judge/", views.complain, name="complain"),
    path("games/<int:pk>/", views.game, name="game"),
    path("games/<int:pk>/dispute/", views.dispute_game, name="dispute-game"),
]
