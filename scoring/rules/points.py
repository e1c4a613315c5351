"""One game: its outcome, each side's points, and the working in words."""

from fractions import Fraction
from typing import NamedTuple

from scoring.numbers import Exact, readable
from scoring.refusal import Refusal
from scoring.rules.game import UNPLAYED, Ending, GameResult, Outcome
from scoring.rules.system import Band, System

SHARES: dict[Exact, str] = {1: "", Fraction(1, 2): "half of ", Fraction(1, 4): "a quarter of "}


class Award(NamedTuple):
    """What one side takes from a game."""

    outcome: Outcome
    points: Exact
    working: str


def judge(
    system: System, margin: Exact, outcome: str | None, ending: str, *, knockout: bool = False
) -> tuple[Band, Outcome]:
    """The band and the outcome for one side of a game that both players came to."""
    if ending == Ending.CONCEDED:
        if outcome == Outcome.WIN:
            return system.bands[0], Outcome.WIN
        return system.bands[-1], Outcome.LOSS
    band = system.fitting(margin, outcome)
    if band is None:
        raise Refusal(f"No band of {system.name} fits a margin of {readable(margin)}. Check the scores.")
    if knockout and outcome and band.outcome == Outcome.DRAW:
        # Somebody went through, but the points stay those of the level score.
        return band, Outcome(outcome)
    return band, band.outcome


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


def award_for(system: System, result: GameResult, *, knockout: bool = False) -> Award:
    """Scores a result that has passed `results.settle`, for the player whose side it is seen from."""
    if result.ending == Ending.NO_SHOW and result.outcome == Outcome.WIN:
        return Award(Outcome.WIN, system.bye.points, f"Win by no-show: {readable(system.bye.points)}")
    if result.ending in UNPLAYED:
        return Award(Outcome.LOSS, 0, "Absent: 0")
    score, opponent_score = result.score or 0, result.opponent_score or 0
    band, judged = judge(system, result.margin, result.outcome, result.ending, knockout=knockout)
    name = f"{band.name} by concession" if result.ending == Ending.CONCEDED else band.name
    return Award(judged, band.points(score, opponent_score), f"{name}: {_sum(band, score, opponent_score)}")


def bye_award(system: System) -> Award:
    return Award(Outcome.WIN, system.bye.points, f"Bye: {readable(system.bye.points)}")


def formula(band: Band, mine: str = "your score", theirs: str = "their score") -> str:
    """The band's sum in words, before its cap and floor: 1,750 + half of your score."""
    terms = [(band.base, readable(max(band.base, -band.base)))]
    for share, text in ((band.mine, mine), (band.theirs, theirs)):
        size = max(share, -share)
        terms.append((share, SHARES.get(size, f"{readable(size, 6)} × ") + text))
    # Gains go first, so that it reads "8 − 3" and not "−3 + 8".
    terms = sorted((term for term in terms if term[0]), key=lambda term: term[0] < 0)
    if not terms:
        return "0"
    words = " ".join(f"{'−' if value < 0 else '+'} {text}" for value, text in terms)
    return words.removeprefix("+ ") if terms[0][0] > 0 else f"0 {words}"


def operand(value: Exact) -> str:
    """A number as it stands inside a sum."""
    return f"({readable(value)})" if value < 0 else readable(value)


def _sum(band: Band, score: Exact, opponent_score: Exact) -> str:
    unlimited, points = band.unlimited(score, opponent_score), band.points(score, opponent_score)
    words = readable(unlimited)
    if band.mine or band.theirs:
        written = formula(band, operand(score), operand(opponent_score))
        if written != operand(unlimited):
            words = f"{written} = {words}"
    if points != unlimited:
        words += f", {'capped at' if points < unlimited else 'raised to'} {readable(points)}"
    return words
