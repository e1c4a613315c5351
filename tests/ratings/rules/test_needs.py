import pytest

from ratings.rules.needs import needs_of, unrated_progress
from tests.ratings.rules.worked import ANN, BOB, CY, DI, beats, play


def test_only_games_against_rated_players_are_progress():
    outcome = play([beats(CY, ANN), beats(BOB, CY), beats(DI, CY)])
    assert unrated_progress(outcome) == [(CY, 2, 4, False), (DI, 0, 4, False)]
    assert needs_of(CY, outcome).games_to_rating == 2


@pytest.mark.parametrize(
    ("wins", "losses", "to_elimination", "games", "more_wins"),
    [(0, 0, 6, 12, 8), (3, 1, 2, 8, 5), (8, 4, 0, 0, 0), (6, 6, 0, 0, 3), (9, 0, 0, 3, 0)],
)
def test_the_way_to_the_higher_title(wins, losses, to_elimination, games, more_wins):
    needs = needs_of(ANN, play([beats(ANN, BOB)] * wins + [beats(BOB, ANN)] * losses))
    assert needs == (0, to_elimination, 0, games, more_wins)


def test_a_perfect_record_cannot_be_won_back():
    assert needs_of(ANN, play([beats(BOB, ANN)], high_title_percent=100)).wins_to_high_title is None


def test_the_field_starts_at_the_third_eligible_rivals_points():
    games = [beats(ANN, DI), beats(BOB, DI), beats(CY, DI)]
    outcome = play(games, ratings={}, founding_rating=1500, games_for_elimination=1)
    assert needs_of(DI, outcome).points_to_field == 100


def test_held_games_bring_their_points_at_the_rating_earned_so_far():
    # Cy stands at (1400 + 1400 + 1600) / 3 + 400 / 3 = 1600, so has 12 + 12 − 25.
    outcome = play([beats(CY, BOB), beats(CY, BOB), beats(ANN, CY)], require_positive_points=True)
    assert needs_of(CY, outcome)[:3] == (1, 3, 2)


def test_a_game_held_since_before_the_opponent_was_rated_counts_too():
    # Di is rated 1400 + 400, and Cy's loss to her says 1400, at which it costs the least there is.
    outcome = play([beats(DI, CY), *[beats(DI, BOB)] * 4], require_positive_points=True)
    assert needs_of(CY, outcome)[:3] == (4, 5, 11)
