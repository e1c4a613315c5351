"""One game: its outcome, each side's points, and the working in words."""

from fractions import Fraction
from typing import NamedTuple

from scoring.formulas.arithmetic import TOO_LONG, total
from scoring.numbers import Exact, readable
from scoring.rules.game import UNPLAYED, Ending, GameResult, Outcome
from scoring.rules.names import game_values, in_words, is_for_conceders
from scoring.rules.system import Band, Bonus, System

SHARES: dict[Exact, str] = {1: "", Fraction(1, 2): "half of ", Fraction(1, 4): "a quarter of "}


class Award(NamedTuple):
    """What one side takes from a game."""

    outcome: Outcome
    points: Exact
    working: str


class ScoredSide(NamedTuple):
    """One side of a game that both players came to. `values` are what its formulas see."""

    result: GameResult
    outcome: Outcome
    points: Exact
    band: Band | None
    bonuses: list[tuple[Bonus, Exact]]
    values: dict[str, Exact]


def score_side(system: System, result: GameResult, *, knockout: bool = False) -> ScoredSide:
    if system.outcome_by_points:
        return _score_by_points(system, result, knockout)
    band, outcome = judge(system, result.margin, result.outcome, result.ending, knockout=knockout)
    values = game_values(system, result, outcome if result.ending == Ending.CONCEDED else band.outcome)
    bonuses = _bonuses(system, result, values)
    points = _added(bonuses, band.points(result.score or 0, result.opponent_score or 0))
    return ScoredSide(result, outcome, points or 0, band, bonuses, values)


def judge(
    system: System, margin: Exact, outcome: str | None, ending: str, *, knockout: bool = False
) -> tuple[Band, Outcome]:
    """The band and the outcome for one side of a game that both players came to."""
    if ending == Ending.CONCEDED:
        if outcome == Outcome.WIN:
            return system.bands[0], Outcome.WIN
        return system.bands[-1], Outcome.LOSS
    band = _band(system, margin, outcome)
    if knockout and outcome and band.outcome == Outcome.DRAW:
        # Somebody went through, but the points stay those of the level score.
        return band, Outcome(outcome)
    return band, band.outcome


def award_for(system: System, result: GameResult, *, knockout: bool = False) -> Award:
    """Scores a result that has passed `results.settle`, for the player whose side it is seen from."""
    if result.ending == Ending.NO_SHOW and result.outcome == Outcome.WIN:
        return Award(Outcome.WIN, system.bye.points, f"Win by no-show: {readable(system.bye.points)}")
    if result.ending in UNPLAYED:
        return Award(Outcome.LOSS, 0, "Absent: 0")
    side = score_side(system, result, knockout=knockout)
    return Award(side.outcome, side.points, _working(side))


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


def _band(system: System, margin: Exact, outcome: str | None) -> Band:
    """A match's sums can fall between the score's steps, or outside its range, where no check has looked."""
    step = system.score.step
    if margin % step and not system.outcome_is_entered:
        mine, theirs = system.fitting(margin, None), system.fitting(-margin, None)
        if mine and theirs and theirs.outcome != mine.outcome.opposite:
            margin = int(margin / step) * step
    if band := system.fitting(margin, outcome):
        return band
    return [one for one in system.bands if not system.outcome_is_entered or one.outcome == outcome][-1]


def _score_by_points(system: System, result: GameResult, knockout: bool) -> ScoredSide:
    bonuses = _bonuses(system, result, game_values(system, result, None))
    points = _added(bonuses) or 0
    if result.ending == Ending.CONCEDED:
        outcome = Outcome.WIN if result.outcome == Outcome.WIN else Outcome.LOSS
        points = max(points, system.bye.points) if outcome == Outcome.WIN else points
    else:
        other = result.flipped()
        theirs = _added(_bonuses(system, other, game_values(system, other, None))) or 0
        outcome = Outcome.DRAW if points == theirs else Outcome.WIN if points > theirs else Outcome.LOSS
    values = game_values(system, result, outcome)
    if knockout and result.outcome and outcome == Outcome.DRAW:
        outcome = Outcome(result.outcome)
    return ScoredSide(result, outcome, points, None, bonuses, values)


def _bonuses(system: System, result: GameResult, values: dict[str, Exact]) -> list[tuple[Bonus, Exact]]:
    gave_up = result.ending == Ending.CONCEDED and result.outcome != Outcome.WIN
    open_to_them = (one for one in system.bonuses if not gave_up or is_for_conceders(system, one))
    return [(bonus, bonus.points(values)) for bonus in open_to_them]


def _added(bonuses: list[tuple[Bonus, Exact]], start: Exact = 0) -> Exact | None:
    return total([start, *(points for _, points in bonuses)])


def _working(side: ScoredSide) -> str:
    """Win 4 + Four tries 1 (5 tries) = 5."""
    result = side.result
    scores = result.score or 0, result.opponent_score or 0
    name = side.band.name if side.band else side.outcome.label
    name += " by concession" if result.ending == Ending.CONCEDED else ""
    terms = [
        f"{bonus.name} {operand(points)}{_aside(in_words(bonus.points, side.values))}"
        for bonus, points in side.bonuses
        if points or not side.band
    ]
    remarks = [remark for bonus, _ in side.bonuses for remark in bonus.points.remarks(side.values)]
    base = side.band.points(*scores) if side.band else 0
    added = _added(side.bonuses, base)
    if not side.band:
        words = f"{name}: {' + '.join(terms)} = {readable(added or 0)}" if terms else f"{name}: 0"
        words += "" if side.points == (added or 0) else f", raised to a bye's {readable(side.points)}"
    elif terms:
        how = _sum(side.band, *scores)
        first = f"{name} {operand(base)}{_aside('' if how == readable(base) else how)}"
        words = f"{' + '.join([first, *terms])} = {readable(side.points)}"
    else:
        words = f"{name}: {_sum(side.band, *scores)}"
    remarks += [TOO_LONG] if added is None else []
    return f"{words}. {' '.join(dict.fromkeys(remarks))}" if remarks else words


def _aside(words: str) -> str:
    return f" ({words})" if words else ""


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
