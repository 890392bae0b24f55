"""Which spans a search may use."""

from typing import NamedTuple

import numpy as np

from segref.arrays import FloatArray, IntArray


class InfeasibleError(ValueError):
    """No segmentation has the requested count and sizes."""


class DeadEndError(InfeasibleError):
    """No segments of allowed sizes get past the position that is its argument."""


class Reach(NamedTuple):
    """A segment that ends at position `i` may start from `earliest[i]` to `latest[i]`.

    Neither array ever decreases.
    """

    earliest: IntArray
    latest: IntArray

    @classmethod
    def unlimited(cls, n: int) -> Reach:
        """Allow every span of `n` sentences."""
        return cls(np.zeros(n + 1, int), np.arange(n + 1) - 1)

    @classmethod
    def of_sizes(cls, sizes: FloatArray | IntArray, low: float, high: float) -> Reach:
        """Allow the spans whose sentences' sizes add up to between `low` and `high`.

        >>> Reach.of_sizes(np.array([3, 3, 3]), low=4, high=7).earliest.tolist()
        [0, 0, 0, 1]
        """
        total = np.concatenate([[0], np.cumsum(sizes)])
        latest = np.searchsorted(total, total - low, "right") - 1
        return cls(
            np.searchsorted(total, total - high), np.minimum(latest, np.arange(len(total)) - 1)
        )

    def including(self, starts: IntArray, ends: IntArray) -> Reach:
        """Return the narrowest reach that also allows these spans."""
        earliest, latest = self.earliest.copy(), self.latest.copy()
        earliest[ends] = np.minimum(earliest[ends], starts)
        latest[ends] = np.maximum(latest[ends], starts)
        return Reach(np.minimum.accumulate(earliest[::-1])[::-1], np.maximum.accumulate(latest))

    def within(self, other: Reach) -> Reach:
        """Allow the spans that both allow."""
        return Reach(
            np.maximum(self.earliest, other.earliest), np.minimum(self.latest, other.latest)
        )

    def allows(self, cuts: IntArray) -> bool:
        """Say whether all the segments between these cuts are allowed."""
        starts, ends = np.append(0, cuts), np.append(cuts, len(self.earliest) - 1)
        return bool(((self.earliest[ends] <= starts) & (starts <= self.latest[ends])).all())

    def between(self, positions: IntArray) -> Reach:
        """Return the same limits for a search that sees only these positions."""
        return Reach(
            np.searchsorted(positions, self.earliest[positions]),
            np.searchsorted(positions, self.latest[positions], "right") - 1,
        )

    def fewest_segments(self) -> int:
        """Return a lower bound on the number of segments."""
        end, count = len(self.earliest) - 1, 0
        while end > 0:
            end, count = min(self.earliest[end], end - 1), count + 1
        return count
