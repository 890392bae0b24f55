"""Okumura and Honda (1994): cut where chains of words of one thesaurus category end and begin."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable

import numpy as np

from segref.checks import Count, Natural
from segref.methods.chains import Chain, Chained, cut_between_chains
from segref.methods.knowledge import IndexSource, find_index
from segref.reuse import reusable
from segref.text.document import Document
from segref.text.terms import Terms

Thesaurus = IndexSource | Callable[[str], Iterable[Hashable]]
"""An index, whose concepts serve as categories, or a function from a lemma to its categories."""
Categories = dict[str, set[Hashable]]


def okumura_honda(
    document: Document,
    n_segments: int | None = None,
    *,
    max_gap: Natural = 7,
    weighted: bool = True,
    apart: Count = 4,
    senses: Count = 5,
    thesaurus: Thesaurus = "wordnet",
) -> Chained:
    """Chain the words by category, and cut at the strongest gaps, at least `apart` sentences apart.

    A chain survives `max_gap` sentences without a word. An index gives a word `senses` categories.
    With `weighted`, longer chains count for more.
    """
    categories = look_up(document, thesaurus, senses)
    chains = category_chains(document.lemmas, categories, max_gap)
    return cut_between_chains(chains, len(document), n_segments, weighted, apart)


def category_chains(terms: Terms, categories: Categories, max_gap: int) -> list[Chain]:
    """Add each word to the most salient chain that is open to one of its categories."""
    chains: list[Chain] = []
    meanings: dict[Chain, set[Hashable]] = {}  # the categories that all of a chain's words share
    register: dict[Hashable, Chain] = {}  # the latest chain that has each category
    for sentence, term in zip(terms.sentence_ids.tolist(), terms.ids.tolist(), strict=True):
        word = terms.vocabulary[term]
        fitting = {register[category] for category in categories[word] if category in register}
        fitting = {chain for chain in fitting if sentence - chain.last - 1 <= max_gap}
        if fitting:
            chain = max(fitting, key=salience)
            for rejected in meanings[chain] - categories[word]:
                del register[rejected]
            meanings[chain] = meanings[chain] & categories[word]
            chain.words[word] += 1
            chain.last = sentence
        else:
            chain = Chain(Counter([word]), first=sentence, last=sentence)
            chains.append(chain)
            meanings[chain] = categories[word]
            register |= dict.fromkeys(categories[word], chain)
    return chains


def salience(chain: Chain) -> tuple[int, int, list[str]]:
    """The more recent chain wins, then the longer. The alphabet settles what remains."""
    return chain.last, chain.words.total(), sorted(chain.words)


@reusable
def look_up(document: Document, thesaurus: Thesaurus, senses: int) -> Categories:
    """Return each lemma's categories. One that the thesaurus lacks is a category of its own."""
    words = document.lemmas.vocabulary
    if callable(thesaurus):
        found = [_checked(word, thesaurus(word)) for word in words]
    elif index := find_index("thesaurus", thesaurus, document.language):
        vectors = index.word_vectors(words).sorted_indices()
        rows = map(slice, vectors.indptr[:-1], vectors.indptr[1:], strict=True)
        heaviest = (vectors.indices[r][np.argsort(-vectors.data[r], kind="stable")] for r in rows)
        found = [set(concepts[:senses].tolist()) for concepts in heaviest]
    else:
        found = [set() for _ in words]
    return {word: each or {("word", word)} for word, each in zip(words, found, strict=True)}


def _checked(word: str, categories: Iterable[Hashable] | None) -> set[Hashable]:
    if categories is None:  # as from a dictionary's `get`
        return set()
    if isinstance(categories, str) or not isinstance(categories, Iterable):
        raise TypeError(f"thesaurus({word!r}) must be a list of categories, not {categories!r}")
    return set(categories)
