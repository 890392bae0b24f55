"""A `Passage`: the sentences that are described at once, and all that is known of them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from segref.arrays import FloatArray, IntArray
from segref.methods.auto.cohesion import Sums, Totals, all_sums, running_totals, window_edges
from segref.methods.auto.layout import Layout, layout_of
from segref.methods.auto.similarity import (
    Uses,
    lengths_of,
    lexical_similarities,
    semantic_similarity,
    stem_uses,
    with_some_of,
)
from segref.methods.auto.texts import Texts, texts_of
from segref.semantics.vectors import word_vectors
from segref.text.document import Document
from segref.text.terms import Terms

STRETCH, MARGIN = 640, 64
"""The network reads at most this many sentences at once, with this much context on each side."""
LEAST_MASS = 2.2
"""With a user's embeddings, the weightiest sentence counts at least as a long ordinary one."""


class Wording(NamedTuple):
    """What the words alone say. Unless noted, an entry for each sentence."""

    sentences: list[str]
    words: Terms
    pieces: IntArray
    """The first piece of each word, in reading order."""
    mass: FloatArray
    """The length of the sentence's vector, which says how much is said in it."""
    uses: Uses
    products: list[tuple[FloatArray, FloatArray]]
    """For each text, the semantic and the lexical similarity of all pairs of its sentences."""
    lengths: FloatArray
    """For each of the two, the root of the sentence's similarity to itself."""
    totals: Totals


class Passage(NamedTuple):
    """A text, a stretch of a long one, or several short ones in a row that ignore one another."""

    texts: Texts
    wording: Wording
    layout: Layout
    breaks: FloatArray
    """For each sentence, the number of breaks in its text."""
    starts: IntArray
    """For each of `WINDOWS`, where the window before each sentence starts."""
    ends: IntArray
    sums: Sums
    """For the semantic and the lexical similarity, each window and each sentence."""
    judged: slice
    """The sentences of each text whose gaps are judged in this passage, and not in another."""


def passages(document: Document, embeddings: FloatArray | None = None) -> Iterator[Passage]:
    """Yield a short text as one passage, and a long one as several that overlap."""
    sentences, layout = document.sentences, layout_of(document)
    words = document.tokens.paired().where(document.prose)  # labels and addresses have no topic
    for read, judged in stretches(len(document)):
        own = None if embeddings is None else embeddings[read]
        texts, part = texts_of(read.stop - read.start), Layout(*(row[read] for row in layout))
        wording = _wording(sentences[read], _excerpt(words, read), texts, own)
        yield _passage(texts, wording, part, judged)


def joint_passage(documents: Sequence[Document], layouts: Sequence[Layout]) -> Passage:
    """Return one passage of some short texts. Each is described exactly as it would be alone."""
    offsets = [0, *accumulate(len(each.text) + 1 for each in documents)]
    placed = list(zip(documents, offsets, strict=False))
    spans = np.concatenate([each.token_spans + offset for each, offset in placed])
    bounds = np.concatenate([*(each.bounds[:-1] + offset for each, offset in placed), offsets[-1:]])
    tokens = Terms.from_tokens("\n".join(each.text for each in documents), spans, bounds)
    words = tokens.paired().where(np.concatenate([each.prose for each in documents]))
    texts = texts_of.__wrapped__(*map(len, documents))  # these sizes will not come again
    wording = _wording([text for each in documents for text in each.sentences], words, texts)
    layout = Layout(*map(np.concatenate, zip(*layouts, strict=True)))
    return _passage(texts, wording, layout, slice(1, None))


def without_breaks(passage: Passage) -> Passage:
    """Return the same sentences as running text."""
    blank = Layout(*(0 * row for row in passage.layout))
    return _passage(passage.texts, passage.wording, blank, passage.judged)


def stretches(n: int) -> Iterator[tuple[slice, slice]]:
    """Yield the sentences to read at once, and those of them whose gaps are judged there."""
    count = 1 if n <= STRETCH else -(-n // (STRETCH - 2 * MARGIN))
    for i in range(count):
        first, last = i * n // count, (i + 1) * n // count
        start = max(first - MARGIN, 0)
        yield slice(start, min(last + MARGIN, n)), slice(max(first - start, 1), last - start)


def _wording(
    sentences: list[str], words: Terms, texts: Texts, embeddings: FloatArray | None = None
) -> Wording:
    vectors, weights, first_pieces = word_vectors().embed(words)
    mass = np.sqrt(lengths_of(vectors))  # the root, so that no long sentence drowns the others
    if embeddings is None:
        vectors /= mass[:, None]
    else:  # they get the lengths of our own, but count even where the words say little
        mass += max(LEAST_MASS - mass.max(), 0)
        vectors = embeddings * (mass / lengths_of(embeddings))[:, None]
    uses = stem_uses(words, weights, texts)
    semantic = (semantic_similarity(vectors[text], mass[text]) for text in texts.slices)
    products = list(zip(semantic, lexical_similarities(uses, texts), strict=True))
    if embeddings is not None:
        products = [(pair[0], with_some_of(*pair)) for pair in products]
    squares = np.concatenate([pair[kind].diagonal() for kind in (0, 1) for pair in products])
    lengths, totals = np.sqrt(squares).reshape(2, -1), running_totals(products, texts)
    pieces = first_pieces.take(words.ids)
    return Wording(sentences, words, pieces, mass, uses, products, lengths, totals)


def _passage(texts: Texts, wording: Wording, layout: Layout, judged: slice) -> Passage:
    opens = layout.opens | (texts.places == 0)
    breaks = texts.total(opens) - 1
    starts, ends = window_edges(opens, breaks, texts)
    sums = all_sums(wording.totals, wording.lengths, starts, ends)
    return Passage(texts, wording, layout, breaks, starts, ends, sums, judged)


def _excerpt(words: Terms, sentences: slice) -> Terms:
    """Return the words of these sentences, with a vocabulary of their own."""
    bounds = words.bounds[sentences.start : sentences.stop + 1]
    if len(bounds) == len(words.bounds):
        return words
    inside = slice(bounds[0], bounds[-1])
    used, ids = np.unique(words.ids[inside], return_inverse=True)
    vocabulary = [words.vocabulary[i] for i in used.tolist()]
    return Terms(vocabulary, ids, bounds - bounds[0], words.positions[inside])
