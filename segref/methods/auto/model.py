"""A fitted `Model`, and its file: named arrays of numbers, with no pickle and no text."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile
from zlib import error as ZlibError

import numpy as np

from segref.arrays import FloatArray, IntArray
from segref.checks import check_number
from segref.files.writing import atomic_write
from segref.methods.auto.features import FEATURES
from segref.methods.auto.network import (
    CLOSING,
    LAYERS,
    OPENING,
    WITH_MEAN,
    Inputs,
    Weights,
    states_of_each,
)
from segref.semantics.vectors import word_vectors

FORMAT, VERSION = "segref model", 1
"""Version 1 means today's `vectors.npz`, `LAYERS` and cues, which a later release must keep."""
LARGEST = 200_000_000
"""The most bytes that a model's arrays may unpack to."""


@dataclass(frozen=True)
class Rules:
    """How a model's outputs become cuts."""

    threshold: float = 0.45
    """A gap is cut if its strength is above this."""
    caution: float = 0.4
    """How far that threshold rises in a text whose boundaries are sharp."""
    first_threshold: float = 0.65
    """A short text's only cut needs a strength above this."""
    toning: tuple[float, float] = (0.78, -0.28)
    """A factor and a shift that lower the stated log-odds, if they are high. They change no cut."""
    favours_major: bool = True
    """Whether a long text is cut only at its major changes."""
    follows_headings: bool = True
    trusts_sections: bool = True
    """Whether a text's headings speak against further cuts between them."""
    lengths: tuple[float, ...] = ()
    """The log-odds for a segment of 1, 2, ... sentences. The last holds for all longer ones."""


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """All that `auto` has learned. `segref.fit` makes one, and `model=` uses it."""

    weights: Weights
    pieces: IntArray
    """The pieces of words that have a row in `weights["pieces"]`, from row 2 on."""
    rules: Rules = field(default_factory=Rules)

    def __repr__(self) -> str:
        return f"<Model: {sum(w.size for w in self.weights.values()):,} weights>"

    @cached_property
    def rows(self) -> IntArray:
        """For each piece of the word vectors, its row of `weights["pieces"]`."""
        return piece_rows(self.pieces)

    def log_odds(self, inputs: Inputs) -> FloatArray:
        """Return for each sentence the log-odds that it opens a segment, and if so a major one."""
        return self.log_odds_of_each([inputs])[0]

    def log_odds_of_each(self, texts: Sequence[Inputs]) -> list[FloatArray]:
        """The same for several texts."""
        w = self.weights
        outputs = [x @ w["output"] + w["prior"] for x in states_of_each(texts, w)]
        if "direct" in w:  # `fit` may add weights that go past the network
            for z, inputs in zip(outputs, texts, strict=True):
                z[:, 0] += inputs.features @ w["direct"] + self.first_words(inputs) @ w["first"]
        return outputs

    def first_words(self, inputs: Inputs) -> FloatArray:
        """Return the word vector of each sentence's first piece."""
        return word_vectors().decode(np.pad(self.pieces, (2, 0))[inputs.cues[:, 0]])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model, whole, so that it does not depend on the shipped weights."""
        about = {"format": FORMAT, "version": VERSION, "features": FEATURES}
        header = json.dumps(about | {"rules": asdict(self.rules)}).encode()
        arrays = self.weights | {"pieces": self.weights["pieces"].astype(np.float16)}
        with atomic_write(Path(path), "wb") as file:
            np.savez(file, header=np.frombuffer(header, np.uint8), numbers=self.pieces, **arrays)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Model:
        """Read a model that any release has saved. A file is read again only once it changes."""
        status = Path(path).stat()
        return _loaded(Path(path).resolve(), status.st_mtime_ns, status.st_size, status.st_ino)


def piece_rows(pieces: IntArray) -> IntArray:
    """Number these pieces from 2. Row 0 stands for no word, and row 1 for any other piece."""
    rows = np.ones(len(word_vectors().weights), np.int32)
    rows[0], rows[pieces] = 0, np.arange(2, len(pieces) + 2)
    return rows


@cache
def shipped_model() -> Model:
    """Return the model that `python -m segref.training` fitted."""
    with (files("segref.data") / "auto.npz").open("rb") as file:
        return _read(file)


@lru_cache(4)
def _loaded(path: Path, *stamp: int) -> Model:
    with path.open("rb") as file:
        try:
            return _read(file)
        except _NewerError:
            raise ValueError(f"{path} is a model of a newer segref: upgrade to open it") from None
        except ValueError, LookupError, TypeError, EOFError, OSError, BadZipFile, ZlibError:
            raise ValueError(f"{path} is not a model from segref fit, or is damaged") from None


class _NewerError(Exception):
    pass


def _read(file: IO[bytes]) -> Model:
    with np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
        archive: Any = stored.zip
        if sum(member.file_size for member in archive.infolist()) > LARGEST:
            raise ValueError
        arrays: dict[str, Any] = dict(stored)
    header, pieces = json.loads(arrays.pop("header").tobytes()), arrays.pop("numbers")
    if header["format"] != FORMAT:
        raise ValueError
    if header["version"] > VERSION or not set(header["features"]) <= set(FEATURES):
        raise _NewerError
    weights = {name: array.astype(np.float32) for name, array in arrays.items()}
    for name in {"features", "direct"} & set(weights):
        by_name = dict(zip(header["features"], weights[name], strict=True))
        unused = 0 * weights[name][0]  # for a feature that came after this model
        weights[name] = np.array([by_name.get(feature, unused) for feature in FEATURES])
    _check(weights, pieces)
    given = header["rules"]
    rules = Rules(**given | {name: tuple(given[name]) for name in ("toning", "lengths")})
    factor, shift = rules.toning
    thresholds = rules.threshold, rules.caution, rules.first_threshold
    for number in *thresholds, factor, shift, *rules.lengths:
        check_number("a rule", number)
    return Model(weights, pieces, rules)


def shapes(width: int, rank: int, outputs: int = 2) -> dict[str, tuple[int, ...]]:
    """Return the shape of each of the network's weights, the table of pieces apart."""
    found: dict[str, tuple[int, ...]] = {
        "features": (len(FEATURES), width),
        "cues": ((OPENING + CLOSING) * rank, width),
        "words": (rank, width),
        "start": (width,),
    }
    for i in range(len(LAYERS)):
        found |= {f"layer{i}": (3 * width, width), f"bias{i}": (width,)}
    found |= {f"whole{i}": (width, width) for i in WITH_MEAN}
    return found | {"output": (width, outputs), "prior": (outputs,)}


def _check(weights: Weights, pieces: IntArray) -> None:
    rank, width = weights["words"].shape
    expected = shapes(width, rank) | {"pieces": (len(pieces) + 2, rank)}
    if "direct" in weights:
        expected |= {"direct": (len(FEATURES),), "first": (word_vectors().dimensions,)}
    is_listed = pieces.dtype.kind == "i" and 0 < pieces.min() <= pieces.max() < len(
        word_vectors().weights
    )
    is_finite = all(np.isfinite(array).all() for array in weights.values())
    if not (is_listed and is_finite and expected == {k: w.shape for k, w in weights.items()}):
        raise ValueError
