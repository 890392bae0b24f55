"""How a text is laid out: its paragraphs, lines, speakers and headings."""

from typing import NamedTuple

import numpy as np

from segref.arrays import IntArray
from segref.text.blocks import DEEPEST
from segref.text.document import Document

NEARLY_ALL = 0.8
"""Line breaks at more than this share of the gaps mean a sentence a line, not paragraphs."""
LONGEST_PARAGRAPH = 50
"""More sentences than this without a break are running text, and no paragraph."""
LONG_PARAGRAPH, MUCH = 15, 0.4
"""So are this many, if they are more than this share of the text."""
NO_HEADING = DEEPEST + 1


class Layout(NamedTuple):
    """An entry for each sentence."""

    blank_lines: IntArray
    """1 where a blank line comes before the sentence."""
    new_lines: IntArray
    """1 where only a line break does."""
    speakers: IntArray
    """Who says it, numbered from 1 in order of appearance; 0 if nobody is named."""
    opens: IntArray
    """1 where a paragraph, line or turn begins."""


def layout_of(document: Document) -> Layout:
    """Return the breaks and speakers. A break at every gap says nothing, and is left out."""
    blank, new = (_opening(document, offsets) for offsets in document.breaks[:2])
    gaps, n_blank = len(document) - 1, np.count_nonzero(blank)
    if np.count_nonzero(new) > NEARLY_ALL * (gaps - n_blank):
        new[:] = 0
    if n_blank == gaps:
        blank[:] = 0
    opens, speakers = blank | new, _speakers(document)
    if document.speakers:
        opens[1:] |= speakers[1:] != speakers[:-1]
    return Layout(blank, new, speakers, opens)


def running_text(layout: Layout) -> np.ndarray | None:
    """Mark the sentences of the stretches that lack the breaks which the text has elsewhere."""
    opens = layout.opens
    most = min(LONGEST_PARAGRAPH, max(LONG_PARAGRAPH, MUCH * len(opens)))
    if not 0 < np.count_nonzero(opens) <= len(opens) - most:
        return None
    paragraphs = opens.cumsum()
    sizes = np.bincount(paragraphs)
    return (sizes > most)[paragraphs] if sizes.max() > most else None


def _opening(document: Document, offsets: list[int]) -> IntArray:
    """Mark the sentences that open these lines, whatever their indentation."""
    marks = np.zeros(len(document) + 1, np.int8)
    if offsets:
        at = np.array(offsets, document.token_spans.dtype)
        sentences = document.bounds.searchsorted(at)
        opens = document.first_tokens[sentences] == document.token_spans[:, 0].searchsorted(at)
        marks[sentences[opens]] = 1
        marks[0] = 0
    return marks[:-1]


def _speakers(document: Document) -> IntArray:
    labels, numbers = [label for label in document.speakers if label.name], dict[str, int]()
    if not labels:
        return np.zeros(len(document), int)
    who = [0, *(numbers.setdefault(label.name, len(numbers) + 1) for label in labels)]
    return np.take(who, np.searchsorted([label.start for label in labels], document.bounds[1:]))


def heading_levels(document: Document) -> IntArray:
    """Return for each gap the level of the heading that follows it, or `NO_HEADING`."""
    levels = np.full(len(document), NO_HEADING)
    if headings := [block for block in document.blocks if 0 < block.level <= DEEPEST]:
        sentences = document.bounds.searchsorted([block.start for block in headings], "right") - 1
        np.minimum.at(levels, sentences, [block.level for block in headings])
    return levels[1:]
