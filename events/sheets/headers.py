"""Finding the table in a file: which sheet or delimiter, where it starts, and which column is which."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from events.sheets.dates import DateOrder
from events.sheets.grids import Grid, Line, Raw, decode, text_grids, whole_lines
from events.sheets.kinds import word_key
from events.sheets.layout import Layout
from events.sheets.limits import check_size
from events.sheets.workbooks import workbook_grids
from scoring.refusal import Refusal, quoted

_ROWS_SEARCHED = 50
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "compressed",
}


@dataclass(frozen=True)
class Hints:
    """What a person tells us about a file that does not speak for itself."""

    date_order: DateOrder | None = None
    columns: Sequence[str] = ()  # A name for each of the file's columns, from the left; "" leaves one out.
    first_row: int | None = None  # Where the data starts.
    sheet: str = ""


@dataclass(frozen=True)
class Plan:
    """Where the table is. It may still lack columns, which `check` refuses."""

    layout: Layout
    grid: Grid
    names: Sequence[str]  # As in `Hints.columns`.
    first_row: int
    header: Sequence[Raw] = ()
    sheets: Sequence[str] = ()
    rival_sheets: Sequence[str] = ()  # Others that hold such a table too.

    def lines(self) -> Iterator[Line]:
        return (line for line in self.grid.lines() if line[0] >= self.first_row)

    @property
    def ignored(self) -> list[str]:
        """The headers of the columns that are left out."""
        return [str(cell) for cell, name in zip(self.header, self.names, strict=False) if cell and not name]

    def check(self) -> None:
        if self.rival_sheets:
            sheets = ", ".join(map(quoted, [self.grid.sheet, *self.rival_sheets]))
            raise Refusal(
                f"Several sheets could be meant: {sheets}. Choose one with --sheet, or on the page."
            )
        by_hand = "or assign the columns with --columns and --first-row, or on the page."
        if twice := [name for name in self.layout.names if self.names.count(name) > 1]:
            raise Refusal(f"More than one column is {', '.join(twice)}. Keep one, {by_hand}")
        for each in self.layout.joined:
            if each.name in self.names and (each.left in self.names or each.right in self.names):
                raise Refusal(f"Give either {each.name} or both {each.left} and {each.right}, {by_hand}")
        if missing := ", ".join(self.layout.missing(self.names)):
            where = f"Row {self.first_row - 1}, the header," if self.header else "The file"
            raise Refusal(f"{where} has no column named: {missing}. Name them in a header row, {by_hand}")


def locate(source: bytes | str, layout: Layout, hints: Hints) -> Plan:
    """Find the table in a file's bytes or in pasted text."""
    check_size(len(source))
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        plan = _in_workbook(workbook_grids(source), layout, hints.sheet)
    else:
        plan = _in_text(_text(source), layout, listing=not any(hints.columns[1:]))
    if hints.columns:
        plan = replace(plan, names=_known_names(hints.columns, layout))
    return replace(plan, first_row=hints.first_row or plan.first_row)


def _text(source: bytes | str) -> str:
    if isinstance(source, str):
        return source
    for start, name in _OTHER_FORMATS.items():
        if source.startswith(start):
            raise Refusal(f"The file is {name}. Save the table as CSV or as .xlsx, without a password.")
    return decode(source)


def _known_names(columns: Sequence[str], layout: Layout) -> list[str]:
    known = {word_key(name): name for name in ["", *layout.names]}
    if unknown := [name for name in columns if word_key(name) not in known]:
        raise Refusal(f"There is no column {quoted(unknown[0])}. The columns are: {', '.join(layout.names)}.")
    return [known[word_key(name)] for name in columns]


def _in_workbook(grids: Sequence[Grid], layout: Layout, sheet: str) -> Plan:
    filled = [grid for grid in grids if next(grid.lines(), None)]
    if not filled:
        raise Refusal("The workbook is empty. Fill in a sheet and save it again.")
    sheets = [grid.sheet for grid in filled]
    chosen = [grid for grid in filled if not sheet or grid.sheet.casefold() == sheet.casefold()]
    if not chosen:
        raise Refusal(f"There is no sheet {quoted(sheet)}. The sheets are: {', '.join(sheets)}.")
    plans = [_find_header(grid, layout) for grid in chosen]
    best = max(plans, key=_fit)
    complete = [plan for plan in plans if not layout.missing(plan.names)]
    if not best.header and layout.bare_list:
        best, complete = _as_list(best), plans
    rivals = [plan.grid.sheet for plan in complete if plan.grid is not best.grid]
    return replace(best, sheets=sheets, rival_sheets=rivals)


def _in_text(text: str, layout: Layout, listing: bool) -> Plan:
    grids, lines = text_grids(text), whole_lines(text)
    if not next(lines.lines(), None):
        raise Refusal("The file is empty. It needs a header row and a row for each item.")
    best = max((_find_header(grid, layout) for grid in grids), key=_fit)
    if not (layout.bare_list and listing):
        return best
    if len(best.header) == 1:
        return best if _has_columns(lines, headed=True) else replace(best, grid=lines)
    if best.header:
        return best
    return _as_list(best if _has_columns(lines, headed=False) else replace(best, grid=lines))


def _has_columns(lines: Grid, headed: bool) -> bool:
    """Whether lines are rows of a table, and not a list in which some items are like “Smith, Ann”."""
    items = [str(cells[0]) for _, cells in lines.lines()]
    if any("\t" in item for item in items):
        return True
    return not headed and (
        all("," in item or ";" in item for item in items)
        or any("," in item.replace(", ", "") or ";" in item for item in items)
    )


def _as_list(plan: Plan) -> Plan:
    """Take a file without a header as a list, if only one of its columns has anything in it."""
    used = {index for _, cells in plan.lines() for index, cell in enumerate(cells) if cell != ""}
    if len(used) != 1:
        return plan
    return replace(plan, names=[""] * used.pop() + [plan.layout.columns[0].name])


def _find_header(grid: Grid, layout: Layout) -> Plan:
    best = Plan(layout, grid, names=(), first_row=1)
    # The wrong delimiter trips over quotation marks. So can the right one, which reading then reports.
    with suppress(Refusal):
        for number, cells in islice(grid.lines(), _ROWS_SEARCHED):
            plan = Plan(layout, grid, layout.recognise(cells), number + 1, cells)
            if _fit(plan) > _fit(best):
                best = plan
    return best


def _fit(plan: Plan) -> tuple[bool, int]:
    return not plan.layout.missing(plan.names), len(set(plan.names) - {""})
