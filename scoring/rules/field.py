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
from operator import attrgetter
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
    """One player's totals. `opponents` and `outcomes` run side by side, one item a game really played.

    In a system with formulas so does `sides`, whose items are places in `Field.sides`.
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
        self.tallies = {entrant.key: Tally(entrant) for entrant in sorted(entrants, key=attrgetter("key"))}
        self.sides: list[ScoredSide] = []  # Both sides of each different result, if there are formulas.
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

    def _add_by_bands(self, games: Iterable[CountedGame]) -> None:
        scaled = replace(self.system, bands=tuple(_scaled(band, self.scale) for band in self.system.bands))
        starts = sorted(band.start for band in scaled.bands if band.start is not None)
        verdicts: dict[tuple[int, int, str | None, str], tuple[Band, Outcome, Band, Outcome]] = {}

        def judge_side(result: GameResult) -> tuple[Band, Outcome]:
            return judge(scaled, result.margin, result.outcome, result.ending, knockout=self.knockout)

        tallies = self.tallies
        for game in games:
            player, opponent, result = game.player, game.opponent or 0, game.result
            score, opponent_score = result.score or 0, result.opponent_score or 0
            margin = score - opponent_score
            # Games whose margins pass the same edges are judged alike, so each kind is judged once.
            kind = bisect(starts, margin), bisect(starts, -margin), result.outcome, result.ending
            if (verdict := verdicts.get(kind)) is None:
                verdict = verdicts[kind] = *judge_side(result), *judge_side(result.flipped())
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

    def _add_by_formulas(self, games: Iterable[CountedGame]) -> None:
        # Whoever reads the games gives equal results as one object, so each is scored once.
        places: dict[int, int] = {}
        tallies, sides = self.tallies, self.sides
        for game in games:
            player, opponent, result = game.player, game.opponent or 0, game.result
            if (place := places.get(id(result))) is None:
                place = places[id(result)] = len(sides)
                sides.append(score_side(self.system, result, knockout=self.knockout))
                sides.append(score_side(self.system, result.flipped(), knockout=self.knockout))
            mine, theirs = tallies[player], tallies[opponent]
            mine.opponents.append(opponent)
            mine.sides.append(place)
            theirs.opponents.append(player)
            theirs.sides.append(place + 1)
        self._add_up_sides()

    def _add_up_sides(self) -> None:
        common = common_denominator(side.points for side in self.sides)
        self.scale = lcm(self.scale, common or 1)
        add_up: Callable[[Iterable[Exact]], Exact] = sum if common else bounded_sum
        points = [exact(side.points * self.scale) for side in self.sides]
        outcomes = [side.outcome for side in self.sides]
        scores = [side.result.score or 0 for side in self.sides]
        conceded = [side.result.opponent_score or 0 for side in self.sides]
        for tally in self.tallies.values():
            tally.points = add_up(map(points.__getitem__, tally.sides))
            tally.outcomes = list(map(outcomes.__getitem__, tally.sides))
            tally.score = sum(map(scores.__getitem__, tally.sides))
            tally.conceded = sum(map(conceded.__getitem__, tally.sides))

    def _add_games(self) -> None:
        played, unplayed = [], []
        for game in self.games:
            # `was_played`, without a call for each game.
            if game.opponent is None or game.result.ending in UNPLAYED:
                unplayed.append(game)
            else:
                played.append(game)
        if self.system.has_formulas:
            self._add_by_formulas(played)
        else:
            self._add_by_bands(played)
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
