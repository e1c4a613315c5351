"""A knockout stage as a picture. Render it with `{% include "pictures/bracket.html" with bracket=… %}`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from statistics import mean
from typing import NamedTuple

from events.games import describe
from events.models import Entry, Game, Stage
from events.pairing.knockout import round_name
from events.tournament.knockouts import podium, through, tree_of

WIDTH, HEIGHT = 208, 56
GUTTER, GAP, HEADING = 32, 14, 28


class Side(NamedTuple):
    name: str = ""
    seed: int | None = None
    score: Decimal | None = None
    style: str = "open"


@dataclass
class Box:
    """One game, or the place of one to come."""

    game: Game | None = None
    sides: Sequence[Side] = (Side(), Side())
    feeders: list["Box"] = field(default_factory=list)
    x: int = 0
    y: int = 0

    @property
    def text(self) -> str:
        if self.game is None:
            return ""
        return (
            describe(self.game) if self.game.status == Game.Status.COUNTED else f"{self.game}, to be decided"
        )

    @property
    def lines(self) -> list[str]:
        middle = HEIGHT // 2
        return [
            f"M{feeder.x + WIDTH} {feeder.y + middle}h{GUTTER // 2}V{self.y + middle}H{self.x}"
            for feeder in self.feeders
        ]


class Column(NamedTuple):
    title: str
    boxes: list[Box]
    x: int
    y: int


class Bracket(NamedTuple):
    title: str
    columns: list[Column]
    width: int
    height: int
    winner: Entry | None


def bracket_of(stage: Stage, *, show_seeds: bool = True) -> Bracket:
    """The published rounds and the places of those to come. It has no columns before the first round."""
    tree = tree_of(stage)
    seeds = dict(stage.seeds.values_list("entry", "number")) if show_seeds else {}
    rounds = [[Box(game, _sides(game, seeds)) for game in games] for games in tree.rounds]
    _join(rounds)
    while rounds and len(rounds[-1]) > 1:
        rounds.append(_round_to_come(rounds[-1], seeds, is_fixed=stage.policy == Stage.Policy.BRACKET))
    columns = [
        _column(round_name(len(rounds) - number) or f"Round {number}", boxes, (number - 1) * (WIDTH + GUTTER))
        for number, boxes in enumerate(rounds, 1)
    ]
    if tree.third_place:
        box, final = Box(tree.third_place, _sides(tree.third_place, seeds)), rounds[-1][0]
        columns.append(_column("Third place", [box], final.x, final.y + HEIGHT + GAP))
    every_box = [box for column in columns for box in column.boxes]
    width = max((box.x + WIDTH for box in every_box), default=0)
    height = max((box.y + HEIGHT for box in every_box), default=0)
    return Bracket(stage.name, columns, width + 2, height + 2, next(iter(podium(stage)), None))


def _sides(game: Game, seeds: dict[int, int]) -> list[Side]:
    counts, winner = game.status == Game.Status.COUNTED, through(game)
    return [
        Side(
            str(entry),
            seeds.get(entry.pk),
            score if counts else None,
            "won" if entry == winner else "lost" if counts else "open",
        )
        if entry
        else Side("Bye", style="lost")
        for entry, score in ((game.first, game.first_score), (game.second, game.second_score))
    ]


def _join(rounds: list[list[Box]]) -> None:
    """Link each game to those that its players came from, and order those so that no lines cross."""
    for later in range(len(rounds) - 1, 0, -1):
        came_from = {player: box for box in rounds[later - 1] for player in _players(box)}
        ordered: dict[int, Box] = {}
        for box in rounds[later]:
            box.feeders = [came_from[player] for player in _players(box) if player in came_from]
            box.feeders.sort(key=lambda feeder: feeder.game.pk if feeder.game else 0)
            ordered |= {id(feeder): feeder for feeder in box.feeders}
        rounds[later - 1] = list((ordered | {id(box): box for box in rounds[later - 1]}).values())


def _players(box: Box) -> list[int]:
    return [player for player in (box.game.first_id, box.game.second_id) if player] if box.game else []


def _round_to_come(before: list[Box], seeds: dict[int, int], *, is_fixed: bool) -> list[Box]:
    """In a fixed tree, winners move up as their results come in. Under reseeding nobody knows yet."""
    boxes = []
    for top in range(0, len(before), 2):
        feeders = before[top : top + 2] if is_fixed else []
        winners = [through(feeder.game) if feeder.game else None for feeder in feeders]
        sides = [Side(str(entry), seeds.get(entry.pk)) if entry else Side() for entry in winners]
        boxes.append(Box(sides=[*sides, Side(), Side()][:2], feeders=feeders))
    return boxes


def _column(title: str, boxes: list[Box], x: int, top: int = 0) -> Column:
    free = top + HEADING
    for box in boxes:
        box.x, box.y = x, max(free, int(mean(feeder.y for feeder in box.feeders)) if box.feeders else 0)
        free = box.y + HEIGHT + GAP
    return Column(title, boxes, x, top)
