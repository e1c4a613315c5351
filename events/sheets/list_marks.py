"""The numbers or bullets before the items of a list from a forum or a chat."""

import re
from collections.abc import Collection

from events.sheets.grids import Raw

_MARK = re.compile(r"(?:#?(?P<number>\d{1,5})(?:[.):](?!\d)| [-–] |(?P<bare> )(?=[^\W\d]))|[-–*](?= |$)|•) *")


def is_marked(cell: Raw) -> bool:
    return isinstance(cell, str) and bool(_MARK.match(cell))


def is_marked_list(cells: Collection[Raw]) -> bool:
    """Most items have a mark. Two clubs that are both “1. FC” are not numbered, nor are 1 Para and 2 Para."""
    marks = [mark for cell in cells if isinstance(cell, str) and (mark := _MARK.match(cell))]
    numbers = [mark["number"] for mark in marks]
    if len(marks) <= max(1, len(cells) / 2) or set(numbers) == {"1"}:
        return False
    if sum(bool(mark["bare"]) for mark in marks) <= len(marks) / 2:
        return True
    is_counting = numbers[:2] == ["1", "2"]
    return is_counting and len({unmarked(mark.string) for mark in marks}) == len(marks)


def unmarked(cell: Raw) -> Raw:
    return cell[mark.end() :] if isinstance(cell, str) and (mark := _MARK.match(cell)) else cell
