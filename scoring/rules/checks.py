"""Whether a system makes sense as a whole, so that no result can surprise it in the middle of an event."""

import re
from itertools import pairwise

from scoring.numbers import Exact, readable, signed
from scoring.refusal import Refusal
from scoring.rules.game import OPPOSITE, Outcome
from scoring.rules.results import LARGEST
from scoring.rules.system import SCORE, Number, System
from scoring.rules.tiebreaks import TIEBREAKS, tiebreaks_of

# An extra number's name becomes a tie-break, a column of the standings and two of a results file.
NUMBER_NAME = re.compile(r"[a-z][a-z0-9_-]{0,29}")
TAKEN_NAMES = {"rank", "player", "points", "adjustment", "games", "draws", "losses", *TIEBREAKS} - {SCORE}
SCORE_PLACES = 3


def check_system(system: System) -> None:
    for name, number in system.numbers.items():
        _check_number(name, number)
    tiebreaks_of(system)
    for band in system.bands:
        if band.cap is not None and band.floor is not None and band.floor > band.cap:
            raise Refusal(
                f"The band “{band.name}” has a floor above its cap. Lower the floor or raise the cap."
            )
    margins = _telling_margins(system)
    _check_every_result_fits(system, margins)
    _check_no_band_is_hidden(system)
    if not system.outcome_is_entered:
        _check_sides_agree(system, margins)
    _check_best_is_first(system)


def _check_number(name: str, number: Number) -> None:
    if not NUMBER_NAME.fullmatch(name):
        raise Refusal(
            f"“{name}” cannot name a number. Use up to 30 small letters, digits and underscores, "
            "starting with a letter, such as “generals”."
        )
    if name in TAKEN_NAMES:
        raise Refusal(f"“{name}” is already a column of the standings. Give the number another name.")
    if number.step <= 0 or number.step * 10**SCORE_PLACES % 1:
        raise Refusal(f"The step of “{name}” must be above 0, with at most {SCORE_PLACES} decimals.")
    if number.min is not None and number.max is not None and number.min > number.max:
        raise Refusal(f"The min of “{name}” is above its max, so nothing could be entered. Swap them.")
    for key, limit in (("min", number.min), ("max", number.max)):
        if limit is not None and limit % number.step:
            raise Refusal(f"The {key} of “{name}” must be a multiple of its step, {readable(number.step)}.")


def _telling_margins(system: System) -> list[Exact]:
    """The possible margins on both sides of every edge, seen by both players, nearest to 0 first."""
    score = system.score
    widest = (LARGEST if score.max is None else score.max) - (-LARGEST if score.min is None else score.min)
    margins: set[Exact] = {0, score.step}
    for band in system.bands:
        if band.start is not None:
            edge = score.at_or_above(band.start)
            margins |= {edge, edge - score.step}
    possible = {side * margin for margin in margins if -widest <= margin <= widest for side in (1, -1)}
    return sorted(possible, key=lambda margin: (margin * margin, -margin))


def _check_every_result_fits(system: System, margins: list[Exact]) -> None:
    for outcome in Outcome if system.outcome_is_entered else [None]:
        if outcome and all(band.outcome != outcome for band in system.bands):
            raise Refusal(f"A {outcome} fits no band. Add a band whose outcome is “{outcome}”.")
        for margin in margins:
            if system.fitting(margin, outcome) is None:
                raise Refusal(
                    f"A {outcome or 'game'} with a margin of {signed(margin)} fits no band. "
                    f"Leave “from” out of the last band{f' for a {outcome}' if outcome else ''}, "
                    "so that it takes the rest."
                )


def _check_sides_agree(system: System, margins: list[Exact]) -> None:
    for margin in margins:
        mine, theirs = system.fitting(margin, None), system.fitting(-margin, None)
        if mine and theirs and theirs.outcome != OPPOSITE[mine.outcome]:
            raise Refusal(
                f"At a margin of {signed(margin)}, one side has a {mine.outcome} (“{mine.name}”) and the "
                f"other a {theirs.outcome} (“{theirs.name}”). One side wins exactly when the other loses: "
                f"if wins start from {readable(system.score.step * 3)}, for example, draws start from "
                f"{readable(system.score.step * -2)}."
            )


def _check_no_band_is_hidden(system: System) -> None:
    # The last band is exempt, because a concession reaches it whatever the margin.
    for place, band in enumerate(system.bands[:-1]):
        for earlier in system.bands[:place]:
            if earlier.hides(band) and (not system.outcome_is_entered or earlier.outcome == band.outcome):
                raise Refusal(
                    f"No game can reach the band “{band.name}”, because “{earlier.name}” fits first. "
                    "List the bands best first, each with a lower “from” than the one before."
                )


def _check_best_is_first(system: System) -> None:
    order = list(Outcome)
    for earlier, later in pairwise(system.bands):
        if order.index(earlier.outcome) > order.index(later.outcome):
            raise Refusal(
                f"The band “{later.name}” comes after the worse “{earlier.name}”. List wins, then draws, "
                "then losses: a player who concedes takes the last band, and their opponent the first."
            )
