"""What a scoring system is made of."""

from collections.abc import Mapping
from dataclasses import dataclass

from scoring.numbers import Exact
from scoring.rules.game import Outcome

SCORE = "score"


@dataclass(frozen=True)
class Number:
    """Something that each side writes down: the score, or an extra such as generals killed."""

    label: str
    min: Exact | None = None
    max: Exact | None = None
    step: Exact = 1

    def at_or_above(self, value: Exact) -> Exact:
        """The nearest multiple of the step that is not below the value."""
        return -(-value // self.step) * self.step


@dataclass(frozen=True)
class Band:
    """A row of the system's table. `start` is the file's `from`: the least margin that fits."""

    name: str
    outcome: Outcome
    start: Exact | None = None
    base: Exact = 0
    mine: Exact = 0
    theirs: Exact = 0
    cap: Exact | None = None
    floor: Exact | None = None

    def hides(self, later: "Band") -> bool:
        """Whether it takes every margin that the later band would."""
        return self.start is None or (later.start is not None and later.start >= self.start)

    def unlimited(self, score: Exact, opponent_score: Exact) -> Exact:
        return self.base + self.mine * score + self.theirs * opponent_score

    def points(self, score: Exact, opponent_score: Exact) -> Exact:
        points = self.unlimited(score, opponent_score)
        if self.cap is not None and points > self.cap:
            return self.cap
        if self.floor is not None and points < self.floor:
            return self.floor
        return points


@dataclass(frozen=True)
class Bye:
    """What a bye or a win by no-show earns. `score` is credited as a nominal score to 0."""

    points: Exact
    score: Exact = 0


@dataclass(frozen=True)
class System:
    """Build one with `files.parse_system`, which checks it."""

    name: str
    outcome_is_entered: bool
    numbers: Mapping[str, Number]
    bands: tuple[Band, ...]
    bye: Bye
    tiebreaks: tuple[str, ...] = ()
    description: str = ""

    @property
    def score(self) -> Number:
        return self.numbers[SCORE]

    @property
    def extras(self) -> dict[str, Number]:
        return {name: number for name, number in self.numbers.items() if name != SCORE}

    def fitting(self, margin: Exact, outcome: str | None) -> Band | None:
        """The first band that fits. `outcome` matters only where it is entered."""
        for band in self.bands:
            reached = band.start is None or margin >= band.start
            if reached and (not self.outcome_is_entered or band.outcome == outcome):
                return band
        return None
