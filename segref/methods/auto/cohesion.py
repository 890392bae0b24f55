"""How well the sentences on either side of each gap hold together, at many scales."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from segref.arrays import FloatArray, IntArray
from segref.methods.auto.texts import Texts

SENTENCES = np.array([1, 2, 4, 8, 16, 32, 64])
PARAGRAPHS = np.array([1, 2, 4])
WINDOWS = [*(f"{k} sentences" for k in SENTENCES), *(f"{k} paragraphs" for k in PARAGRAPHS)]
"""How far a window reaches from its gap."""
STAND_IN = 3
"""In a text without paragraphs, this many sentences count as one."""

_REACH = np.concatenate([SENTENCES, STAND_IN * PARAGRAPHS])[:, None]
_SMALL = 0.1
"""Keeps a window without words from dividing by zero."""


class Sums(NamedTuple):
    """What the measures need to know of the windows before and after a gap."""

    left: FloatArray
    """The sum of the similarities of all pairs in the left window, each with itself too."""
    right: FloatArray
    across: FloatArray
    """The same for the pairs with a sentence on each side."""
    backward: FloatArray
    """The sum of the similarities of the sentence after the gap to the left window."""
    forward: FloatArray
    """The same to the rest of the right window."""
    left_mass: FloatArray
    """The sum of the lengths of the left window's vectors."""
    right_mass: FloatArray
    mass: FloatArray
    """The length of the vector of the sentence after the gap."""


def window_edges(opens: IntArray, breaks: FloatArray, texts: Texts) -> tuple[IntArray, IntArray]:
    """Return where each window before a sentence starts, and where each from it onwards ends.

    `opens` marks the sentences that open a paragraph or a text, and `breaks` says for each how many
    breaks its text has. There is a row for each of `WINDOWS`.
    """
    starts, ends = texts.sentences - _REACH, texts.sentences + _REACH
    edges = np.concatenate([opens.nonzero()[0], texts.edges[-1:]])
    following, k, has_breaks = opens.cumsum(), PARAGRAPHS[:, None], breaks > 0
    np.copyto(starts[-len(k) :], edges.take(following - opens - k, mode="clip"), where=has_breaks)
    np.copyto(ends[-len(k) :], edges.take(following - 1 + k, mode="clip"), where=has_breaks)
    return np.maximum(starts, texts.firsts), np.minimum(ends, texts.stops)


class Totals(NamedTuple):
    """For each text, a table of the sums of its first `i` sentences' products with its first `j`.

    The tables lie end to end in `cells`, with a column for each kind of similarity.
    """

    cells: FloatArray
    origins: IntArray
    """For each sentence, where `i = j = 0` would be if `i` and `j` counted through all texts."""
    widths: IntArray


def running_totals(products: list[tuple[FloatArray, FloatArray]], texts: Texts) -> Totals:
    """Add up each text's semantic and lexical products, along the rows and down the columns."""
    areas = (texts.edges[1:] - texts.edges[:-1] + 1) ** 2
    ends = areas.cumsum()
    cells = np.zeros(ends[-1], complex)  # so NumPy adds both kinds in one step
    for (semantic, lexical), end in zip(products, ends.tolist(), strict=True):
        width = len(semantic) + 1
        table = cells[end - width**2 : end].reshape(width, width)[1:, 1:]
        table.real, table.imag = semantic, lexical
        np.add.accumulate(table, 1, out=table)
        if width < 128:
            np.add.accumulate(table, 0, out=table)
        else:  # the same, in an order that suits the processor's cache
            for above, row in pairwise(table):
                row += above
    widths = texts.sizes + 1
    origins = (ends - areas).take(texts.numbers) - texts.firsts * (widths + 1)
    return Totals(cells.view(float).reshape(-1, 2), origins, widths)


def all_sums(totals: Totals, lengths: FloatArray, starts: IntArray, ends: IntArray) -> Sums:
    """Compute `definitions.auto.window_sums` for every kind of similarity, window and gap.

    The sum over any two runs of sentences takes four look-ups in the table of running totals.
    """
    edges = np.empty((4, *starts.shape), np.intp)
    gaps = np.arange(starts.shape[1])
    edges[_START], edges[_GAP], edges[_NEXT], edges[_END] = starts, gaps, gaps + 1, ends
    rows = edges * totals.widths + totals.origins
    corners = totals.cells.take(rows.take(_I, axis=0) + edges.take(_J, axis=0), axis=0)
    sums = (_SIGNS @ corners.reshape(len(_I), -1)).reshape(len(_SIGNS), *starts.shape, 2)
    masses = np.zeros((2, len(gaps) + 1))
    np.add.accumulate(lengths, 1, float, masses[:, 1:])
    start, gap, _, end = masses.take(edges, axis=1).swapaxes(0, 1)
    return Sums(  # type: ignore[misc]
        *sums.transpose(0, 3, 1, 2).astype(np.float32, order="C"),
        *np.array([gap - start, end - gap], np.float32),
        mass=lengths[:, None],
    )


_START, _GAP, _NEXT, _END = range(4)
_I, _J = np.triu_indices(4)


def _signs(rows: tuple[int, int], columns: tuple[int, int]) -> FloatArray:
    """Say how the corners add up to one block. The table is symmetric, so half of them will do."""
    run = np.eye(4)
    signs = np.outer(run[rows[1]] - run[rows[0]], run[columns[1]] - run[columns[0]])
    return (signs + np.tril(signs, -1).T)[_I, _J]


_LEFT, _RIGHT, _SENTENCE, _REST = (_START, _GAP), (_GAP, _END), (_GAP, _NEXT), (_NEXT, _END)
_BLOCKS = (_LEFT, _LEFT), (_RIGHT, _RIGHT), (_LEFT, _RIGHT), (_SENTENCE, _LEFT), (_SENTENCE, _REST)
_SIGNS = np.array([_signs(*block) for block in _BLOCKS])


def cosine(sums: Sums) -> FloatArray:
    """The cosine of the two windows, as in TextTiling."""
    return sums.across / np.sqrt(sums.left * sums.right + _SMALL)


def between(sums: Sums) -> FloatArray:
    """The mean similarity of a sentence on the left and one on the right."""
    return sums.across / (sums.left_mass * sums.right_mass + 1)


def backward_lean(sums: Sums) -> FloatArray:
    """The mean similarity of the sentence after the gap to those before it."""
    return sums.backward / (sums.mass * sums.left_mass + 1)


def forward_lean(sums: Sums) -> FloatArray:
    """The mean similarity of that sentence to those after it."""
    return sums.forward / (sums.mass * (sums.right_mass - sums.mass) + 1)


COHESION = cosine, between, backward_lean, forward_lean
