"""The result of segmenting: a `Segmentation`, which is a sequence of `Segment`s."""

import html
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, overload

import numpy as np

from segref.arrays import FloatArray, IntArray
from segref.text.document import Document
from segref.text.labels import KnownLabel, Label, Labels, LazyLabel, TitleFunction
from segref.text.sections import heading_paths


@dataclass(frozen=True)
class Segment:
    """One stretch of text on one topic: `text` is the whole text's `[start:end]`."""

    start: int
    end: int
    text: str
    units: range
    """The given units, or the sentences of raw text, that the segment covers."""
    confidence: float | None
    """How probable the boundary at `start` is. `None` at 0, or if the method cannot say."""
    headings: tuple[str, ...]
    """The headings in force where the segment's body begins, outermost first."""
    _label: Label = field(repr=False, compare=False)
    pages: tuple[int, ...] = field(default=(), kw_only=True)
    """The numbers, from 1, of the pages that it covers. Empty unless the text is a PDF's."""

    @property
    def title(self) -> str:
        """The segment's heading, or else a phrase of its text. Worked out when first read."""
        return self._label.title

    @property
    def keywords(self) -> tuple[str, ...]:
        """Up to five words that say what the segment is about, the most telling first."""
        return self._label.keywords

    def __getstate__(self) -> dict[str, Any]:
        """Give a copy the title and keywords, and not the document that they come from."""
        return {**vars(self), "_label": KnownLabel(self.title, self.keywords)}


@dataclass(frozen=True, eq=False, repr=False)
class Segmentation(Sequence[Segment]):
    """A text cut into segments, whose texts join back to it exactly."""

    document: Document
    cuts: IntArray
    """The index of the first sentence of each segment but the first."""
    method: str
    analysis: Any = None
    """The method's intermediate results; `None` below two sentences, and after pickling."""
    confidences: FloatArray | None = None
    """One probability per cut, if the method gives them."""
    title_function: TitleFunction | None = field(default=None, kw_only=True)
    """The user's function from a segment's text to its title, if one was given."""

    @property
    def text(self) -> str:
        """The whole text."""
        return self.document.text

    @property
    def boundaries(self) -> list[int]:
        """The character offset of each segment but the first."""
        return self.document.bounds[self.cuts].tolist()

    @cached_property
    def _segments(self) -> list[Segment]:
        if not self.text:
            return []
        edges = np.array([0, *self.cuts, len(self.document)])
        offsets, units = self.document.bounds[edges], self.document.unit_bounds
        first = (np.searchsorted(units[:-1], offsets[:-1], "right") - 1).tolist()
        last = [*np.searchsorted(units, offsets[1:-1]).tolist(), len(units) - 1]
        known = [None] * len(self.cuts) if self.confidences is None else self.confidences.tolist()
        confidences, labels = [None, *known], Labels(self.document, edges, self.title_function)
        starts, paths = heading_paths(self.document)
        sections = (np.searchsorted(starts, offsets, "right") - 1).tolist()
        return [
            Segment(
                a,
                b,
                self.text[a:b],
                range(first[i], last[i]),
                confidences[i],
                tuple(heading.title for heading in paths[sections[i]] if heading.title),
                LazyLabel(labels, i),
            )
            for i, (a, b) in enumerate(pairwise(offsets.tolist()))
        ]

    def __len__(self) -> int:
        return len(self.cuts) + 1 if self.text else 0

    @overload
    def __getitem__(self, index: int) -> Segment: ...
    @overload
    def __getitem__(self, index: slice) -> list[Segment]: ...
    def __getitem__(self, index: int | slice) -> Segment | list[Segment]:
        return self._segments[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Segmentation) and self._segments == other._segments

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the analysis and the title function, which `pickle` may be unable to send."""
        state = {**vars(self), "analysis": None}
        state.pop("_segments", None)
        if self.title_function:
            state["title_function"] = {part.text: part.title for part in self}.get
        return state

    def __repr__(self) -> str:
        shown = ", ".join(map(str, self.boundaries[:12])) + (", ..." if len(self) > 13 else "")
        return f"Segmentation(method={self.method!r}, segments={len(self)}, boundaries=[{shown}])"

    def _repr_html_(self) -> str:
        """Show the first 50 segments in a notebook, each folded under its title."""
        parts = [
            f'<details style="border-left:4px solid #0072b2;padding-left:.6em;margin:.4em 0">'
            f"<summary><b>{i}.</b> <bdi>{_escape(part.title)}</bdi> <small>(characters "
            f"{part.start}–{part.end})</small><br>{_escape(part.text[:100])}…</summary>"
            f'<div style="white-space:pre-wrap">{_escape(part.text[:20_000])}</div></details>'
            for i, part in enumerate(self[:50], 1)
        ]
        more = f"<p>… and {len(self) - 50} more</p>" if len(self) > 50 else ""
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}{more}</div>'


def _escape(text: str) -> str:
    """Escape HTML, and part dollar signs so that JupyterLab does not read them as maths."""
    return html.escape(text).replace("$", "<span>$</span>")
