from scoring.rules.overall import RankedStage, overall
from scoring.rules.ranking import rank
from tests.scoring.fields import field

SWISS = field(["A 5 0 E", "B 4 0 F", "C 3 0 G", "D 2 0 H"], "difference")


def order(*stages):
    return " ".join(f"{line.rank}{chr(line.key)}" for line in overall(stages))


def knockout(**places):
    whole = field([], **{name: {} for name in places})
    return RankedStage(whole.system, rank(whole, places={ord(name): at for name, at in places.items()}), True)


def test_a_later_stage_comes_first_and_level_players_go_by_the_one_before():
    assert (
        order(RankedStage(SWISS.system, rank(SWISS)), knockout(D=1, A=2, B=3, C=3))
        == "1D 2A 3B 4C 5H 6G 7F 8E"
    )


def test_finalists_who_were_both_absent_share_second_place():
    assert (
        order(RankedStage(SWISS.system, rank(SWISS)), knockout(A=2, B=2, D=3, C=4))
        == "2A 2B 3D 4C 5H 6G 7F 8E"
    )


def test_across_groups_head_to_head_is_passed_over_and_level_players_share_a_place():
    groups = {name: {"group": "1" if name in "ABC" else "2"} for name in "ABCDE"}
    # A tops its group on the mini-table, and has 1½ points a round to D's 3. C and E are runners-up.
    games = ["A 2 0 B", "B 1 0 C", "C 1 0 A", "D 1 0 E"]
    whole = field(games, "head-to-head-difference", **groups)
    assert order(RankedStage(whole.system, rank(whole))) == "1D 2A 3C 4E 5B"
    level = field(["A 9 0 B", "D 1 0 E"], "head-to-head-score", **{name: groups[name] for name in "ABDE"})
    assert order(RankedStage(level.system, rank(level))) == "1A 1D 3B 3E"
