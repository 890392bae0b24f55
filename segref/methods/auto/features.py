"""What the network sees of each sentence and the gap before it. Each feature has a name.

Fitted models store these names, so a feature's meaning must never change: add a new one instead.
"""

from collections.abc import Callable
from itertools import product

import numpy as np

from segref.arrays import FloatArray
from segref.methods.auto.cohesion import COHESION, WINDOWS
from segref.methods.auto.passage import Passage

OPENING = 3
"""This many sentences tend to say what a text is about."""
DISTANCES = "never", "near", "close", "far", "remote"
"""Where a stem is used again: nowhere, or from 1, 3, 9 or 33 sentences away."""
MARKS = {"question": "?？؟", "colon": ":：", "exclamation": "!！", "quotation": "\"”»」'’"}
"""The last characters of a sentence that are told apart from a full stop."""

_DISTANCE_CLASS = np.digitize(np.arange(35), [1, 3, 9, 33])
_MARK_NUMBERS = {mark: i for i, marks in enumerate(MARKS.values()) for mark in marks}
_MARK_ROWS = np.eye(len(MARKS) + 1, len(MARKS) + 2, dtype=np.float32)
_PARAGRAPH = WINDOWS.index("1 paragraphs")
_SPANS = {  # between which two of the marks in `sizes` each lies
    "of sentence": (2, 3),
    "before": (0, 2),
    "after": (2, 5),
    "of paragraph before": (1, 2),
    "of paragraph after": (2, 4),
    "of text": (0, 5),
}
_FROM, _TO = np.array([*_SPANS.values()]).T


def cohesion(passage: Passage) -> FloatArray:
    """Each measure of cohesion, on each kind of similarity, at each window."""
    measured = np.array([measure(passage.sums) for measure in COHESION])
    return measured.reshape(-1, len(passage.breaks))


def typicality(passage: Passage) -> FloatArray:
    """How like the whole text and its opening a sentence is, and how much it says."""
    mass, (apart, lengths) = passage.wording.mass, passage.wording.lengths
    sums = [
        [semantic[:OPENING].sum(axis=0), lexical[:OPENING].sum(axis=0), lexical.sum(axis=0)]
        for semantic, lexical in passage.wording.products
    ]
    semantic_opening, lexical_opening, lexical_text = np.concatenate(sums, axis=1)
    return np.array(
        [
            apart / mass,
            semantic_opening / (apart + 1),
            mass,
            lexical_text / (lengths * passage.texts.total(lengths) + 1),
            lexical_opening / (lengths + 1),
            lengths,
        ]
    )


def repetition(passage: Passage) -> FloatArray:
    """Weigh a sentence's stems by how far back and how far ahead they are used again."""
    (stem, sentence, weight), n, k = passage.wording.uses, len(passage.breaks), len(DISTANCES)
    distances = np.zeros(len(stem) + 1, int)
    distances[1:-1] = (sentence[1:] - sentence[:-1]) * (stem[1:] == stem[:-1])
    classes = _DISTANCE_CLASS.take(distances, mode="clip")
    rows = k * classes[:-1] + classes[1:]
    return np.sqrt(np.bincount(rows * n + sentence, weight, k * k * n).reshape(k * k, n))


def sizes(passage: Passage) -> FloatArray:
    """The logarithms of the numbers of sentences and words in and around a sentence."""
    texts, here = passage.texts, passage.texts.sentences
    start, end = passage.starts[_PARAGRAPH], passage.ends[_PARAGRAPH]
    marks = np.array([texts.firsts, start, here, here + 1, end, texts.stops])
    both = np.array([marks, passage.wording.words.bounds.take(marks)], np.float32)
    return np.log1p(both.take(_TO, axis=1) - both.take(_FROM, axis=1)).reshape(-1, len(here))[1:]


def edges(passage: Passage) -> FloatArray:
    """How near a sentence is to the beginning and to the end."""
    places, n = passage.texts.places, passage.texts.sizes
    return np.array([1 / (places + 1), 1 / (n - places), places / n])


def last_mark(passage: Passage) -> FloatArray:
    """Which of `MARKS` ends a sentence, or whether it ends in no mark at all."""
    lasts = [text.rstrip()[-1:] for text in passage.wording.sentences]
    kinds = [len(MARKS) if last.isalnum() else _MARK_NUMBERS.get(last, -1) for last in lasts]
    return _MARK_ROWS.take(kinds, axis=1)


def breaks(passage: Passage) -> FloatArray:
    """The break before a sentence, and how common breaks are in this text."""
    layout, count = passage.layout, passage.breaks
    overall = count > 0, count / passage.texts.sizes
    return np.array([layout.opens, layout.blank_lines, layout.new_lines, *overall])


def speaker(passage: Passage) -> FloatArray:
    """Whether a named speaker takes over, and whether that speaker talks much or often."""
    who, texts = passage.layout.speakers, passage.texts
    if not np.count_nonzero(who):
        return np.zeros((5, len(who)))
    changes = (who != np.roll(who, 1)) & (texts.places > 0)
    person = who + texts.firsts + texts.numbers  # two texts share nobody
    shares = (
        (who > 0) * np.bincount(person, counts)[person] / (texts.total(counts) + 1)
        for counts in (np.diff(passage.wording.words.bounds), changes)
    )
    return np.array([who > 0, changes, who == 1, *shares])


MEASURES: dict[Callable[[Passage], FloatArray], list[str]] = {
    cohesion: [
        f"{kind} {measure.__name__}, {window}"
        for measure, kind, window in product(COHESION, ["semantic", "lexical"], WINDOWS)
    ],
    typicality: [
        *("semantic, text", "semantic, opening", "semantic mass"),
        *("lexical, text", "lexical, opening", "lexical mass"),
    ],
    repetition: [f"{back} before, {ahead} after" for back, ahead in product(DISTANCES, repeat=2)],
    sizes: [" ".join(pair) for pair in product(["sentences", "words"], _SPANS)][1:],
    edges: ["beginning", "end", "share before"],
    last_mark: [*MARKS, "none"],
    breaks: ["any", "blank line", "new line", "text has any", "share of gaps"],
    speaker: ["named", "change", "first", "share of words", "share of turns"],
}
"""Each measure, and the names of the rows that it returns."""

FEATURES = [f"{measure.__name__}: {row}" for measure, rows in MEASURES.items() for row in rows]


def features(passage: Passage) -> FloatArray:
    """Return a row for each sentence, with a column for each of `FEATURES`."""
    rows = np.concatenate([measure(passage) for measure in MEASURES], dtype=np.float32)
    return np.ascontiguousarray(rows.T)
