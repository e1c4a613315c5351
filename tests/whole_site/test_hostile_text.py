"""Whatever people type stays text, and no page has a script of its own."""

import csv
from io import BytesIO, StringIO

import pytest
from bs4 import BeautifulSoup
from openpyxl import load_workbook

from tests.whole_site.addresses import addresses, pages
from tests.whole_site.sharing import shared_scene

MARK = "=\"'><x-tag x-attribute=1>{{ 7|add:7 }}"


@pytest.mark.parametrize(("role", "is_over"), [("player", False), ("organiser", False), ("organiser", True)])
def test_typed_text_stays_text_everywhere(db, role, is_over):
    scene = shared_scene(MARK, "play_to_the_end" if is_over else None)
    walk = [address for address in addresses(scene).values() if not is_over or "/open" in address]
    faults, shown = {}, 0

    for address, response in pages(scene.client_of(role), walk):
        kind = response.get("Content-Type", "")
        check = next((check for name, check in CHECKS.items() if name in kind), None)
        shown += b"x-tag" in response.getvalue()
        if check and (fault := check(response)):
            faults[address] = fault

    assert faults == {}
    assert shown > 50


def page_fault(response):
    policy = response["Content-Security-Policy"]
    if "default-src 'self'" not in policy or "unsafe" in policy:
        return policy
    page = BeautifulSoup(response.content, "html.parser")
    inline = "script:not([src]):not([type='application/json']), [onclick], [onchange], [onsubmit], [onload]"
    return page.select_one(f"x-tag, [x-attribute], {inline}")


def csv_fault(response):
    rows = csv.reader(StringIO(response.content.decode("utf-8-sig")))
    return [cell for row in rows for cell in row if cell.startswith("=")]


def workbook_fault(response):
    rows = load_workbook(BytesIO(response.content)).active.iter_rows()
    return [cell.value for row in rows for cell in row if cell.data_type == "f"]


CHECKS = {"html": page_fault, "csv": csv_fault, "spreadsheet": workbook_fault}
