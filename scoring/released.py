"""What 1.0.0 offered and Musterhall no longer uses. `moved.py` leads programs here from the old places."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from math import inf

from scoring.numbers import Exact, exact
from scoring.rules.field import Field
from scoring.rules.game import NO_EXTRAS, CountedGame, Ending, GameResult, Outcome
from scoring.rules.points import Award, award_for
from scoring.rules.system import System


class Result(GameResult):
    """A `GameResult` made from a game's columns."""

    __slots__ = ()

    def __new__(
        cls,
        outcome: Outcome,
        ending: Ending = Ending.PLAYED,
        first_score: Decimal | None = None,
        second_score: Decimal | None = None,
        first_extras: Mapping[str, Decimal] = {},
        second_extras: Mapping[str, Decimal] = {},
    ) -> "Result":
        return super().__new__(
            cls,
            score=None if first_score is None else exact(first_score),
            opponent_score=None if second_score is None else exact(second_score),
            outcome=outcome,
            ending=ending,
            extras={name: exact(value) for name, value in first_extras.items()},
            opponent_extras={name: exact(value) for name, value in second_extras.items()},
        )

    def __reduce__(self) -> tuple[type[GameResult], tuple[object, ...]]:
        return GameResult, tuple(self)


class Game(CountedGame):
    """A `CountedGame` made from its result's parts."""

    __slots__ = ()

    def __new__(
        cls,
        player: int,
        opponent: int | None,
        score: Exact | None = None,
        opponent_score: Exact | None = None,
        outcome: str = Outcome.WIN,
        ending: str = Ending.PLAYED,
        extras: Mapping[str, Exact] = NO_EXTRAS,
        opponent_extras: Mapping[str, Exact] = NO_EXTRAS,
        round: int | None = None,
    ) -> "Game":
        result = GameResult(score, opponent_score, Outcome(outcome), Ending(ending), extras, opponent_extras)
        return super().__new__(cls, player, opponent, result, round)

    def __reduce__(self) -> tuple[type[CountedGame], tuple[object, ...]]:
        return CountedGame, tuple(self)


def facts_of(result: GameResult) -> GameResult:
    """A result has only the one shape now."""
    return result


def award(
    system: System,
    score: Exact | None,
    opponent_score: Exact | None,
    outcome: str | None = None,
    ending: str = Ending.PLAYED,
    *,
    knockout: bool = False,
) -> Award:
    """`award_for`, given a result's parts."""
    result = GameResult(score, opponent_score, Outcome(outcome) if outcome else None, Ending(ending))
    return award_for(system, result, knockout=knockout)


def knockout_progress(field: Field, gone: Collection[int] = ()) -> dict[int, float]:
    """The round in which each player went out, with a half more for winning the third-place game.

    Whoever is `gone` without having lost went out in the round after their last game.
    """
    progress = dict.fromkeys(field.tallies, inf)
    last_round = dict.fromkeys(field.tallies, 0)
    for game in sorted(field.games, key=lambda game: game.round or 0):
        keys = [key for key in (game.player, game.opponent) if key is not None]
        among_losers = all(progress[key] < inf for key in keys)
        for key in keys:
            won = game.seen_by(key).result.outcome == Outcome.WIN
            last_round[key] = game.round or 0
            if among_losers:
                progress[key] += 0.5 * won
            else:
                progress[key] = inf if won else last_round[key]
    for key in gone:
        if progress.get(key) == inf:
            progress[key] = last_round[key] + 1
    return progress
