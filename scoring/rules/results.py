"""Whether a reported result is possible under a system, and which outcome it has."""

from collections.abc import Iterator
from typing import NamedTuple

from scoring.numbers import Exact, readable
from scoring.refusal import Refusal
from scoring.rules.game import UNPLAYED, Ending, GameResult, Outcome
from scoring.rules.points import judge
from scoring.rules.system import SCORE, Number, System

LARGEST = 1_000_000
Facts = GameResult


class Fault(NamedTuple):
    """`field` is named as in a results file: `player_score`, `opponent_generals`, `outcome`."""

    field: str
    message: str


class BadResult(Refusal):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(" ".join(dict.fromkeys(fault.message for fault in faults)))
        self.faults = faults


def settle(system: System, facts: GameResult, *, knockout: bool = False) -> GameResult:
    """The facts as they should be stored, with the outcome filled in; or a BadResult with every fault."""
    if facts.ending in UNPLAYED:
        return GameResult(outcome=_unplayed_outcome(facts), ending=Ending(facts.ending))
    if faults := list(number_faults(system, facts)):
        raise BadResult(faults)
    if facts.ending == Ending.CONCEDED:
        outcome = _winner_or_loser(facts, "A concession needs a loser. Say who conceded.")
    else:
        outcome = _played_outcome(system, facts, knockout)
    return facts._replace(
        score=facts.score or 0,
        opponent_score=facts.opponent_score or 0,
        outcome=outcome,
        ending=Ending(facts.ending),
        extras={name: facts.extras.get(name, 0) for name in system.extras},
        opponent_extras={name: facts.opponent_extras.get(name, 0) for name in system.extras},
    )


def allowed(number: Number) -> str:
    """What may be entered, in words: a whole number from 0 to 24."""
    words = "a whole number" if number.step == 1 else f"a multiple of {readable(number.step)}"
    if number.min is not None:
        words += f" from {readable(number.min)}"
    if number.max is not None:
        words += f" {'up to' if number.min is None else 'to'} {readable(number.max)}"
    return words


def number_fault(number: Number, value: Exact) -> str | None:
    too_low = number.min is not None and value < number.min
    too_high = number.max is not None and value > number.max
    if too_low or too_high or value % number.step:
        return f"{number.label} must be {allowed(number)}, not {readable(value, 6)}."
    if not -LARGEST <= value <= LARGEST:
        return f"{number.label} cannot be further from 0 than {readable(LARGEST)}."
    return None


def number_faults(system: System, facts: GameResult) -> Iterator[Fault]:
    sides = ("player", facts.score, facts.extras), ("opponent", facts.opponent_score, facts.opponent_extras)
    for side, score, extras in sides:
        if score is None and facts.ending == Ending.PLAYED:
            message = f"{system.score.label} is blank. A played game needs both scores: enter 0 for none."
            yield Fault(f"{side}_{SCORE}", message)
        elif score is not None and (
            fault := _range_fault(system.score, score, facts.ending != Ending.PLAYED)
        ):
            yield Fault(f"{side}_{SCORE}", fault)
        for name, value in extras.items():
            if name == SCORE or name not in system.numbers:
                yield Fault(f"{side}_{name}", f"{system.name} has no extra number “{name}”. Leave it out.")
            elif fault := _range_fault(system.numbers[name], value, True):
                yield Fault(f"{side}_{name}", fault)


def _range_fault(number: Number, value: Exact, may_be_blank: bool) -> str | None:
    # Such a blank is stored as 0, which must pass again even where the range starts higher.
    return None if may_be_blank and value == 0 else number_fault(number, value)


def _played_outcome(system: System, facts: GameResult, knockout: bool) -> Outcome:
    if system.outcome_is_entered and not facts.outcome:
        raise _bad_outcome(f"In {system.name} the scores do not decide the outcome. Say who won.")
    score, opponent_score = facts.score or 0, facts.opponent_score or 0
    _, outcome = judge(system, score - opponent_score, facts.outcome, facts.ending, knockout=knockout)
    if knockout and outcome == Outcome.DRAW:
        raise _bad_outcome("This game is level, and a knockout game needs a winner. Say who goes through.")
    if facts.outcome and facts.outcome != outcome:
        raise _bad_outcome(
            f"{readable(score)} to {readable(opponent_score)} is a {outcome} in {system.name}, "
            f"not a {facts.outcome}. Correct the scores or the outcome."
        )
    return outcome


def _unplayed_outcome(facts: GameResult) -> Outcome:
    if facts.score or facts.opponent_score or any([*facts.extras.values(), *facts.opponent_extras.values()]):
        message = "A game that nobody played has no scores. Leave them blank, or change how it ended."
        raise BadResult([Fault("ending", message)])
    if facts.ending == Ending.NO_SHOW:
        return _winner_or_loser(facts, "A no-show needs a winner. Say who turned up.")
    if facts.outcome and facts.outcome != Outcome.LOSS:
        raise _bad_outcome("When both players are absent, both lose. Leave the outcome blank.")
    return Outcome.LOSS


def _winner_or_loser(facts: GameResult, complaint: str) -> Outcome:
    if facts.outcome is None or facts.outcome not in (Outcome.WIN, Outcome.LOSS):
        raise _bad_outcome(complaint)
    return Outcome(facts.outcome)


def _bad_outcome(message: str) -> BadResult:
    return BadResult([Fault("outcome", message)])
