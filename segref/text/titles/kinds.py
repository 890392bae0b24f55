"""What a word is by itself: its stem, its part in a phrase, and its place in the lexicon."""

import re
import struct
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from zlib import crc32

import numpy as np

from segref.text.language import content_word_filter, stemmer
from segref.text.titles.model import Lexicon
from segref.text.tokens import UNSPACED

KINDS = (
    *("word", "minor", "number", "article", "of", "and"),
    *("preposition", "subject", "to", "be", "punctuation"),
)
"""What may stand beside a word. Only the first kind can be a keyword."""
WORD, MINOR, NUMBER, ARTICLE, OF, AND, PREPOSITION, SUBJECT, TO, BE, PUNCTUATION = range(11)
ENDINGS = ("ing", "ed", "ly", "s")
ING, ED, LY, S = range(1, 5)
ENDING_NUMBERS = np.array([[ING], [ED], [LY], [S]])
LONGEST_WORD = 40

_ENGLISH = {
    ARTICLE: "the a an my your our their his her its these those some any",
    OF: "of",
    AND: "and vs versus",
    PREPOSITION: "about on in for with from by into at called regarding",
    SUBJECT: "i we you they he she who will can would could should might t ll not just",
    TO: "to",
    BE: "is are was were be been s re m",
    # Fillers, and what transcribers write for sounds.
    MINOR: """umm uhm uhh erm hm mhm mmm ahh ooh eh yup nope nah wow hey hi hello bye alright kinda
    sorta dunno cuz gosh blah laughs laughing chuckles chuckling inaudible unintelligible crosstalk
    stuff thing things lot lots bit guy guys folks kind sort thank thanks sorry know think guess
    mean pretty totally definitely absolutely literally honestly hopefully http https www""",
}
_ENGLISH_KINDS = {word: kind for kind, words in _ENGLISH.items() for word in words.split()}
_VAGUE = frozenset(
    """example examples way ways time times question part parts case cases people person point
    points use uses type types term terms fact number day days year years mix guest talk first
    second last next good great new morning afternoon evening discuss discussion item items
    comment comments side discussing perfect""".split()  # noqa: SIM905
)
"""Words that make no title by themselves."""
_ACCENT = re.compile("[\u0300-\u036f]")
_FILLER = re.compile(r"(?:[aeouäö]+h+m*|[eu]u?[hm]+|m+h+m*|э+м*|(?:ha){2,}|(.)\1{3,})")
KOREAN_PARTICLE = re.compile(
    "(?<=[가-힣])(?:에서|에게|으로|[은는을를의에])[는도]?$|(?<=[가-힣]{2})[가이와로]$"
)
"""Korean writes these together with the noun before them."""
_KOREAN_VERB = re.compile("(?:..[다요까며면고]|[하되있없않][는은을기게지고여다]|..[한할된될해])$")
CHINESE_GRAMMAR = re.compile(
    "[的了是在和与與从從向把被很也都就这這那个個们們我你他她它不吗嗎呢吧着将將或而及其之于於以]"
)
"""Characters that far more often stand between words than within them."""

RECORD = np.dtype(
    [
        *[("stem", "<u4"), ("column", "<i4"), ("kind", "u1"), ("ending", "u1"), ("length", "u1")],
        *[("is_vague", "?"), ("is_piece", "?")],
    ],
    align=True,
)
_pack = struct.Struct("<IiBBB??xxx").pack


@lru_cache(8)
def describer(language: str, lexicon: Lexicon) -> Callable[[str], bytes]:
    """Return a function from a folded word to its `RECORD`: the quickest form to join."""
    is_content, stem_of = content_word_filter(language), stemmer(language)
    kinds, columns = (_ENGLISH_KINDS, lexicon.columns) if language == "en" else ({}, {})
    endings = {end[-1]: i for i, end in enumerate(ENDINGS, 1) if kinds}

    def is_minor(word: str) -> bool:
        """Find the function words that the language's list lacks, and what is no word at all."""
        if len(word) > LONGEST_WORD or _FILLER.fullmatch(word):
            return True
        if not word.isascii() and _KOREAN_VERB.search(word):
            return True
        if language == "zh":
            return bool(CHINESE_GRAMMAR.search(word))
        if word[0] > "ӿ" or language in ("en", "vi"):  # after Latin, Greek and Cyrillic
            return False
        return len(word) < 3 or not is_content(_ACCENT.sub("", unicodedata.normalize("NFD", word)))

    @lru_cache(2**16)
    def describe(word: str) -> bytes:
        kind = NUMBER if word.isdecimal() else kinds.get(word, WORD if is_content(word) else MINOR)
        column = columns.get(word, 0)
        if kind == WORD and not column and is_minor(word):
            kind = MINOR
        is_ascii = word.isascii()  # then the patterns of other scripts need not run
        bare = word if is_ascii else KOREAN_PARTICLE.sub("", word)
        stem = crc32(stem_of(bare).encode("utf-8", "replace"))
        last = endings.get(word[-1:])
        ending = last if last and word.endswith(ENDINGS[last - 1]) else 0
        is_piece = not is_ascii and bool(UNSPACED.match(word))
        return _pack(stem, column, kind, ending, min(len(word), 15), word in _VAGUE, is_piece)

    return describe
