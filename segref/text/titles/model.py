"""What was fitted on publishers' headings: a lexicon of English, and two small networks."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import IO, NamedTuple

import numpy as np

from segref.arrays import FloatArray

FORMAT = 1

LEXICON = (
    "spoken_rarity",  # minus the log of the share of spoken segments that have the word's stem
    "written_rarity",
    "chosen",  # how much more often than others the stem is in the heading of a text that has it
    "in_headings",  # the log of how much commoner this form is in headings than in text
    "ends_headings",  # the share of those uses that end a phrase
    "after_article",  # the share of its uses in text, as are the rest
    "after_subject",
    "before_article",
    "before_word",
    "after_be",
    "ends_noun_phrase",
    "capitalised",
)
"""What the lexicon knows of a word. The last seven tell nouns from verbs, adjectives and names."""

Features = Mapping[tuple[str, ...] | str, FloatArray]
"""Measures by name, with a column for each case. Several names stand for as many rows."""


def names_of(features: Features) -> list[str]:
    """Return the name of each row of `stacked(features)`."""
    return [name for key in features for name in ([key] if isinstance(key, str) else key)]


def stacked(features: Features) -> FloatArray:
    """Return the measures as one matrix."""
    rows = [row[None] if row.ndim == 1 else row for row in features.values()]
    return np.concatenate(rows, dtype=np.float32)


class Network(NamedTuple):
    """One hidden layer of rectified units, from named measures to log-odds."""

    names: list[str]
    weights: FloatArray
    biases: FloatArray
    outputs: FloatArray
    """A weight for each hidden unit, and last the bias."""

    def probabilities(self, features: Features) -> FloatArray:
        """Return a probability for each case. The features must be those of `names`."""
        hidden = self.weights @ stacked(features)
        hidden += self.biases[:, None]
        log_odds = self.outputs[:-1] @ np.maximum(hidden, 0, out=hidden) + self.outputs[-1]
        return 1 / (1 + np.exp(-np.maximum(log_odds, -50)))


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Common English words. Column 0 of the `table` stands for all other words."""

    vocabulary: list[str]
    table: FloatArray
    """A row for each name in `LEXICON`."""

    @cached_property
    def columns(self) -> dict[str, int]:
        """Where each word is in the table."""
        return dict(zip(self.vocabulary, range(1, len(self.vocabulary) + 1), strict=True))


class TitleModel(NamedTuple):
    """`words` says whether a word is in the heading, and `phrases` how well a phrase serves."""

    lexicon: Lexicon
    words: Network
    phrases: Network

    def save(self, file: IO[bytes]) -> None:
        """Write plain arrays, with no pickle."""
        arrays = {
            "format": np.array(FORMAT),
            "vocabulary": np.frombuffer("\n".join(self.lexicon.vocabulary).encode(), np.uint8),
            "lexicon_names": np.array(LEXICON),
            "lexicon": np.round(self.lexicon.table * _STEPS).clip(-127, 127).astype(np.int8),
        }
        for name, network in ("words", self.words), ("phrases", self.phrases):
            arrays |= {f"{name}_{key}": np.array(part) for key, part in network._asdict().items()}
        np.savez_compressed(file, **arrays)  # type: ignore[arg-type]

    @classmethod
    def load(cls, file: IO[bytes]) -> TitleModel:
        """Read what `save` wrote."""
        with np.load(file) as arrays:
            if arrays["format"] != FORMAT or tuple(arrays["lexicon_names"]) != LEXICON:
                raise ValueError(f"these title weights are not of format {FORMAT}")
            vocabulary = arrays["vocabulary"].tobytes().decode().split("\n")
            networks = [
                Network(
                    arrays[f"{name}_names"].tolist(),
                    *(arrays[f"{name}_{key}"] for key in Network._fields[1:]),
                )
                for name in ("words", "phrases")
            ]
            return cls(Lexicon(vocabulary, arrays["lexicon"] / _STEPS), *networks)


_STEPS = np.array([8] * 4 + [64] * 8, np.float32)[:, None]
"""The lexicon is stored in bytes: logarithms in eighths, and shares in sixty-fourths."""


@cache
def shipped_model() -> TitleModel:
    """Return the model that ships with the package."""
    with (files("segref.data") / "titles.npz").open("rb") as file:
        return TitleModel.load(file)
