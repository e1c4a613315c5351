"""Slots for knockout games that were not paired here, but imported or made by hand."""

from events.formats.registry import format_of
from events.models import Stage


def fill_in(stage: Stage) -> None:
    """A write does this by itself before it stores a table. Call it to read the bracket any sooner."""
    format_of(stage).fill_in(stage)
