"""The `Cue`: some words and their times, whichever format they were found in."""

import math
import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

_WIDE = "\u3000-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff"  # Chinese and Japanese
_NO_SPACE = re.compile(f"[{_WIDE}][{_WIDE}“”‘’…\\d]|[“”‘’…\\d][{_WIDE}]")


class Cue(NamedTuple):
    """What one voice says in a stretch of time, in seconds. An unknown `end` is infinite."""

    start: float
    end: float
    lines: list[str]
    voice: str | None = None
    marks: tuple[int, ...] = ()
    """Where in the words the styling changes."""

    @property
    def words(self) -> str:
        """The lines as one."""
        if len(lines := self.lines) == 1:
            return lines[0]
        spaces = ["", *map(space_between, lines, lines[1:], strict=False)]
        return "".join(map(str.__add__, spaces, lines, strict=False))


def space_between(before: str, after: str) -> str:
    """Return what joins two lines of one paragraph: a space, except in Chinese and Japanese."""
    return "" if _NO_SPACE.match(before[-1:] + after[:1]) else " "


def seconds(stamp: str) -> float:
    """Read a time stamp. One before the recording's start counts as 0.

    >>> seconds("1:02:03,5"), seconds("02:03"), seconds("00:00:01:250")
    (3723.5, 123.0, 1.25)
    """
    whole, _, fraction = stamp.replace(",", ".").replace(";", ".").partition(".")
    fields = whole.split(":")
    if len(fields) > 3:
        fraction = fields.pop()
    hours, minutes, rest = map(int, ["0", "0", *fields][-3:])
    total = 3600 * hours + 60 * minutes + rest
    return 0.0 if stamp.startswith("-") else round(total + float(f"0.{fraction or 0}"), 3)


SPEAKING_RATE = 15
"""Characters a second, for the last words of a recording whose end is not given."""


def cue_times(cues: Iterable[Cue]) -> list[tuple[float, float]]:
    """Return times that never overlap, for cues in order of their starts.

    A cue ends when the next begins, if not before. Cues that begin together share their time.
    """
    groups = [list(group) for _, group in groupby(cues, lambda cue: cue.start)]
    times, reached = [], 0.0
    for i, group in enumerate(groups):
        start, lengths = group[0].start, [sum(map(len, cue.lines)) for cue in group]
        following = groups[i + 1][0].start if i + 1 < len(groups) else math.inf
        given = max(start, reached, *(cue.end for cue in group))
        if math.isinf(end := min(given, following)):
            end = start + sum(lengths) / SPEAKING_RATE
        reached = end if math.isinf(given) else given
        pace = (end - start) / sum(lengths)
        for length in lengths:
            times.append((round(start, 3), round(start := start + length * pace, 3)))
    return times
