"""The numbers or bullets before the items of a list from a forum or a chat."""

import re
from collections.abc import Collection, Iterator

from events.sheets.grids import Raw

_MARK = re.compile(r"(?:#?(?P<number>\d{1,5})(?:[.):](?!\d)| [-–] |(?P<bare> )(?=[^\W\d]))|[-–*](?= |$)|•) *")
_LONGEST_STEP = 3  # The numbers skip where somebody has been struck off.


def without_marks(cells: Collection[Raw]) -> list[Raw]:
    """The items, if most have a mark. Two “1. FC” clubs are not numbered, nor are 1 Para and 2 Para."""
    found = list(_marks(cells))
    marks = [mark for mark in found if mark]
    numbers = [mark["number"] for mark in marks]
    if len(marks) <= max(1, len(cells) / 2) or set(numbers) == {"1"}:
        return list(cells)
    if sum(bool(mark["bare"]) for mark in marks) > len(marks) / 2:
        is_distinct = len({mark.string[mark.end() :] for mark in marks}) == len(marks)
        if numbers[:2] != ["1", "2"] or not is_distinct:
            return list(cells)
    return [mark.string[mark.end() :] if mark else cell for cell, mark in zip(cells, found, strict=True)]


def _marks(cells: Collection[Raw]) -> Iterator[re.Match[str] | None]:
    """A number with only a space after it must start a count or go on with one, unlike that of 50 Cent."""
    last = 0
    for cell in cells:
        mark = _MARK.match(cell) if isinstance(cell, str) else None
        if mark and mark["number"]:
            number = int(mark["number"])
            if not mark["bare"] or number == 1 or 0 < last < number <= last + _LONGEST_STEP:
                last = number
            else:
                mark = None
        yield mark
