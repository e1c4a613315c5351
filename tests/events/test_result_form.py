import pytest

from events.result_form import ResultForm
from tests.events.tournament.playing import game_of, make_tournament, pair, score

pytestmark = pytest.mark.django_db


def paired_game(system, **options):
    event = make_tournament("AB", system, **options)
    pair(event)
    return game_of(event, "A")


def test_a_form_has_the_systems_own_labels_and_ranges():
    form = ResultForm.for_game(paired_game("hott-berkeley"))
    assert form["player_score"].label == "A: Enemy AP lost"
    assert form["opponent_generals"].label == "B: Enemy generals killed"
    assert form.fields["player_score"].widget.attrs["placeholder"] == "0 to 24"


@pytest.mark.parametrize(
    ("system", "pairing", "asked"),
    [("hott-recon", "swiss", True), ("kelesumo", "swiss", False), ("kelesumo", "knockout", True)],
)
def test_the_outcome_is_asked_only_where_the_scores_may_not_settle_it(system, pairing, asked):
    assert ("outcome" in ResultForm.for_game(paired_game(system, pairing=pairing)).fields) == asked


def test_the_second_players_form_gives_the_result_from_the_firsts_side():
    game = paired_game("kelesumo")
    form = ResultForm.for_game(game, {"player_score": "4", "opponent_score": "-1"}, side=game.second)
    assert form.is_valid()
    assert form.result() == score(-1, 4)


def test_each_fault_is_shown_at_its_own_field():
    form = ResultForm.for_game(paired_game("netrunner"), {"player_score": "7", "opponent_score": ""})
    assert "from 0 to 6, not 7" in form.errors["player_score"][0]
    assert "is blank" in form.errors["opponent_score"][0]


def test_a_number_of_0_or_1_is_a_tick_box_that_reads_a_posted_0_as_no_tick():
    game = paired_game("ninth-age")
    typed = {"player_score": "0", "opponent_score": "0", "player_primary": "1", "opponent_primary": "0"}
    form = ResultForm.for_game(game, typed | {"opponent_secondary": "on"})
    assert form.is_valid()
    assert [award.points for _, award in form.awards()] == [12, 8]
    boxes = [str(form[f"{side}_primary"]) for side in ("player", "opponent")]
    assert [('type="checkbox"' in box, "checked" in box) for box in boxes] == [(True, True), (True, False)]


def test_a_shared_number_is_one_box_for_both_sides():
    form = ResultForm.for_game(
        paired_game("magic"), {"player_score": "1", "opponent_score": "1", "player_drawn": "1"}
    )
    assert [len(fields) for fields in form.number_pairs()] == [2, 1]
    assert form.is_valid()
    assert form.result().extras == form.result().opponent_extras == {"drawn": 1}
