"""The sheets of an .xlsx workbook as rows of cells."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from functools import partial
from typing import IO, cast
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.cell import Cell, MergedCell
from openpyxl.worksheet._read_only import ReadOnlyWorksheet
from openpyxl.worksheet.worksheet import Worksheet

from events.sheets.grids import Grid, Line, Raw, Uncalculated, tidy
from events.sheets.limits import MAX_UNPACKED_BYTES, MEGABYTE, check_rows
from scoring.refusal import Refusal

_MOST_PARTS = 2_000
_MOST_CELLS = 10_000_000
_MOST_STRINGS = 1_500_000
_LARGEST_OTHER_XML = 5 * MEGABYTE
_STREAMED_PART = re.compile(r"xl/(worksheets/[^/]+|sharedStrings\.xml|calcChain\.xml)", re.IGNORECASE)
_READ_PART = re.compile(r"xl/(worksheets/[^/]+|sharedStrings\.xml)", re.IGNORECASE)
_FORMULA_WITHOUT_RESULT = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_TOO_DENSE = "The workbook holds far more than a table. Copy the rows into a new one, or save them as CSV."

warnings.filterwarnings("ignore", module="openpyxl")  # They are about features that a reader has no use for.


def workbook_grids(data: bytes) -> list[Grid]:
    with _reading():
        uncalculated = _inspect(ZipFile(io.BytesIO(data)))
        workbook = load_workbook(
            io.BytesIO(data), read_only=True, data_only=not uncalculated, keep_links=False
        )
    return [
        Grid(partial(_lines, cast(ReadOnlyWorksheet, sheet)), sheet=sheet.title)
        for sheet in workbook.worksheets
        if sheet.sheet_state == "visible"
    ]


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can fail in zipfile, zlib, the XML parser or openpyxl.
        raise Refusal(
            "The file is damaged, or is not an .xlsx workbook. Save it again as .xlsx or as CSV."
        ) from error


def _inspect(archive: ZipFile) -> bool:
    """Refuse a workbook past a limit before any XML is parsed, and say whether formulas lack results."""
    parts = archive.infolist()
    # zipfile never unpacks more than the size that a part declares.
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise Refusal(
            f"The workbook is larger than {MAX_UNPACKED_BYTES // MEGABYTE} MB when unpacked. "
            "Split it and import each part, or save it as CSV."
        )
    others = [part for part in parts if not _STREAMED_PART.fullmatch(part.filename)]
    other_xml = sum(part.file_size for part in others if not part.filename.startswith("xl/media/"))
    if len(parts) > _MOST_PARTS or other_xml > _LARGEST_OTHER_XML:
        raise Refusal(_TOO_DENSE)
    uncalculated = False
    for part in parts:
        if _READ_PART.fullmatch(part.filename):
            with archive.open(part) as stream:
                uncalculated |= _inspect_part(stream)
    return uncalculated


def _inspect_part(stream: IO[bytes]) -> bool:
    filled = rows = strings = cells = 0
    uncalculated = False
    while chunk := stream.read(MEGABYTE):
        before = rows + strings
        filled += chunk.count(b"c></row>")
        rows += chunk.count(b"<row") + chunk.count(b":row ")
        strings += chunk.count(b"<si") + chunk.count(b":si>") // 2
        cells += chunk.count(b"<c")
        check_rows(filled, rows)
        # openpyxl holds a whole row, and every string, in memory.
        endless = len(chunk) == MEGABYTE and rows + strings == before
        if endless or strings > _MOST_STRINGS or cells > _MOST_CELLS:
            raise Refusal(_TOO_DENSE)
        uncalculated = uncalculated or (b"<f>" in chunk and bool(_FORMULA_WITHOUT_RESULT.search(chunk)))
    return uncalculated


def _lines(sheet: ReadOnlyWorksheet) -> Iterator[Line]:
    sheet.reset_dimensions()  # Some programs declare a size that cuts rows off.
    filled = seen = 0
    with _reading():
        for number, row in enumerate(cast(Worksheet, sheet).iter_rows(), start=1):
            cells = [_raw(cell) for cell in row]
            while cells and cells[-1] == "":
                cells.pop()
            filled, seen = filled + bool(cells), seen + len(row)
            check_rows(filled, number)
            if seen > _MOST_CELLS:
                raise Refusal(_TOO_DENSE)
            if cells:
                yield number, cells


def _raw(cell: Cell | MergedCell) -> Raw:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "f":
        return Uncalculated(str(value))
    if isinstance(value, datetime):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # Shown as 007.
    if isinstance(value, int | float):
        return Decimal(f"{value:.15g}")  # The digits that a spreadsheet shows, without binary noise.
    return tidy(str(value))
