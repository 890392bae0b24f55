"""TextTiling (Hearst 1997): cut in the deep valleys of the similarity of neighbouring blocks."""

from collections import Counter
from dataclasses import dataclass
from math import hypot
from typing import Annotated

import numpy as np

from segref.arrays import FloatArray, IntArray
from segref.checks import Count, Number, Range
from segref.methods.analysis import Analysis
from segref.methods.windows import (
    SequenceSize,
    Smoothing,
    ValleyRule,
    WindowSize,
    moving_average,
    sentence_cuts,
    sentence_scores,
    valley_scores,
)
from segref.search.signal import ROUNDING, nearest, strongest, valleys
from segref.text.document import Document
from segref.text.terms import Terms


@dataclass(frozen=True, eq=False)
class TextTiling(Analysis):
    """The signal, with one entry for each gap between token sequences."""

    positions: IntArray
    """How many tokens come before each gap."""
    similarity: FloatArray
    smoothed: FloatArray
    depths: FloatArray
    cutoff: float
    """The depth that a valley needs when the count is not given."""


def texttiling(
    document: Document,
    n_segments: int | None = None,
    *,
    w: SequenceSize = 20,
    k: WindowSize = 10,
    smoothing: Smoothing = 2,
    rounds: Annotated[int, Range(0, 1000)] = 1,
    deviations: Number = 0.5,
    apart: Count = 3,
    paragraphs: bool = True,
    rule: ValleyRule = "deepest",
) -> TextTiling:
    """Compare blocks of `k` sequences of `w` tokens; cut in the best valleys.

    The signal is averaged with `smoothing` neighbours, `rounds` times. A valley
    must reach the mean depth less `deviations` standard deviations, and lie
    `apart` sequences from a deeper one. With `paragraphs`, a cut moves to a
    blank line within half a block. The `rule` "lowest" measures depths from 1.
    """
    positions: IntArray = np.arange(w, len(document.tokens), w)
    similarity = block_similarity(document.stems, positions, k * w)
    smoothed = similarity
    for _ in range(rounds):
        smoothed = moving_average(smoothed, smoothing)

    depths, gaps = valley_scores(smoothed, rule), valleys(smoothed)
    cutoff = depths[gaps].mean() - deviations * depths[gaps].std() if len(gaps) else 0.0
    if n_segments is None:
        gaps = gaps[depths[gaps] >= cutoff - ROUNDING]
    n_cuts = n_segments - 1 if n_segments else None
    places = positions[strongest(gaps, depths[gaps], n_cuts, apart)]

    if paragraphs:
        places = to_paragraphs(document, places, within=k * w // 2)
    cuts = sentence_cuts(document, places)
    scores = sentence_scores(document, positions, depths)
    return TextTiling(cuts, scores, positions, similarity, smoothed, depths, float(cutoff))


def cosine(a: Counter, b: Counter) -> float:
    """The cosine of two tables of counts, or 0 if either is empty."""
    product = sum([a[term] * b[term] for term in a.keys() & b.keys()])
    lengths = hypot(*a.values()) * hypot(*b.values())
    return product / lengths if lengths else 0.0


def block_similarity(terms: Terms, gaps: IntArray, width: int) -> FloatArray:
    """For each gap, the cosine of the terms in the `width` tokens on either side."""
    # Stop words take up room but are not terms, so tokens and terms are numbered apart.
    starts = np.searchsorted(terms.positions, gaps - width)
    seams = np.searchsorted(terms.positions, gaps)
    ends = np.searchsorted(terms.positions, gaps + width)
    similarity = []
    for start, seam, end in zip(starts, seams, ends, strict=True):
        left = Counter(terms.ids[start:seam].tolist())
        right = Counter(terms.ids[seam:end].tolist())
        similarity.append(cosine(left, right))
    return np.array(similarity)


def to_paragraphs(document: Document, positions: IntArray, within: int) -> IntArray:
    """Move each token position to the nearest paragraph break, if that is `within` reach."""
    opening = np.flatnonzero(np.isin(document.bounds[1:-1], document.breaks.blank)) + 1
    if len(opening) == 0:
        return positions
    breaks = document.tokens.bounds[opening]
    moved = breaks[nearest(breaks, positions)]
    return np.where(abs(moved - positions) <= within, moved, positions)
