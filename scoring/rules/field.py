"""The whole field of a stage: each player's totals, from which points and tie-breaks are read.

This runs over every game on every save, so it adds integers: points are counted in units of
1 / `Field.scale`, and become fractions only when somebody looks at them.
"""

from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from scoring.numbers import Exact
from scoring.rules.points import UNPLAYED, Award, award, bye_award, judge
from scoring.rules.results import NO_EXTRAS
from scoring.rules.system import OPPOSITE, Band, Ending, Outcome, System


class Entrant(NamedTuple):
    """`key` is the caller's name for the player. One who is not `placed` is listed last, with no rank."""

    key: int
    initial_position: int | None = None
    lot: int = 0
    adjustment: Exact = 0
    placed: bool = True


class Game(NamedTuple):
    """A result that counts, from `player`'s side. A bye has no opponent."""

    player: int
    opponent: int | None
    score: Exact | None = None
    opponent_score: Exact | None = None
    outcome: str = Outcome.WIN
    ending: str = Ending.PLAYED
    extras: Mapping[str, Exact] = NO_EXTRAS
    opponent_extras: Mapping[str, Exact] = NO_EXTRAS
    round: int | None = None

    @property
    def was_played(self) -> bool:
        return self.opponent is not None and self.ending not in UNPLAYED

    def seen_by(self, key: int) -> "Game":
        if key == self.player:
            return self
        outcome = Outcome.LOSS if self.ending == Ending.BOTH_ABSENT else OPPOSITE[self.outcome]
        facts = self.opponent_score, self.score, outcome, self.ending, self.opponent_extras, self.extras
        return Game(key, self.player, *facts, self.round)


class Tally:
    """One player's totals. `opponents` and `outcomes` run side by side, one item a game really played."""

    __slots__ = ("absences", "byes", "conceded", "entrant", "opponents", "outcomes", "points", "score")

    def __init__(self, entrant: Entrant) -> None:
        self.entrant = entrant
        self.points: Exact = 0
        self.score: Exact = 0
        self.conceded: Exact = 0
        self.byes = 0
        self.absences = 0
        # Keys and not tallies, so that a field holds no cycles for the garbage collector to trace.
        self.opponents: list[int] = []
        self.outcomes: list[Outcome] = []

    @property
    def games(self) -> int:
        return len(self.outcomes) + self.byes + self.absences

    @property
    def wins(self) -> int:
        return self.outcomes.count(Outcome.WIN) + self.byes

    @property
    def draws(self) -> int:
        return self.outcomes.count(Outcome.DRAW)

    @property
    def margin(self) -> Exact:
        """Over games really played, so without a bye's nominal score."""
        return self.score - self.conceded


class Field:
    def __init__(
        self, system: System, entrants: Iterable[Entrant], games: Sequence[Game], *, knockout: bool = False
    ) -> None:
        self.system, self.games, self.knockout = system, games, knockout
        self.scale = _scale(system)
        self.tallies = {entrant.key: Tally(entrant) for entrant in sorted(entrants, key=lambda e: e.key)}
        self._add_games()

    def points(self, key: int) -> Fraction:
        """From games alone."""
        return Fraction(self.tallies[key].points, self.scale)

    def games_of(self, key: int) -> list[Game]:
        games = (game.seen_by(key) for game in self.games if key in (game.player, game.opponent))
        return sorted(games, key=lambda game: game.round or 0)

    def award(self, game: Game) -> Award:
        if game.opponent is None:
            return bye_award(self.system)
        facts = game.score, game.opponent_score, game.outcome, game.ending
        return award(self.system, *facts, knockout=self.knockout)

    def extra_totals(self, name: str) -> Mapping[int, Exact]:
        totals: dict[int, Exact] = dict.fromkeys(self.tallies, 0)
        for player, opponent, _, _, _, ending, extras, opponent_extras, _ in self.games:
            if opponent is not None and ending not in UNPLAYED:
                totals[player] += extras.get(name, 0)
                totals[opponent] += opponent_extras.get(name, 0)
        return totals

    def _add_games(self) -> None:
        scaled = replace(self.system, bands=tuple(_scaled(band, self.scale) for band in self.system.bands))
        starts = sorted(band.start for band in scaled.bands if band.start is not None)
        verdicts: dict[tuple[int, int, str, str], tuple[Band, Outcome, Band, Outcome]] = {}

        def judge_both(margin: Exact, outcome: str, ending: str) -> tuple[Band, Outcome, Band, Outcome]:
            return (
                *judge(scaled, margin, outcome, ending, knockout=self.knockout),
                *judge(scaled, -margin, OPPOSITE[outcome], ending, knockout=self.knockout),
            )

        tallies = self.tallies
        for game in self.games:
            player, opponent, score, opponent_score, outcome, ending, _, _, _ = game
            if opponent is None or ending in UNPLAYED:
                self._add_unplayed(game)
                continue
            score, opponent_score = score or 0, opponent_score or 0
            margin = score - opponent_score
            # Games whose margins pass the same edges are judged alike, so each kind is judged once.
            kind = bisect(starts, margin), bisect(starts, -margin), outcome, ending
            verdict = verdicts.get(kind) or verdicts.setdefault(kind, judge_both(margin, outcome, ending))
            band, judged, their_band, their_judged = verdict
            # Both sides are written out: a call a side would add a third to the time.
            mine, theirs = tallies[player], tallies[opponent]
            mine.points += band.points(score, opponent_score)
            mine.score += score
            mine.conceded += opponent_score
            mine.opponents.append(opponent)
            mine.outcomes.append(judged)
            theirs.points += their_band.points(opponent_score, score)
            theirs.score += opponent_score
            theirs.conceded += score
            theirs.opponents.append(player)
            theirs.outcomes.append(their_judged)

    def _add_unplayed(self, game: Game) -> None:
        for key in (game.player, game.opponent):
            if key is None:
                continue
            tally, earned = self.tallies[key], self.award(game.seen_by(key))
            tally.points += int(earned.points * self.scale)
            if earned.outcome == Outcome.WIN:
                tally.byes += 1
            else:
                tally.absences += 1


def _scale(system: System) -> int:
    """The least multiplier that makes every coefficient of the system whole."""
    values = [system.bye.points]
    for band in system.bands:
        values += [band.base, band.mine, band.theirs, band.cap or 0, band.floor or 0]
    return lcm(*(value.denominator for value in values))


def _scaled(band: Band, scale: int) -> Band:
    return replace(
        band,
        base=int(band.base * scale),
        mine=int(band.mine * scale),
        theirs=int(band.theirs * scale),
        cap=None if band.cap is None else int(band.cap * scale),
        floor=None if band.floor is None else int(band.floor * scale),
    )
