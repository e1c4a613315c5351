"""A stage's result form, and the same check for results that come from a file or the API."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, Self

from events.games import Result, result_of
from events.models import Ending, Entry, Game, Outcome, Stage
from events.standings.reading import is_knockout, system_of
from scoring.forms import FactsForm
from scoring.numbers import Exact, exact, to_decimal
from scoring.rules.points import Award, award, bye_award
from scoring.rules.results import Facts, settle


class ResultForm(FactsForm):
    """Draw it with `scoring/result_fields.html`, and its `awards()` with `scoring/awards.html`."""

    is_flipped = False

    def __init__(self, stage: Stage, data: Mapping[str, Any] | None = None, **options: Any) -> None:
        super().__init__(system_of(stage), data, knockout=is_knockout(stage), **options)

    @classmethod
    def for_game(
        cls, game: Game, data: Mapping[str, Any] | None = None, *, side: Entry | None = None, **options: Any
    ) -> Self:
        """Filled with the game's result if it has one, and with `side` (by default its first) first."""
        side = side or game.first
        stored = result_from(game, side)
        names = str(side), str(game.opponent_of(side))
        form = cls(game.stage, data, **{"names": names, "facts": stored and facts_of(stored), **options})
        form.is_flipped = side.pk != game.first_id
        return form

    def result(self) -> Result:
        """From the side of the game's first player, ready for `games.record`. The form must be valid."""
        result = _result(self.facts)
        return result.flipped() if self.is_flipped else result


def settled_result(stage: Stage, facts: Facts) -> Result:
    """What was reported, with its outcome derived; or a `BadResult` that lists each fault by its column."""
    return _result(settle(system_of(stage), facts, knockout=is_knockout(stage)))


def check_result(stage: Stage, result: Result) -> Result:
    return settled_result(stage, facts_of(result))


def result_from(game: Game, side: Entry) -> Result | None:
    result = result_of(game)
    return result.flipped() if result and side.pk != game.first_id else result


def award_in(stage: Stage, game: Game, side: Entry) -> Award | None:
    """One player's outcome, points and working in a stored game, if it has a result."""
    if game.is_bye:
        return bye_award(system_of(stage))
    if result := result_from(game, side):
        return award(system_of(stage), *facts_of(result)[:4], knockout=is_knockout(stage))
    return None


def facts_of(result: Result) -> Facts:
    return Facts(
        None if result.first_score is None else exact(result.first_score),
        None if result.second_score is None else exact(result.second_score),
        result.outcome.value,
        result.ending.value,
        {name: exact(value) for name, value in result.first_extras.items()},
        {name: exact(value) for name, value in result.second_extras.items()},
    )


def _result(facts: Facts) -> Result:
    return Result(
        Outcome(facts.outcome or ""),
        Ending(facts.ending),
        None if facts.score is None else to_decimal(facts.score),
        None if facts.opponent_score is None else to_decimal(facts.opponent_score),
        _decimals(facts.extras),
        _decimals(facts.opponent_extras),
    )


def _decimals(values: Mapping[str, Exact]) -> dict[str, Decimal]:
    return {name: to_decimal(value) for name, value in values.items()}
