"""`Texts`: which text each sentence of a passage belongs to."""

from functools import lru_cache
from itertools import accumulate, pairwise, starmap
from typing import NamedTuple

import numpy as np

from segref.arrays import IntArray


class Texts(NamedTuple):
    """Some texts, one after another. Unless noted, an entry for each sentence."""

    sentences: IntArray
    """0, 1, 2 and so on, through all the texts."""
    numbers: IntArray
    """The number of the sentence's text."""
    firsts: IntArray
    """The first sentence of that text."""
    stops: IntArray
    """One past its last."""
    sizes: IntArray
    """The number of its sentences."""
    places: IntArray
    """The number of its sentences before this one."""
    edges: IntArray
    """Where each text begins, and the last one ends."""
    slices: list[slice]
    """The sentences of each text."""
    longest: int

    def total(self, values: np.ndarray) -> np.ndarray:
        """Return for each sentence the sum of the values of its text."""
        return np.bincount(self.numbers, values).take(self.numbers)


@lru_cache(256)
def texts_of(*sizes: int) -> Texts:
    """Describe texts with these numbers of sentences.

    >>> texts_of(2, 3).firsts.tolist()
    [0, 0, 2, 2, 2]
    """
    edges = np.array(offsets := [0, *accumulate(sizes)])
    sentences, numbers = np.arange(offsets[-1]), np.arange(len(sizes)).repeat(sizes)
    firsts, stops = edges.take(numbers), edges.take(numbers + 1)
    slices = list(starmap(slice, pairwise(offsets)))
    places = sentences - firsts
    return Texts(
        sentences, numbers, firsts, stops, stops - firsts, places, edges, slices, max(sizes)
    )
