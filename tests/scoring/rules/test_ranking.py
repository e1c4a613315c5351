import json
import random
from dataclasses import replace
from fractions import Fraction

import pytest

from scoring.rules.field import Entrant, Field
from scoring.rules.presets import preset
from scoring.rules.ranking import explain, lines, rank
from scoring.rules.system import Bye
from scoring.rules.tiebreaks import TIEBREAKS, with_tiebreaks
from tests.scoring.fields import counted, field, ranks, table


def test_level_players_share_a_rank():
    assert ranks(table(["A 1 0 D", "B 1 1 C"])) == [("A", 1), ("B", 2), ("C", 2), ("D", 4)]


def test_the_published_kelesumo_check():
    own = ["A 4 1 B", "A 6 0 C", "A 2 4 D", "A 5 1 E"]
    others = ["B 3 3 X", "B 4 2 Y", "B 6 1 Z", "C 5 0 X", "D 4 0 Y", "E 0 2 Z"]
    line = table(own + others, "difference", "margin-sos", system="kelesumo")["A"]
    assert (line.points, line.tiebreaks) == (17, (11, 25))
    [working] = explain(field(own + others, "margin-sos", system="kelesumo"), ord("A"))
    assert [step.value for step in working.steps] == [11, 7, 5, 4, -2]


def test_margin_sos_counts_an_opponent_once_and_ignores_their_bye():
    system = replace(preset("kelesumo"), bye=Bye(3, 50))
    lines = table(["A 2 0 B", "A 3 0 B", "B 4 0 C", "B"], "margin-sos", system=system)
    assert lines["A"].tiebreaks == (5 + 4,)
    assert lines["B"].tiebreaks == (-5 + 4 + 50,)


def test_a_bye_is_a_win_and_a_round_played_but_no_opponent():
    lines = table(["A", "A 1 0 B", "B 2 2 C"], "score", "opponent-points", "sos", "extended-sos", D={})
    assert lines["A"][2:9] == (6, 0, 2, 2, 0, 0, (1, 1, Fraction(1, 2), 2))
    assert lines["B"].tiebreaks == (2, 7, 2, Fraction(1, 2))
    assert lines["D"].tiebreaks == (0, 0, 0, 0)


def test_absent_players_lose_and_are_nobodys_opponent():
    games = [
        counted(65, 66, outcome="loss", ending="no-show"),
        counted(65, 67, outcome="loss", ending="both-absent"),
    ]
    lines = table(games, "opponent-points")
    assert [(line.points, line.wins, line.losses, line.tiebreaks) for line in lines.values()] == [
        (3, 1, 0, (0,)),
        (0, 0, 2, (0,)),
        (0, 0, 1, (0,)),
    ]


def test_adjustments_count_are_shown_apart_and_do_not_travel():
    lines = table(["A 1 0 B"], "opponent-points", A={"adjustment": Fraction(-7, 2)})
    assert ranks(lines) == [("B", 1), ("A", 2)]
    assert (lines["A"].points, lines["A"].adjustment) == (Fraction(-1, 2), Fraction(-7, 2))
    assert lines["B"].tiebreaks == (3,)


def test_players_without_an_initial_position_come_last_and_level():
    lines = table([], "initial-position", A={}, B={"initial_position": 9}, C={"initial_position": 2}, D={})
    assert ranks(lines) == [("C", 1), ("B", 2), ("A", 3), ("D", 3)]


def test_the_higher_lot_goes_first():
    assert ranks(table([], "lot", A={"lot": 40}, B={"lot": 900})) == [("B", 1), ("A", 2)]


def test_an_extra_number_breaks_ties():
    games = [counted(65, 66, 5, 5, "draw", opponent_extras={"generals": 1})]
    assert ranks(table(games, "generals", system="hott-berkeley")) == [("B", 1), ("A", 2)]


def test_head_to_head_counts_only_when_all_the_level_players_have_met():
    games = ["B 1 0 A", "A 1 0 X", "C 5 0 Y"]
    assert [table(games, "head-to-head")[name].rank for name in "ABC"] == [1, 1, 1]
    assert ranks(table(games, "score", "head-to-head"))[:3] == [("C", 1), ("B", 2), ("A", 3)]


def test_head_to_head_adds_wins_and_half_the_draws():
    lines = table(["A 1 0 B", "A 0 0 B", "B"], "head-to-head")
    assert [line.tiebreaks for line in lines.values()] == [(Fraction(3, 2),), (Fraction(1, 2),)]


def test_each_line_names_the_tiebreak_that_put_it_behind():
    lines = table(["A 3 0 W", "B 3 1 X", "C 2 0 Y", "D 2 0 Z"], "difference", "score")
    assert [lines[name].behind_on for name in "ABCDX"] == [None, "difference", "score", None, None]


def test_an_unplaced_player_comes_last_but_still_counts_for_opponents():
    lines = table(["A 1 0 B"], "opponent-points", A={"placed": False})
    assert ranks(lines) == [("B", 1), ("A", None)]
    assert lines["B"].tiebreaks == (3,)


def test_fractional_scores_stay_exact_through_json():
    ranking = rank(field(["A 0.1 0 B", "A 0.2 0 B", "C 0.3 0 D"], "score", system="kelesumo"))
    first, second, *_ = lines(json.loads(json.dumps(ranking)))
    assert (first.rank, second.rank, first.points) == (1, 1, Fraction(3, 10))


def random_event(dice):
    entrants = [
        Entrant(key, dice.choice([None, 1, 2]), dice.randrange(99), dice.randrange(2)) for key in range(9)
    ]
    games = []
    for _ in range(dice.randrange(6)):
        bye, *seated = dice.sample(range(9), 9)
        games.append(counted(bye, None))
        for pair in zip(seated[::2], seated[1::2], strict=True):
            ending = dice.choice(["played"] * 6 + ["conceded", "no-show", "both-absent"])
            games.append(counted(*pair, dice.randrange(3), dice.randrange(3), "loss", ending))
    system = replace(preset("win-draw-loss"), bye=Bye(3, 2))
    return with_tiebreaks(system, dice.sample(list(TIEBREAKS), len(TIEBREAKS))), entrants, games


@pytest.mark.parametrize("seed", range(25))
def test_the_order_of_input_and_of_sides_never_changes_a_ranking(seed):
    dice = random.Random(seed)
    system, entrants, games = random_event(dice)
    turned = [one.seen_by(one.opponent) if one.opponent and dice.random() < 0.5 else one for one in games]
    shuffled = Field(system, dice.sample(entrants, len(entrants)), dice.sample(turned, len(turned)))
    assert rank(shuffled) == rank(Field(system, entrants, games))


@pytest.mark.parametrize("seed", range(25))
def test_every_working_adds_up_to_the_number_in_the_table(seed):
    whole = Field(*random_event(random.Random(seed)))
    for line in lines(rank(whole)):
        assert (
            sum(whole.award(one).points for one in whole.games_of(line.key)) + line.adjustment == line.points
        )
        for name, value, working in zip(
            whole.system.tiebreaks, line.tiebreaks, explain(whole, line.key), strict=True
        ):
            terms = [step.value for step in working.steps]
            if name not in ("lot", "initial-position"):
                assert (
                    Fraction(sum(terms), len(terms) if terms and name in ("sos", "extended-sos") else 1)
                    == value
                )
