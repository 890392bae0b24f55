"""The semantic graph of a text (Martin 2010, sections 2.1.3 and 3.1.3)."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array, eye_array, triu

from segref.checks import check_choice, check_integer, check_number
from segref.reuse import reusable
from segref.semantics.esa import EsaIndex
from segref.semantics.storage import load_index
from segref.semantics.vectors import word_vectors
from segref.text.document import Document
from segref.text.terms import Terms

if TYPE_CHECKING:
    import networkx as nx

Relatedness = str | os.PathLike[str] | EsaIndex | Callable[[str, str], float] | None
"""One of "wordnet" and "vectors", an index or its path, a function of two lemmas, or `None`."""

MAX_DENSE_TERMS = 8_000
"""The most terms of a graph in which nearly all pairs may be related: 32 million pairs."""
LEAST_COSINE = 0.3
"""Word vectors with a lower cosine count as unrelated: chance alone gives some pairs as much."""
MAX_KEPT_EDGES = 500_000
"""The most edges that are handed to networkx."""


@dataclass(frozen=True, eq=False)
class SemanticGraph:
    """One vertex per distinct term, and the relatedness of each pair as the edge's weight."""

    terms: list[str]
    weights: csr_array
    """Symmetric, with ones on the diagonal. Unrelated pairs are not stored."""

    @reusable
    def sparsified(
        self, mode: str = "quota", value: float = 0.7, max_edges: int | None = 1000
    ) -> nx.Graph:
        """Return the strongest edges, at most `max_edges`, and the terms that they join.

        A "quota" removes that share of all pairs, and a "threshold" the edges lighter than
        `value`. Of two equal edges, the one whose terms appear first in the text stays.
        """
        import networkx as nx

        check_choice("sparsification", mode, ("quota", "threshold"))
        check_number("sparsification_value", value, 0, 1)
        if max_edges is not None:
            check_integer("max_edges", max_edges, low=0)
        edges = triu(self.weights, 1)
        weights = edges.data.round(12)  # so that rounding errors break no ties
        pairs = len(self.terms) * (len(self.terms) - 1) // 2
        count = round((1 - value) * pairs) if mode == "quota" else (weights >= value).sum()
        count = min(count, edges.nnz, pairs if max_edges is None else max_edges)
        if count > MAX_KEPT_EDGES:
            raise ValueError(f"max_edges must be at most {MAX_KEPT_EDGES:,}: {count:,} would stay")
        lightest = np.partition(weights, -count)[-count] if count else np.inf
        heavy = np.flatnonzero(weights >= lightest)
        kept = heavy[np.lexsort((edges.col[heavy], edges.row[heavy], -weights[heavy]))[:count]]
        graph, terms = nx.Graph(), np.array(self.terms, object)
        ends = terms[edges.row[kept]], terms[edges.col[kept]]
        graph.add_weighted_edges_from(zip(*ends, weights[kept].tolist(), strict=True))
        return graph


@reusable
def semantic_graph(document: Document, relatedness: Relatedness = "wordnet") -> SemanticGraph:
    """Return the graph of a document's lemmas.

    "wordnet" means the English index that ships, and repetition alone in other languages.
    "vectors" means the cosine of the word vectors that ship, and `None` repetition alone.

    >>> from segref import preprocess
    >>> graph = semantic_graph(preprocess("Bees store honey."), lambda a, b: 0.5)
    >>> graph.terms, graph.weights.toarray()[0].tolist()
    (['bee', 'store', 'honey'], [1.0, 0.5, 0.5])
    """
    terms = document.lemmas.vocabulary
    if isinstance(relatedness, str) and relatedness == "vectors":
        return SemanticGraph(terms, _from_vectors(terms))
    if isinstance(relatedness, str) and relatedness == "wordnet":
        relatedness = load_index() if document.language == "en" else None
    elif isinstance(relatedness, str | os.PathLike):
        if not Path(relatedness).is_file():
            raise ValueError(f"relatedness is not 'wordnet', 'vectors' or an index: {relatedness}")
        relatedness = load_index(relatedness)
    if isinstance(relatedness, EsaIndex):
        weights = _from_index(terms, relatedness, document.language)
    elif callable(relatedness):
        weights = _pairwise(terms, relatedness)
    elif relatedness is None:
        weights = csr_array((len(terms), len(terms)))
    else:
        raise TypeError(
            "relatedness must be 'wordnet', 'vectors', an ESA index or its path, a function of "
            f"two words or None, not {relatedness!r}"
        )
    return SemanticGraph(terms, weights.maximum(eye_array(len(terms), format="csr")))


def _from_index(terms: Sequence[str], index: EsaIndex, language: str) -> csr_array:
    if language not in (index.language, "und"):
        warnings.warn(f"the index is for {index.language!r}, the text {language!r}", stacklevel=2)
    if len(terms) > MAX_DENSE_TERMS:
        known = index.word_vectors(terms)
        sharing = np.bincount(known.indices).astype(float)  # the terms of a concept are all related
        if sharing @ sharing > MAX_DENSE_TERMS**2:
            _check_dense(int(np.count_nonzero(np.diff(known.indptr))), "so rich an index")
    return index.cosines(terms)


def _from_vectors(terms: Sequence[str]) -> csr_array:
    _check_dense(len(terms), "relatedness='vectors'")
    if not terms:
        return csr_array((0, 0))
    vectors = word_vectors().embed(Terms.from_sentences([term] for term in terms)).sentences
    units = vectors.astype(float)
    units /= np.maximum(np.linalg.norm(units, axis=1, keepdims=True), 1e-12)
    cosines = units @ units.T
    cosines[cosines < LEAST_COSINE] = 0
    np.fill_diagonal(cosines, 1)
    return csr_array(cosines.clip(0, 1, out=cosines))


def _check_dense(n_terms: int, source: str) -> None:
    if n_terms > MAX_DENSE_TERMS:
        raise ValueError(
            f"{source} takes up to {MAX_DENSE_TERMS:,} distinct terms and the text has "
            f"{n_terms:,}: split the text, or use relatedness='wordnet'"
        )


def _pairwise(terms: Sequence[str], function: Callable[[str, str], float]) -> csr_array:
    _check_dense(len(terms), "a relatedness function")
    weights = np.zeros((len(terms), len(terms)))
    for j, second in enumerate(terms):
        for i, first in enumerate(terms[:j]):
            weights[j, i] = _checked_weight(function(first, second), first, second)
    lower = csr_array(weights.clip(0, 1, out=weights))
    return lower + lower.T


def _checked_weight(weight: float, first: str, second: str) -> float:
    try:
        if -1e-5 <= weight <= 1 + 1e-5:  # cosines in single precision can overshoot
            return weight
    except TypeError, ValueError:
        pass
    raise ValueError(f"relatedness({first!r}, {second!r}) must be from 0 to 1, not {weight!r}")
