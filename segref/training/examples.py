"""Training texts as the arrays that the network is fitted on."""

from collections.abc import Iterable, Iterator
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from segref.arrays import FloatArray, IntArray
from segref.methods.auto.network import Inputs, inputs_of
from segref.methods.auto.passage import passages
from segref.search.signal import nearest
from segref.semantics.vectors import word_vectors
from segref.text.document import Document, preprocess
from segref.training.forms import Written, enciphered, form_of, written
from segref.training.mixture import Draw

TARGETS = SEGMENT, MAJOR, PARAGRAPH = range(3)
"""What may begin at a sentence. Guessing hidden paragraphs is practice for the other two."""
UNKNOWN = -1
ENCIPHERED = {"natural": 0.02, "stitched": 0.12, "single": 0.08}
WITHOUT_PARAGRAPHS = "wiki300", "clinical", "lectures", "xquad"


class Example(NamedTuple):
    """A passage's inputs, with pieces in place of the rows of a table, and its right answers."""

    name: str
    inputs: Inputs
    targets: IntArray
    """For each sentence and each of `TARGETS`: 1, 0 or `UNKNOWN`."""
    sentences: int
    """The length of the whole text."""


def examples(draws: Iterable[Draw], seed: int) -> Iterator[Example]:
    """Write each text out in some form, and describe it as `segment` would."""
    random = Random(seed)
    for draw in draws:
        form = form_of(draw, random)
        text = written(draw, form, random)
        if random.random() < ENCIPHERED[draw.kind]:
            text = enciphered(text, random)
        document = preprocess(text.text, blocks=[] if isinstance(text.text, str) else None)
        if len(document) > 1:
            targets = _targets(document, text, draw, form)
            yield from document_examples(f"{draw.kind}/{draw.source}/{form}", document, targets)


def document_examples(name: str, document: Document, targets: IntArray) -> Iterator[Example]:
    """Yield an example for each passage, in small types to save memory."""
    pieces, done = _all_pieces(), 1
    for passage in passages(document):
        [inputs], judged = inputs_of(passage, pieces, len(pieces)), passage.judged
        small = inputs._replace(
            features=inputs.features.astype(np.float16, order="C"),
            cues=inputs.cues.astype(np.int32),
            neighbours=inputs.neighbours.astype(np.int16),
        )
        answers = np.full((len(inputs.texts), len(TARGETS)), UNKNOWN, np.int8)
        answers[judged] = targets[done : done + judged.stop - judged.start]
        done += judged.stop - judged.start
        yield Example(name, small, answers, len(document))


@cache
def _all_pieces() -> IntArray:
    return np.arange(len(word_vectors().weights), dtype=np.int32)


def opening(document: Document, offsets: Iterable[int]) -> FloatArray:
    """Mark the sentence that begins nearest to each offset."""
    marks = np.zeros(len(document) + 1)
    marks[nearest(document.bounds, np.array(list(offsets), int))] = 1
    return marks[:-1]


def _targets(document: Document, text: Written, draw: Draw, form: str) -> IntArray:
    """Leave out what the corpus does not tell, and what the form gives away."""
    marks = [opening(document, offsets) for offsets in (text.segments, text.major, text.paragraphs)]
    targets = np.array(marks, np.int8).T
    if draw.kind == "natural" and draw.source.startswith("extracts"):  # their levels are lost
        targets[:, MAJOR] = UNKNOWN
    if draw.kind == "natural" and draw.source == "wiki300":  # it marks only the major sections
        targets[:, SEGMENT] = UNKNOWN
    if form != "plain" or draw.kind == "stitched" or draw.source.startswith(WITHOUT_PARAGRAPHS):
        targets[:, PARAGRAPH] = UNKNOWN
    return targets
