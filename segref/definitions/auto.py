"""What `auto` measures, for one pair of sentences or one gap."""

from collections.abc import Mapping, Sequence
from math import sqrt

import numpy as np

from segref.arrays import FloatArray


def shared_stems(a: set[str], b: set[str], weight: Mapping[str, float]) -> float:
    """The lexical similarity of two sentences: their shared stems, scaled by their sizes."""
    size_a = sqrt(sum(weight[stem] ** 2 for stem in a))
    size_b = sqrt(sum(weight[stem] ** 2 for stem in b))
    shared = sum(weight[stem] ** 2 for stem in a & b)
    return shared / sqrt(size_a * size_b) if shared else 0.0


def window_sums(similarity: FloatArray, start: int, gap: int, end: int) -> dict[str, np.floating]:
    """Sum the similarities inside the window before a gap, inside that after it, and across."""
    before, after = slice(start, gap), slice(gap, end)
    return {
        "left": similarity[before, before].sum(),
        "right": similarity[after, after].sum(),
        "across": similarity[before, after].sum(),
    }


def strength(gap: int, p: Sequence[float], places: Sequence[float], length: float) -> float:
    """The probability that one gap gathers from those around it."""
    expected_segments = 1 + sum(p)
    reach = length / expected_segments / 2
    gaps = range(len(p))
    # Of two equally likely gaps, the earlier counts as the likelier.
    rivals = [other for other in gaps if (p[other], -other) > (p[gap], -gap)]
    total = 0.0
    for other in gaps:
        distance = abs(places[other] - places[gap])
        if all(distance < abs(places[other] - places[rival]) for rival in rivals):
            total += p[other] * max(1 - distance / reach, 0)
    return total
