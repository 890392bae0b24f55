"""From sizes to a `Reach`: estimated from a few measurements, or measured span by span.

Both assume that a span is no smaller than a span inside it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from segref.arrays import FloatArray, IntArray
from segref.search.reach import DeadEndError, Reach

SAMPLE = 300
"""So many characters tell how many there are to a unit of size."""
ERROR = 0.1
"""An estimate from runs of sentences is seldom off by more than this share of a run."""


class Scale(NamedTuple):
    """The sizes of the spans of one text."""

    measure: Callable[[int, int], float]
    """The exact size of the text between two offsets."""
    marks: Callable[[IntArray, IntArray], tuple[FloatArray, FloatArray]] | None = None
    """Readings at starts and at ends, whose differences are sizes, if the scale has any."""


class Estimate(NamedTuple):
    """Sentences `i` to `j` have the size `closes[j] - opens[i]`, give or take `error`."""

    opens: FloatArray
    closes: FloatArray
    error: float = 0

    def reach(self, low: float, high: float, leeway: float = 0) -> Reach:
        """Allow the spans that seem to be from `low` to `high`, or `leeway` errors outside."""
        slack, last = leeway * self.error, np.arange(len(self.opens))
        earliest = np.searchsorted(self.opens, self.closes - high - slack)
        latest = np.searchsorted(self.opens, self.closes - low + slack, "right") - 1
        latest = np.minimum(latest, last) if low else last
        return Reach(np.append(0, np.minimum(earliest, last)), np.append(-1, latest))


class Sizes:
    """The sizes of the spans of a document's sentences, which start at `bounds`."""

    def __init__(self, scale: Scale, bounds: IntArray) -> None:
        self.scale, self.bounds, self.n = scale, bounds, len(bounds) - 1
        self._offsets = bounds.tolist()

    def __call__(self, start: int, end: int) -> float:
        return self.scale.measure(self._offsets[start], self._offsets[end])

    def between(self, edges: list[int]) -> FloatArray:
        """Measure each segment."""
        return np.array([self(start, end) for start, end in pairwise(edges)], float)

    def runs(self, grain: float) -> list[int]:
        """Return the edges of runs of about this size. One above twice that is a lone sentence."""
        if not grain:
            return list(range(self.n + 1))
        length = self._offsets[-1]
        a, b = max(length - SAMPLE, 0) // 2, min((length + SAMPLE) // 2, length)
        step = int(grain * (b - a) / (self.scale.measure(a, b) or 1)) + 1
        starts = np.flatnonzero(np.diff(self.bounds[:-1] // min(step, length), prepend=-1))
        edges: list[int] = []
        for start, end in pairwise([*starts.tolist(), self.n]):
            edges += range(start, end) if self(start, end) > 2 * grain else [start]
        return [*edges, self.n]

    def estimate(self, grain: float = 0) -> Estimate:
        """Read the scale's marks, or else measure runs and share each out by its characters."""
        if self.scale.marks:
            marks = self.scale.marks(self.bounds[:-1], self.bounds[1:])
            return Estimate(*map(np.maximum.accumulate, marks))  # type: ignore[arg-type]
        edges = self.runs(grain)
        alone = self.between(edges)
        pairs = range(0, len(alone) - 1, len(alone) // (1 if grain else 15) + 1)
        # What joining two runs saves counts once a segment, as a tokenizer's special tokens do.
        overhead = median(
            [float(alone[i : i + 2].sum()) - self(*edges[i : i + 3 : 2]) for i in pairs] or [0.0]
        )
        totals = np.append(0, np.maximum(alone - overhead, 0).cumsum())
        totals = np.interp(self.bounds, self.bounds[edges], totals)
        return Estimate(totals[:-1], totals[1:] + overhead, ERROR * grain)

    def reach(self, low: float, high: float) -> Reach:
        """Allow the spans from `low` to `high` in size, at up to four measurements a sentence.

        Raise as soon as it is clear that no chain of such spans gets any further.
        """
        earliest, latest, reached = [0], [-1], [0]
        for end in range(1, self.n + 1):
            first, last = earliest[-1], latest[-1]
            while high < np.inf and first < end and self(first, end) > high:
                first += 1
            while last + 1 < end and (low == 0 or self(last + 1, end) >= low):
                last += 1
            if bisect_left(reached, first) < bisect_right(reached, last):
                reached.append(end)
            elif first > reached[-1] or end == self.n:
                raise DeadEndError(reached[-1])
            earliest.append(first)
            latest.append(last)
        return Reach(np.array(earliest), np.array(latest))

    def allow_count(self, count: int, low: float, high: float) -> bool:
        """Say whether `count` lies between the fewest segments that fit and the most that are full.

        This measures only a few spans for each segment, so it refuses a wrong count quickly.
        """
        fitted = filled = 0
        for _ in range(count):
            fitted = self._first_end(fitted, lambda size: size > high) - 1
            filled = self._first_end(filled, lambda size: size >= low)
        return fitted >= self.n >= filled

    def fill(self, low: float) -> bool:
        """Say whether the text has at least this size, measuring no more of it than that takes."""
        return low == 0 or self._first_end(0, lambda size: size >= low) <= self.n

    def _first_end(self, start: int, holds: Callable[[float], bool]) -> int:
        """Return the first end at which a span from `start` passes a test, or else `n + 1`."""
        step = 1
        while start + step < self.n and not holds(self(start, start + step)):
            step *= 2
        ends = range(min(start + step, self.n) + 1)
        return bisect_left(
            ends, True, start + step // 2 + 1, key=lambda end: holds(self(start, end))
        )
