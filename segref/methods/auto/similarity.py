"""How alike each pair of sentences is, by their vectors and by the stems that they share."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from segref.arrays import FloatArray, IntArray
from segref.methods.auto.texts import Texts
from segref.text.terms import Terms

STEM = 5
"""Words count as the same if they share this many first characters, in any language."""
MOST_STEMS = 2**15
"""Repeated stems after this many in one passage, which no real text has, are ignored."""
FEW = 100
"""Up to this many sentences, a dense product is quicker than setting up a sparse one."""
EMBEDDING_SHARE = 0.45
"""How much of the similarity of a user's embeddings counts as if words were repeated."""
CONTENT_WEIGHT = 0.3
"""A word that weighs more than this is a content word."""

_FACTORS = np.full(STEM, 0x9E3779B97F4A7C15, np.uint64).cumprod()
_BITS = 12
"""Enough for the number of a sentence in a passage, and for that of its text."""


class Uses(NamedTuple):
    """An entry for each stem in each sentence that has it, sorted by text, stem and sentence."""

    stem: IntArray
    """Numbered from 0 in this order. Two texts share no number."""
    sentence: IntArray
    weight: FloatArray


def lengths_of(vectors: FloatArray) -> FloatArray:
    """Return the length of each row, raised a little so that it is safe to divide by."""
    return np.sqrt(np.einsum("ij,ij->i", vectors, vectors)) + 1e-6


def semantic_similarity(vectors: FloatArray, mass: FloatArray) -> FloatArray:
    """Multiply the vectors of a text's sentences, less the centre that they have in common."""
    centred = vectors - (mass / mass.sum())[:, None] * vectors.sum(axis=0)
    return centred @ centred.T


def stem_uses(words: Terms, weights: FloatArray, texts: Texts) -> Uses:
    """Return the uses of content words.

    A stem weighs as much as its heaviest word in the text, and less the more sentences have it.
    """
    # One key holds a use's text, a hash of its stem and its sentence, so one sort orders all three.
    letters = np.array(words.vocabulary, f"U{STEM}").view(np.uint32).reshape(-1, STEM)
    hashes = (letters @ _FACTORS >> 2 * _BITS + 1).view(np.int64) << _BITS
    places = texts.numbers << 63 - _BITS | texts.sentences
    kept = (weights > CONTENT_WEIGHT).take(words.ids).nonzero()[0]
    ids = words.ids.take(kept)
    keys = hashes.take(ids) | places.repeat(words.bounds[1:] - words.bounds[:-1]).take(kept)
    order = keys.argsort()
    keys = keys.take(order)
    changes = keys ^ np.concatenate([[2**63 - 1], keys[:-1]])
    opens_stem, is_use = changes >> _BITS > 0, changes.nonzero()[0]
    heaviest = np.maximum.reduceat(weights.take(ids.take(order)), opens_stem.nonzero()[0])
    stem, sentence = opens_stem.take(is_use).cumsum() - 1, keys.take(is_use) & 2**_BITS - 1
    log_n = np.log(texts.sizes, dtype=np.float32).take(sentence)
    rarity = 1 - np.log(np.bincount(stem), dtype=np.float32).take(stem) / log_n
    return Uses(stem, sentence, heaviest.take(stem) * rarity)


def lexical_similarities(uses: Uses, texts: Texts) -> Iterator[FloatArray]:
    """Compute `definitions.auto.shared_stems` for all pairs of each text, as a matrix product."""
    stem, sentence, weight = uses
    sizes = np.bincount(sentence, weight**2, len(texts.sentences)).astype(np.float32) ** 0.5
    counts = np.bincount(stem)
    repeated = (counts > 1).nonzero()[0][:MOST_STEMS]  # the others add only to the diagonal
    row_of = np.zeros(len(counts), np.intp)
    row_of[repeated] = np.arange(1, len(repeated) + 1)
    shared = row_of.take(stem).nonzero()[0]
    rows, sentence = row_of.take(stem.take(shared)) - 1, sentence.take(shared)
    values = weight.take(shared) / np.sqrt(sizes.take(sentence) + 1e-12)
    columns, owners = texts.places.take(sentence), np.empty(len(repeated), np.intp)
    by_stem = np.zeros((len(repeated), texts.longest), np.float32)
    by_stem[rows, columns], owners[rows] = values, texts.firsts.take(sentence)
    limits = owners.searchsorted(texts.edges).tolist()
    for text, (a, b) in zip(texts.slices, pairwise(limits), strict=True):
        block = by_stem[a:b, : text.stop - text.start]
        if block.shape[1] <= FEW:
            products = block.T @ block
        else:
            starts = rows.searchsorted(np.arange(a, b + 1))
            own = slice(starts[0], starts[-1])
            sparse = csc_array((values[own], columns[own], starts - starts[0]), block.T.shape)
            products = sparse @ block
        products.flat[:: len(products) + 1] = sizes[text]
        yield products


def with_some_of(semantic: FloatArray, lexical: FloatArray) -> FloatArray:
    """Let a user's embeddings speak even where the words say nothing, which the network doubts."""
    return lexical + EMBEDDING_SHARE * np.maximum(semantic, 0)
