"""Segmentations that exist already: `score` for systems, and `agreement` for readers."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, permutations
from pathlib import Path
from typing import Any

from segref.checks import check_integer
from segref.corpora import LabelledText
from segref.corpora.benchmarks import Reading, has_records
from segref.evaluation.outputs import Output, read_output
from segref.evaluation.protocol import Protocol, Ruler, Score
from segref.evaluation.readers import Readings, fleiss_kappa, fleiss_pi, observed_agreement
from segref.evaluation.results import Evaluation
from segref.evaluation.scoring import Corpus, named_texts
from segref.evaluation.statistics import by_document, summarise
from segref.evaluation.tables import Table
from segref.files.decoding import read_text

Outputs = Output | Iterable[Output] | Mapping[str, Output]

MOST_UNITS = 5_000_000


def score(
    corpus: Corpus,
    outputs: Outputs,
    *,
    part: str = "test",
    unit: str = "tokens",
    k: int | None = None,
    k_ratio: float = 0.5,
    tolerance: int = 1,
    k_rule: str = "floor",
    heading_level: int | None = None,
    preface: bool = False,
    merge_labels: bool = False,
) -> Evaluation:
    """Score what other systems made of a corpus. The options are those of `evaluate`.

    An output is a file, a folder with a file for each document, or a dictionary from documents'
    names to their pieces or offsets. `outputs` is one, a list, or a dictionary from labels to them.

    >>> text = LabelledText.from_segments("bees", [["Bees fly.", "They sting."], ["Wax melts."]])
    >>> score([text], {"bees": ["Bees fly.", "They sting. Wax melts."]})["output"]["pk"]
    0.4
    """
    protocol = Protocol(unit=unit, k=k, k_ratio=k_ratio, tolerance=tolerance, k_rule=k_rule)
    name, texts = named_texts(corpus, part, Reading(heading_level, preface, merge_labels))
    labelled = _by_label(outputs, corpus)
    if not labelled:
        raise ValueError("outputs must hold at least one output")
    found = [read_output(output, texts) for output in labelled.values()]
    scores = [
        ruler.score(label, offsets, protocol, reference)
        for ruler, *answers in zip(map(Ruler, texts), *found, strict=True)
        for label, offsets in zip(labelled, answers, strict=True)
        for reference in range(len(ruler.labelled.references))
    ]
    methods = {label: {"method": label, "parameters": {}} for label in labelled}
    return Evaluation(name, protocol, methods, scores)


def agreement(
    corpus: Corpus,
    readers: Outputs = (),
    *,
    part: str = "test",
    unit: str = "tokens",
    k: int | None = None,
    k_ratio: float = 0.5,
    tolerance: int = 1,
    k_rule: str = "floor",
    heading_level: int | None = None,
    preface: bool = False,
    merge_labels: bool = False,
) -> Table:
    """Return how far the gold standards of each text agree, and last a row for all texts.

    `readers` adds further ones, given like the outputs of `score`. The corpus may also be a JSON
    file of segment lengths in segeval's format. Pk, WindowDiff and F1 take each reader in turn as
    the reference for every other. Kappa is left out where the number of readers varies.
    """
    protocol = Protocol(unit=unit, k=k, k_ratio=k_ratio, tolerance=tolerance, k_rule=k_rule)
    is_json = isinstance(corpus, str | os.PathLike) and Path(corpus).suffix == ".json"
    has_lengths = is_json and not has_records(read_text(str(corpus)))
    gold = read_lengths(Path(str(corpus))) if has_lengths else corpus
    _, texts = named_texts(gold, part, Reading(heading_level, preface, merge_labels))
    added = [read_output(output, texts) for output in _by_label(readers, corpus).values()]
    table, readings, scores = Table(), [], []
    for text, *more in zip(texts, *added, strict=True):
        references = (*text.references, *map(tuple, more))
        if len(references) < 2:
            raise ValueError(f"{text.name} has one gold standard, and agreement needs two or more")
        ruler = Ruler(replace(text, references=references))
        readings.append([ruler.lengths(offsets, "sentences") for offsets in references])
        pairs = permutations(range(len(references)), 2)
        scores.append([ruler.score("", references[i], protocol, j) for i, j in pairs])
        table.append(_agreement_row(text.name, readings[-1:], scores[-1], tolerance))
    if len(texts) > 1:
        table.append(
            _agreement_row("all", readings, [s for each in scores for s in each], tolerance)
        )
    return table


def _agreement_row(
    name: str, texts: Sequence[Readings], scores: list[Score], tolerance: int
) -> dict[str, Any]:
    means = summarise(by_document(scores).mean(0))
    same_readers = len(set(map(len, texts))) == 1
    return {
        "document": name,
        "readers": len(texts[0]) if same_readers else None,
        "segments": float(means["true"]),
        **{metric: float(means[metric]) for metric in ("pk", "windowdiff", "f1")},
        "similarity": observed_agreement(texts, tolerance),
        "pi": fleiss_pi(texts, tolerance),
        "kappa": fleiss_kappa(texts, tolerance) if same_readers else None,
    }


def read_lengths(path: Path) -> list[LabelledText]:
    """Read `{"items": {text: {reader: lengths}}}`, as texts with one token for each unit."""
    try:
        items = json.loads(read_text(path))["items"]
        return [_placeholder(name, [each[r] for r in sorted(each)]) for name, each in items.items()]
    except json.JSONDecodeError as error:
        raise ValueError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
    except KeyError, TypeError, AttributeError:
        raise ValueError(f"{path}: expected segment lengths in segeval's format") from None


def _placeholder(name: str, readings: list[list[int]]) -> LabelledText:
    for length in (length for lengths in readings for length in lengths):
        check_integer(f"a segment length in {name}", length)
    totals = sorted(set(map(sum, readings)))
    if len(totals) != 1 or totals[0] > MOST_UNITS:
        raise ValueError(
            f"{name}: all readers' lengths must have one sum, up to {MOST_UNITS:,}, not {totals}"
        )
    return LabelledText.from_units(name, ["x"] * totals[0], *map(accumulate, readings))


def _by_label(outputs: Any, corpus: Corpus) -> Mapping[str, Output]:
    if isinstance(outputs, Mapping) and all(map(_is_output, outputs.values())):
        labelled = outputs
    else:
        listed = [outputs] if _is_output(outputs) else list(outputs)
        labelled = {}
        for number, output in enumerate(listed, 1):
            label = "output" if isinstance(output, Mapping) else str(output)
            labelled[f"{label} {number}" if label in labelled else label] = output
    for output in labelled.values():
        _check_apart(output, corpus)
    return labelled


def _is_output(value: object) -> bool:
    return isinstance(value, str | os.PathLike | Mapping)


def _check_apart(output: Output, corpus: Corpus) -> None:
    """Refuse an output that the corpus reader would take for one more gold standard."""
    if isinstance(output, str | os.PathLike) and isinstance(corpus, str | os.PathLike):
        own, gold = Path(output).resolve(), Path(corpus).resolve()
        beside = own.suffix == ".gold" and gold == own.with_suffix("").with_suffix(".txt")
        if beside or gold in own.parents:
            raise ValueError(
                f"{output} lies among the gold files of {corpus}: move it, or name one gold file"
            )
