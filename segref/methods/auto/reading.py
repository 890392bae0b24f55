"""From documents to the network's outputs: one at a time, or many short ones ahead of time."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

import numpy as np

from segref.arrays import FloatArray
from segref.methods.auto.layout import Layout, layout_of, running_text
from segref.methods.auto.model import Model
from segref.methods.auto.network import inputs_of
from segref.methods.auto.passage import Passage, joint_passage, passages, without_breaks
from segref.text.document import Document

SHORT = 100
"""Texts of up to this many sentences gain by being described together."""
MOST_SENTENCES, MOST_CHARACTERS = 600, 60_000
"""A joint passage is closed once it has either. Larger arrays would leave the processor's cache."""

_ahead = WeakKeyDictionary[Document, tuple[Model, FloatArray]]()


def gap_log_odds(document: Document, model: Model, own: FloatArray | None = None) -> FloatArray:
    """Return a row for each gap: the log-odds of a boundary, and that it is a major one."""
    reader, outputs = _ahead.pop(document, (None, None))
    if outputs is not None and reader is model and own is None:
        return outputs
    parts = []
    for passage in passages(document, own):
        [outputs] = _outputs(passage, model)
        if (running := running_text(passage.layout)) is not None:
            # A title line or a stray break must not make the network expect one at every boundary.
            [unbroken] = _outputs(without_breaks(passage), model)
            is_likelier = (running | np.roll(running, 1)) & (unbroken[:, 0] > outputs[:, 0])
            outputs[is_likelier] = unbroken[is_likelier]
        parts.append(outputs[passage.judged])
    return np.concatenate(parts, dtype=float)


def read_ahead(documents: Iterable[Document], model: Model) -> None:
    """Work out now what `gap_log_odds` will return for the short ones of these documents.

    A short text's time goes mostly on the fixed cost of calls to NumPy, which they can share.
    """
    group: dict[Document, Layout] = {}
    sentences = characters = 0
    for document in documents:
        if 1 < len(document) <= SHORT and running_text(layout := layout_of(document)) is None:
            group[document] = layout
            sentences, characters = sentences + len(document), characters + len(document.text)
            if sentences >= MOST_SENTENCES or characters >= MOST_CHARACTERS:
                _read_together(group, model)
                group, sentences, characters = {}, 0, 0
    if len(group) > 1:
        _read_together(group, model)


def _read_together(group: dict[Document, Layout], model: Model) -> None:
    passage = joint_passage([*group], [*group.values()])
    for document, outputs in zip(group, _outputs(passage, model), strict=True):
        _ahead[document] = model, outputs[passage.judged].astype(float)


def _outputs(passage: Passage, model: Model) -> list[FloatArray]:
    return model.log_odds_of_each([*inputs_of(passage, model.rows, len(model.weights["pieces"]))])
