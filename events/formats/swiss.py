"""Each round, players meet others with a like record. The priorities are in `events.pairing.swiss`."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import inf
from typing import Any

from events.formats.protocol import Draw, Format, Seating
from events.formats.sides import sides_of
from events.formats.turn import Standing, Turn, history_of
from events.models import Ending, Outcome, Stage
from events.names import name_key
from events.pairing.costs import Contender
from events.pairing.order import drawn, win_path
from events.pairing.sides import NO_SIDES
from events.pairing.swiss import Match, pair_swiss


class Swiss(Format):
    name, label = Stage.Pairing.SWISS.value, "Swiss"
    summary = "A tournament over a day or a weekend: Swiss rounds, with a top cut if you like"
    settings = (
        "planned_rounds",
        "group_count",
        "protected_rounds",
        "pair_by_wins",
        "within",
        "opens_with_halves",
    )
    reseats = True

    def pair(self, turn: Turn) -> Draw:
        stage, contenders, sides = turn.stage, _contenders(turn), sides_of(turn.stage)
        matches: list[tuple[int, Match]] = []
        repeats: list[Match] = []
        for players in _fields(turn, list(contenders)):
            paired = pair_swiss(
                [contenders[key] for key in players],
                fixed=[match for match in turn.fixed if match[0] in players],
                rounds_after=stage.planned_rounds - turn.played - 1 if stage.planned_rounds else 0,
                halves=stage.opens_with_halves and not turn.played,
                side_limit=sides.limit if sides else None,
            )
            matches += enumerate(paired.matches)
            repeats += paired.repeats
        matches.sort(key=lambda placed: placed[0])  # Every group's leaders have the top tables.
        return Draw([Seating(*match) for _, match in matches], repeats)

    def due_to_play(self, turn: Turn) -> set[int]:
        return turn.here


def club_key(club: str) -> str:
    """Equal for club-mates, in any case and spacing; empty without a club."""
    return name_key(club).replace(" ", "") if club else ""


def _contenders(turn: Turn) -> dict[int, Contender]:
    """In the order that decides who is whose neighbour, and who is lowest."""
    stage = turn.stage
    opponents, byes = history_of(turn.meetings)
    is_protected = turn.played < stage.protected_rounds
    return {
        row.key: Contender(
            row.key,
            row.wins if stage.pair_by_wins else row.points,
            opponents[row.key],
            byes[row.key],
            club_key(turn.competitors[row.key].club) if is_protected else "",
            turn.side_records.get(row.key, NO_SIDES),
        )
        for row in sorted(turn.read_standings(), key=_order(turn))
    }


def _order(turn: Turn) -> Callable[[Standing], Any]:
    stage = turn.stage
    if stage.within not in (Stage.Within.RANDOM, Stage.Within.WIN_PATH):
        seeds = dict(stage.seeds.values_list("entry", "number"))
        draw = {key: place for place, key in enumerate(turn.competitors)}
        return lambda row: (row.rank, seeds.get(row.key, inf), draw[row.key])
    follows_paths = stage.within == Stage.Within.WIN_PATH
    outcomes, rounds = _outcomes(turn), {meeting.round for meeting in turn.meetings}
    return lambda row: (
        -(row.wins if stage.pair_by_wins else row.points),
        win_path(outcomes[row.key], rounds) if follows_paths else [],
        drawn(turn.competitors[row.key].lot, turn.number),
    )


def _outcomes(turn: Turn) -> dict[int, dict[int, str]]:
    """By entry and then by round."""
    found: dict[int, dict[int, str]] = defaultdict(dict)
    for first, second, outcome, ending, number in turn.meetings:
        if outcome and ending != Ending.BOTH_ABSENT:
            found[first][number] = outcome
            if second:
                found[second][number] = Outcome(outcome).opposite
    return found


def _fields(turn: Turn, order: list[int]) -> Iterator[dict[int, None]]:
    """Each group's players in order, with a spare player only where that saves a bye."""
    fixed = {key for match in turn.fixed for key in match if key}
    spares = [key for key, one in turn.competitors.items() if one.is_spare and key in turn.here]
    free = turn.here.difference(spares, fixed)
    # A spare player belongs to no group, and goes with the opponent who was fixed for them.
    partners = {key: set(match) for match in turn.fixed for key in match if key}
    regulars = (key for key in order if key in free or (key in fixed and key not in spares))
    spares = [key for key in spares if key not in fixed]
    for group in turn.by_group(regulars):
        playing = set(group).union(*(partners[key] for key in group if key in fixed))
        if spares and sum(key in free for key in group) % 2:
            playing.add(spares.pop(0))
        yield dict.fromkeys(key for key in order if key in playing)
