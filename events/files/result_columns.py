"""The columns of a results file, which follow from the event's stages and their scoring systems."""

from collections.abc import Mapping
from typing import cast

from events.imports.newcomers import NAME
from events.models import Ending, Stage
from events.sheets.kinds import OUTCOME, Choice, Moment, Number, Whole
from events.sheets.layout import Column, Joined, Layout
from events.sheets.reading import Row
from events.standings.reading import system_of
from scoring.numbers import Exact
from scoring.rules.results import Facts, allowed
from scoring.rules.system import SCORE, System

SIDES = ("player", "opponent")
_ENDINGS = Choice(
    {ending.value: ending for ending in Ending},
    also={"played out": Ending.PLAYED, "concede": Ending.CONCEDED, "concession": Ending.CONCEDED},
)

ROUND = Column("round", Whole(1, 100_000), aliases=["rd", "rnd", "round number"], help="The round’s number.")
PLAYER = Column("player", NAME, aliases=["player 1", "player a", "name"], help="Either of the two players.")
OPPONENT = Column(
    "opponent", NAME, blank=True, aliases=["player 2", "player b"], help="Empty, or BYE, for a bye."
)
RESULT = Column(
    "outcome",
    OUTCOME,
    optional=True,
    aliases=["result"],
    help="The player’s win, draw or loss, where the scores do not decide it or the game was not played out.",
)
ENDING = Column("ending", _ENDINGS, optional=True, help="played, conceded, no-show or both-absent.")
TABLE = Column("table", Whole(0, 100_000), optional=True, help="For a game that was not paired here.")
DATE = Column("date", Moment(), optional=True, help="When it was played, in open play.")
# In an event that has open play as well as rounds.
ROUND_IF_ANY = Column("round", ROUND.kind, optional=True, aliases=ROUND.aliases, help="Empty in open play.")


def results_layout(stages: list[Stage]) -> Layout:
    is_open = [stage.pairing == Stage.Pairing.OPEN for stage in stages]
    numbers = _number_columns([system_of(stage) for stage in stages])
    columns: list[Column[object]] = [
        *([] if all(is_open) else [ROUND_IF_ANY if any(is_open) else ROUND]),
        *(PLAYER, OPPONENT, *numbers[:2], RESULT, ENDING, *numbers[2:]),
        *([] if all(is_open) else [TABLE]),
        *([DATE] if any(is_open) else []),
    ]
    return Layout(columns, [Joined(SCORE, numbers[0].name, numbers[1].name)])


def facts_in(row: Row, system: System) -> Facts:
    numbers = cast(Mapping[str, Exact], row.values)
    extras = [
        {name: numbers[f"{side}_{name}"] for name in system.extras if f"{side}_{name}" in numbers}
        for side in SIDES
    ]
    score, opponent_score = (numbers.get(f"{side}_{SCORE}") for side in SIDES)
    return Facts(score, opponent_score, row.get(RESULT), row.get(ENDING) or Ending.PLAYED, *extras)


def _number_columns(systems: list[System]) -> list[Column[Exact]]:
    columns = []
    for name in dict.fromkeys([SCORE, *(name for system in systems for name in system.extras)]):
        numbers = [system.numbers[name] for system in systems if name in system.numbers]
        steps = {number.step for number in numbers}
        kind = Number(steps.pop() if len(steps) == 1 else None)  # The row's own system checks the range.
        columns += [
            Column(
                f"{side}_{name}",
                kind,
                optional=name != SCORE,
                blank=True,
                aliases=[f"player {place} {name}", f"{name} {place}"],
                help=f"The {side}’s “{numbers[0].label}”: {allowed(numbers[0])}.",
            )
            for place, side in enumerate(SIDES, 1)
        ]
    return columns
