"""A system in words, for the people who will play under it."""

from typing import NamedTuple

from scoring.numbers import Exact, readable, signed
from scoring.rules.points import formula
from scoring.rules.results import allowed
from scoring.rules.system import Band, System
from scoring.rules.tiebreaks import Tiebreak, tiebreaks_of


class BandInWords(NamedTuple):
    name: str
    outcome: str
    margin: str
    points: str


class Summary(NamedTuple):
    numbers: list[tuple[str, str]]
    bands: list[BandInWords]
    bye: str
    tiebreaks: list[Tiebreak]


def summarise(system: System) -> Summary:
    bye = f"counts as a win and earns {readable(system.bye.points)}"
    if system.bye.score:
        bye += f", with a nominal score of {readable(system.bye.score)} to 0"
    return Summary(
        numbers=[(number.label, allowed(number)) for number in system.numbers.values()],
        bands=[
            BandInWords(band.name, band.outcome, _margins(system, place), _points(band))
            for place, band in enumerate(system.bands)
        ],
        bye=bye,
        tiebreaks=tiebreaks_of(system),
    )


def _margins(system: System, place: int) -> str:
    band, step = system.bands[place], system.score.step
    rivals = [
        one for one in system.bands[:place] if not system.outcome_is_entered or one.outcome == band.outcome
    ]
    if any(rival.hides(band) for rival in rivals):
        return "only by concession"
    low = None if band.start is None else system.score.at_or_above(band.start)
    starts = [system.score.at_or_above(rival.start) for rival in rivals if rival.start is not None]
    return _span(low, min(starts) - step if starts else None)


def _span(low: Exact | None, high: Exact | None) -> str:
    if low is None:
        return "any" if high is None else f"{signed(high)} or less"
    if high is None:
        return f"{signed(low)} or more"
    return signed(low) if low == high else f"{signed(low)} to {signed(high)}"


def _points(band: Band) -> str:
    limits = (("at most", band.cap), ("at least", band.floor))
    return ", ".join([formula(band), *(f"{words} {readable(n)}" for words, n in limits if n is not None)])
