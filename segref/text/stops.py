"""Which punctuation ends a sentence, in many scripts, and what may trail after it."""

import re
from bisect import bisect_left
from functools import cache
from itertools import chain, groupby

from segref.text.abbreviations import ABBREVIATIONS, NEVER_LAST, OPENERS, is_abbreviation

STOPS = ".!?…։．。！？｡।॥؟۔።፧။។།"

_NEED_NO_SPACE = "．。！？｡।॥؟۔።፧။។།"
# What must stand beside a mark that has other uses too: Greek's question mark, a typed danda.
_ONLY_WHERE = {
    ";": "(?:(?<=[Ά-ώ].)|(?<=[Ά-ώ]\u0301.))",
    "|": "(?<=[\u0900-\u09ff].)",
    "．": r"(?!\d)",
    ".": r"(?![a-z.])(?!(?<=\d.)(?<!\b[12]\d{3}.)\d)",  # saves time on addresses and decimals
}
_SCRIPTS = {stop: re.compile(re.escape(stop) + _ONLY_WHERE[stop]) for stop in ";|"}
_NEW_LINE = r"\s*[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]"
_CLOSERS = r"""["'”’“»«)\]」』）*_`\u200b\u200e\u200f]*+"""
_EMOJI = r"""[\u231a-\u23ff\u2600-\u27bf\u2b05-\u2b55\U0001f000-\U0001faff]
             [\u200d\ufe0f\U000e0020-\U000e007f]*+"""
_RAISED = r"(?:[¹²³⁰⁴-⁹⁽†‡ᵃ-ᵛᶜ][¹²³⁰⁴-⁹⁽⁾⁻˒,–†‡ᵃ-ᵛᶜ-]*+|[①-⑳](?=\s)|※\d++)"
_NOTE = rf"""(?:
      (?:\^|\\)?\[\[?[^\[\]]{{1,80}}+\]\]? (?:\([^\s)]{{1,300}}+\) | :\s?\d[\d–-]*+)?  # [1], [^a]
    | [({{【［（〔]\d[^(){{}}【】［］（）〔〕]{{0,30}}+[)}}】］）〕](?![\u3041-\u9fff])  # (1)
    | \([^()]{{1,80}}+(?<=\d)\)                                                      # (Moss 2010)
    | <(?:sup|ref)\b[^<>]{{0,200}}+>(?:(?<=/>)|.{{0,300}}?</(?:sup|ref)>) | </\w++> | <br\ ?/?>
    | \^\d[\d,–-]*+\^? | \$?\^\{{[\d,–-]++\}}\$? | ~?\\(?:cite|foot)\w*+\{{[^{{}}]{{1,300}}+\}}
    | ,(?=\[) | \x1b\[[\d;]*+m | {_RAISED} | {_EMOJI} )"""
_AFTER_A_SPACE = rf"""(?:
      \s++(?:[”’»)]|'')(?=\s)
    | \s{{1,3}}+\([A-Z][^()]{{1,80}}+(?<=\s\d{{4}})\)(?!\s*+[a-z])
    | [ \t\xa0]*+ (?: {_EMOJI}
        | (?: [:;]-?[()DP]++ | <3 | :[a-z_+\d]{{2,30}}+: )(?!\S)
        | (?: \[(?:\^[\w-]++|\d[\d,;\s–-]*+)\] | {_RAISED} ) (?!\s*+[a-z(:]) ) )"""
_BARE_NUMBERS = r"\d{1,3}+(?:[,–-]\ ?\d{1,3}+){0,9}+(?=\s)"
_NEXT_WORD = r"(?=\s*+(?P<following>\w{1,12}|\S|))"

_PAIRS = dict(zip("「『“（", "」』”）", strict=True)).items()
_ASIAN_QUOTE = re.compile("|".join(f"{a}[^{a}{b}]{{1,150}}{b}" for a, b in _PAIRS))
_QUOTING = re.compile(
    r"""(?<=[」』）”])\s*+(?:[、，,とをがはにのもや]|って|など|で[あす])
      | \s*+(?:이?라[고며는]|하[고며]|고|며)\s
      | (?<=\s)\w++\s++(?:asked|said|cried|shouted|replied|whispered|exclaimed)[.,]""",
    re.VERBOSE,
)
_WORD_BEFORE = re.compile(r"(?<![^\s\"“‘(!?¿¡\u2014])(?:[^\W_][\w'’\u0300-\u036f-]*+)[%)\"”’]*+\Z")
_WORD_AFTER = re.compile(r"[^\W\d_]++(?:[\u0300-\u036f'’-]++[^\W\d_]*+)*+[,;:]?(?:[\s!?]|\.(?!\w))")
_PACKAGES = {"fmt", "http", "json", "net", "sql", "std", "sync", "sys", "url", "xml", "self"}
_CODE = re.compile(r"\(\)|`|\s:?=\s|\w_\w|::|[{}]")


def after_full_stops(text: str) -> list[int]:
    """Return the offsets that follow the punctuation at a sentence's end.

    >>> after_full_stops("Dr. Frisch kept bees.[1] They danced!")
    [25]
    """
    sure, before_lower_case, cramped = [], [], []
    for end in _possible_ends(text):
        if end.lastgroup == "obvious":  # a plain word, a stop, a space and a capital
            sure.append(end.end())
        elif not end["following"] or _is_false_end(end):  # the text's end, or an abbreviation
            continue
        elif end["cramped"] is not None:  # no space follows the stop
            cramped.append(end)
        elif end["following"][0].islower():
            before_lower_case.append(end.end())
        else:
            sure.append(end.end())
    sure += _likely_ends(cramped, sure)
    has_capitals = len(sure) >= len(before_lower_case)
    return sorted(set(sure if has_capitals else sure + before_lower_case))


def _possible_ends(text: str) -> chain[re.Match[str]]:
    """Find each kind of stop in turn: a search for one character is the fastest there is."""
    stops = [stop for stop in (".!?" if text.isascii() else STOPS + ";|") if stop in text]
    for stop, script in _SCRIPTS.items():  # a stop's pattern is slow to compile
        if stop in stops and not script.search(text):
            stops.remove(stop)
    if "。" in stops or "！" in stops or "？" in stops:  # a short quotation is part of a sentence
        text = _ASIAN_QUOTE.sub(_without_inner_stops, text)
    return chain.from_iterable(_end_pattern(stop).finditer(text) for stop in stops)


def _without_inner_stops(quote: re.Match[str]) -> str:
    inner = quote[0].rstrip("。！？」』”）\n\r ")
    return re.sub("[。！？]", "、", inner) + quote[0][len(inner) :]


@cache
def _end_pattern(stop: str) -> re.Pattern[str]:
    """Match a stop, with the quotes, notes, emoji and space after it. It is `cramped` with none."""
    unspaced = rf"""[।。！？!?؟۔]*+ (?:\s*+[”’」』）»])*+ {_NOTE}*+ {_AFTER_A_SPACE}*+
                    (?>{_NEW_LINE}|\s*)"""
    if stop in _NEED_NO_SPACE:
        trail = rf"{unspaced} (?P<note>)(?P<cramped>(?!))?"
    else:
        in_asian_text = rf"(?<=[\u3041-\u9fff].) {unspaced} |" if stop in "!?" else ""
        trail = rf"""\ (?=[A-Z]) | {in_asian_text}
            {_CLOSERS} (?P<note>{_NOTE}*+) {_CLOSERS} {_AFTER_A_SPACE}*+
            (?: {_NEW_LINE} | \s++ | (?<=[\]\u2300-\U000e007f])(?<![’”])(?=[^\W\d_a-z])
              | (?P<cramped> {_BARE_NUMBERS}(?>{_NEW_LINE}|\s+) | (?=[^\W\d_a-z]) )
              | (?=[¿¡]) )"""
    where = _ONLY_WHERE.get(stop, "")
    obvious = rf"(?P<obvious>{_obvious_end()})|" if stop == "." else ""
    return re.compile(rf"{re.escape(stop)}{where}(?:{obvious}(?:{trail}){_NEXT_WORD})", re.VERBOSE)


def _obvious_end() -> str:
    """Return a pattern for most ends, which then need no check: a plain word, and a capital."""
    words = sorted(word for word in ABBREVIATIONS | NEVER_LAST if word.isascii())
    by_length = groupby(sorted(words, key=len), len)  # each look back must have a fixed length
    unlike = "".join(rf"(?<!(?<![a-z])(?ai:{'|'.join(same)}).)" for _, same in by_length)
    after_word = rf"(?<=[a-z]{{7}}.) | (?<=[a-z]{{2}}.){unlike} | (?<=\d{{4}}.)"
    return rf"(?:{after_word} | (?<=\w\w[)\"”].)) (?:\ *+\n++|\ ++) (?=[A-Z])"


def _is_false_end(end: re.Match[str]) -> bool:
    """Say whether the stop is an abbreviation's, or ends a quotation in mid-sentence."""
    text, (start, after), following = end.string, end.span(), end["following"]
    if after - start > 1 and text[start + 1] in '"”’」』）' and _QUOTING.match(text, after):
        return text[start] != "." or not following.isascii()
    if text[start] != "." or (end["note"] and not text.endswith(" al", 0, start)):
        return False
    return is_abbreviation(text, start, following)


def _likely_ends(cramped: list[re.Match[str]], sure: list[int]) -> list[int]:
    """Choose the true ends among stops with no space after them: "hive.The", not "io.Reader"."""
    ends = [end for end in cramped if _stands_between_words(end)]
    if not ends:
        return []
    text = ends[0].string
    edges = sorted({0, *sure, *(end.end() for end in ends), len(text)})

    def is_likely(end: re.Match[str]) -> bool:
        if end["following"] in OPENERS or text[end.start()] != ".":
            return True
        i = bisect_left(edges, end.end())
        left, right = text[edges[i - 1] : end.start()], text[end.end() : edges[i + 1]]
        if _CODE.search(left[-200:] + right[:200]) or text[end.start() - 1].isdigit():
            return is_habit and bool(end["cramped"])
        words = left.split()
        if is_habit or (end["cramped"] and len(words) > 2):
            return True
        is_word = len(words[-1]) > 2 and not words[-1][0].isupper() and words[-1] not in _PACKAGES
        return min(len(words), len(right.split())) > 3 and (is_word or end["following"] == "A")

    last_words = {text[max(end.start() - 4, 0) : end.start()] for end in ends}
    is_habit = len(last_words) > max(len(sure), 1)
    return [end.end() - _opens_quotation(end) for end in ends if is_likely(end)]


def _opens_quotation(end: re.Match[str]) -> bool:
    """Say whether the quotation mark after a cramped stop belongs to the next sentence."""
    before = end.string[max(end.start() - 500, 0) : end.start()].rpartition("\n\n")[2]
    return end[0][1:] in ('"', "“") and sum(map(before.count, '"“”„')) % 2 == 0


def _stands_between_words(end: re.Match[str]) -> bool:
    """Say whether the stop joins two plain words, and so is no part of an address or a name."""
    text, following = end.string, end["following"]
    before = _WORD_BEFORE.search(text, max(end.start() - 40, 0), end.start())
    if not before or len(before[0]) < 2 or following[0].islower():
        return False
    if end["cramped"]:  # the number of a note
        return not following[0].isdigit()
    if not following[0].isupper():  # a script without capitals
        return len(before[0]) > 2 and bool(_WORD_AFTER.match(text, end.end()))
    is_capitalised = len(following) == 1 or following[1:].islower()
    return is_capitalised and bool(_WORD_AFTER.match(text, end.end()))
