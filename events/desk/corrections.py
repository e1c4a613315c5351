"""What changing an old result does to the table, and to a cut that was made from it."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from events.formats.registry import format_of
from events.models import Event, Game, Stage
from events.standings.tables import Row, event_table
from events.tournament.cut import proposed_cut
from events.tournament.knockouts import bracket_doubts
from events.tournament.progress import current_stage, draft_round, paired_rounds, published_rounds
from events.writes import Write, rehearsal, writing


class Move(NamedTuple):
    before: Row
    after: Row

    @property
    def climb(self) -> int:
        return (self.before.rank or 0) - (self.after.rank or 0)


class Preview(NamedTuple):
    moves: list[Move]
    cut_doubts: list[str]
    bracket_doubts: list[str]


def preview(event: Event, change: Callable[[Write], object]) -> Preview:
    """Whose rank or points the change would move. Nothing is kept."""
    with rehearsal(), writing(event) as write:
        before = {row.entry.pk: row for row in event_table(event).rows}
        change(write)
        write.settle()
        moves = [Move(before.get(row.entry.pk, row), row) for row in event_table(event).rows]
        moved = [move for move in moves if move.climb or move.before.points != move.after.points]
        return Preview(moved, cut_doubts(event), bracket_doubts(current_stage(event)))


def is_built_on(game: Game) -> bool:
    """Whether a later round, a cut or a bracket rests on this game's result."""
    event, game = game.stage.event, game.match or game
    if format_of(game.stage).is_knockout or game.stage.number < current_stage(event).number:
        return True
    if game.round is None or not format_of(game.stage).reseats:
        return False
    return paired_rounds(event).filter(number__gt=game.round.number).exists()


def what_stays(game: Game) -> list[str]:
    """What a change to this game leaves as it is, though it may have come from the old result."""
    event, game = game.stage.event, game.match or game
    notes = []
    if game.stage.number < current_stage(event).number:
        notes.append("The cut has been made, and nobody will be reseeded.")
    if game.round and not game.due and published_rounds(event).filter(number__gt=game.round.number).exists():
        notes.append("Later rounds stay as they were paired and played.")
    if (draft := draft_round(event)) and format_of(draft.stage).reseats:
        notes.append(f"The draft of round {draft.number} stays too, unless it is redone.")
    return notes


def cut_doubts(event: Event) -> list[str]:
    """Where a stored cut disagrees with the table as it now reads."""
    stages = event.stages.filter(number__gt=1, seeds__isnull=False).distinct()
    return [doubt for stage in stages if (doubt := _doubt(stage))]


def _doubt(stage: Stage) -> str:
    seeds = {seed.entry_id: seed for seed in stage.seeds.all()}
    candidates = proposed_cut(stage).candidates
    inside = [one for one in candidates if one.entry.pk in seeds and not seeds[one.entry.pk].withdrawn]
    if not inside:
        return ""
    last = inside[-1]
    if passed := [str(one.entry) for one in candidates if one.entry.pk not in seeds and one.rank < last.rank]:
        return f"{', '.join(passed)} missed the cut to {stage}, but would now go ahead of {last.entry}."
    if any(seed.withdrawn for seed in seeds.values()):
        return ""  # A substitute may hold the leaver's seed, so the order proves nothing.
    for higher, lower in pairwise(sorted(inside, key=lambda one: seeds[one.entry.pk].number)):
        if lower.rank < higher.rank:
            return f"{lower.entry} is seeded below {higher.entry} in {stage}, but would now go ahead."
    return ""
