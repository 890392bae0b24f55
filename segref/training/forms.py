"""The forms in which people bring a text: in paragraphs or not, with speakers, or unpunctuated."""

import re
from itertools import accumulate
from random import Random
from string import ascii_letters, ascii_lowercase
from typing import NamedTuple

from segref.text.tokens import tokenize
from segref.training.mixture import Draw

# fmt: off
PROSE = {
    "paragraphs": 36, "lines": 5, "plain": 42, "topics": 7, "ragged": 6, "units": 3,
    "unpunctuated": 1,
}
SPEECH = {
    "paragraphs": 40, "lines": 10, "plain": 20, "topics": 2, "turns in topics": 3, "ragged": 8,
    "units": 9, "unpunctuated": 8,
}
TURNS = {"units": 76, "paragraphs": 12, "lines": 4, "plain": 8}
SENTENCES = {"units": 90, "plain": 10}
JOINS = {"plain": 70, "paragraphs": 14, "topics": 8, "ragged": 6, "unpunctuated": 2}
FORMS = {
    "talks": SPEECH, "calls": SPEECH, "podcast": SPEECH, "tiage": TURNS, "sgd": TURNS,
    "qmsum": TURNS | {"paragraphs": 30}, "wiki300": SENTENCES, "clinical": SENTENCES,
    "lectures": SENTENCES, "wikitext": PROSE | {"plain": 100},
}
"""How often each source takes each form, where it is not as in `PROSE`."""
# fmt: on
TERSE = {"natural": 0, "stitched": 0.15, "single": 0.1}
"""The share of each kind of text whose sentences are cut short."""
GAPS = {"paragraphs": "\n\n", "lines": "\n", "units": "\n", "turns in topics": "\n"}

_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.?!]) (?=[A-Z])")


class Written(NamedTuple):
    """What `segment` is given, and the offsets at which something begins in it."""

    text: str | list[str]
    segments: list[int]
    major: list[int]
    paragraphs: list[int]


def form_of(draw: Draw, random: Random) -> str:
    """Choose a form that suits the text."""
    forms = FORMS.get(draw.source, PROSE)
    if draw.kind == "stitched" and forms is not TURNS:
        forms = JOINS
    return random.choices([*forms], [*forms.values()])[0]


def written(draw: Draw, form: str, random: Random) -> Written:
    """Write a text out. At times it names its speakers, or loses words at random."""
    is_named = form in GAPS and random.random() < 0.35
    share = random.uniform(0.65, 1) if random.random() < _thinning(draw) else 1
    is_terse = random.random() < TERSE[draw.kind]
    raggedness, stray = random.random(), random.choice(["\n", "\n\n"])
    paragraphs, firsts, major = list[str](), [], []
    for part in draw.parts:
        firsts.append(len(paragraphs))
        major += firsts[-1:] * part.is_major
        for i, text in enumerate(part.paragraphs):
            text = text if share == 1 else _thinned(text, share, random)
            text = _terse(text, random) if is_terse else text
            gap = GAPS.get(form, " ")
            if is_named and part.speakers and part.speakers[i]:
                text = f"{part.speakers[i]}: {text}"
            if form == "unpunctuated":
                text = " ".join(tokenize(text.lower()))
            elif form.endswith("topics") and i == len(part.paragraphs) - 1:
                gap = "\n\n"
            elif form == "ragged":  # some breaks are missing, and others mean nothing
                *sentences, last = _SENTENCE_END.split(text)
                gaps = (stray if random.random() < raggedness / 3 else " " for _ in sentences)
                text = "".join(map(str.__add__, sentences, gaps, strict=False)) + last
                gap = stray if random.random() > raggedness else " "
            paragraphs.append(text + gap)
    starts = list(accumulate(map(len, paragraphs), initial=0))
    given = [text[:-1] for text in paragraphs] if form == "units" else "".join(paragraphs)
    return Written(given, [starts[i] for i in firsts], [starts[i] for i in major], starts[:-1])


def enciphered(written: Written, random: Random) -> Written:
    """Swap the letters around. To the network, this is a language that it has never seen."""
    letters = "".join(random.sample(ascii_lowercase, len(ascii_lowercase)))
    table = str.maketrans(ascii_letters, letters + letters.upper())
    if isinstance(written.text, str):
        return written._replace(text=written.text.translate(table))
    return written._replace(text=[unit.translate(table) for unit in written.text])


def _thinning(draw: Draw) -> float:
    """Return the chance that a text loses words: little need where texts seldom return."""
    return 0.05 if draw.source.startswith("extracts") else 0.4


def _thinned(text: str, share: float, random: Random) -> str:
    """Keep the words around a sentence's end, and this share of the others."""
    words = text.split()
    safe = {i + k for i, word in enumerate(words) if not word[-1].isalnum() for k in range(4)}
    kept = (w for i, w in enumerate(words) if i < 3 or i in safe or random.random() < share)
    return " ".join(kept)


def _terse(text: str, random: Random) -> str:
    """Keep the first words of each sentence. Like a primer, such a text seldom repeats a word."""
    sentences = (sentence.split() for sentence in _SENTENCE_END.split(text))
    return " ".join(
        " ".join(words[:-1][: random.randint(6, 16)] + words[-1:]) for words in sentences
    )
