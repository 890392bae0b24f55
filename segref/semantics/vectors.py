"""Static word vectors for about a hundred languages, from which `auto` builds sentence vectors."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from segref.arrays import FloatArray, IntArray
from segref.text.terms import Terms

LONGEST_PIECE = 16
LEVELS = np.array([-1.51, -0.45, 0.45, 1.51], np.float32)
"""The four values that stand best for a standard normal number (Max 1960)."""

_BYTE_TO_LEVELS = LEVELS[np.arange(256)[:, None] >> np.array([0, 2, 4, 6]) & 3]


class Embedded(NamedTuple):
    """A vector for each sentence, and the weight and first piece of each distinct word."""

    sentences: FloatArray
    weights: FloatArray
    first_pieces: IntArray


class WordVectors:
    """A vector and a weight for each piece: a common word, or a part of rarer ones.

    `codes` holds a row per piece, at two bits a dimension. Weights run from 0 for the commonest
    function words to 1 for rare words.
    """

    def __init__(self, pieces: list[str], codes: IntArray, weights: FloatArray) -> None:
        numbers = np.arange(len(pieces), dtype=np.int32).view("V4").tolist()
        self.rows = dict(zip(pieces, numbers, strict=True))
        """Each piece's row, packed in four bytes: the quickest form to join into an array."""
        self.codes, self.weights = codes, weights.astype(np.float32)
        self.dimensions = 4 * codes.shape[1]
        self.split = lru_cache(2**16)(self._split)

    def _split(self, word: str) -> bytes:
        """Return the rows of a word's pieces, taking the longest that fits from left to right."""
        known, rows, rest = self.rows, b"", word[: 2 * LONGEST_PIECE]
        while rest:
            piece = rest[:LONGEST_PIECE]
            while piece not in known:  # the empty piece, in row 0, is any unknown character
                piece = piece[:-1]
            rows += known[piece]
            rest = rest[len(piece) or 1 :]
        return rows

    def decode(self, rows: IntArray) -> FloatArray:
        """Return the vectors of these pieces."""
        codes = self.codes.take(rows, axis=0)
        return _BYTE_TO_LEVELS.take(codes, axis=0).reshape(len(rows), self.dimensions)

    def embed(self, words: Terms) -> Embedded:
        """Add up the weighted vectors of the pieces of each sentence's words."""
        splits = list(map(self.split, words.vocabulary))
        rows = np.frombuffer(b"".join(splits), np.int32)
        sizes = np.fromiter(map(len, splits), np.int32, len(splits)) // 4
        starts, weights = sizes.cumsum(dtype=np.int32) - sizes, self.weights.take(rows)
        shares = weights / (16 * np.sqrt(sizes, dtype=np.float32)).repeat(sizes)
        # From the pieces of each distinct word to those of each use of a word.
        counts, ends = sizes.take(words.ids), np.zeros(len(words) + 1, np.int32)
        counts.cumsum(out=ends[1:])
        uses = (starts.take(words.ids) - ends[:-1]).repeat(counts)
        uses += np.arange(len(uses), dtype=np.int32)
        shape = len(words.bounds) - 1, len(rows)
        mix = csr_array((shares.take(uses), uses, ends.take(words.bounds)), shape)
        word_weights = np.minimum(np.add.reduceat(weights, starts), 1)
        return Embedded(mix @ self.decode(rows), word_weights, rows.take(starts))


@cache
def word_vectors() -> WordVectors:
    """Return the vectors that ship with the package."""
    with (files("segref.data") / "vectors.npz").open("rb") as file, np.load(file) as arrays:
        pieces = arrays["pieces"].tobytes().decode().split("\n")
        return WordVectors(pieces, arrays["codes"], arrays["weights"])
