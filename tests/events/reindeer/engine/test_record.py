import json
from decimal import Decimal

import pytest

from events.reindeer.engine.dice import Dice
from events.reindeer.engine.record import parse_record, replay, write_record, write_scores
from scoring.refusal import Refusal
from tests.events.reindeer.playing import EVENS, ODDS, computer_against_random, drafted, pool_rows
from tests.shared_data import SHARED_DATA, needs_shared_data


def plain_record():
    stage = {"weather": "clear", "lineups": {"Odds": ODDS, "Evens": EVENS}, "magic": []}
    record = {"secret": "s", "pool": pool_rows(), "teams": ["Odds", "Evens"], "stages": [stage] * 10}
    return parse_record(json.dumps(record))


@needs_shared_data
def test_the_reference_record_replays_to_exactly_its_scores():
    folder = SHARED_DATA / "reindeer"
    printed = json.dumps(write_scores(replay(parse_record((folder / "record.json").read_text()))))
    expected = (folder / "scores.json").read_text()
    assert json.loads(printed, parse_float=Decimal) == json.loads(expected, parse_float=Decimal)


@pytest.mark.parametrize("seed", range(3))
def test_a_played_match_replays_to_its_own_scores(seed):
    board, dice = computer_against_random(seed)
    assert write_scores(replay(parse_record(json.dumps(write_record(board, dice))))) == write_scores(board)


def test_an_unfinished_match_has_no_record():
    with pytest.raises(Refusal, match="only when the match is over"):
        write_record(drafted().board, Dice("s"))


def spell(**changes):
    return [{"phase": "flight", "deer": "D1", "rating": "speed"} | changes]


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("secret", None, "“secret” must be a text"),
        ("secret", "\ud800", "“secret” must be a text"),
        ("teams", ["Odds", "Odds"], "two different names"),
        ("pool", pool_rows()[1:], "exactly 30 deer, and this one has 29"),
        ("pool 1 name", "D1", "D1 is in the pool 2 times"),
        ("pool 1 name", " ", "needs a name"),
        ("pool 1 speed", 10, "D2: speed is 10; it must be a whole number from 1 to 9"),
        ("pool 1 speed", True, "D2: speed is True"),
        ("pool 1 magic", 4, "from 1 to 3"),
        ("pool 1 snow", None, "snow is missing"),
        ("stages", [], "10 stages, and this record has 0"),
        ("stages 2", "fog", "entry 3 must be an object"),
        ("stages 2 weather", "hail", 'Stage 3: “weather” is "hail"'),
        ("stages 2 lineups", {"Odds": list(ODDS)}, "Stage 3: .* one line-up each"),
        ("stages 0 lineups Odds", list(ODDS[1:]), "Stage 1: .* Odds named 7"),
        ("stages 0 lineups Odds 7", "D9", "Stage 1: D9 is taken by Evens"),
        ("stages 4 lineups Odds 7", "D9", "Stage 5: D9 is taken by Evens"),
        ("stages 4 lineups Odds 7", ["D9"], "Stage 5: The line-up of Odds: entry 8 must be a text"),
        ("stages 3 magic", spell(deer="D30"), "Stage 4: D30 is not running"),
        ("stages 3 magic", spell(rating="endurance"), 'Stage 4: .* is "endurance"'),
        ("stages 3 magic", spell(rating="snow"), "Stage 4: D1 does not roll snow"),
        ("stages 3 magic", spell() * 2, "Stage 4: .* only once"),
    ],
)
def test_a_faulty_record_is_refused_with_the_reason(path, value, reason):
    record = place = plain_record()
    *parents, last = (int(key) if key.isdigit() else key for key in path.split())
    for key in parents:
        place = place[key]
    place[last] = value
    with pytest.raises(Refusal, match=reason):
        replay(record)


def test_the_team_that_goes_first_cannot_take_what_the_other_releases_later():
    record = plain_record()
    line_ups = record["stages"][1]["lineups"]
    line_ups["Odds"][7], line_ups["Evens"][7] = "D16", "D8"
    with pytest.raises(Refusal, match=r"Stage 2: D\d+ is taken"):
        replay(record)


@pytest.mark.parametrize("text", ["", "{", "[]", "[" * 100_000], ids=["empty", "cut", "list", "deep"])
def test_what_is_no_record_at_all_is_refused(text):
    with pytest.raises(Refusal, match="The record"):
        parse_record(text)
