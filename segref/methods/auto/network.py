"""The fitted part of `auto`: a small network in which each sentence consults its neighbours."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from segref.arrays import IntArray
from segref.methods.auto.cohesion import WINDOWS
from segref.methods.auto.features import features
from segref.methods.auto.passage import Passage

LAYERS = (
    *("1 sentences", "2 sentences", "1 paragraphs", "4 sentences"),
    *("2 paragraphs", "16 sentences", "1 paragraphs", "1 sentences"),
)
"""How far back and ahead each layer looks."""
WITH_MEAN = 1, 4, 6
"""These layers also consult the mean of the whole text."""
OPENING, CLOSING = 6, 2
"""So many of a sentence's first and last words are its cues."""

Weights = dict[str, Any]
Take = Callable[[Any, Any], Any]

_LAYER_WINDOWS = np.array([WINDOWS.index(reach) for reach in LAYERS])


class Inputs(NamedTuple):
    """A row for each sentence. These are NumPy arrays, or PyTorch's while fitting."""

    features: Any
    cues: Any
    """The rows of the table of pieces for its first and last words."""
    words: Any
    """A sparse matrix that adds up the rows for all its words, over the root of their number."""
    neighbours: Any
    """For each layer, the sentence that it consults before it, itself, and the one after."""
    means: Any
    """A matrix with a row for each text, which averages that text's sentences."""
    texts: Any
    """The text that it belongs to."""


def take_rows(table: Any, rows: Any) -> Any:
    """Look up rows of a table."""
    return table.take(rows, axis=0)


def states(inputs: Inputs, w: Weights, take: Take = take_rows) -> Any:
    """Return the network's last description of each sentence."""
    return states_of_each([inputs], w, take)[0]


def states_of_each(texts: Sequence[Inputs], w: Weights, take: Take = take_rows) -> list[Any]:
    """The same for several texts, layer by layer, so that its weights stay in the cache."""
    xs = [first_states(inputs, w, take) for inputs in texts]
    for i in range(len(LAYERS)):
        xs = [next_states(x, i, inputs, w, take) for x, inputs in zip(xs, texts, strict=True)]
    return xs


def first_states(inputs: Inputs, w: Weights, take: Take = take_rows) -> Any:
    """Describe each sentence by a weighted sum of its features, its cues and all its words."""
    cues = take(w["pieces"], inputs.cues).reshape(len(inputs.cues), -1)
    words = inputs.words @ w["pieces"]
    return inputs.features @ w["features"] + cues @ w["cues"] + words @ w["words"] + w["start"]


def next_states(x: Any, i: int, inputs: Inputs, w: Weights, take: Take = take_rows) -> Any:
    """Apply layer `i`: each sentence consults one before it, itself, and one after it."""
    consulted = take(x, inputs.neighbours[i]).reshape(len(x), -1)
    change = consulted @ w[f"layer{i}"] + w[f"bias{i}"]
    if i in WITH_MEAN:
        change = change + take(inputs.means @ x @ w[f"whole{i}"], inputs.texts)
    return x + change.clip(0)


def inputs_of(passage: Passage, rows: IntArray, n_rows: int) -> Iterator[Inputs]:
    """Arrange each text for the network. `rows` leads from a piece to its row of the table.

    The texts go through it one by one, since the rounding in a product of matrices depends on
    their size, and a text's result should not depend on its neighbours.
    """
    texts, bounds = passage.texts, passage.wording.words.bounds.astype(np.int32)
    words, counts = rows.take(passage.wording.pieces), bounds[1:] - bounds[:-1]
    neighbours = np.empty((len(LAYERS), len(counts), 3), np.intp)
    neighbours[..., 0] = passage.starts.take(_LAYER_WINDOWS, axis=0) - texts.firsts
    neighbours[..., 1] = texts.places
    ends = np.minimum(passage.ends.take(_LAYER_WINDOWS, axis=0), texts.stops - 1)
    neighbours[..., 2] = ends - texts.firsts
    described, cue_rows = features(passage), cues(words, bounds)
    shares = (np.maximum(counts, 1, dtype=np.float32) ** -0.5).repeat(counts)
    means, zeros = np.divide(1, texts.sizes[None], dtype=np.float32), 0 * texts.sizes
    for text in texts.slices:
        edges = bounds[text.start : text.stop + 1]
        own = slice(edges[0], edges[-1])
        sums = copy(_empty_matrix(len(edges) - 1, n_rows))  # far quicker than SciPy's checks
        sums.data, sums.indices, sums.indptr = shares[own], words[own], edges - edges[0]
        yield Inputs(
            described[text], cue_rows[text], sums, neighbours[:, text], means[:, text], zeros[text]
        )


@lru_cache(256)
def _empty_matrix(*shape: int) -> csr_array:
    return csr_array(shape, dtype=np.float32)


def cues(words: IntArray, bounds: IntArray) -> IntArray:
    """Return each sentence's first and last words, with 0 where it has too few."""
    starts, ends = bounds[:-1, None], bounds[1:, None]
    places = np.concatenate([starts + np.arange(OPENING), ends - np.arange(1, CLOSING + 1)], axis=1)
    padded = np.concatenate([words, [0]])
    return padded[np.where((starts <= places) & (places < ends), places, -1)]
