"""The numbers or bullets before the items of a list from a forum or a chat."""

import re
from collections.abc import Collection

from events.sheets.grids import Raw

_MARK = re.compile(r"(?:#?(\d{1,5})[.)](?!\d)|[-–•*](?= |$)) *")


def is_marked(cell: Raw) -> bool:
    return isinstance(cell, str) and bool(_MARK.match(cell))


def is_marked_list(cells: Collection[Raw]) -> bool:
    """Most items have a mark. Two clubs that are both “1. FC” are not numbered."""
    marks = [mark[1] for cell in cells if isinstance(cell, str) and (mark := _MARK.match(cell))]
    return len(marks) > max(1, len(cells) / 2) and set(marks) != {"1"}


def unmarked(cell: Raw) -> Raw:
    return cell[mark.end() :] if isinstance(cell, str) and (mark := _MARK.match(cell)) else cell
