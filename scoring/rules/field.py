"""The whole field of a stage: each player's totals, from which points and tie-breaks are read.

This runs over every game on every save, so it adds integers: points are counted in units of
1 / `Field.scale`, and become fractions only when somebody looks at them.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple

from scoring.formulas.arithmetic import bounded_sum
from scoring.numbers import Exact, common_denominator, exact
from scoring.rules.game import UNPLAYED, CountedGame, GameResult, Outcome
from scoring.rules.points import Award, ScoredSide, award_for, bye_award, judge, score_side
from scoring.rules.system import Band, System


class Entrant(NamedTuple):
    """`key` is the caller's name for the player. One who is not `placed` is listed last, with no rank."""

    key: int
    initial_position: int | None = None
    lot: int = 0
    adjustment: Exact = 0
    placed: bool = True
    group: str = ""


class Tally:
    """One player's totals. `opponents`, `outcomes` and `sides` have one item for each game really played.

    A side is a number that is the same for everyone who had the same result: its place in `Field.sides`.
    """

    __slots__ = (
        "absences",
        "byes",
        "conceded",
        "entrant",
        "opponents",
        "outcomes",
        "points",
        "score",
        "sides",
    )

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
        self.sides: list[int] = []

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
        self,
        system: System,
        entrants: Iterable[Entrant],
        games: Sequence[CountedGame],
        *,
        knockout: bool = False,
    ) -> None:
        self.system, self.games, self.knockout = system, games, knockout
        self.scale = _scale(system)
        self.tallies = {entrant.key: Tally(entrant) for entrant in sorted(entrants, key=lambda e: e.key)}
        self.sides: list[ScoredSide] = []  # Both sides of each different result, if there are formulas.
        self._add_up: Callable[[Iterable[Exact]], Exact] = sum
        self._add_games()

    def points(self, key: int) -> Fraction:
        """From games alone."""
        return Fraction(self.tallies[key].points, self.scale)

    def games_of(self, key: int) -> list[CountedGame]:
        games = (game.seen_by(key) for game in self._games_by_player.get(key, ()))
        return sorted(games, key=lambda game: game.round or 0)

    @cached_property
    def _games_by_player(self) -> Mapping[int | None, list[CountedGame]]:
        games = defaultdict(list)
        for game in self.games:
            games[game.opponent].append(game)
            games[game.player].append(game)
        return games

    def award(self, game: CountedGame) -> Award:
        if game.opponent is None and game.result.ending not in UNPLAYED:
            return bye_award(self.system)
        return award_for(self.system, game.result, knockout=self.knockout)

    def extra_totals(self, name: str) -> Mapping[int, Exact]:
        for_a_bye = self.system.bye.numbers.get(name, 0)
        totals = {key: tally.byes * for_a_bye for key, tally in self.tallies.items()}
        for game in self.games:
            if game.opponent is not None and game.result.ending not in UNPLAYED:
                totals[game.player] += game.result.extras.get(name, 0)
                totals[game.opponent] += game.result.opponent_extras.get(name, 0)
        return totals

    def _seat(self) -> tuple[list[GameResult], list[CountedGame]]:
        """Note each player's opponents and sides. Returns the different results, and the unplayed games."""
        # Whoever reads the games gives equal results as one object, so each is scored once.
        places: dict[int, int] = {}
        results, unplayed, tallies = [], [], self.tallies
        for game in self.games:
            player, opponent, result = game.player, game.opponent, game.result
            if opponent is None or result.ending in UNPLAYED:
                unplayed.append(game)
                continue
            if (place := places.get(id(result))) is None:
                place = places[id(result)] = 2 * len(places)
                results.append(result)
            mine, theirs = tallies[player], tallies[opponent]
            mine.opponents.append(opponent)
            mine.sides.append(place)
            theirs.opponents.append(player)
            theirs.sides.append(place + 1)
        return results, unplayed

    def _score_by_bands(self, results: Iterable[GameResult]) -> tuple[list[Exact], list[Outcome]]:
        scaled = replace(self.system, bands=tuple(_scaled(band, self.scale) for band in self.system.bands))
        starts = sorted(band.start for band in scaled.bands if band.start is not None)
        verdicts: dict[tuple[int, int, str | None, str], tuple[Band, Outcome, Band, Outcome]] = {}

        def judge_side(result: GameResult) -> tuple[Band, Outcome]:
            return judge(scaled, result.margin, result.outcome, result.ending, knockout=self.knockout)

        points: list[Exact] = []
        outcomes: list[Outcome] = []
        for result in results:
            score, opponent_score = result.score or 0, result.opponent_score or 0
            margin = score - opponent_score
            # Games whose margins pass the same edges are judged alike, so each kind is judged once.
            kind = bisect(starts, margin), bisect(starts, -margin), result.outcome, result.ending
            if kind not in verdicts:
                verdicts[kind] = *judge_side(result), *judge_side(result.flipped())
            band, outcome, their_band, their_outcome = verdicts[kind]
            points += band.points(score, opponent_score), their_band.points(opponent_score, score)
            outcomes += outcome, their_outcome
        return points, outcomes

    def _score_by_formulas(self, results: Iterable[GameResult]) -> tuple[list[Exact], list[Outcome]]:
        seen = (side for result in results for side in (result, result.flipped()))
        self.sides = [score_side(self.system, side, knockout=self.knockout) for side in seen]
        common = common_denominator(side.points for side in self.sides)
        self.scale = lcm(self.scale, common or 1)
        self._add_up = sum if common else bounded_sum
        return [exact(side.points * self.scale) for side in self.sides], [side.outcome for side in self.sides]

    def _add_games(self) -> None:
        results, unplayed = self._seat()
        has_formulas = self.system.bonuses or self.system.measures
        points, outcomes = (self._score_by_formulas if has_formulas else self._score_by_bands)(results)
        scores = [score or 0 for result in results for score in (result.score, result.opponent_score)]
        conceded = [score or 0 for result in results for score in (result.opponent_score, result.score)]
        for tally in self.tallies.values():
            tally.points = self._add_up(map(points.__getitem__, tally.sides))
            tally.outcomes = list(map(outcomes.__getitem__, tally.sides))
            tally.score = sum(map(scores.__getitem__, tally.sides))
            tally.conceded = sum(map(conceded.__getitem__, tally.sides))
        for game in unplayed:
            self._add_unplayed(game)

    def _add_unplayed(self, game: CountedGame) -> None:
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
