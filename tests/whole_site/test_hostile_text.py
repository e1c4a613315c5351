"""Whatever people type stays text, and no page has a script of its own."""

import csv
from html.parser import HTMLParser
from io import BytesIO, StringIO

import pytest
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


class Markup(HTMLParser):
    """Finds the mark's tag and attribute, and inline scripts."""

    def __init__(self):
        super().__init__()
        self.faults = []

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        is_inline = (
            tag == "script" and "src" not in attributes and attributes.get("type") != "application/json"
        )
        if is_inline or tag == "x-tag" or any(name.startswith(("x-attribute", "on")) for name in attributes):
            self.faults.append(self.get_starttag_text())


@pytest.mark.parametrize("markup", [f'<a title="{MARK}">', f"<p>{MARK}</p>", "<script>", "<a onclick=go()>"])
def test_markup_that_got_through_would_be_found(markup):
    page = Markup()
    page.feed(markup)
    assert page.faults


def page_fault(response):
    policy = response["Content-Security-Policy"]
    if "default-src 'self'" not in policy or "unsafe" in policy:
        return policy
    page = Markup()
    page.feed(response.text)
    return page.faults


def csv_fault(response):
    rows = csv.reader(StringIO(response.content.decode("utf-8-sig")))
    return [cell for row in rows for cell in row if cell.startswith("=")]


def workbook_fault(response):
    rows = load_workbook(BytesIO(response.content)).active.iter_rows()
    return [cell.value for row in rows for cell in row if cell.data_type == "f"]


CHECKS = {"html": page_fault, "csv": csv_fault, "spreadsheet": workbook_fault}
