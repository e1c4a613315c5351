"""The columns that a kind of file has, and how they are recognised."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic

from events.sheets.grids import Raw
from events.sheets.kinds import Kind, T_co, word_key
from events.sheets.writing import Sheet


@dataclass(frozen=True)
class Column(Generic[T_co]):
    name: str
    kind: Kind[T_co]
    optional: bool = False  # The file may lack the column, and any of its cells may be blank.
    blank: bool = False  # The file must have the column, but its cells may be blank.
    aliases: Sequence[str] = ()  # Other headers, used if no header is the name itself.
    help: str = ""


@dataclass(frozen=True)
class Joined:
    """A column, such as `score`, whose cells hold the numbers of two others: 3-1."""

    name: str
    left: str
    right: str
    aliases: Sequence[str] = ()


@dataclass(frozen=True)
class Layout:
    columns: Sequence[Column[object]]
    joined: Sequence[Joined] = ()
    bare_list: bool = False  # A file without a header lists the first column, an item a line.

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self._headed]

    def template(self) -> Sheet:
        return Sheet([column.name for column in self.columns], [])

    def recognise(self, header: Sequence[Raw]) -> list[str]:
        """For each cell of a header, the name of its column, or "" if it is none of ours."""
        keys = [word_key(str(cell)) for cell in header]
        exact = {word_key(name): name for name in self.names}
        names = [exact.get(key, "") for key in keys]
        for column in self._headed:
            for alias in map(word_key, column.aliases):
                if column.name not in names:
                    names = [
                        name or (column.name if key == alias else "")
                        for name, key in zip(names, keys, strict=True)
                    ]
        spare = {each.name for each in self.joined if each.left in names and each.right in names}
        return ["" if name in spare else name for name in names]

    def missing(self, names: Sequence[str]) -> list[str]:
        """The needed columns that are not among `names`."""
        halves = [half for each in self.joined if each.name in names for half in (each.left, each.right)]
        given = {*names, *halves}
        return [column.name for column in self.columns if not column.optional and column.name not in given]

    @property
    def _headed(self) -> list[Column[object] | Joined]:
        return [*self.columns, *self.joined]
