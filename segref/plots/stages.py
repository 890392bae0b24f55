"""What the plots of the methods' intermediate results share."""

from collections.abc import Iterable

from matplotlib.axes import Axes

from segref.arrays import FloatArray, IntArray
from segref.methods.analysis import Analysis
from segref.plots.style import GREY, legend_above, mark_boundaries
from segref.text.segmentation import Segmentation


def analysis_of[A: Analysis](result: Segmentation, kind: type[A]) -> A:
    """Return a result's intermediate results, having checked that they are of this method."""
    if not isinstance(result, Segmentation):
        raise TypeError(f"result must be a Segmentation, not {type(result).__name__}")
    if result.analysis is None:
        raise ValueError("result has no analysis: it has under two sentences, or was pickled")
    if not isinstance(result.analysis, kind):
        raise ValueError(f"result must come from {kind.__name__}, not from {result.method!r}")
    return result.analysis


def checked_cuts(result: Segmentation, reference: Iterable[int] | None) -> list[int]:
    """Return the reference's cuts, having checked that they lie inside the text."""
    cuts, n = [] if reference is None else list(reference), len(result.document)
    if not all(0 < cut < n for cut in cuts):
        raise ValueError(f"reference must be sentence indices from 1 to {n - 1}, or None")
    return cuts


def mark_cuts(
    ax: Axes, result: Segmentation, reference: Iterable[int] | None, tokens: bool = False
) -> None:
    """Mark the found and true cuts on an axis of sentences or tokens, and fit it to the text."""
    n, true = len(result.document), checked_cuts(result, reference)
    places = result.document.tokens.bounds if tokens else [cut - 0.5 for cut in range(n + 1)]
    mark_boundaries(ax, [places[cut] for cut in result.cuts], [places[cut] for cut in true])
    ax.set_xlim(places[0], max(places[n], 1))
    ax.locator_params(axis="x", integer=True)


def draw_signal(ax: Axes, x: FloatArray | IntArray, raw: FloatArray, smoothed: FloatArray) -> None:
    """Draw a signal over its unsmoothed form, and a legend of all that the axes hold."""
    if (raw != smoothed).any():
        ax.plot(x, raw, color=GREY, lw=0.9, label="unsmoothed")
    ax.plot(x, smoothed, marker="o" if len(x) <= 40 else None, markersize=3.5)
    ax.set_ylim(bottom=float(raw.min(initial=0)) - 0.02)
    legend_above(ax)
