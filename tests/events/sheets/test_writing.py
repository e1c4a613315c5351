import io
import json
from datetime import UTC, date, datetime
from fractions import Fraction

from openpyxl import load_workbook

from events.sheets.writing import Sheet, to_csv, to_json, to_text, to_xlsx

SHEET = Sheet(["player", "points"], [["=1+1", -3], ["山田", Fraction(5001, 2)], ["007", Fraction(2, 3)]])


def cells(sheet):
    return list(load_workbook(io.BytesIO(to_xlsx(sheet))).active.iter_rows(min_row=2))


def test_csv_guards_text_and_leaves_negative_numbers():
    assert to_csv(SHEET) == "player,points\n'=1+1,-3\n山田,2500.5\n007,0.666667\n"


def test_json_has_numbers_as_numbers_and_bare_text():
    assert json.loads(to_json(SHEET)) == [
        {"player": "=1+1", "points": -3},
        {"player": "山田", "points": 2500.5},
        {"player": "007", "points": 0.666667},
    ]


def test_text_lines_up_wide_letters_and_numbers():
    assert to_text(SHEET) == "player    points\n=1+1          -3\n山田      2500.5\n007     0.666667\n"


def test_a_workbook_holds_no_formula():
    assert [(cell.value, cell.data_type) for cell in cells(SHEET)[0]] == [("=1+1", "s"), (-3, "n")]


def test_a_workbook_keeps_as_text_what_its_cells_cannot_hold():
    row = ["a\x07b", date(1873, 3, 8), datetime(2026, 3, 4, 19, tzinfo=UTC)]
    assert [cell.value for cell in cells(Sheet("abc", [row]))[0]] == [
        "ab",
        "1873-03-08",
        "2026-03-04 19:00:00+00:00",
    ]


def test_a_number_too_long_for_a_cell_is_text():
    book = load_workbook(io.BytesIO(to_xlsx(Sheet(["points"], [[10**400]]))))
    assert book.active["A2"].value == "1" + "0" * 400
