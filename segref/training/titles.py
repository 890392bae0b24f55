"""Fitting the titles' lexicon and networks on the headings that publishers gave their sections.

`python -m segref.training.titles` fits on the training parts, in about two minutes, and replaces
the package's `titles.npz`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from segref.corpora import spoken, written
from segref.corpora.articles import Article
from segref.text.document import Document, preprocess
from segref.text.titles.kinds import WORD
from segref.text.titles.model import Lexicon, Network, TitleModel, names_of, stacked
from segref.text.titles.phrases import Phrases
from segref.text.titles.words import Words, windows
from segref.training.lexicon import SPOKEN, LexiconCounts
from segref.training.perceptron import Cases, fit_network

SHARES = {
    "podcast": 3, "talks": 3, "calls": 1, "textbooks": 1.5, "wikipedia": 1, "leads": 1.5, "other": 1
}  # fmt: skip
"""Each source's weight in the fit. "other" is every language but English."""
ARTICLES = 4000
LEXICON_SIZE = 20_000
LONGEST_HEADING = 90
KEPT_MISSES = 0.15
"""The share of the words outside a heading that are kept as cases, with a weight to match."""
UNFINISHED, SCATTERED = 0.6, 0.4
"""What a phrase is worth if it stops short of the heading's noun, or is not in the heading."""


class Titled(NamedTuple):
    """A document with a unit for each segment, and their headings. Some may be empty."""

    document: Document
    headings: Sequence[str]

    @classmethod
    def of(cls, segments: Sequence[str], headings: Sequence[str]) -> Titled:
        """Leave out the headings that are too long to be titles."""
        kept = [text if len(text) <= LONGEST_HEADING else "" for text in headings]
        return cls(preprocess(segments), kept)


Sources = Mapping[str, Sequence[Titled]]


def training_articles() -> dict[str, list[Article]]:
    """Return the training part of each corpus that has headings."""
    wikipedia = written.wikipedia_articles
    others = [islice(wikipedia("train", language), 300) for language in ("zh", "ko")]
    return {
        "podcast": list(spoken.podcast("train")),
        "talks": list(spoken.talks("train")),
        "calls": list(spoken.calls("train")),
        "textbooks": list(written.textbooks("train")),
        "wikipedia": list(islice(wikipedia("train"), ARTICLES)),
        "other": [*written.guides("train"), *others[0], *others[1]],
    }


def sources_of(articles: Mapping[str, Sequence[Article]]) -> dict[str, list[Titled]]:
    """Add the kinds of text that the corpora lack: bare captions, and texts of unrelated parts."""
    sources: dict[str, list[Titled]] = defaultdict(list)
    for name, each in articles.items():
        for i, text in enumerate(article.raw() for article in each):
            segments = text.segments
            if name in SPOKEN and i % 8 == 7:
                segments = [re.sub(r"[^\w\s']", " ", segment.lower()) for segment in segments]
            sources[name].append(Titled.of(segments, text.titles))
    random = Random(0)
    leads = [(text.raw().segments[0], text.title) for text in articles.get("wikipedia", ())]
    while leads:
        group = [leads.pop() for _ in range(min(random.choice([1, 1, 2, 3, 5, 8]), len(leads)))]
        sources["leads"].append(Titled.of(*zip(*group, strict=True)))
    return sources


def fit_titles(sources: Sources, width: int = 32, passes: int = 6) -> TitleModel:
    """Fit the lexicon, then the network for words, and on its chances the one for phrases.

    The networks see each source through a lexicon that was counted on the other sources, so that
    they trust it only as far as it holds for a new subject.
    """
    counts = LexiconCounts(_vocabulary(sources))
    for name in sources.keys() - {"leads", "other"}:
        for group in _groups(sources[name], counts.blank):
            counts.add(name, *group)

    def all_cases(cases_of: Callable[[Group, Lexicon], Cases]) -> Cases:
        parts = []
        for name, texts in sources.items():
            lexicon = counts.lexicon(without=["wikipedia" if name == "leads" else name])
            part = Cases.joined(
                [cases_of(group, lexicon) for group in _groups(texts, counts.blank)]
            )
            n_headings = sum(bool(heading) for text in texts for heading in text.headings)
            parts.append(part._replace(weights=part.weights * SHARES[name] / n_headings))
        return Cases.joined(parts)

    random = np.random.default_rng(0)
    for_words = fit_network(all_cases(partial(_word_cases, random)), width, passes)
    for_phrases = fit_network(all_cases(partial(_phrase_cases, for_words)), width, passes)
    return TitleModel(counts.lexicon(), for_words, for_phrases)


def _vocabulary(sources: Sources) -> list[str]:
    """Return the English words that the most texts have."""
    texts = [
        text.document for name in sources.keys() - {"leads", "other"} for text in sources[name]
    ]
    counts = Counter(word for text in texts for word in text.tokens.vocabulary)
    common = sorted(filter(str.isalpha, counts), key=lambda word: (-counts[word], word))
    return sorted(word for word in common[:LEXICON_SIZE] if counts[word] > 2)


class Group(NamedTuple):
    """The words of some segments and of their headings."""

    words: Words
    headings: Words
    is_chosen: np.ndarray
    """For each entry, whether its segment's heading has its stem."""

    @property
    def n_chosen(self) -> np.ndarray:
        """For each segment, how many of its entries are chosen."""
        return np.bincount(self.words.segments, self.is_chosen, self.words.n_segments)


def _groups(texts: Sequence[Titled], lexicon: Lexicon) -> Iterator[Group]:
    for document, headings in texts:
        if len(document) != len(headings):
            continue
        words = next(windows(document, np.arange(len(document) + 1), lexicon))
        units = [f"{heading}." for heading in headings[: words.n_segments]]
        named = preprocess(units, language=document.language)
        titles = next(windows(named, np.arange(len(named) + 1), lexicon))
        if len(words.uses):
            keys = (each.use_segments << 32 | each.use_stems for each in (words, titles))
            yield Group(words, titles, np.isin(next(keys)[words.firsts], next(keys)))


def _word_cases(random: np.random.Generator, group: Group, lexicon: Lexicon) -> Cases:
    """Is the word in the heading? The odds are those for a heading that takes two of the words."""
    features, n_chosen = group.words.features(lexicon), group.n_chosen[group.words.segments]
    kept = (n_chosen > 0) & (group.is_chosen | (random.random(len(n_chosen)) < KEPT_MISSES))
    weights = np.where(group.is_chosen, 1, 1 / KEPT_MISSES)[kept] / np.sqrt(n_chosen[kept])
    offsets = np.log(n_chosen[kept] / 2)
    return Cases(
        names_of(features), stacked(features).T[kept], group.is_chosen[kept], weights, offsets
    )


def _phrase_cases(for_words: Network, group: Group, lexicon: Lexicon) -> Cases:
    """What is the phrase's F1? It counts in full only if the heading has it as a phrase too."""
    words, headings, is_chosen = group
    phrases = Phrases(words, for_words.probabilities(words.features(lexicon)))
    features, sizes = phrases.features(lexicon), phrases.sizes
    is_member = np.arange(len(phrases.entries))[:, None] < sizes
    hits = (is_chosen[phrases.entries] & is_member).sum(0)
    f1 = (
        2
        * hits
        / (
            sizes
            + np.bincount(headings.segments, minlength=words.n_segments).clip(1, 3)[
                phrases.segments
            ]
        )
    )
    keys = (headings.use_segments << 32 | headings.use_stems).tolist()
    is_last = (headings.after[headings.uses] != WORD).tolist()
    worth = {
        tuple(keys[max(end - size, 0) : end]): 1 if is_last[end - 1] else UNFINISHED
        for size in range(1, len(is_member) + 1)
        for end in range(1, len(keys) + 1)
    }
    own = (phrases.segments << 32 | words.use_stems[phrases.members]).T.tolist()
    shares = [worth.get(tuple(row[:size]), SCATTERED) for row, size in zip(own, sizes, strict=True)]
    kept, targets = group.n_chosen[phrases.segments] > 0, np.minimum(f1, 1) * shares
    weights = 1 / np.sqrt(np.bincount(phrases.segments)[phrases.segments[kept]])
    return Cases(names_of(features), stacked(features).T[kept], targets[kept], weights, 0 * weights)


if __name__ == "__main__":
    fitted = fit_titles(sources_of(training_articles()))
    with (Path(__file__).parents[1] / "data" / "titles.npz").open("wb") as output:
        fitted.save(output)
