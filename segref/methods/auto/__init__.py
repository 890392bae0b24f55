"""`auto`, the default method: a small fitted network reads cohesion, cue words and layout."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from segref.arrays import FloatArray, IntArray
from segref.checks import Rule, Share
from segref.methods.analysis import Analysis
from segref.methods.auto.decoding import caution, ranking, segment_count, strengths
from segref.methods.auto.embeddings import sentence_embeddings
from segref.methods.auto.layout import NO_HEADING, heading_levels
from segref.methods.auto.lengths import with_lengths
from segref.methods.auto.levels import (
    SHORT_TEXT,
    count_by_headings,
    for_length,
    probability,
    with_headings,
)
from segref.methods.auto.model import Model, Rules, shipped_model
from segref.methods.auto.reading import gap_log_odds
from segref.text.document import Document

ModelOrPath = Model | str | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class AutoAnalysis(Analysis):
    """`scores` are the log-odds of a boundary at each gap."""

    probabilities: FloatArray
    """The probability of a boundary at exactly each gap."""
    strengths: FloatArray
    """The probability that each gap gathers from around it. The strongest gaps are cut."""
    major: FloatArray
    """The probability that a boundary at each gap opens a section, and not a subsection."""

    def confidences(self, cuts: IntArray) -> FloatArray:
        """Return the probability of a boundary at each cut."""
        return self.probabilities[cuts - 1]


def model_of(model: ModelOrPath | None) -> Model:
    """Return the model itself, or the one in this file, or else the shipped one."""
    if isinstance(model, str | os.PathLike):
        return Model.load(model)
    return model or shipped_model()


_LOADS = Rule(
    "a model or its file's path",
    lambda model: isinstance(model, Model | str | os.PathLike) and bool(model_of(model)),
)


def auto(
    document: Document,
    n_segments: int | None = None,
    *,
    granularity: Share = 0.5,
    embeddings: ArrayLike | Callable[[list[str]], ArrayLike] | None = None,
    model: Annotated[ModelOrPath, _LOADS] | None = None,
) -> AutoAnalysis:
    """Cut at the headings, and where the fitted model expects a change of topic.

    `granularity` runs from 0, coarse, to 1, fine; `n_segments` overrides it. `embeddings` take
    the place of our sentence vectors: a row for each sentence, or a function from the list of
    sentences to such rows. `model` comes from `segref.fit`, or is the path of a saved one.
    """
    fitted = model_of(model)
    own = None if embeddings is None else sentence_embeddings(document, embeddings)
    outputs = gap_log_odds(document, fitted, own)
    return decode(document, outputs, fitted.rules, n_segments, granularity)


def decode(
    document: Document,
    outputs: FloatArray,
    rules: Rules,
    n_segments: int | None = None,
    granularity: float = 0.5,
) -> AutoAnalysis:
    """Cut at the strongest gaps. One ranking serves all counts, so finer cuts keep coarser."""
    # Each sentence counts for one more word, so that even an empty one has a place of its own.
    places = document.first_tokens + np.arange(len(document) + 1)
    scores, major, words = outputs[:, 0], probability(outputs[:, 1]), int(places[-1])
    levels = heading_levels(document)
    has_headings = rules.follows_headings and levels.min() < NO_HEADING
    if rules.favours_major:
        scores = for_length(scores, major, words)
    if rules.lengths:
        scores = with_lengths(scores, rules.lengths)
    probabilities = probability(scores)
    threshold = rules.threshold + rules.caution * caution(probabilities, words)
    if has_headings:
        scores = with_headings(scores, levels, places, rules.trusts_sections)
        probabilities = probability(scores)
    strength = strengths(probabilities, places[1:-1], words)
    order = ranking(probabilities, strength, threshold)
    count = 1 + int(np.count_nonzero(strength > threshold))
    if count == 2 and words <= SHORT_TEXT and strength.max() <= rules.first_threshold:
        count = 1
    if has_headings:
        order = order[np.argsort(np.where(levels < NO_HEADING, -scores, 0)[order], kind="stable")]
        count = count_by_headings(levels, words) or count
    paragraphs = 1 + (len(document.breaks.blank) or len(document.breaks.single))
    count = n_segments or segment_count(count, granularity, min(paragraphs, len(document)))
    cuts = np.sort(order[: count - 1]) + 1
    stated = np.minimum(scores, rules.toning[0] * scores + rules.toning[1])
    return AutoAnalysis(cuts, stated, probability(stated), strength, major)
