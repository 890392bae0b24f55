"""The `Document`: untouched text, its sentences, and their terms."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from segref.arrays import IntArray
from segref.checks import check_choice
from segref.text.blocks import Block
from segref.text.language import (
    TermFilter,
    content_word_filter,
    detect_language,
    lemmatizer,
    standard_code,
    stemmer,
)
from segref.text.lines import LineBreaks
from segref.text.prose import Mask
from segref.text.speakers import Label
from segref.text.terms import Terms
from segref.text.tokens import token_spans
from segref.text.units import structure_of_text, structure_of_units


@dataclass(frozen=True, eq=False, repr=False)
class Document:
    """A text cut into sentences. Its terms are worked out when first asked for."""

    text: str
    bounds: IntArray
    """Sentence `i` is `text[bounds[i]:bounds[i + 1]]`."""
    unit_bounds: IntArray
    """The same for the units as they were given or found, before any size limit cut them."""
    breaks: LineBreaks
    token_spans: IntArray
    """One row per token: its start and end in the text."""
    prose: Mask
    """For each token, `False` if it is in a label, a running header, an address, data or markup."""
    blocks: list[Block] = field(default_factory=list)
    """The headings, and the blocks such as code that are kept whole, in order."""
    speakers: list[Label] = field(default_factory=list)
    """The labels of a transcript, in order, each with its name and time."""
    given_language: str | None = None
    term_filter: TermFilter | None = None
    found_starts: list[int] | None = None
    """In raw text, where sentences start before blocks, lead-ins or figures join some of them."""

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __repr__(self) -> str:
        return f"<Document: {len(self)} sentences, {len(self.text)} characters>"

    @property
    def sentences(self) -> list[str]:
        """The sentences, which join back to the text."""
        return [self.text[start:end] for start, end in pairwise(self.bounds.tolist())]

    @cached_property
    def first_tokens(self) -> IntArray:
        """For each of the `bounds`, the number of tokens before it."""
        return self.token_spans[:, 0].searchsorted(self.bounds.astype(self.token_spans.dtype))

    @cached_property
    def tokens(self) -> Terms:
        """Every word, folded to lower case."""
        return Terms.from_tokens(self.text, self.token_spans, self.bounds)

    @cached_property
    def language(self) -> str:
        """The shortest ISO 639 code of the given language, or of 1,000 words from all over."""
        if self.given_language:
            return standard_code(self.given_language)
        ids = self.tokens.ids[self.prose]
        sample = ids if len(ids) <= 1000 else ids[np.arange(1000) * len(ids) // 1000]
        return detect_language([*map(self.tokens.vocabulary.__getitem__, sample.tolist())])

    @cached_property
    def words(self) -> Terms:
        """The content words: the tokens that pass the term filter, and in raw text are prose."""
        keep = self.term_filter or content_word_filter(self.language)
        words = self.tokens.paired()
        if self.found_starts is not None:  # given units are taken as they are, as the papers do
            words = words.where(self.prose)
        return words.map(lambda word: word if keep(word) else None)

    @cached_property
    def lemmas(self) -> Terms:
        """The dictionary forms of the content words."""
        return self.words.map(lemmatizer(self.language))

    @cached_property
    def stems(self) -> Terms:
        """The stems of the content words."""
        return self.words.map(stemmer(self.language))


def preprocess(
    text: str | Iterable[str],
    *,
    language: str | None = None,
    term_filter: TermFilter | None = None,
    markdown: bool | None = None,
    blocks: Iterable[Block] | None = None,
) -> Document:
    """Make a `Document` of raw text, or of units that are already split.

    Units are joined by newlines and never split further; a blank one goes with the one before.
    `language` is an ISO 639 code, and `markdown` says whether raw text is Markdown. Both are
    detected when not given. `term_filter` replaces the choice of content words. `blocks` gives
    the headings and unbreakable blocks of raw text, if they are known; none are then detected.

    >>> document = preprocess("The bees were dancing. Knives cut the wax.")
    >>> document.sentences
    ['The bees were dancing. ', 'Knives cut the wax.']
    >>> document.lemmas.sentence(1)
    ['knife', 'cut', 'wax']
    """
    _check_options(language, term_filter)
    check_choice("markdown", markdown, (True, False, None))
    if isinstance(text, str):
        spans = token_spans(text)
        found = structure_of_text(text, spans, markdown, blocks)
        bounds = unit_bounds = np.array([*found.starts, len(text)])
    else:
        units = _checked_units(text)
        text = "\n".join(units)
        spans = token_spans(text)
        unit_starts = list(accumulate((len(unit) + 1 for unit in units[:-1]), initial=0))
        found = structure_of_units(text, unit_starts, spans)
        bounds, unit_bounds = (np.array([*s, len(text)]) for s in (found.starts, unit_starts))
    for array in (bounds, unit_bounds, spans, found.prose):
        array.setflags(write=False)
    return Document(
        text,
        bounds,
        unit_bounds,
        found.breaks,
        spans,
        found.prose,
        found.blocks,
        found.speakers,
        language,
        term_filter,
        found.sentences,
    )


def _checked_units(units: Iterable[str]) -> list[str]:
    if isinstance(units, bytes | bytearray | set | dict) or not isinstance(units, Iterable):
        raise TypeError(f"text must be a str or a list of str, not {type(units).__name__}")
    units = list(units)
    for i, unit in enumerate(units):
        if not isinstance(unit, str):
            raise TypeError(f"text[{i}] must be a str, not {type(unit).__name__}")
    return units


def _check_options(language: object, term_filter: object) -> None:
    if language is not None and not (
        isinstance(language, str) and len(language) in (2, 3) and language.islower()
    ):
        raise ValueError(f"language must be an ISO 639 code such as 'en', not {language!r}")
    if term_filter is not None and not callable(term_filter):
        raise TypeError("term_filter must be a function from a word to True or False")
