"""Line ends that a writer meant, told apart from those that a right margin made."""

import re
import unicodedata
from bisect import bisect_left
from itertools import accumulate
from typing import NamedTuple

from segref.text.stops import STOPS
from segref.text.tokens import UNSPACED

MARGINS = range(15, 201)
"""The widths at which text may have been wrapped."""

ITEM = re.compile(r"[-*•|\[]|\d++[.)] |\w{1,20}+(?: \w++){0,2}+:|\w{1,4}+：")
"""A bullet, number or label, as at the start of a line."""

_STOPS, _CLOSERS = frozenset(STOPS), "\"'”’»」)] "
_PLAIN_FORMS = {"\r\r\n": "  \n", "\r\n": " \n", "\ufeff": " ", "\xa0": " "} | dict.fromkeys(
    "\r\v\x1c\x1d\x1e\x85\u2028\u2029", "\n"
)
_BULLET = re.compile(r"[*•▪◦‣] |(?:[-+]|\d\d?[.)]) [A-Z*`\[]")


class LineBreaks(NamedTuple):
    """Offsets of the lines that a writer began on purpose."""

    blank: list[int]
    """Those after a blank line."""
    single: list[int]
    """Those straight after another line."""


def with_plain_spaces(text: str) -> str:
    """Return the text with one kind of line end and no unusual spaces, at the same offsets."""
    for form, plain in _PLAIN_FORMS.items():
        if form[0] in text:
            text = text.replace(form, plain)
    return text


def blanked(text: str, spans: list[tuple[int, int]]) -> str:
    """Return the text with spaces in place of the spans, which are in order and apart."""
    parts: list[str] = []
    reached = 0
    for start, end in spans:
        parts += text[reached:start], " " * (end - start)
        reached = end
    return "".join([*parts, text[reached:]])


def is_finished(line: str) -> bool:
    """Say whether a line ends as a sentence does."""
    return line.rstrip(_CLOSERS)[-1:] in _STOPS


def line_breaks(text: str, wraps: bool = True) -> LineBreaks:
    """Find the deliberate line breaks. In wrapped text, the end of a full line is not one.

    With `wraps=False`, every line break is deliberate.

    >>> line_breaks("Bees\\nA colony of bees has one\\nqueen.\\n\\nWax melts.")
    LineBreaks(blank=[38], single=[5])
    """
    lines = with_plain_spaces(text).splitlines(keepends=True)
    starts = list(accumulate(map(len, lines), initial=0))
    is_blank = list(map(str.isspace, lines))
    filled = [i for i, blank in enumerate(is_blank) if not blank][1:]
    blank = [starts[i] for i in filled if is_blank[i - 1]]
    single = [i for i in filled if not is_blank[i - 1]]
    wrapped = _wrapped(lines, single, len(blank)) if single and wraps else set()
    return LineBreaks(blank, [starts[i] for i in single if i not in wrapped])


def _wrapped(raw: list[str], candidates: list[int], paragraphs: int) -> set[int]:
    """Return those of the candidate lines that continue the line before."""
    # Links and rows of tables are never wrapped, so they say nothing about the margin.
    rigid = {i for i, line in enumerate(raw) if "://" in line or "|" in line or "www." in line}
    rigid = {i for i in rigid if "|" in raw[i] or max(map(len, raw[i].split())) > 30}
    lengths = [len(line) for i, line in enumerate(raw) if i not in rigid]
    if sum(length for length in lengths if length > 2 * MARGINS.stop) >= sum(lengths) / 2:
        return set()
    lines = [
        line
        if line.isascii() and line.isprintable() and "  " not in line
        else unicodedata.normalize("NFC", " ".join(line.split()))
        for line in map(str.strip, raw)
    ]
    widths = sorted(len(line) for i, line in enumerate(lines) if i not in rigid)
    margin = widths[bisect_left(list(accumulate(widths)), 0.8 * sum(widths))]
    if margin not in MARGINS:
        return set()

    needed = {i: len(lines[i - 1]) + _first_word(lines[i], lines[i - 1]) for i in candidates}
    full = {i for i in candidates if needed[i] >= 0.8 * margin}  # margins are ragged
    full -= {i for i in rigid if i - 1 in rigid}
    telling = {i for i in candidates if i - 1 not in rigid}
    unfinished = {i for i in telling if not is_finished(lines[i - 1])}
    running = {i for i in full & unfinished if not _is_item(lines[i])}
    in_full, in_all = (sum(len(lines[i - 1]) for i in s) for s in (full & unfinished, unfinished))
    if in_full <= 0.7 * in_all or len(running) < len(full & telling) / 2:
        return set()
    if all(lines[i][0].isupper() and not lines[i].isupper() for i in running):  # a list, or verse
        return set()
    if len(telling - unfinished - full) > paragraphs:
        # No blank lines mark the paragraphs, so a last line that is nearly full has to be noticed.
        least = min([margin, *(needed[i] for i in running)])
        full = {i for i in full if needed[i] >= least}
    return running & full | {i for i in full - running if not _opens_paragraph(raw, i)}


def _is_item(line: str) -> bool:
    """Match `ITEM`, which is slow to fail on a line of prose."""
    return (not line[0].isalpha() or ":" in line or "：" in line) and bool(ITEM.match(line))


def _first_word(line: str, above: str) -> int:
    """Return the room that the first word of a line would have needed on the line before."""
    word = line.partition(" ")[0]
    if word >= "\u3005" and UNSPACED.match(word) and is_finished(above):
        return 2  # Chinese and Japanese wrap anywhere, but keep a mark with its character
    return 1 + len(word)


def _opens_paragraph(lines: list[str], i: int) -> bool:
    """Say whether a line begins with a bullet, or is indented further than those beside it."""
    indents = [len(line) - len(line.lstrip()) for line in lines[i - 1 : i + 2]]
    above = lines[i - 1].strip()
    if _BULLET.match(lines[i].lstrip()) and (_BULLET.match(above) or not above[-1].isalpha()):
        return True
    return indents[1] > 1 + max(indents[::2])
