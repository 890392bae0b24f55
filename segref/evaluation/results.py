"""The `Evaluation`: every document's scores, their summary, and their stored form."""

import json
import math
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any, Self

from segref import __version__
from segref.arrays import FloatArray
from segref.checks import check_choice, check_number
from segref.evaluation.groups import grouped
from segref.evaluation.protocol import Protocol, Score
from segref.evaluation.statistics import METRICS, by_document, intervals, paired_p, summarise
from segref.evaluation.tables import Table
from segref.files.decoding import read_text
from segref.files.writing import atomic_write

FORMAT, FORMAT_VERSION = "segref-evaluation", 2
BRIEF = ("pk", "pk_low", "pk_high", "windowdiff", "f1", "similarity", "found", "true", "p_pk")
FULLER = (*BRIEF[:3], "pk_pooled", "windowdiff", "precision", "recall", *BRIEF[4:])
"""The columns for a wide terminal."""


@dataclass(frozen=True, repr=False)
class Evaluation:
    """The scores of some methods on one corpus. `evaluation["c99"]["pk"]` reads one figure."""

    corpus: str
    protocol: Protocol
    methods: dict[str, dict[str, Any]]
    """For each label, the method and all its parameters."""
    scores: list[Score]
    version: str = __version__
    """The version of segref that made the scores."""

    def __getitem__(self, method: str) -> dict[str, Any]:
        check_choice("method", method, tuple(self.methods))
        return self._rows(self.scores, [method])[0]

    def __iter__(self) -> Iterator[str]:
        return iter(self.methods)

    def __repr__(self) -> str:
        return repr(brief(self.table()))

    def table(self, groups: str | Iterable[str] = ()) -> Table:
        """Return a row per method, with intervals and p-values against the first method.

        `groups` adds rows for parts of the corpus: see `in_group` in `segref.evaluation.groups`.
        """
        if not (parts := self._parts(groups)):
            return self._rows(self.scores, self.methods)
        return Table(
            {"group": name} | row
            for name, scores in [*parts, ("all", self.scores)]
            for row in self._rows(scores, self.methods)
        )

    def means(self) -> Table:
        """Return a row per method, without the resampling that intervals and p-values need."""
        return Table(_mean_row(*item) for item in _by_method(self.scores).items())

    def per_document(self, groups: str | Iterable[str] = ()) -> Table:
        """Return a row for each method, document and gold standard, or for those in `groups`."""
        columns = [name for name in Score._fields if name != "boundaries"]
        if parts := self._parts(groups):
            rows = ({"group": name} | s._asdict() for name, scores in parts for s in scores)
            return Table(rows).select("group", *columns)
        return Table(score._asdict() for score in self.scores).select(*columns)

    def _parts(self, groups: str | Iterable[str]) -> list[tuple[str, list[Score]]]:
        groups = [groups] if isinstance(groups, str) else groups
        return [part for group in groups for part in grouped(self.scores, group).items()]

    def _rows(self, scores: list[Score], methods: Iterable[str]) -> Table:
        documents, first, table = _by_method(scores), next(iter(self.methods)), Table()
        for method in methods:
            rows = documents[method]
            row = _mean_row(method, rows)
            for name, ends in intervals(rows).items():
                low, high = map(_number, ends) if len(rows) > 1 else (None, None)
                row |= {f"{name}_low": low, f"{name}_high": high}
            for name, differences in zip(METRICS[:2], (rows - documents[first]).T, strict=False):
                is_paired = method != first and len(rows) > 1
                row[f"p_{name}"] = paired_p(differences) if is_paired else None
            table.append(row)
        return table

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write every document's scores and boundaries as JSON, with how they were made."""
        content = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "segref_version": self.version,
            "corpus": self.corpus,
            "protocol": asdict(self.protocol),
            "methods": self.methods,
            "scores": [score._asdict() for score in self.scores],
        }
        with atomic_write(path) as file:
            file.write(json.dumps(content, default=lambda number: number.item()) + "\n")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read what `save` wrote, in this or any earlier release."""
        text = read_text(path)
        try:
            saved = json.loads(text)
            if saved["format"] != FORMAT:
                raise KeyError("format")
            if saved["format_version"] <= FORMAT_VERSION:
                protocol, methods = Protocol(**saved["protocol"]), dict(saved["methods"])
                scores = [_read_score(**score) for score in saved["scores"]]
                if not scores or {score.method for score in scores} != set(methods):
                    raise KeyError("methods")
                return cls(saved["corpus"], protocol, methods, scores, saved["segref_version"])
        except ValueError, KeyError, TypeError:
            raise ValueError(f"{path} is not a saved evaluation, or is damaged") from None
        raise ValueError(f"{path} has format version {saved['format_version']}: upgrade segref")


def _read_score(method: str, document: str, boundaries: list[int], **numbers: Any) -> Score:
    for name, value in numbers.items():
        if (name, value) != ("windows", None):
            check_number(name, value, low=0)
    return Score(method, str(document), boundaries=tuple(boundaries), **numbers)


def _by_method(scores: list[Score]) -> dict[str, FloatArray]:
    scores_of = defaultdict(list)
    for score in scores:
        scores_of[score.method].append(score)
    return {method: by_document(each) for method, each in scores_of.items()}


def _mean_row(method: str, documents: FloatArray) -> dict[str, Any]:
    means = {name: _number(value) for name, value in summarise(documents.mean(0)).items()}
    return {"method": method, "documents": len(documents)} | means


def _number(value: Any) -> float | None:
    """Pk cannot be pooled where no windows were counted."""
    return None if math.isnan(value) else float(value)


def brief(table: Table, metrics: Iterable[str] = BRIEF) -> Table:
    """Keep the columns that fit a terminal."""
    names = ("stage", "group", "method", "documents", *metrics)
    return table.select(
        *(name for name in names if any(row.get(name) is not None for row in table))
    )
