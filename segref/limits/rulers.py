"""What `size` may be, and how each kind measures the spans of a text."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from segref.arrays import FloatArray, IntArray
from segref.checks import check_number
from segref.files.transcripts import Transcript
from segref.limits.counting import TokenCounter
from segref.limits.sizes import Scale
from segref.limits.tokenizers import is_tokenizer

Size = Callable[[str], float] | Any
"""A function from a text to its size, "seconds", or a Hugging Face or tiktoken tokenizer."""


@dataclass(frozen=True)
class Ruler:
    """A function from a text to its size, which also knows how to measure many spans quickly."""

    size: Callable[[str], float]
    strip: bool = False

    def __call__(self, text: str) -> float:
        return self.size(text.strip() if self.strip else text)

    def scale(self, text: str) -> Scale:
        """Return the sizes of this text's spans."""
        known = self.size.scale(text) if isinstance(self.size, TokenCounter) else None
        if self.size is len:
            known = Scale(lambda start, end: end - start, lambda a, b: (1.0 * a, 1.0 * b))
        if known is None:
            return Scale(cache(lambda start, end: self(text[start:end])))
        return _stripped(known, text) if self.strip else known


def ruler(size: Size, strip: bool = False, special_tokens: bool = True) -> Ruler:
    """Return the ruler of a function or tokenizer. With `strip`, space round a text is free.

    >>> ruler(len, strip=True)(" Bees hum. ")
    9
    """
    if isinstance(size, Ruler):
        return replace(size, strip=strip or size.strip)
    if is_tokenizer(size):
        return Ruler(TokenCounter(size, special_tokens), strip)
    if not callable(size):
        raise TypeError(
            "size must be a function from text to a number, a tokenizer or 'seconds', "
            f"not {size!r:.60}"
        )
    check_number("the result of size", size(""), low=0)
    return Ruler(size, strip)


def clock(transcript: Transcript) -> Scale:
    """Return the durations of a transcript's spans. A pause at a cut belongs to neither side."""
    return Scale(
        lambda start, end: float(transcript.end_times(end) - transcript.start_times(start)),
        lambda starts, ends: (transcript.start_times(starts), transcript.end_times(ends)),
    )


def _stripped(scale: Scale, text: str) -> Scale:
    def trim(start: int, end: int) -> tuple[int, int]:
        rest = text[start:end].lstrip()
        return end - len(rest), end - len(rest) + len(rest.rstrip())

    def marks(starts: IntArray, ends: IntArray) -> tuple[FloatArray, FloatArray]:
        trimmed = np.array(list(map(trim, starts.tolist(), ends.tolist(), strict=True)))
        return scale.marks(*trimmed.T)  # type: ignore[misc]

    return Scale(lambda start, end: scale.measure(*trim(start, end)), marks)
