"""What is wrong with a file, and where."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from scoring.refusal import Refusal


def without_options(message: str) -> str:
    """A message for a page. One that names a command's option has it in brackets: “(--sheet NAME)”."""
    return re.sub(r" \(--[a-z][^()]*\)", "", message)


@dataclass(frozen=True)
class Fault:
    row: int
    column: str
    message: str

    def __str__(self) -> str:
        return f"Row {self.row}, column {self.column}: {self.message}"


class Faults(Refusal):
    """Every fault of a file at once, so that it can be mended in one go."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(faults, key=lambda fault: fault.row)
        count = "1 fault" if len(self.faults) == 1 else f"{len(self.faults):,} faults"
        super().__init__("\n".join([f"Nothing was imported. The file has {count}:", *map(str, self.faults)]))
