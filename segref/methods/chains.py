"""What Okumura and Honda share with Marathe and Hirst: from lexical chains to cuts."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from segref.arrays import FloatArray
from segref.methods.analysis import Analysis
from segref.search.signal import strongest


@dataclass(eq=False)
class Chain:
    """Related words with their counts, and the first and last sentence that has one of them."""

    words: Counter[str]
    first: int
    last: int


@dataclass(frozen=True, eq=False)
class Chained(Analysis):
    """The chains that link at least two sentences. `scores` is the boundary strength."""

    chains: list[Chain]
    threshold: float
    """The strength that a gap needs when the count is not given."""


def boundary_strengths(chains: list[Chain], n: int, weighted: bool) -> FloatArray:
    """For each gap between `n` sentences, the chains that end just before it or begin just after.

    Each counts once, or if `weighted`, once for each of its words.
    """
    ending, beginning = np.zeros(n), np.zeros(n)
    for chain in chains:
        importance = chain.words.total() if weighted else 1
        ending[chain.last] += importance
        beginning[chain.first] += importance
    return ending[:-1] + beginning[1:]


def cut_between_chains(
    chains: list[Chain], n: int, n_segments: int | None, weighted: bool, apart: int
) -> Chained:
    """Cut at the strongest gaps: as many as asked for, or down to half of the greatest strength."""
    chains = [chain for chain in chains if chain.first < chain.last]
    strengths = boundary_strengths(chains, n, weighted)
    gaps = np.flatnonzero(strengths)
    gaps = gaps[(apart <= gaps + 1) & (gaps + 1 <= n - apart)]  # the text's own ends count as cuts
    threshold = strengths[gaps].max(initial=0) / 2
    if n_segments is None:
        gaps = gaps[strengths[gaps] >= threshold]
    n_cuts = n_segments - 1 if n_segments else None
    cuts = strongest(gaps, strengths[gaps], n_cuts, apart) + 1  # gap i precedes sentence i + 1
    return Chained(cuts, strengths, chains, float(threshold))
