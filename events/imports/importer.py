"""One kind of import. `ImportCommand` gives an `Importer` its command, and `import_page` its page."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import takewhile

from events.imports.newcomers import Newcomer, refuse_total_row, unknown_names, with_near_matches
from events.models import User
from events.sheets.dates import DateOrder
from events.sheets.headers import Plan
from events.sheets.layout import Layout
from events.sheets.reading import Row, Table, read_plan
from events.sheets.writing import Sheet
from events.writes import batch, rehearsal
from scoring.refusal import Refusal, quoted


@dataclass(frozen=True)
class Switch:
    """An option of the command, and a tick box on the page."""

    name: str
    help: str


APPEND = Switch("append", "Add rows even if equal games are already stored")
REPLACE = Switch("replace", "Replace stored results that the file contradicts")


@dataclass(frozen=True)
class Job:
    """One run of an importer."""

    by: User | None = None
    reason: str = ""  # For the log: it names the file.
    switches: Collection[Switch] = ()
    date_order: DateOrder | None = None
    dry_run: bool = False  # The writes are real, and are undone afterwards.
    progress: Callable[[Sequence[Row]], Iterable[Row]] = iter


@dataclass
class Summary:
    added: int = 0
    changed: int = 0
    skipped: int = 0
    notes: list[str] = field(default_factory=list)
    effects: dict[str, Sheet] = field(default_factory=dict)  # What else changes, by heading.
    newcomers: list[Newcomer] = field(default_factory=list)  # Filled in by `Importer.run`.


class Importer(ABC):
    noun: str  # What the rows are, in the plural: "games".
    intro = ""
    switches: Sequence[Switch] = ()

    @property
    @abstractmethod
    def layout(self) -> Layout:
        """The file's columns. Those of kind `NAME` are searched for new players and misspellings."""

    @abstractmethod
    def apply(self, table: Table, job: Job) -> Summary:
        """Store the rows, inside `writing(event, by=job.by, reason=job.reason)` if they belong to an event.

        `table.rows` leaves out the rows that could not be read. Note what is wrong with the others by
        `table.fault`, then call `table.check()`. Any fault, or any Refusal, undoes every write.
        """

    def run(self, plan: Plan, job: Job) -> Summary:
        table = read_plan(plan, job.date_order)
        if not table.rows:
            table.check()
            raise Refusal(f"The file has no {self.noun} in it. Put a row for each below the header.")
        with rehearsal() if job.dry_run else nullcontext(), batch():
            unknown = unknown_names(table, self.layout)
            refuse_total_row(table, unknown)
            summary = self.apply(table, job)
            table.check()
            summary.newcomers = with_near_matches(unknown)
        summary.notes += _left_out(plan)
        if summary.skipped and APPEND in self.switches:
            summary.notes.append("To add the skipped rows all the same, give --append or tick its box.")
        return summary

    def headline(self, summary: Summary, dry_run: bool = False) -> str:
        counts = [
            f"{summary.added:,} added",
            *([f"{summary.changed:,} changed"] if summary.changed else []),
            f"{summary.skipped:,} skipped" + (" as already stored" if summary.skipped else ""),
        ]
        return f"{'Would import' if dry_run else 'Imported'} {self.noun}: {', '.join(counts)}."


def _left_out(plan: Plan) -> list[str]:
    notes = []
    above = takewhile(lambda line: line[0] < plan.first_row, plan.grid.lines())
    if titles := [quoted(next(filter(None, cells), "")) for _, cells in above if cells != plan.header]:
        notes.append(f"Rows left out above the data: {', '.join(titles[:10])}{'…' * (len(titles) > 10)}.")
    if plan.ignored:
        notes.append(f"Columns left out: {', '.join(map(quoted, plan.ignored))}.")
    return notes


def import_reason(file_name: str) -> str:
    return f"Imported from {quoted(file_name)}"
