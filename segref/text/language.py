"""What depends on the language: its name, function words, lemmas and stems."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from importlib.resources import files

from segref.text.tokens import fold

TermFilter = Callable[[str], bool]
"""Says whether a folded word is worth keeping as a term."""

UNKNOWN = "und"
"""ISO 639's code for an undetermined language."""

GRAMMAR = re.compile("[ぁ-ゟ的]")  # in a pair of characters: Japanese endings, Chinese "of"

_ONLY_ENGLISH = frozenset(["the", "and", "of", "that", "with", "this", "it", "you", "from"])

# ISO 639-2 and 639-3 codes, after the 639-1 code of each language that has words, lemmas or stems.
_CODES = """
    af:afr ar:ara:arb bg:bul bn:ben br:bre bs:bos ca:cat cs:ces:cze cy:cym:wel da:dan de:deu:ger
    el:ell:gre en:eng eo:epo es:spa et:est eu:eus:baq fa:fas:per:pes fi:fin fr:fra:fre ga:gle gd:gla
    gl:glg gu:guj gv:glv ha:hau he:heb:iw hi:hin hr:hrv hu:hun hy:hye:arm id:ind is:isl:ice it:ita
    ja:jpn ka:kat:geo ko:kor ku:kur la:lat lb:ltz lt:lit lv:lav mk:mkd:mac ml:mal mr:mar
    ms:msa:may:zsm nb:nob ne:nep nl:nld:dut nn:nno no:nor pl:pol pt:por ro:ron:rum ru:rus se:sme
    sk:slk:slo sl:slv so:som sq:sqi:alb sr:srp st:sot sv:swe sw:swa:swh ta:tam th:tha tl:tgl:fil
    tr:tur uk:ukr ur:urd vi:vie yi:yid yo:yor zh:zho:chi:cmn zu:zul"""
_STANDARD = {code: codes[:2] for codes in _CODES.split() for code in codes.split(":")}

# The libraries file Norwegian and Serbo-Croatian under different codes.
_FOR_STOP_WORDS = {"nb": "no", "nn": "no", "bs": "hr", "sr": "hr", "hbs": "hr", "sh": "hr"}
_FOR_LEMMAS = {"no": "nb", "hr": "hbs", "bs": "hbs", "sr": "hbs", "sh": "hbs"}
_FOR_STEMS = {"nb": "no", "nn": "no", "hr": "sr", "bs": "sr", "hbs": "sr", "sh": "sr"}


def standard_code(language: str) -> str:
    """Return the two-letter form of an ISO 639 code, if there is one that segref can use.

    >>> standard_code("deu"), standard_code("ger"), standard_code("de"), standard_code("ast")
    ('de', 'de', 'de', 'ast')
    """
    return _STANDARD.get(language, language)


def _filed_under(language: str, exceptions: dict[str, str]) -> str:
    return exceptions.get(standard_code(language), standard_code(language))


def detect_language(words: list[str]) -> str:
    """Return the ISO 639 code of the language whose function words best explain these words.

    Repeats count for less, and a tie goes to the shorter list. Text in plain Latin letters counts
    as English until another language does clearly better.

    >>> detect_language("die bienen tanzen auf der wabe".split())
    'de'
    """
    if sum(map(_ONLY_ENGLISH.__contains__, words)) > len(words) / 10:  # saves loading 58 lists
        return "en"
    import stopwordsiso

    counts = Counter(word for word in words if len(word) > 1 or not word.isascii())
    seen = set(counts)

    def evidence(language: str) -> float:
        known = function_words(language)
        return sum(counts[word] ** 0.5 for word in sorted(seen & known)) / len(known) ** 0.02

    scores = {language: evidence(language) for language in sorted(stopwordsiso.langs())}
    scores[UNKNOWN] = len(seen) / 50
    if all(map(str.isascii, seen)):
        scores["en"] += max(1, scores.pop(UNKNOWN))
    return max(scores, key=scores.__getitem__)


@cache
def function_words(language: str) -> frozenset[str]:
    """Return the words that say nothing about a topic; none for an unknown language."""
    language = _filed_under(language, _FOR_STOP_WORDS)
    if language == "en":  # stopwordsiso's English list has topic words such as "computer"
        path = files("segref") / "data" / "english-function-words.txt"
        return frozenset(path.read_text("utf-8").split())
    import stopwordsiso

    return frozenset(map(fold, stopwordsiso.stopwords(language)))


def content_word_filter(language: str) -> TermFilter:
    """Return the default term filter, which drops function words, numbers and lone letters.

    >>> list(filter(content_word_filter("en"), ["the", "42", "bees", "were", "dancing"]))
    ['bees', 'dancing']
    """
    excluded = function_words(language)
    shortest = 1 if language == "ja" else 2  # one kanji is often a whole word

    def is_content_word(word: str) -> bool:
        is_grammar = word in excluded or (not word.isascii() and GRAMMAR.search(word))
        return len(word) >= shortest and not is_grammar and not word.isdecimal()

    return is_content_word


def lemmatizer(language: str) -> Callable[[str], str]:
    """Return a function from a folded word to its dictionary form, or to itself if unknown.

    >>> lemmatizer("en")("knives")
    'knife'
    """
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    language = _filed_under(language, _FOR_LEMMAS)
    if language not in SUPPORTED_LANGUAGES:
        return str
    return lambda word: simplemma.lemmatize(word, language).lower()


def stemmer(language: str) -> Callable[[str], str]:
    """Return Snowball's stemmer for the language, or the identity if it has none.

    >>> stemmer("en")("libraries")
    'librari'
    """
    import Stemmer

    try:
        return Stemmer.Stemmer(_filed_under(language, _FOR_STEMS), 0).stemWord
    except KeyError:
        return str
