"""How each word is used in each segment: the measures from which words are ranked."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import accumulate, groupby, pairwise
from operator import itemgetter

import numpy as np

from segref.arrays import FloatArray, IntArray
from segref.text.blocks import DEEPEST, Block
from segref.text.document import Document
from segref.text.numbering import distinct
from segref.text.prose import outside
from segref.text.stops import STOPS
from segref.text.titles.kinds import (
    ARTICLE,
    ENDING_NUMBERS,
    ENDINGS,
    KINDS,
    MINOR,
    OF,
    PREPOSITION,
    PUNCTUATION,
    RECORD,
    WORD,
    describer,
)
from segref.text.titles.model import LEXICON, Features, Lexicon
from segref.text.tokens import code_points, fold, tokenize

WINDOW = 100_000
"""A long text's segments are compared in groups of about this many tokens."""
OPENING = 40
"""The tokens of a segment's opening, and of the close of the one before, which may announce it."""

# What stands between two tokens is counted in one sum, with 12 bits for each sort of character.
LINE_END, INK, STOP, QUESTION, CODE = (1 << 12 * place for place in range(5))
_FIELD = INK - 1
_JOINERS = np.bincount(code_points("-‐‑.'’&/+·"), minlength=0x2100) > 0


@cache
def _character_table() -> IntArray:
    table = np.full(0x10000, INK, np.int64)
    table[code_points(" \t\r\f\xa0\u2009\u202f\u3000")] = 0
    table[ord("\n")] = LINE_END
    table[code_points(STOPS)] += STOP
    table[code_points("?？؟")] += QUESTION
    table[code_points("`_={}\\|<>@")] += CODE
    return table


@cache
def _are_capitals() -> IntArray:
    return np.array([chr(code).isupper() for code in range(0x2000)])


def windows(document: Document, edges: IntArray, lexicon: Lexicon) -> Iterator[Words]:
    """Yield the words of the segments between these sentence `edges`, a group at a time."""
    terms = document.tokens if document.language == "en" else document.tokens.paired()
    packed = b"".join(map(describer(document.language, lexicon), terms.vocabulary))
    records = np.frombuffer(bytearray(packed), RECORD)
    names = {
        fold(word)
        for name in {label.name for label in document.speakers}
        for word in tokenize(name)
    }
    if names or document.term_filter:
        keep = document.term_filter or bool
        unwanted = [word in names or not keep(word) for word in terms.vocabulary]
        records["kind"][np.array(unwanted, bool) & (records["kind"] == WORD)] = MINOR
    firsts = terms.bounds[edges]
    groups = groupby(firsts[:-1].tolist(), lambda token: token // WINDOW)
    for a, b in pairwise(accumulate((len(list(group)) for _, group in groups), initial=0)):
        yield Words(document, firsts[a : b + 1], records.take(terms.ids[firsts[a] : firsts[b]]))


class Words:
    """The tokens of some segments in a row.

    A *use* is a token that could be a keyword. An *entry* is all uses of one stem in one segment.
    """

    def __init__(self, document: Document, edges: IntArray, records: np.ndarray) -> None:
        self.document, self.offset, self.edges = document, int(edges[0]), edges - edges[0]
        self.records, self.n_segments = records, len(edges) - 1
        self.spans = document.token_spans[edges[0] : edges[-1]]
        self.kinds = records["kind"].astype(np.intp)
        self._read_gaps()
        self.uses = (self.kinds == WORD).nonzero()[0]
        self.use_columns = records["column"].take(self.uses).astype(np.intp)
        self.use_segments = self.edges.searchsorted(self.uses, "right") - 1
        self.use_stems = records["stem"][self.uses]
        self.firsts, entries = distinct(self.use_segments << 32 | self.use_stems)
        self.entries = entries.astype(np.intp)  # NumPy's own type of index is the quickest
        self.segments = self.use_segments[self.firsts]
        self.counts = np.bincount(self.entries)

    def _read_gaps(self) -> None:
        """Find what the characters between the tokens say about each token."""
        document, n = self.document, len(self.spans)
        first, last = (self.spans[0, 0], self.spans[-1, 1]) if n else (0, 0)
        start = max(first - 1, 0)
        codes = code_points(f" {document.text[start : last + 2]}  ")
        starts, ends = self.spans.T.astype(np.intp, order="C") - (start - 1)
        table = _character_table()
        sums = table.take(codes, mode="clip").cumsum()
        gaps = np.full(n + 1, STOP + INK)  # gap i is before token i
        gaps[1:-1] = sums[starts[1:] - 1] - sums[ends[:-1] - 1]
        before, after = codes[starts - 1], codes[ends]
        low = max(bisect_right(document.blocks, first, key=itemgetter(0)) - 1, 0)
        blocks = document.blocks[low : bisect_right(document.blocks, last, key=itemgetter(0))]
        is_prose = document.prose[self.offset : self.offset + n] & ~self._in_code(blocks)
        self.is_heading = self._within([b for b in blocks if 0 < b.level <= DEEPEST])
        touches_code = table.take(before, mode="clip") | table.take(after, mode="clip") >= CODE
        is_called = (after == ord("(")) & (codes[ends + 1] < 128)
        is_sound = (before == ord("[")) & (after == ord("]")) & (codes[ends + 1] != ord("("))
        self.kinds[~is_prose | touches_code | is_called | is_sound] = PUNCTUATION

        self.is_glued = np.zeros(n + 1, bool)
        """For each gap, whether it lies inside a written word, such as "scikit-learn"."""
        is_joiner = _JOINERS.take(after[:-1], mode="clip")
        self.is_glued[1:-1] = is_joiner & (starts[1:] - ends[:-1] == 1)
        gaps[self.is_glued] = 0
        units = document.tokens.bounds
        low, high = units.searchsorted([self.offset, self.offset + n])
        gaps[units[low:high] - self.offset] |= STOP
        self.is_glued &= gaps == 0
        self.is_open = gaps <= LINE_END
        """For each gap, whether a phrase may run over it."""
        ends_sentence = (gaps >= STOP) | (gaps & _FIELD > 1)
        self.is_initial = ends_sentence[:-1] | (before != ord(" ")) & ~self.is_open[:-1]
        self.is_initial[1:] |= ~is_prose[:-1] | (after[:-1] == ord(":"))
        self.is_capital = _are_capitals().take(codes[starts], mode="clip")
        self.sentences = ends_sentence[:-1].astype(np.intp).cumsum()
        asks = np.zeros(n + 2, bool)
        asks[self.sentences[gaps[1:] // QUESTION & _FIELD > 0]] = True
        self.is_asked = asks[self.sentences]
        beside = np.concatenate([[PUNCTUATION], self.kinds, [PUNCTUATION]])
        self.before = np.where(self.is_open[:-1], beside[:-2], PUNCTUATION)
        self.after = np.where(self.is_open[1:], beside[2:], PUNCTUATION)

    def _in_code(self, blocks: list[Block]) -> np.ndarray:
        """Mark code, front matter and labels, unless they are all that their segment has."""
        text = self.document.text
        code = [b for b in blocks if not b.level and text.startswith(_CODE, b.start)]
        inside = self._within(code + [block for block in blocks if block.level > DEEPEST])
        for a, b in pairwise(self.edges.tolist()) if code else ():
            inside[a:b] &= not inside[a:b].all()
        return inside

    def _within(self, blocks: list[Block]) -> np.ndarray:
        return ~outside(self.spans, [block[:2] for block in blocks])

    @cached_property
    def ends_noun_phrase(self) -> np.ndarray:
        """For each use, whether it ends "the X", "of X" or "the big X", as a noun does."""
        before, after = self.before[self.uses], self.after[self.uses]
        is_opened = (before == ARTICLE) | (before == OF) | (before == PREPOSITION)
        is_opened |= (before == WORD) & (self.before[self.uses - 1] == ARTICLE)
        return is_opened & (after != WORD) & (after != ARTICLE)

    def total(self, values: np.ndarray) -> np.ndarray:
        """Add up a value of each use, entry by entry."""
        return np.bincount(self.entries, values, len(self.counts))

    def features(self, lexicon: Lexicon) -> Features:
        """Return the measures of each entry."""
        uses, counts, segments, firsts = self.uses, self.counts, self.segments, self.firsts
        lengths, openings = self.edges[1:] - self.edges[:-1], self.edges[self.use_segments]
        length, places, opening = lengths[segments], uses - openings, uses[firsts]
        stem_firsts, stems = distinct(self.use_stems[firsts])
        stems = stems.astype(np.intp)
        everywhere, spread = np.bincount(stems, counts)[stems], np.bincount(stems)[stems]
        expected = everywhere * length / self.edges[-1]
        previous, following = _neighbouring_entries(stems, segments)
        last = np.zeros(len(counts))
        last[self.entries] = places
        closing = np.append(self.total(lengths[self.use_segments] - places <= OPENING), 0)
        padded, is_asked = np.append(counts, 0), self.is_asked[uses]
        is_inner = ~self.is_initial[uses]
        known = lexicon.table.take(self.use_columns[firsts], axis=1)
        weight = np.log1p(counts) * np.log1p(self.n_segments / spread)
        sentences = self.sentences[opening] - self.sentences[self.edges[segments]]
        counted = {
            "uses": counts,
            "uses_in_document": everywhere,
            "uses_expected": expected,
            "segments_with_it": spread,
            "segment_length": length,
            "first_place": places[firsts],
            "first_sentence": sentences,
            "uses_in_opening": self.total(places < OPENING),
            "uses_in_long_opening": self.total(places < 4 * OPENING),
            "uses_in_questions": self.total(is_asked),
            "uses_in_opening_questions": self.total(is_asked & (places < 3 * OPENING)),
            "uses_in_segment_before": padded[previous],
            "uses_in_segment_after": padded[following],
            "uses_in_close_before": closing[previous],
            "uses_in_close": closing[:-1],
            "uses_as_noun": self.total(self.ends_noun_phrase),
            "most_uses_of_any_word": self.highest(counts),
            "length": self.records["length"][opening],
            "segments": np.full(len(counts), min(self.n_segments, 50)),
        }
        return {
            logs_of(*counted): np.log1p(stack(counted.values())),
            "share_of_uses": counts / everywhere,
            "tf_idf": weight / self.highest(weight),
            "first_place": places[firsts] / length,
            "last_place": last / length,
            "is_new": stem_firsts[stems] == np.arange(len(stems)),
            "is_in_first_segment": segments == 0,
            "capitals": self.total(is_inner & self.is_capital[uses]) / (self.total(is_inner) + 0.3),
            "is_english": np.full(len(counts), self.document.language == "en"),
            _AFTER: shares(self.entries, self.before[uses], counts),
            _BEFORE: shares(self.entries, self.after[uses], counts),
            _ENDINGS: self.records["ending"][opening] == ENDING_NUMBERS,
            _KNOWN: known,
        }

    def highest(self, values: np.ndarray) -> np.ndarray:
        """Return for each entry the highest of these values in its segment."""
        highest = np.zeros(self.n_segments, values.dtype)
        np.maximum.at(highest, self.segments, values)
        return highest[self.segments]


_CODE = ("```", "~~~", "$$", "    ", "\t", "<", ">>>", ".. ")
_AFTER, _BEFORE = (tuple(f"{side}_{kind}" for kind in KINDS) for side in ("after", "before"))
_ENDINGS = tuple(f"ends_in_{ending}" for ending in ENDINGS)
_KNOWN = tuple(f"lexicon_{name}" for name in LEXICON)


@cache
def logs_of(*names: str) -> tuple[str, ...]:
    """Return the names of these measures' logarithms."""
    return tuple(f"log_{name}" for name in names)


def stack(rows: Iterable[np.ndarray]) -> FloatArray:
    """Return arrays of one length as the rows of a matrix."""
    return np.array(list(rows), np.float32)


def shares(groups: IntArray, kinds: IntArray, counts: IntArray) -> np.ndarray:
    """Return for each kind (row) and group (column) about the share of its members of that kind."""
    each = 1 / (counts[groups] + 0.5)
    table = np.bincount(kinds * len(counts) + groups, each, len(KINDS) * len(counts))
    return table.reshape(len(KINDS), -1)


def _neighbouring_entries(stems: IntArray, segments: IntArray) -> tuple[IntArray, IntArray]:
    """Return each entry's like in the segment before and in the one after, or -1."""
    keys = stems << 32 | segments
    order = keys.argsort()
    adjacent = (keys[order[1:]] - keys[order[:-1]] == 1).nonzero()[0]
    previous, following = np.full((2, len(stems)), -1)
    previous[order[adjacent + 1]], following[order[adjacent]] = order[adjacent], order[adjacent + 1]
    return previous, following
