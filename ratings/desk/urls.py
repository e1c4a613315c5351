from django.urls import path

from ratings.desk.views import brackets, games, overview, rulings, setup

app_name = "judge"
urlpatterns = [
    path("", overview.desk, name="desk"),
    path("claims/<int:pk>/award/", rulings.award, name="award"),
    path("claims/<int:pk>/reject/", rulings.reject, name="reject"),
    path("games/", games.games, name="games"),
    path("games/add/", games.add, name="add"),
    path("games/<int:pk>/correct/", games.correct, name="correct"),
    path("games/<int:pk>/void/", games.void, name="void"),
    path("games/<int:pk>/let-stand/", rulings.let_game_stand, name="let-game-stand"),
    path("seed/<int:pk>/", brackets.seed, name="seed"),
    path("eliminations/<int:pk>/replace/<int:player>/", brackets.replace, name="replace"),
    path("eliminations/<int:pk>/let-stand/", brackets.let_stand, name="let-stand"),
    path("eliminations/<int:pk>/put-right/", brackets.put_right, name="put-right"),
    path("matches/<int:pk>/walkover/", brackets.walkover, name="walkover"),
    path("ratings/", setup.give_rating, name="ratings"),
    path("ratings/<int:pk>/take-back/", setup.take_rating_back, name="take-rating-back"),
    path("tournaments/", setup.link, name="links"),
    path("tournaments/<int:pk>/unlink/", setup.unlink, name="unlink"),
    path("ships/", setup.ship_list, name="ships"),
]
