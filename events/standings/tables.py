"""Ranked tables with their players, for pages, pairing, sheets and the API.

Nothing here asks who is looking: whatever shows a table first asks `visibility.may_see_standings`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf

from events.models import Entry, Event, Round, Stage
from events.sheets.writing import Cell, Sheet
from events.standings.compute import rank_field, rank_stage, stored_ranking
from events.standings.reading import is_knockout, read_field, system_of
from scoring.numbers import Exact
from scoring.ranks import shared_ranks
from scoring.refusal import Refusal
from scoring.rules.ranking import Ranking, lines, separator
from scoring.rules.system import System
from scoring.rules.tiebreaks import Tiebreak, tiebreaks_of

COLUMNS = ("rank", "player", "points", "games", "wins", "draws", "losses")


@dataclass(frozen=True, slots=True)
class Row:
    """A spare or disqualified player has no `rank`. `points` includes `adjustment`."""

    entry: Entry
    rank: int | None
    points: Exact
    adjustment: Exact
    games: int
    wins: int
    draws: int
    losses: int
    tiebreaks: tuple[Exact | None, ...]
    behind_on: str | None  # The tie-break that put the row above ahead of this one, if one did.

    @property
    def mark(self) -> str:
        if self.entry.disqualified:
            return "disqualified"
        if self.entry.is_spare:
            return "spare"
        return "" if self.entry.dropped_after is None else "dropped"


@dataclass(frozen=True)
class RankedTable:
    """`stage` is the one whose games the numbers come from."""

    stage: Stage
    system: System
    rows: Sequence[Row]

    @property
    def tiebreaks(self) -> list[Tiebreak]:
        return tiebreaks_of(self.system)

    def row_of(self, entry: Entry) -> Row | None:
        return next((row for row in self.rows if row.entry.pk == entry.pk), None)

    def sheet(self) -> Sheet:
        further = {place: name for place, name in enumerate(self.system.tiebreaks) if name not in COLUMNS}
        adjusted = any(row.adjustment for row in self.rows)
        rows: list[list[Cell]] = [
            [
                *(row.rank, row.entry.player.name, row.points, row.games, row.wins, row.draws, row.losses),
                *(row.tiebreaks[place] for place in further),
                *[row.adjustment] * adjusted,
            ]
            for row in self.rows
        ]
        return Sheet([*COLUMNS, *further.values(), *["adjustment"] * adjusted], rows)


def stage_table(stage: Stage, *, after_round: int | None = None, system: System | None = None) -> RankedTable:
    """The stored table or, after an earlier round or under another system, one that is not stored."""
    if after_round is None and system is None:
        ranking = stored_ranking(stage)
    else:
        ranking = rank_stage(stage, after_round=after_round, system=system)
    return table_from(stage, system or system_of(stage), ranking)


def table_from(
    stage: Stage, system: System, ranking: Ranking, entries: Mapping[int, Entry] | None = None
) -> RankedTable:
    ranked = _rows(ranking, entries_of(stage) if entries is None else entries)
    if is_knockout(stage):
        ranked = [replace(row, behind_on=None) for row in ranked]
    return RankedTable(stage, system, _listed(ranked))


def event_table(event: Event, *, after_round: int | None = None, system: System | None = None) -> RankedTable:
    """The event's overall order: a later stage's players first, level ones by the stage before.

    The numbers are those of the first stage, which everybody played.
    """
    stages = scored_stages(event)
    if after_round is not None:
        last = stage_of_round(event, after_round)
        stages = [stage for stage in stages if stage.number <= last.number]
    first, *later = (stage_table(stage, after_round=after_round, system=system) for stage in stages)
    return _overall(first, later) if any(table.rows for table in later) else first


def _overall(first: RankedTable, later: Sequence[RankedTable]) -> RankedTable:
    ranks = [{row.entry.pk: row.rank or inf for row in table.rows} for table in (*reversed(later), first)]
    # A substitute may have joined a later stage without playing in the first.
    absent = {row.entry.pk: row for table in later for row in table.rows if row.entry.pk not in ranks[-1]}
    blank = (None,) * len(first.system.tiebreaks)
    rows = [
        *first.rows,
        *(Row(row.entry, row.rank, 0, 0, 0, 0, 0, 0, blank, None) for row in absent.values()),
    ]
    keys = {row.entry.pk: [by_entry.get(row.entry.pk, inf) for by_entry in ranks] for row in rows}
    rows.sort(key=lambda row: keys[row.entry.pk])
    overall = shared_ranks(keys[row.entry.pk] for row in rows)
    ranked = []
    for above, row, place in zip([None, *rows], rows, overall, strict=False):
        reason = None
        # Only where no later stage parted them did the first stage's tie-breaks.
        if (
            above
            and row.rank
            and not is_knockout(first.stage)
            and keys[above.entry.pk][:-1] == keys[row.entry.pk][:-1]
        ):
            reason = separator(
                first.system.tiebreaks, *((one.points, *one.tiebreaks) for one in (above, row))
            )
        ranked.append(replace(row, rank=row.rank and place, behind_on=reason))
    return replace(first, rows=_listed(ranked))


def pairing_order(stage: Stage) -> list[Row]:
    """Everyone who could be paired, present or not, in the order that pairing reads.

    Soft scores count only where they say so, a spare player stands where their points put them, and
    level players go by initial position and then by lot.
    """
    rows = _rows(rank_field(stage, read_field(stage, for_pairing=True)), entries_of(stage))
    return sorted(rows, key=lambda row: (row.rank, _position(row.entry), row.entry.lot, row.entry.pk))


def scored_stages(event: Event) -> list[Stage]:
    stages = list(event.stages.exclude(scoring=""))
    if not stages:
        raise Refusal(f"{event} has no stage under a scoring system, so it has no such standings.")
    return stages


def stage_of_round(event: Event, number: int) -> Stage:
    rounds = Round.objects.filter(stage__event=event, status=Round.Status.PUBLISHED).select_related("stage")
    stages = {one.number: one.stage for one in rounds}
    if number not in stages:
        way_out = f"Choose from {min(stages)} to {max(stages)}." if stages else "It has no rounds so far."
        raise Refusal(f"{event} has no round {number}. {way_out}")
    return stages[number]


def entries_of(stage: Stage) -> dict[int, Entry]:
    entries = Entry.objects.filter(event_id=stage.event_id).select_related("player").defer("army_list")
    return {entry.pk: entry for entry in entries}


def _rows(ranking: Ranking, entries: Mapping[int, Entry]) -> list[Row]:
    # An entry can be removed between the reading of the table and of the entries.
    return [Row(entries[line.key], *line[1:]) for line in lines(ranking) if line.key in entries]


def _listed(ranked: Sequence[Row]) -> list[Row]:
    """Equal ranks by name. A reason belongs to the boundary between two ranks, so it stays where it is."""
    by_name = sorted(ranked, key=lambda row: (row.rank or inf, row.entry.player.key))
    return [
        row if row.behind_on == place.behind_on else replace(row, behind_on=place.behind_on)
        for row, place in zip(by_name, ranked, strict=True)
    ]


def _position(entry: Entry) -> float:
    return inf if entry.initial_position is None else entry.initial_position
