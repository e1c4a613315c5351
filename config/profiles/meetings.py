"""Games that were really played, seen from each side, and the records that they add up to."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from django.db.models import QuerySet

from events.models import Game
from scoring.rules.game import Ending, Outcome

K = TypeVar("K", bound=Hashable)


class Side(NamedTuple):
    entry: int
    player: int
    faction: str


class Meeting(NamedTuple):
    own: Side
    other: Side
    outcome: Outcome


@dataclass
class Record:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def __str__(self) -> str:
        return f"{self.wins}–{self.draws}–{self.losses}"

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def win_rate(self) -> int | None:
        """Wins as a percentage of games, a half rounded up."""
        return (200 * self.wins + self.games) // (2 * self.games) if self.games else None

    def add(self, outcome: Outcome) -> None:
        self.wins += outcome == Outcome.WIN
        self.draws += outcome == Outcome.DRAW
        self.losses += outcome == Outcome.LOSS


def meetings(games: QuerySet[Game]) -> Iterator[Meeting]:
    """Two for each game. Not byes, no-shows or team matches, nor a league's copy of a tournament's game."""
    played = games.filter(second__isnull=False, ending__in=[Ending.PLAYED, Ending.CONCEDED], linked=None)
    played = played.exclude(stage__event__boards__isnull=False, match=None)
    sides = [f"{side}{field}" for side in ("first", "second") for field in ("", "__player", "__faction")]
    for outcome, *cells in played.values_list("outcome", *sides):
        first, second = Side(*cells[:3]), Side(*cells[3:])
        yield Meeting(first, second, Outcome(outcome))
        yield Meeting(second, first, Outcome(outcome).opposite)


def records_by(key: Callable[[Meeting], K], seen: Iterable[Meeting]) -> defaultdict[K, Record]:
    records: defaultdict[K, Record] = defaultdict(Record)
    for meeting in seen:
        records[key(meeting)].add(meeting.outcome)
    return records
