"""Counting tokens word by word, so that a word is tokenised once however often it is measured.

Most tokenizers first split a text before each space that follows a word, and then treat each part
alone. For those, a span's count is exactly the sum of its words' counts. A word here is such a
part, with the space before it. Any other tokenizer is used like a plain function.
"""

import pickle
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import repeat
from typing import Any

import numpy as np

from segref.arrays import IntArray
from segref.limits.sizes import Scale
from segref.limits.tokenizers import Backend, backend, fingerprint

WORD = re.compile(r"\s*+\S++(?:(?! )\s++\S*+)*+|\s++")
WORD_START = re.compile(r"(?<=\S) |\Z")
_SPACE_AFTER_SPACE = re.compile(r" (?<=\s )")
LONGEST_WORDS = 60
"""Counting by words does not pay if the word round a random character is longer, as in Chinese."""
MARK = " ~"
MOST_KNOWN = 200_000
WINDOW = 500_000
"""So many characters are split into words at once."""


class WordCounts(dict[str, int]):
    """The number of tokens in each word that has been met."""

    def __init__(self, tokenizer: Backend) -> None:
        self.ids, self.count_plain = tokenizer.ids, tokenizer.count_plain

    def __missing__(self, word: str) -> int:
        count = self[word] = (self.count_plain and self.count_plain(word)) or len(self.ids(word))
        return count

    def of(self, words: list[str]) -> IntArray:
        """Return the count of each word."""
        if len(self) > MOST_KNOWN:
            self.clear()
        counts = np.fromiter(map(self.get, words, repeat(-1), strict=False), int, len(words))
        places = (counts < 0).nonzero()[0]
        new = [*map(words.__getitem__, places.tolist())]
        unknown = {*new}
        if self.count_plain:
            self.update((word, n) for word in unknown if (n := self.count_plain(word)))
            unknown = {word for word in unknown if word not in self}
        self._learn([w for w in unknown if w[:1] == " " and w[-1:].strip() and MARK[1] not in w])
        counts[places] = [*map(self.__getitem__, new)]
        return counts

    def _learn(self, words: list[str]) -> None:
        """Count whole words in one call, which halves the cost, by putting a mark after each."""
        if len(words) > 5 and (mark := self.ids(MARK)):
            ends = np.flatnonzero(np.array(self.ids(MARK.join([*words, ""]))) == mark[-1])
            if len(ends) == len(words):  # or else some word has the mark's token too
                counts = np.diff(ends, prepend=-1) - len(mark)
                self.update(zip(words, counts.tolist(), strict=True))


class TokenCounter:
    """A function from a text to its number of tokens, never truncated or padded."""

    def __init__(self, tokenizer: Any, special_tokens: bool) -> None:
        self.given, self.special_tokens = tokenizer, special_tokens
        self.tokenizer, self.known = _prepared(tokenizer, fingerprint(tokenizer))
        self.extra = self.tokenizer.special_tokens if special_tokens else 0

    def __reduce__(self) -> tuple[Any, ...]:
        """Each task of a batch carries the tokenizer, so pack it once and unpack it once."""
        return _unpacked, (self._packed, self.special_tokens)

    @cached_property
    def _packed(self) -> bytes:
        return pickle.dumps(self.given)

    def __call__(self, text: str) -> int:
        return len(self.tokenizer.ids(text)) + self.extra

    def scale(self, text: str) -> Scale | None:
        """Return the counts of a text's spans from those of its words, if that is exact."""
        if not self.tokenizer.splits_at_spaces:
            return None
        lengths, counts = [np.zeros(1, int)], [np.zeros(1, int)]
        for words in _words(text):
            lengths.append(length := np.fromiter(map(len, words), int, len(words)))
            if length @ length > LONGEST_WORDS * length.sum():
                return None
            counts.append(self.known.of(words))
        edges, totals = np.concatenate(lengths).cumsum(), np.concatenate(counts).cumsum()
        return _scale(text, edges, totals, self.known, self.extra)


@lru_cache(maxsize=4)
def _prepared(tokenizer: Any, settings: object) -> tuple[Backend, WordCounts]:
    """Keep a tokenizer's counts from text to text, for as long as its settings stay the same."""
    prepared = backend(tokenizer)
    return prepared, WordCounts(prepared)


@lru_cache(maxsize=2)
def _unpacked(packed: bytes, special_tokens: bool) -> TokenCounter:
    return TokenCounter(pickle.loads(packed), special_tokens)


def _words(text: str) -> Iterator[list[str]]:
    start = 0
    while start < len(text):
        end = WORD_START.search(text, start + WINDOW).start()  # type: ignore[union-attr]
        part = text[start:end]
        if "\0" in part or _SPACE_AFTER_SPACE.search(part):
            yield WORD.findall(part)
        else:  # the same, in half the time
            yield (part[0] + part[1:].replace(" ", "\0 ")).split("\0")
        start = end


def _scale(text: str, edges: IntArray, totals: IntArray, known: WordCounts, extra: int) -> Scale:
    """A span is a head, whole words, and a tail. `totals` counts the tokens before each edge."""
    edge, total = edges.data, totals.data  # memory views give plain numbers, quickly

    def measure(start: int, end: int) -> int:
        first, last = bisect_right(edge, start), bisect_left(edge, end) - 1
        if first > last:
            return known[text[start:end]] + extra
        head, tail = text[start : edge[first]], text[edge[last] : end]
        return known[head] + total[last] - total[first] + known[tail] + extra

    def marks(starts: IntArray, ends: IntArray) -> tuple[Any, Any]:
        first = np.searchsorted(edges[:-1], starts, "right")
        last = np.searchsorted(edges[1:], ends)
        heads, tails = counts(starts, edges[first]), counts(edges[last], ends)
        return totals[first] - heads, totals[last] + tails + extra

    def counts(starts: IntArray, ends: IntArray) -> IntArray:
        spans: Iterable[tuple[int, int]] = zip(starts.tolist(), ends.tolist(), strict=True)
        return known.of([text[start:end] for start, end in spans])

    return Scale(measure, marks)
