"""Numbering the words of a text in NumPy, so that Python handles only the distinct ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count, pairwise

import numpy as np

from segref.arrays import IntArray
from segref.text.tokens import BATCH, code_points, fold, spaced_tokens

LONGEST_WORD = 250
"""A token's characters after this many are no part of its term."""
SHORT_TEXT = 6_000
"""Up to this many characters, a dictionary is quicker than the many calls to NumPy."""

_INDEX_BITS = BATCH.bit_length() - 1

Batch = tuple[list[str], IntArray]
"""Some terms, and a sequence of indices into them."""


def fingerprints(codes: IntArray, starts: IntArray, ends: IntArray) -> IntArray:
    """Return a 64-bit number for each span of code points, the same for spans that are alike.

    This is Karp and Rabin's rolling hash, in arithmetic that wraps around.
    """
    powers, sums = _powers(), np.zeros(len(codes) + 1, np.uint64)
    np.multiply(codes, powers[: len(codes)], out=sums[1:]).cumsum(out=sums[1:])
    return (sums.take(ends) - sums.take(starts)) * powers.take(len(codes) - starts)


@cache
def _powers() -> IntArray:
    return np.full(BATCH + LONGEST_WORD + 1, 0x9E3779B97F4A7C15, np.uint64).cumprod()


def numbered_tokens(text: str, spans: IntArray) -> Batch:
    """Return the distinct folded tokens of a text, and each token's index among them."""
    if len(text) <= SHORT_TEXT and (spaced := spaced_tokens(text)) is not None:
        numbers: dict[str, int] = defaultdict(count().__next__)
        words = fold(spaced).split()  # a few rare letters fold to several words
        if len(words) == len(spans) and (spans[:, 1] - spans[:, 0]).max(initial=0) <= LONGEST_WORD:
            indices = np.fromiter(map(numbers.__getitem__, words), np.int32, len(words))
            return list(numbers), indices
    batches = folded_batches(text, spans)
    if 0 < len(text) <= BATCH:
        terms, ids = next(batches)
        return (terms, ids) if len(set(terms)) == len(terms) else numbered([(terms, ids)])
    return numbered(batches)


def folded_batches(text: str, spans: IntArray) -> Iterator[Batch]:
    """Yield the tokens, making a string only of those that are new to their batch."""
    edges = np.searchsorted(spans[:, 0], np.arange(0, len(text) + BATCH, BATCH, dtype=np.int32))
    for i, (first, last) in enumerate(pairwise(edges.tolist())):
        codes = code_points(text[i * BATCH : (i + 1) * BATCH + LONGEST_WORD])
        codes = codes + (codes - np.uint32(ord("A")) < 26) * np.uint8(32)  # to lower case
        starts = spans[first:last, 0] - i * BATCH
        ends = np.minimum(spans[first:last, 1] - i * BATCH, starts + LONGEST_WORD)
        firsts, ids = distinct(fingerprints(codes, starts, ends) >> _INDEX_BITS)
        yield fold(_one_a_line(codes, starts[firsts], ends[firsts])).splitlines(), ids


def _one_a_line(codes: IntArray, starts: IntArray, ends: IntArray) -> str:
    """Return the text of each span on a line of its own, so that one call can fold them all."""
    lengths = ends - starts + 1
    line_ends = lengths.cumsum()
    places = (ends + 1 - line_ends).repeat(lengths)
    lines = codes.take(places + np.arange(len(places)), mode="clip")
    lines[line_ends - 1] = ord("\n")
    return lines.tobytes().decode("utf-32-le")


def distinct(keys: IntArray) -> tuple[IntArray, IntArray]:
    """Return where each distinct key first occurs, in order, and each key's index among those."""
    order = _stable_order(keys)
    ordered, opens = keys.take(order), np.ones(len(keys), bool)
    opens[1:] = ordered[1:] != ordered[:-1]
    firsts = order[opens]
    in_order = np.sort(firsts)
    numbers = np.empty(len(keys), np.int32)
    numbers[in_order] = np.arange(len(firsts))
    numbers[order] = numbers.take(firsts).take(opens.cumsum() - 1)
    return in_order, numbers


def _stable_order(keys: IntArray) -> IntArray:
    """Sort each key with its index in the low bits if both fit, which is thrice as fast."""
    if 200 < len(keys) <= BATCH and (wide := keys.astype(np.uint64)).max() < 2**64 // BATCH:
        packed = np.sort(wide << _INDEX_BITS | np.arange(len(keys), dtype=np.uint64))
        return (packed & BATCH - 1).view(np.int64)
    return keys.argsort(kind="stable")


def numbered(batches: Iterable[Batch]) -> tuple[list[str], IntArray]:
    """Return one vocabulary for all the batches, and their terms as indices into it."""
    seen: dict[str, int] = {}
    serial = count()  # `setdefault` keeps each term's first serial number, with no Python loop
    parts = [
        np.fromiter(map(seen.setdefault, terms, serial, strict=False), np.int32, len(terms))[ids]
        for terms, ids in batches
    ]
    numbers = np.zeros(next(serial), np.int32)
    numbers[np.fromiter(seen.values(), int, len(seen))] = np.arange(len(seen))
    return list(seen), numbers[np.concatenate([np.empty(0, np.int32), *parts])]
