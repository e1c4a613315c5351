"""The registry of tie-breaks: for each name, its help text, its values and its working."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from scoring.refusal import Refusal
from scoring.rules import measures, workings
from scoring.rules.field import Field
from scoring.rules.system import SCORE, System


@dataclass(frozen=True)
class Described:
    name: str
    label: str
    short: str
    help: str


@dataclass(frozen=True)
class FieldTiebreak(Described):
    """A value that follows from the games alone."""

    measure: Callable[[Field], measures.Column]
    explain: Callable[[Field, int], workings.Working]
    lower_is_better: bool = False


@dataclass(frozen=True)
class GroupTiebreak(Described):
    """A value that also depends on who is still level when it is reached."""

    measure: Callable[[Field, measures.Level], measures.Column]
    explain: Callable[[Field, int, Sequence[int]], workings.Working]
    lower_is_better: bool = False


Tiebreak = FieldTiebreak | GroupTiebreak

_STANDARD: list[Tiebreak] = [
    FieldTiebreak("wins", "Wins", "Wins", "Games won, byes included.", measures.wins, workings.wins),
    FieldTiebreak(
        SCORE, "Total score", "Score", "The player's own scores, added up.", measures.score, workings.score
    ),
    FieldTiebreak(
        "difference",
        "Score difference",
        "Diff.",
        "The player's scores less their opponents' scores.",
        measures.difference,
        workings.difference,
    ),
    FieldTiebreak(
        "margin-sos",
        "Margin strength of schedule",
        "Margin SoS",
        "The player's score difference, plus each opponent's margins against everybody else. "
        "An opponent met twice counts once.",
        measures.margin_sos,
        workings.margin_sos,
    ),
    FieldTiebreak(
        "initial-position",
        "Initial position",
        "Initial",
        "The place in an outside ranking, given at entry. 1 is best, and players without one come last.",
        measures.initial_position,
        workings.initial_position,
        lower_is_better=True,
    ),
    FieldTiebreak(
        "opponent-points",
        "Opponents' points",
        "Opp. points",
        "The opponent's points, added up over every game played (Buchholz). Adjustments are left out.",
        measures.opponent_points,
        workings.opponent_points,
    ),
    FieldTiebreak(
        "sos",
        "Strength of schedule",
        "SoS",
        "How many points the player's opponents earned a round, on average. Adjustments are left out.",
        measures.sos,
        workings.sos,
    ),
    FieldTiebreak(
        "extended-sos",
        "Extended strength of schedule",
        "Ext. SoS",
        "The average strength of schedule of the player's opponents.",
        measures.extended_sos,
        workings.extended_sos,
    ),
    GroupTiebreak(
        "head-to-head",
        "Head to head",
        "H2H",
        "1 a win and a half a draw, in games between the players who are still level. "
        "It counts only if they have all met.",
        measures.head_to_head,
        workings.head_to_head,
    ),
    FieldTiebreak(
        "lot",
        "Lot",
        "Lot",
        "A random order, drawn once and kept. The higher number goes first.",
        measures.lot,
        workings.lot,
    ),
]
TIEBREAKS = {tiebreak.name: tiebreak for tiebreak in _STANDARD}


def available(system: System) -> dict[str, Tiebreak]:
    """The standard tie-breaks, and one for each of the system's extra numbers."""
    return TIEBREAKS | {
        name: FieldTiebreak(
            name,
            number.label,
            name.replace("_", " ").capitalize(),
            f"{number.label}, added up over the player's games.",
            partial(measures.extra, name),
            partial(workings.extra, name),
        )
        for name, number in system.extras.items()
    }


def tiebreaks_of(system: System) -> list[Tiebreak]:
    """The system's own, in order. An unknown or repeated name is refused."""
    known = available(system)
    for place, name in enumerate(system.tiebreaks):
        if name not in known:
            raise Refusal(f"There is no tie-break “{name}”. Choose from: {', '.join(known)}.")
        if name in system.tiebreaks[:place]:
            raise Refusal(f"The tie-break “{name}” is listed twice. Keep one.")
    return [known[name] for name in system.tiebreaks]


def with_tiebreaks(system: System, names: Sequence[str]) -> System:
    """The system with an event's own order of tie-breaks."""
    changed = replace(system, tiebreaks=tuple(names))
    tiebreaks_of(changed)
    return changed
