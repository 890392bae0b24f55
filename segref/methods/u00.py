"""U00 (Utiyama and Isahara 2001): the segmentation under which the words are most probable."""

from dataclasses import dataclass

import numpy as np

from segref.arrays import FloatArray, IntArray
from segref.checks import NonNegative
from segref.methods.analysis import Analysis
from segref.methods.repetition import sum_over_counts
from segref.search.spans import SpanScore, SpanScores, best_spans
from segref.text.document import Document
from segref.text.terms import Terms


@dataclass(frozen=True, eq=False)
class Probabilistic(Analysis):
    """`scores` rates a span by minus its cost: its log-likelihood less `segment_cost`."""

    scores: SpanScores
    segment_cost: float


def u00(
    document: Document, n_segments: int | None = None, *, penalty: NonNegative = 1.0
) -> Probabilistic:
    """Find the cheapest path. Each segment costs `penalty` × log(words) extra."""
    likelihood = laplace_likelihood(document.stems)
    cost = penalty * description_length(document.stems)
    scores = SpanScores(lambda starts, end: likelihood(starts, end) - cost)
    cuts = best_spans(scores, len(document), n_segments)
    return Probabilistic(cuts, scores, cost)


def laplace_likelihood(terms: Terms) -> SpanScore:
    """`u00_log_likelihood` of all the spans that share an end, by `sum_over_counts`."""
    numerators = sum_over_counts(terms, lambda f: np.log(f + 1.0) * f)
    vocabulary = max(len(terms.vocabulary), 1)

    def likelihood(starts: IntArray, end: int) -> FloatArray:
        length = terms.bounds[end] - terms.bounds[starts]
        return numerators(starts, end) - length * np.log(length + vocabulary)

    return likelihood


def description_length(terms: Terms) -> float:
    """Return what it costs to state one segment's length: the log of the number of words."""
    return float(np.log(max(len(terms), 2)))
