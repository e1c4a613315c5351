"""A line chart. Positions are percentages, so that the picture stretches while its text keeps its size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from scoring.numbers import Exact, readable

COLOURS = 8
MOST_X_LABELS = 5
SHORT_X_LABEL = 7  # Characters. A phone has room for only three longer ones.
MOST_MARKED_POINTS = 24


@dataclass(frozen=True)
class Series:
    label: str
    values: Sequence[Exact | Decimal | None]  # One for each x label; None where there is none.
    is_faint: bool = False  # Drawn in grey and left out of the legend.


def line_chart(
    title: str, x_labels: Sequence[str], series: Sequence[Series], *, ranks: bool = False
) -> SafeString:
    """The chart, its legend, and its numbers as a table. With `ranks`, 1 is at the top."""
    values = [float(value) for line in series for value in line.values if value is not None]
    if not values:
        return SafeString()
    ticks = _ticks(min(values), max(values), ranks)

    def x(index: int) -> str:
        return f"{100 * index / (len(x_labels) - 1) if len(x_labels) > 1 else 50:.2f}"

    def y(value: float) -> str:
        share = (value - ticks[0]) / (ticks[-1] - ticks[0])
        return f"{100 * (share if ranks else 1 - share):.2f}"

    strong = [line for line in series if not line.is_faint]
    styles = [("faint", line) for line in series if line.is_faint]
    styles += [(str(number % COLOURS + 1), line) for number, line in enumerate(strong)]
    lines = [
        {
            "label": line.label,
            "style": style,
            "points": [(x(i), y(float(value))) for i, value in enumerate(line.values) if value is not None],
            "is_marked": not line.is_faint and len(x_labels) <= MOST_MARKED_POINTS,
        }
        for style, line in styles
    ]
    stride = math.ceil(len(x_labels) / MOST_X_LABELS)
    labelled = range(len(x_labels) - 1, -1, -stride)
    context = {
        "title": title,
        "lines": lines,
        "x_labels": x_labels,
        "x_ticks": [(x(i), x_labels[i]) for i in labelled],
        "is_crowded": len(labelled) > 3 and any(len(x_labels[i]) > SHORT_X_LABEL for i in labelled),
        "y_ticks": [(y(tick), readable(tick)) for tick in ticks],
        "rows": [(line.label, ["" if v is None else readable(v) for v in line.values]) for line in series],
    }
    return render_to_string("pictures/chart.html", context)


def _ticks(low: float, high: float, ranks: bool) -> list[int]:
    """About five round numbers that take in the range."""
    rough = max((high - low) / 4, 1)
    magnitude = 10 ** math.floor(math.log10(rough))
    step = next(multiple * magnitude for multiple in (1, 2, 5, 10) if multiple * magnitude >= rough)
    first = math.floor(low / step) * step
    ticks = range(first, max(math.ceil(high / step) * step, first + step) + 1, step)
    return sorted({max(tick, 1) for tick in ticks}) if ranks else list(ticks)
