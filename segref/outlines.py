"""`outline`: segmentations of one text, from coarse to fine, each nested in the one before."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from segref.api import segment
from segref.arrays import IntArray
from segref.checks import check_integer
from segref.methods.auto.layout import NO_HEADING, heading_levels
from segref.text.document import Document
from segref.text.segmentation import Segmentation

_LIMITS = {"n_segments", "min_size", "max_size"}


def outline(
    text: str | Iterable[str] | Document, levels: int = 3, **options: Any
) -> list[Segmentation]:
    """Return `levels` segmentations by `auto`, coarsest first.

    Every boundary of one level is also a boundary of the next. A text's own levels of headings
    come first; otherwise each level is about twice as fine as the one before. `options` go to
    `segment`, and make the finest level: `max_size`, `n_segments` and `granularity` hold for that
    one alone.

    >>> from segref import sample
    >>> coarse, fine = outline(sample(), levels=2)
    >>> set(coarse.boundaries) < set(fine.boundaries)
    True
    """
    check_integer("levels", levels, high=20)
    if "method" in options:
        raise TypeError("outline takes no method: it always uses 'auto'")
    given = {name for name, value in options.items() if value is not None}
    options.setdefault("granularity", min(0.5 + 0.25 * (levels // 2), 1))
    finest = segment(text, "auto", **options)
    if len(finest) < 2:
        return [finest] * levels
    depths = heading_levels(finest.document)[finest.cuts - 1]
    headed = [finest.cuts[depths <= depth] for depth in np.unique(depths[depths < NO_HEADING])]
    slivers = 0
    if given & _LIMITS:
        result = [finest.cuts]
    elif len(headed) >= levels and "granularity" not in given:
        result = [headed[levels - 1]]
    else:
        result = [_without_slivers(finest, depths < NO_HEADING)]
        slivers = min(len(finest.cuts) - len(result[0]), len(result[0]) - 1)
    headed = [cuts for cuts in headed[: levels - 1] if len(cuts) < len(result[0])]
    while len(headed) + len(result) < levels:
        # Dropped slivers count too, so that half of twice the default is the default.
        half, slivers = round((1 + len(result[0]) + max(slivers, 0)) / 2), 0
        required = headed[-1] if headed else finest.cuts[:0]
        result.insert(0, _coarser(finest, result[0], required, half))
    confidences = finest.analysis.confidences
    return [replace(finest, cuts=cuts, confidences=confidences(cuts)) for cuts in headed + result]


def _without_slivers(result: Segmentation, is_heading: np.ndarray) -> IntArray:
    """Drop each cut that parts off one sentence from a stronger cut, unless a heading is there."""
    kept = {0, len(result.document), *result.cuts[is_heading].tolist()}
    for cut in result.cuts[np.argsort(-result.analysis.strengths[result.cuts - 1])].tolist():
        if not kept & {cut - 1, cut + 1}:
            kept.add(cut)
    return np.array(sorted(kept)[1:-1], int)


def _coarser(result: Segmentation, cuts: IntArray, required: IntArray, count: int) -> IntArray:
    """Keep the `required` cuts, and the likeliest major ones up to `count` segments."""
    analysis = result.analysis
    weight = analysis.strengths[cuts - 1] * analysis.major[cuts - 1]
    order = np.lexsort((-weight, ~np.isin(cuts, required)))
    return np.sort(cuts[order[: max(count - 1, len(required))]])
