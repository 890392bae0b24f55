"""Explicit Semantic Analysis (Martin 2010, section 2.1.3): a word is the concepts that use it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array

from segref.arrays import FloatArray, IntArray
from segref.checks import check_integer
from segref.text.document import preprocess


@dataclass(frozen=True, eq=False, repr=False)
class EsaIndex:
    """How often the text of each concept uses each term.

    >>> from segref.semantics.storage import load_index
    >>> index = load_index()
    >>> index.relatedness("bees", "honey") > index.relatedness("bees", "telescopes")
    True
    """

    language: str
    terms: list[str]
    """Lemmas of content words."""
    concepts: list[str]
    """The concepts' names."""
    freq: csr_array
    """One row per term and one column per concept."""
    docfreq: IntArray
    """For each term, the number of concepts that used it, counted before any were pruned."""

    def __repr__(self) -> str:
        return f"<EsaIndex: {self.describe()}>"

    def describe(self) -> str:
        """Return the language and the sizes, in one line."""
        return f"{self.language}, {len(self.terms):,} terms, {len(self.concepts):,} concepts"

    @cached_property
    def rows(self) -> dict[str, int]:
        """The row of each term."""
        return {term: row for row, term in enumerate(self.terms)}

    def word_vectors(self, terms: Sequence[str]) -> csr_array:
        """Return a row per lemma, freq / docfreq for each concept. Unknown lemmas get zeros."""
        known = np.array([term in self.rows for term in terms], bool)
        rows = [self.rows.get(term, 0) for term in terms]  # any row will do for an unknown term
        scale = np.where(known, 1 / self.docfreq[rows], 0)
        return scaled_rows(self.freq[rows], scale)

    def text_vector(self, text: str) -> FloatArray:
        """Return the sum of the concept vectors of a text's words."""
        return self.word_vectors(self._lemmas(text)).sum(axis=0)

    def relatedness(self, first: str, second: str) -> float:
        """Return the cosine of the concept vectors of two words or texts, from 0 to 1."""
        u, v = self.text_vector(first), self.text_vector(second)
        if u.any() and v.any():
            cosine = u @ v / np.sqrt((u @ u) * (v @ v))
            return min(float(cosine), 1.0)  # rounding errors could take it above 1
        lemmas = self._lemmas(first)  # what the index lacks is related only to itself
        return 1.0 if lemmas and lemmas == self._lemmas(second) else 0.0

    def cosines(self, terms: Sequence[str]) -> csr_array:
        """Return the relatedness of every pair of lemmas at once."""
        vectors = self.word_vectors(terms)
        lengths = np.sqrt(vectors.power(2).sum(axis=1))
        lengths[lengths == 0] = 1  # an unknown term's zeros stay zeros
        U = scaled_rows(vectors, 1 / lengths)
        return (U @ U.T).minimum(1)  # rounding errors could take a cosine above 1

    def top_concepts(self, text: str, count: int = 10) -> list[tuple[str, float]]:
        """Return the names and weights of the heaviest concepts of a word or text."""
        check_integer("count", count)
        vector = self.text_vector(text)
        heaviest = np.argsort(-vector, kind="stable")[:count]
        return [(self.concepts[j], float(vector[j])) for j in heaviest if vector[j] > 0]

    def _lemmas(self, text: str) -> list[str]:
        lemmas = preprocess([text], language=self.language).lemmas
        return [lemmas.vocabulary[i] for i in lemmas.ids]


def scaled_rows(matrix: csr_array, factors: FloatArray) -> csr_array:
    """Multiply each row of a sparse matrix by its own factor."""
    return diags_array(factors, format="csr") @ matrix
