"""Which texts `auto` is fitted on: the training parts, whole, shortened, stitched and alone."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from segref.corpora.labelled import split_sentences
from segref.corpora.sources import XQUAD_LANGUAGES
from segref.training.parts import Part, Sources, Text

# fmt: off
NATURAL: dict[str, float] = {
    "extracts-en": 360, "extracts-zh": 16, "extracts-ko": 11, "dump-en": 2, "dump-it": 4,
    "dump-el": 2.5, "dump-ja": 2, "wikitext": 4, "wiki300": 10, "textbooks": 25, "guides": 4.5,
    "clinical": 6, "talks": 15, "calls": 7, "podcast": 7, "lectures": 0.35, "qmsum": 6,
    "tiage": 26, "sgd": 52,
}
"""How many texts of each source are drawn, relative to the others. More of the small sources
would be learned by heart."""
STITCHED: dict[str, float] = {
    "extracts-en": 16, "extracts-zh": 4, "extracts-ko": 2, "dump-it": 6, "dump-el": 5,
    "dump-ja": 1, "gutenberg-en": 8, "gutenberg": 5, "tiage": 1.5, "english": 56,
    **{f"xquad-{language}": 1.5 for language in XQUAD_LANGUAGES},
}
"""The same for the texts that join unrelated excerpts. `english` draws on all of `GENRES`."""
SINGLE: dict[str, float] = {
    "extracts-en": 60, "wikitext": 5, "dump-en": 8, "textbooks": 4, "talks": 2, "podcast": 1,
    "gutenberg-en": 8, "gutenberg": 3, "dump-it": 3, "dump-el": 3, "extracts-zh": 2, "guides": 1,
}
"""The same for single segments, in which there is no boundary to find."""
SHORTENED = "extracts-en", "textbooks", "guides", "talks", "calls", "podcast", "qmsum"
"""The sources that also come with shorter segments than they have."""
LONG = 0.12
"""The share of the joins of books whose excerpts have up to hundreds of sentences."""
WANDERING = 0.4
"""The share of the other stitched texts whose excerpts do not keep to one section."""
LONGEST_SINGLE = 5000
"""In characters. Longer ones would teach the network to leave whole articles uncut."""
GENRES = {"gutenberg-en": 6, "extracts-en": 4, "wiki300": 2, "textbooks": 3, "talks": 1}
# fmt: on

_sentences = lru_cache(2**16)(split_sentences)


class Draw(NamedTuple):
    """A text, where it came from, and how it was made."""

    source: str
    kind: str
    parts: list[Part]


class Mixture:
    """A seeded supply of training texts."""

    def __init__(self, sources: Sources, seed: int) -> None:
        self.sources, self.random = sources, Random(seed)
        self.decks: dict[tuple[str, str], list[Text]] = {}
        kinds = {self.natural: NATURAL, self.stitched: STITCHED, self.single: SINGLE}
        self.shares = {
            (kind, source): share
            for kind, shares in kinds.items()
            for source, share in shares.items()
            if sources.get(source) or source == "english"
        }

    def draws(self, count: int) -> Iterator[Draw]:
        """Yield so many texts."""
        for kind, source in self.random.choices([*self.shares], [*self.shares.values()], k=count):
            yield Draw(source, kind.__name__, kind(source))

    def natural(self, source: str) -> list[Part]:
        """A whole text, or at times only some of it.

        If each kind of text always had segments of one size, the network would guess the size from
        the kind, and ignore the evidence in a text of a new kind.
        """
        parts = self._next(source, "natural").parts
        if source.startswith("extracts") and self.random.random() < 0.65:  # these are plenty
            return parts
        if len(parts) > 2 and self.random.random() < 0.4:
            parts = self._excerpt(parts, self.random.randint(2, len(parts)))
        chance = self.random.random()
        if chance < 0.25 and source in SHORTENED:
            most = self._between(500, 4000)
            return [self._shortened(part, most * self.random.uniform(0.4, 1)) for part in parts]
        if chance > 0.8:
            share = self.random.uniform(0.6, 1)
            return [self._thinned(part, share) for part in parts]
        return parts

    def stitched(self, source: str) -> list[Part]:
        """Excerpts of unrelated texts, from two sentences to several hundred each.

        At times the excerpts wander from section to section. Beside a change of text, such a change
        is too small to count.
        """
        is_long = source.startswith(("gutenberg", "english")) and self.random.random() < LONG
        most = self._between(40, 400) if is_long else self._between(5, 32)
        count = self.random.randint(2, 4 if is_long else 13)
        fewest = self.random.randint(2, max(3, most // 3))
        genres = {name: share for name, share in GENRES.items() if self.sources.get(name)}
        names = self.random.choices([*genres], [*genres.values()], k=count)
        texts = [self._next(name if source == "english" else source) for name in names]
        unlike = [text for i, text in enumerate(texts) if not i or text is not texts[i - 1]]
        if not is_long and self.random.random() < WANDERING:
            unlike = [self._scattered(text) for text in unlike]
        return [self._passage(text, self.random.randint(fewest, most)) for text in unlike]

    def single(self, source: str) -> list[Part]:
        """One section, or a short excerpt of a text that has none."""
        text = self._next(source)
        if len(text.parts) == 1:
            return [self._passage(text, self._between(3, 24))]
        sizes = [sum(map(len, part.paragraphs)) for part in text.parts]
        [part] = self.random.choices(text.parts, sizes)
        return [self._shortened(part, LONGEST_SINGLE)]

    def _next(self, source: str, purpose: str = "") -> Text:
        """Deal the texts of a source like cards, so that each has its turn."""
        deck = self.decks.setdefault((source, purpose), [])
        if not deck:
            deck += self.random.sample(self.sources[source], len(self.sources[source]))
        return deck.pop()

    def _passage(self, text: Text, length: int) -> Part:
        """Return so many sentences of one segment: its opening, or from anywhere in it."""
        sizes = [sum(map(len, part.paragraphs)) for part in text.parts]
        paragraphs = self.random.choices(text.parts, sizes)[0].paragraphs
        if len(text.parts) == 1 or self.random.random() < 0.5:
            paragraphs = self._excerpt(paragraphs, length)
        kept: list[list[str]] = []
        for paragraph in paragraphs:
            if (wanted := length - sum(map(len, kept))) > 0:
                kept.append(_sentences(paragraph)[:wanted])
        return Part([" ".join(sentences) for sentences in kept])

    def _scattered(self, text: Text) -> Text:
        """Return one segment made of some paragraphs from all over a stretch of the text."""
        paragraphs = self._excerpt([p for part in text.parts for p in part.paragraphs], 30)
        kept = self.random.sample(range(len(paragraphs)), min(len(paragraphs), 12))
        return Text(text.name, [_only(Part(paragraphs), sorted(kept))])

    def _thinned(self, part: Part, share: float) -> Part:
        """Keep the first two paragraphs and the last, and this share of the others."""
        n = len(part.paragraphs)
        return _only(
            part, [i for i in range(n) if i in (0, 1, n - 1) or self.random.random() < share]
        )

    def _shortened(self, part: Part, characters: float) -> Part:
        """Keep about this much: mostly of the beginning, and a little of the end."""
        *before, whole = accumulate(map(len, part.paragraphs), initial=0)
        head, tail = 0.75 * characters, whole - 0.25 * characters
        return _only(part, [i for i, at in enumerate(before) if at < head or at > tail])

    def _excerpt[Item](self, items: list[Item], length: int) -> list[Item]:
        start = self.random.randint(0, max(len(items) - length, 0))
        return items[start : start + length]

    def _between(self, low: int, high: int) -> int:
        """Draw so that each doubling is as likely as any other."""
        return round(math.exp(self.random.uniform(math.log(low), math.log(high))))


def _only(part: Part, kept: list[int]) -> Part:
    speakers = tuple(part.speakers[i] for i in kept) if part.speakers else ()
    return Part([part.paragraphs[i] for i in kept], part.is_major, speakers)
