"""From raw text to units: its sentences, joined wherever a cut would part what belongs together."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from segref.arrays import IntArray
from segref.text.blocks import DEEPEST, Block, checked_blocks, respect_blocks
from segref.text.headings import plain_blocks
from segref.text.lines import LineBreaks, blanked, line_breaks, with_plain_spaces
from segref.text.markdown import looks_like_markdown, markdown_blocks
from segref.text.pages import without_page_breaks
from segref.text.prose import Mask, markup_spans, outside
from segref.text.sentences import LETTER, sentence_starts
from segref.text.speakers import Label, speaker_labels

# The end of a line that announces what follows: a colon, or the opening of a Markdown admonition.
_LEAD_INS = {
    ":": re.compile(r":(?<!::)[*_]{0,2}+[ \t]*+\n\s*+|:::[ {]?[a-z][^\n]{0,80}+\n\s*+"),
    "：": re.compile(r"：[*_]{0,2}+[ \t]*+\n\s*+"),
    "!": re.compile(r"!(?:!! \w[^\n]{0,80}+|(?<=\[!)[A-Z]++\] *+)\n\s*+"),
    "?": re.compile(r"\?\?\?\+? \w[^\n]{0,80}+\n\s*+(?<=    )"),
    ">": re.compile(r"</summary> *+\n\s*+"),
    "=": re.compile(r'=== "[^\n]{0,80}+\n\s*+'),
}


class Structure(NamedTuple):
    """What is found in a text, as the `Document` holds it."""

    starts: list[int]
    sentences: list[int] | None
    breaks: LineBreaks
    blocks: list[Block]
    speakers: list[Label]
    prose: Mask


def structure_of_units(text: str, starts: list[int], tokens: IntArray) -> Structure:
    """Describe a text whose units are given. Only blank ones are joined to others."""
    plain = with_plain_spaces(text)
    labels = speaker_labels(plain)
    prose = outside(tokens, markup_spans(plain, tokens) + [label[:2] for label in labels])
    breaks = LineBreaks(line_breaks(plain, wraps=False).blank, [])
    return Structure(_without_blanks(text, starts), None, breaks, [], labels, prose)


def structure_of_text(
    text: str, tokens: IntArray, markdown: bool | None, blocks: Iterable[Block] | None
) -> Structure:
    """Find the sentences, blocks and speakers of raw text, and the units that they make."""
    plain, margins = without_page_breaks(with_plain_spaces(text))
    breaks = line_breaks(plain)
    labels = speaker_labels(plain)
    if blocks is None:
        blocks = _detected_blocks(plain, breaks, labels, markdown)
    blocks = checked_blocks(plain, blocks)
    labels = _apart(labels, blocks)
    markup, label_spans = markup_spans(plain, tokens), [label[:2] for label in labels]
    prose = outside(tokens, margins + markup + label_spans)
    words = tokens.compress(prose, axis=0) if margins or markup or labels else tokens

    spoken = blanked(plain, label_spans)
    sentences = _with_labels(sentence_starts(spoken, breaks, words), labels)
    starts = respect_blocks(sentences, blocks, len(text)) if blocks else sentences
    firm = {block.start for block in blocks if 0 < block.level <= DEEPEST}
    firm.update(label.start for label in labels if label.name)
    starts = _with_words(spoken, _with_lead_ins(spoken, starts, firm), words, blocks)
    return Structure(starts, sentences, breaks, blocks, labels, prose)


def _detected_blocks(
    text: str, breaks: LineBreaks, labels: list[Label], markdown: bool | None
) -> list[Block]:
    """Return the blocks of Markdown, and unless it has headings, those of plain text."""
    is_markdown = looks_like_markdown(text) if markdown is None else markdown
    blocks = markdown_blocks(text) if is_markdown else []
    if any(block.title for block in blocks):
        return blocks
    return blocks + _apart(_apart(plain_blocks(text, breaks), blocks), labels)


def _apart[Span: (Block, Label)](
    spans: list[Span], others: list[Block] | list[Label]
) -> list[Span]:
    """Keep the spans that begin neither inside one of the others, nor just where a label ends."""
    if not others or not spans:
        return spans
    edges = [edge for span in others for edge in (span.start, span.end + isinstance(span, Label))]
    return [span for span in spans if bisect_right(edges, span.start) % 2 == 0]


def _with_labels(starts: list[int], labels: list[Label]) -> list[int]:
    """Begin a sentence at each speaker's label, and never between a label and its words."""
    if not labels:
        return starts
    kept = set(starts)
    for label in labels:
        inside = starts[bisect_right(starts, label.start) : bisect_right(starts, label.end)]
        kept.difference_update(inside)
        if inside or label.name:
            kept.add(label.start)
    return sorted(kept | {0})


def _with_words(text: str, starts: list[int], words: IntArray, blocks: list[Block]) -> list[int]:
    """Join units with no topic, such as rows of figures or an image, to the one before.

    If most units are such, only the blank ones are joined.
    """
    edges = [*starts, len(text)]
    firsts = words[:, 0].searchsorted(np.array(edges, words.dtype))
    whole = {block.start for block in blocks if not block.level}
    empty = {edges[i] for i in (firsts[1:] == firsts[:-1]).nonzero()[0].tolist()}
    empty.update(
        start
        for start, end in pairwise(edges)
        if not (text[start].isalpha() or start in whole or LETTER.search(text, start, end))
    )
    if not empty:
        return starts
    worded = [start for start in starts if start not in empty]
    if len(worded) + (worded[:1] != [0]) <= len(starts) / 2:
        return _without_blanks(text, starts)
    headed = [b.start for b in blocks if b.title and worded and b.start > worded[0]]
    return sorted({0, *worded[1:], *set(starts).intersection(headed)})


def _with_lead_ins(text: str, starts: list[int], firm: set[int]) -> list[int]:
    """Join a line that ends in a colon to the list, code or quotation that it announces."""
    led = set()
    for mark, pattern in _LEAD_INS.items():
        if mark in text:
            for match in pattern.finditer(text):
                first, last = (bisect_right(starts, offset) for offset in match.span())
                led.update(starts[first:last])
    led -= firm
    return [start for start in starts if start not in led] if led else starts


def _without_blanks(text: str, starts: list[int]) -> list[int]:
    """Join each blank sentence to the one before it, or at the text's start to the one after."""
    filled = [start for start, end in pairwise([*starts, len(text)]) if text[start:end].strip()]
    return [0, *filled[1:]] if text else []
