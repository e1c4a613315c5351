"""Eight seeds meet AH, DE, BG and CF, and the earlier letter wins unless a test says otherwise."""

import pytest

from events import games
from events.desk.attendance import arrive, come_back, drop, leave_cut
from events.desk.reseating import mend_draft
from events.desk.state import Desk, Step
from events.standings.tables import event_table
from events.tournament.creating import add_cut
from events.tournament.cut import make_cut, proposed_cut
from events.tournament.entries import enter_player
from events.tournament.progress import draft_round
from events.tournament.reporting import enter_result
from events.tournament.rounds import publish_round
from scoring.refusal import Refusal
from tests.events.tournament.playing import (
    act,
    entry_named,
    finish_round,
    game_of,
    make_tournament,
    met,
    pair,
    play_round,
    score,
)

pytestmark = pytest.mark.django_db


def knockout(names="ABCDEFGH", **options):
    return make_tournament(names, pairing="knockout", **options)


def top_four():
    """A, B, C and D win their Swiss games, and are seeded in that order."""
    event = make_tournament("AEBFCGDH", rounds=1)
    for lot, name in enumerate("ABCDEFGH"):
        event.entries.filter(player__name=name).update(lot=lot)
    play_round(event)
    act(event, make_cut, act(event, add_cut, 4, third_place=True))
    return event


def do(event, action, name, **options):
    return act(event, action, entry_named(event, name), **options)


def places(event):
    return " ".join(f"{row.rank}{row.entry}" for row in event_table(event).rows)


def test_a_winner_who_goes_home_is_out_in_the_round_they_missed():
    event = knockout()
    play_round(event)
    do(event, drop, "A")
    assert [play_round(event) for _ in range(2)] == ["BC D", "BD"]
    assert places(event) == "1B 2D 3A 3C 5E 5F 5G 5H"
    do(event, come_back, "A", now=False)
    assert places(event) == "1B 2D 3A 3C 5E 5F 5G 5H"


def test_a_champion_who_then_drops_stays_first():
    event = knockout("AB")
    play_round(event)
    do(event, drop, "A")
    assert places(event) == "1A 2B"


@pytest.mark.parametrize("is_drafted", [False, True])
def test_a_finalist_who_goes_home_is_second(is_drafted):
    event = knockout("ABCD")
    play_round(event)
    if is_drafted:
        pair(event, draft=True)
    do(event, drop, "A")
    assert (places(event), Desk(event).step) == ("1B 2A 3C 3D", Step.FINISH)


def test_a_qualifier_who_missed_a_round_does_not_come_back_into_the_next():
    event = top_four()
    do(event, drop, "A")
    assert play_round(event) == "BC D"
    do(event, come_back, "A", now=False)
    assert play_round(event) == "BD"
    assert places(event).startswith("1B 2D 3C 4A ")


def test_a_qualifier_who_comes_back_in_time_is_put_in_the_draft():
    event = top_four()
    pair(event, draft=True)
    do(event, drop, "A")
    do(event, come_back, "A", now=False)
    assert met(draft_round(event)) == "AD BC"


def test_a_beaten_qualifier_is_not_replaced_for_the_third_place_game():
    event = top_four()
    play_round(event)
    pair(event)
    with pytest.raises(Refusal, match="D is already out of Top 4"):
        do(event, leave_cut, "D")


def test_a_result_reversed_too_late_makes_no_second_champion():
    event = knockout()
    play_round(event)
    quarter_final = game_of(event, "H")
    play_round(event)
    play_round(event)
    act(event, enter_result, quarter_final, score(0, 1))
    assert places(event) == "1A 2B 3C 3D 3H 6E 6F 6G"


def test_a_result_reversed_under_a_draft_holds_it_until_it_is_mended():
    event = knockout("ABCD")
    play_round(event)
    draft = pair(event, draft=True)
    act(event, enter_result, game_of(event, "D"), score(0, 1))
    assert Desk(event).draft.drift == ([entry_named(event, "A")], [entry_named(event, "D")])
    with pytest.raises(Refusal, match="A result has changed since this draft was made"):
        act(event, publish_round, draft)
    act(event, mend_draft)
    assert met(draft_round(event)) == "BD"


def test_a_void_game_puts_nobody_out_when_their_opponent_leaves():
    event = knockout("ABCD")
    pair(event)
    finish_round(event)
    act(event, games.void, game_of(event, "A"))
    do(event, drop, "D")
    with pytest.raises(Refusal, match="A v D is void"):
        pair(event)


@pytest.mark.parametrize("pairing", ["knockout", "round-robin"])
def test_a_late_arrival_joins_the_draft_of_round_one(pairing):
    event = make_tournament("ABC", pairing=pairing)
    pair(event, draft=True)
    act(event, arrive, act(event, enter_player, "Z", checked_in=False), now=False)
    assert sorted(met(draft_round(event))) == sorted("AB CZ")


def test_a_cut_after_a_knockout_takes_those_who_got_furthest():
    event = knockout("ABCD", system="kelesumo", rounds=1)
    pair(event)
    act(event, enter_result, game_of(event, "A"), score(6, 5))
    act(event, enter_result, game_of(event, "B"), score(1, 0))
    assert sorted(map(str, proposed_cut(act(event, add_cut, 2, "round-robin")).qualifiers)) == ["A", "B"]
