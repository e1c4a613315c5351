"""Lines that may be a title or a footer, and not one of the file's items."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from events.names import split_address
from events.sheets.grids import Line
from events.sheets.headers import Plan
from events.sheets.list_marks import is_marked, is_marked_list
from events.sheets.starts import filled

# A longer file is no list of players, so a stray line in it is an ordinary fault.
_MOST_LINES = 10_100
_CAPTION = re.compile(
    r"\b(?:printed|generated|exported|updated|tournament|championships?|league|cup|open|event|sign.?ups?"
    r"|registrations?|entries|entrants|participants|attendees|players|list|page \d+|(?:19|20)\d\d)\b"
    r"|\d[/.]\d|https?://|www\.|:(?: |$)|(?:\S+ ){6}",
    re.IGNORECASE,
)


class Stray(NamedTuple):
    row: int
    text: str
    why: str
    is_caption: bool  # It does not read like a name.


def strays(plan: Plan) -> list[Stray]:
    lines = list(islice(plan.lines(), _MOST_LINES + 1))
    if not 2 <= len(lines) <= _MOST_LINES:
        return []
    captions = {number for number, cells in lines if _CAPTION.search(_text(cells))}
    if not plan.layout.bare_list or len(captions) > max(2, len(lines) // 2) or len(captions) == len(lines):
        captions = set()
    if plan.layout.bare_list and is_marked_list([_text(cells) for _, cells in lines]):
        captions = {number for number, cells in lines if not is_marked(_text(cells))}
    found: dict[int, Stray] = {}
    for (number, cells), why in _suspects(plan, lines, captions):
        if cells != plan.header and (len(filled(cells)) == 1 or number in captions):
            found.setdefault(number, Stray(number, _text(cells), why, number in captions))
    return sorted(found.values())


def _suspects(plan: Plan, lines: list[Line], captions: set[int]) -> Iterator[tuple[Line, str]]:
    blocks = _blocks(lines)
    hangs_from_header = plan.header and lines[0][0] == plan.first_row
    apart = blocks[1:] if hangs_from_header or len(blocks) == 1 else blocks
    is_double_spaced = len(blocks) == len(lines) or sum(len(each) == 1 for each in blocks) > len(lines) / 2
    longest = max(map(len, blocks))
    for block in apart:
        is_alone = len(block) == 1 and not is_double_spaced
        is_at_an_end = block is blocks[0] or block is blocks[-1]
        is_minor = len(block) == 1 or len(block) < longest
        if is_alone or (is_at_an_end and is_minor and any(number in captions for number, _ in block)):
            yield from ((line, "is set apart from the rest") for line in block)
    for end in ([] if plan.header else lines), reversed(lines):
        for line in end:
            if line[0] not in captions or len(filled(line[1])) > 1:
                break
            yield line, "does not read like a name"
    words = [len(_text(cells).split()) for _, cells in lines]
    if plan.layout.bare_list and not plan.header and words[0] == 1 and 1 not in words[1:]:
        yield lines[0], "is one word above a list of full names"


def _blocks(lines: Sequence[Line]) -> list[list[Line]]:
    """The runs of lines between empty rows."""
    blocks: list[list[Line]] = []
    for line in lines:
        if not blocks or line[0] > blocks[-1][-1][0] + 1:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _text(cells: Sequence[object]) -> str:
    return split_address(next(str(cell) for cell in cells if cell != ""))[0]
