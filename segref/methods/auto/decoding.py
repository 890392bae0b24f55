"""From a probability for each gap to a choice of cuts."""

import numpy as np

from segref.arrays import FloatArray, IntArray
from segref.methods.auto.levels import SHORT_TEXT

BLURRED = 0.175
"""The sharpness of a long conversation. There a model's threshold holds as it is."""
FEWEST_PARTS = 3
"""At granularity 0, no text has more segments than this."""


def strengths(probabilities: FloatArray, places: IntArray, length: float) -> FloatArray:
    """Return the probability that each gap gathers from its surroundings.

    A boundary is often certain while its exact place is not. So a gap gathers from those that
    are nearer to it than to any likelier gap, less and less up to half a mean segment away,
    which is how Pk forgives a near miss. `places` are the gaps' places in a text of `length`.
    This computes `definitions.auto.strength` for all gaps at once, from running sums.

    >>> strengths(np.array([0.25, 0.5, 0.25]), np.array([4, 5, 6]), 16).tolist()
    [0.25, 0.875, 0.25]
    """
    places = places.astype(float)
    reach = length / (1 + probabilities.sum()) / 2
    before, after = likelier_neighbours(probabilities)
    x = np.concatenate([places, [np.inf, -np.inf]])  # where the missing neighbours lie
    first = places.searchsorted(np.maximum((x[before] + places) / 2, places - reach), "right")
    last = places.searchsorted(np.minimum((x[after] + places) / 2, places + reach), "left")
    mass, moment = np.zeros((2, len(places) + 1))
    np.add.accumulate(probabilities, dtype=float, out=mass[1:])
    np.add.accumulate(probabilities * places, out=moment[1:])
    distance = (moment[last] + moment[first] - 2 * moment[:-1]) - places * (
        mass[last] + mass[first] - 2 * mass[:-1]
    )
    return mass[last] - mass[first] - distance / reach


def likelier_neighbours(probabilities: FloatArray) -> tuple[IntArray, IntArray]:
    """Return the nearest likelier gap before and after each gap, or -1 and the number of gaps."""
    p = probabilities.tolist()
    before, after = [], [len(p)] * len(p)
    waiting: list[int] = []
    for gap, probability in enumerate(p):
        while waiting and p[waiting[-1]] < probability:
            after[waiting.pop()] = gap
        before.append(waiting[-1] if waiting else -1)
        waiting.append(gap)
    return np.array(before), np.array(after)


def caution(probabilities: FloatArray, words: int) -> float:
    """Say how sharp a text's boundaries are, as far as its length lets one tell.

    The sharpness is the probability that a true boundary can expect at its own gap.

    >>> round(caution(np.array([0.75, 0, 0.75]), 5000), 3)
    0.575
    """
    sharpness = float(probabilities @ probabilities / probabilities.sum())
    return (sharpness - BLURRED) * min(words / SHORT_TEXT, 1)


def ranking(probabilities: FloatArray, strength: FloatArray, threshold: float) -> IntArray:
    """Order the gaps, strongest first. A weak one that would part off one sentence comes last."""
    p = np.concatenate([[np.inf], probabilities, [np.inf]])  # the text's ends are certain
    is_sliver = ((p[:-2] >= probabilities) | (p[2:] > probabilities)) & (strength <= threshold)
    return np.lexsort((-strength, is_sliver))


def segment_count(default: int, granularity: float, paragraphs: int) -> int:
    """Halve the default count at a granularity of 0.25, and double it at 0.75.

    From there it falls to a few parts at 0, and rises to a segment for each paragraph at 1.

    >>> [segment_count(40, granularity, 300) for granularity in (0, 0.25, 0.5, 0.75, 1)]
    [3, 20, 40, 80, 300]
    """
    if granularity == 0.5:
        return default
    finest = paragraphs if paragraphs > 2 * default else 4 * default
    counts = min(default / 4, FEWEST_PARTS), default / 2, default, 2 * default, finest
    return max(round(np.exp(np.interp(granularity, np.linspace(0, 1, 5), np.log(counts)))), 1)
