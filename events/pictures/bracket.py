"""A knockout stage as a picture. Render it with `{% include "pictures/bracket.html" with bracket=… %}`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from statistics import mean
from typing import NamedTuple

from events.formats import bracket as played
from events.formats.registry import format_of
from events.games import describe
from events.models import Entry, Event, Game, Stage
from events.pairing.brackets import Occupant, Run, Vacant
from events.pairing.knockout import round_name
from events.pairing.layouts import FIRST_FINAL, LOSERS, MAIN, SECOND_FINAL, THIRD, Feed, Slot, Source, title

WIDTH, HEIGHT = 208, 56
GUTTER, GAP, HEADING = 32, 14, 28
_SCREEN = 1800, 1000  # The most that can be read when it is scaled to a projector or a page.


class Side(NamedTuple):
    name: str = ""
    seed: int | None = None
    score: Decimal | None = None
    style: str = "open"


@dataclass(eq=False)
class Box:
    """One game, or the place of one to come. With two brackets it has a `number`, for others to cite."""

    game: Game | None = None
    sides: Sequence[Side] = (Side(), Side())
    feeders: list["Box"] = field(default_factory=list)
    x: int = 0
    y: int = 0
    number: int | None = None
    is_secret: bool = False

    @property
    def text(self) -> str:
        if self.game is None:
            return ""
        if self.is_secret:
            return f"{self.game}, to be announced"
        return (
            describe(self.game) if self.game.status == Game.Status.COUNTED else f"{self.game}, to be decided"
        )

    @property
    def lines(self) -> list[str]:
        middle = HEIGHT // 2
        return [
            f"M{feeder.x + WIDTH} {feeder.y + middle}H{self.x - GUTTER // 2}V{self.y + middle}H{self.x}"
            for feeder in self.feeders
        ]


class Column(NamedTuple):
    title: str
    boxes: list[Box]
    x: int
    y: int

    @property
    def played(self) -> list[Box]:
        return [box for box in self.boxes if box.game]


class Bracket(NamedTuple):
    title: str
    columns: list[Column]
    width: int
    height: int
    winner: Entry | None

    @property
    def fits_a_screen(self) -> bool:
        return bool(self.columns) and self.width <= _SCREEN[0] and self.height <= _SCREEN[1]


def bracket_of(
    stage: Stage, *, show_seeds: bool = True, show_winner: bool = True, from_round: int = 0
) -> Bracket:
    """The published rounds and the places of those to come. It has no columns before the first round.

    Games of rounds before `from_round` are left out, which makes a large bracket fit a screen.
    """
    bracket = format_of(stage).bracket(stage)
    if bracket is None or not bracket.games:
        return Bracket(stage.name, [], 2, 2, None)
    drawing = _Drawing(bracket, show_seeds=show_seeds, show_winner=show_winner)
    boxes = {
        slot: box
        for slot, box in drawing.boxes.items()
        if not (box.game and box.game.round and box.game.round.number < from_round)
    }
    columns = list(_arranged(boxes, drawing))
    width = max((box.x + WIDTH for box in boxes.values()), default=0)
    height = max((box.y + HEIGHT for box in boxes.values()), default=0)
    winner = next(iter(bracket.podium), None) if show_winner else None
    return Bracket(stage.name, columns, width + 2, height + 2, winner)


class _Drawing:
    """A box for each game, with its players and the boxes that they came from, but no position yet."""

    def __init__(self, bracket: played.Bracket, *, show_seeds: bool, show_winner: bool) -> None:
        self.run, self.games = bracket.run, bracket.games
        self.layout = self.run.layout if isinstance(self.run, Run) else {}
        self.seeds = bracket.seeds if show_seeds else {}
        self.secrets = [] if show_winner else bracket.finals
        entries = Entry.objects.filter(event=bracket.stage.event_id).select_related("player")
        has_titles = bracket.stage.event.kind == Event.Kind.LEAGUE
        self.names = {
            entry.pk: str(entry.player if has_titles else entry) for entry in entries.defer("army_list")
        }
        self.boxes: dict[Slot, Box] = {}
        self.latest: dict[Occupant, Slot] = {}
        for slot, seats in self._seats().items():
            self.boxes[slot] = self._box(slot, seats)
            self.latest |= dict.fromkeys(seats, slot) if slot.part != THIRD else {}

    def title(self, slot: Slot) -> str:
        if self.layout or slot.part == THIRD:
            is_in_doubt = slot == SECOND_FINAL and self.boxes[slot].sides[0].style == "source"
            return title(slot, self.layout) + (", if needed" if is_in_doubt else "")
        return round_name(max(one.depth for one in self.boxes) - slot.depth) or f"Round {slot.depth}"

    def _seats(self) -> dict[Slot, Sequence[Occupant]]:
        """Who is in each slot that is drawn, earlier games first."""
        stored: dict[Slot, Sequence[Occupant]] = {
            slot: [game.first_id, game.second_id or Vacant.NOBODY]
            for slot, game in sorted(self.games.items())
        }
        if isinstance(self.run, Run):
            seats = {slot: self.run.seats[slot] for slot in self.run.contested} | stored
            if SECOND_FINAL in self.layout and self.secrets:  # Whether it is needed would name the winner.
                seats[SECOND_FINAL] = stored.get(SECOND_FINAL, [Vacant.NOT_YET] * 2)
            return {slot: seats[slot] for slot in self.layout if slot in seats}
        depth = max(slot.depth for slot in stored)
        games = sum(slot[:2] == (MAIN, depth) for slot in stored)
        for later in range(depth + 1, depth + 1 + self.run.rounds_left):
            games = (games + 1) // 2
            stored |= {Slot(MAIN, later, position): [Vacant.NOT_YET] * 2 for position in range(games)}
        return stored

    def _box(self, slot: Slot, seats: Sequence[Occupant]) -> Box:
        game = self.games.get(slot)
        box = Box(game, is_secret=game in self.secrets)
        box.number = len(self.boxes) + 1 if FIRST_FINAL in self.layout else None
        sides, feeders = [], set()
        for side, seat in enumerate(seats):
            if seat is not Vacant.NOT_YET:
                sides.append(self._player(box, side, seat))
                origin = Feed(self.latest[seat]) if isinstance(seat, int) and seat in self.latest else None
            else:
                origin = self._origin(self.layout[slot][side]) if self.layout else None
                sides.append(self._awaited(slot, origin))
            if origin and _in_one_band(origin.slot, slot):
                feeders.add(origin.slot)
        box.sides = sides
        box.feeders = [self.boxes[one] for one in sorted(feeders, key=lambda one: one.position << one.depth)]
        return box

    def _player(self, box: Box, side: int, seat: Occupant) -> Side:
        if not isinstance(seat, int):
            return Side("Bye", style="lost")
        game, player = box.game, Side(self.names[seat], self.seeds.get(seat))
        if game is None or game.status != Game.Status.COUNTED or box.is_secret:
            return player
        has_won = game.winner is not None and game.winner.pk == seat
        score = game.second_score if side else game.first_score
        return player._replace(score=score, style="won" if has_won else "lost")

    def _awaited(self, slot: Slot, origin: Feed | None) -> Side:
        """Where no line shows who is coming, words do."""
        if origin is None or (_in_one_band(origin.slot, slot) and slot != SECOND_FINAL):
            return Side()
        number = self.boxes[origin.slot].number
        game = f"game {number}" if number else "a semi-final"
        return Side(f"Loser of {game}" if origin.takes_loser else f"Winner of {game}", style="source")

    def _origin(self, source: Source) -> Feed | None:
        """The game from which somebody will come to this seat, past any byes."""
        if isinstance(source, int):
            return None
        if source.slot in self.boxes:
            return source
        if source.takes_loser or not isinstance(self.run, Run):
            return None
        seats = zip(self.layout[source.slot], self.run.seats[source.slot], strict=True)
        origins = (self._origin(earlier) for earlier, seat in seats if seat is Vacant.NOT_YET)
        return next(filter(None, origins), None)


def _band(slot: Slot) -> str:
    return slot.part if slot.part in (LOSERS, THIRD) else MAIN


def _in_one_band(one: Slot, other: Slot) -> bool:
    return _band(one) == _band(other)


def _arranged(boxes: dict[Slot, Box], drawing: _Drawing) -> Iterator[Column]:
    """The main bracket, with the game for third place under its final, or the losers' bracket below it."""
    bands: dict[str, dict[tuple[str, int], list[Slot]]] = defaultdict(lambda: defaultdict(list))
    for slot in boxes:
        bands[_band(slot)][slot.part, slot.depth].append(slot)
    placed: list[Box] = []
    for band in MAIN, LOSERS, THIRD:
        left, top = 0, max((box.y + HEIGHT + 2 * GAP for box in placed), default=0)
        if band == THIRD and placed:
            left, top = placed[-1].x, placed[-1].y + HEIGHT + GAP
        rounds = [[boxes[slot] for slot in slots] for slots in bands[band].values()]
        _stack(rounds, top + HEADING)
        for number, (slots, column) in enumerate(zip(bands[band].values(), rounds, strict=True)):
            for box in column:
                box.x = left + number * (WIDTH + GUTTER)
            placed += column
            yield Column(drawing.title(slots[0]), sorted(column, key=lambda box: box.y), column[0].x, top)


def _stack(rounds: list[list[Box]], top: int) -> None:
    """Give each box that nothing feeds a row, and put the others between their feeders, so no lines cross."""
    unplaced = {box for boxes in rounds for box in boxes}
    rows = iter(range(top, top + len(unplaced) * (HEIGHT + GAP), HEIGHT + GAP))

    def place(box: Box) -> int:
        box.feeders = [feeder for feeder in box.feeders if feeder in unplaced]
        unplaced.difference_update([box, *box.feeders])
        box.y = int(mean(map(place, box.feeders))) if box.feeders else next(rows)
        return box.y

    fed = [boxes for boxes in rounds if any(box.game or unplaced.intersection(box.feeders) for box in boxes)]
    for box in (box for boxes in reversed(fed) for box in boxes):
        if box in unplaced:
            place(box)
    for boxes in rounds:  # Under reseeding, nobody knows who will feed the rounds to come.
        for row, box in enumerate(box for box in boxes if box in unplaced):
            box.y = top + row * (HEIGHT + GAP)
