import os
import statistics
import time
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self):
        if self.at_most is not None:
            target = f"at most {self.at_most:g}: {'met' if self.value <= self.at_most else 'MISSED'}"
        elif self.at_least is not None:
            target = f"at least {self.at_least:g}: {'met' if self.value >= self.at_least else 'MISSED'}"
        else:
            target = ""
        value = f"{self.value:,.0f}" if self.value >= 1000 else f"{self.value:.3g}"
        return f"| {self.what} | {value} {self.unit} | {target} |"


def median_seconds(work, repeats=7):
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def in_turns(*works, turns):
    """The median seconds of each. They take turns, so that a busy moment slows all alike."""
    times = [[median_seconds(work, 1) for work in works] for _ in range(turns)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def scaled(size, *, least):
    """The size to use under `benchmark --scale`. It stays even, so that nobody has a bye."""
    return max(least, round(size * float(os.environ.get("MUSTERHALL_BENCHMARK_SCALE", 1)) / 2) * 2)
