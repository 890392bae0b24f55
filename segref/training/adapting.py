"""`fit`: adapt `auto` to a user's labelled texts, choosing how by cross-validation."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate

import numpy as np

from segref.arrays import FloatArray
from segref.checks import check_integer
from segref.evaluation.protocol import Protocol, Score
from segref.evaluation.results import Evaluation
from segref.evaluation.scoring import Corpus, Progress, is_public, sample_of, training_texts
from segref.methods.auto import gap_log_odds
from segref.methods.auto.lengths import with_lengths
from segref.methods.auto.model import Model, Rules, shipped_model
from segref.training.cases import Case
from segref.training.examples import SEGMENT
from segref.training.lessons import LENGTHS_ALONE, Lesson, Recipe

FOLDS = 3
MOST_CHARACTERS = 3_000_000
"""A larger corpus is sampled down to about this, or to `FOLDS` documents."""
THRESHOLDS = 0.5, 0.55, 0.45, 0.6, 0.4, 0.65, 0.35, 0.7, 0.3
"""Of two that do equally well, the earlier is chosen."""


@dataclass(frozen=True, eq=False, repr=False)
class FittedModel(Model):
    """A model, and how it did on the user's texts."""

    scores: Evaluation = field(kw_only=True)
    """Each text's score `before` the fit, and `after` a fit on the other two thirds."""


def fit(corpus: Corpus, *, seed: int = 0, progress: Progress | None = None) -> FittedModel:
    """Adapt `auto` to labelled texts. Give the result to `segment` as `model=`, or `save` it.

    `corpus` is a folder of gold files, a list of at least three `LabelledText`, or the name of a
    public corpus. Of a corpus that has parts, only the training part is used. The result's
    `scores` compare it with the shipped model by cross-validation. If it would do worse, it is
    the shipped model unchanged.
    """
    check_integer("seed", seed, low=0)
    start, (name, cases) = shipped_model(), _cases(corpus, seed)
    # The last of these leaves no text out.
    parts = [[c for i, c in enumerate(cases) if i % FOLDS != fold] for fold in range(FOLDS + 1)]
    shown = progress(parts, total=len(parts)) if progress else parts
    *folds, whole = (Lesson(start, part, seed) for part in shown)
    recipe = _best_recipe(cases, folds)
    threshold, after = _best_threshold(_held_out(cases, folds, recipe, _as_segment_reads))
    best = whole.model(recipe)
    best = replace(best, rules=replace(best.rules, threshold=threshold))
    before = [case.score("before", _as_segment_reads(case, start), start.rules) for case in cases]
    about = {"method": "auto", "parameters": recipe._asdict() | {"threshold": threshold}}
    unchanged = {"method": "auto", "parameters": {}}
    if _error(before) < _error(after):
        best, about, after = start, unchanged, [score._replace(method="after") for score in before]
    scores = Evaluation(name, Protocol(), {"before": unchanged, "after": about}, before + after)
    return FittedModel(best.weights, best.pieces, best.rules, scores=scores)


def _cases(corpus: Corpus, seed: int) -> tuple[str, list[Case]]:
    name, texts, is_training = training_texts(corpus)
    if is_public(corpus) and not is_training:
        raise ValueError(f"{corpus} has no training part, so nothing may be fitted on it")
    texts = sample_of(texts, len(texts), seed)
    sizes = accumulate(len(text.text) for text in texts)
    texts = texts[: max(sum(size <= MOST_CHARACTERS for size in sizes), FOLDS)]
    cases = [case for case in map(Case, texts) if case.examples]
    if len(cases) < FOLDS:
        raise ValueError(f"fit needs {FOLDS} documents of two sentences or more, not {len(cases)}")
    if not any(case.labels.any() for case in cases):
        raise ValueError("fit needs boundaries to learn from, and these documents have none")
    return name, cases


HeldOut = list[tuple[Case, FloatArray, Rules]]


def _as_segment_reads(case: Case, model: Model) -> FloatArray:
    return gap_log_odds(case.document, model)


def _held_out(
    cases: list[Case],
    folds: list[Lesson],
    recipe: Recipe,
    outputs: Callable[[Case, Model], FloatArray] = Case.outputs,
) -> HeldOut:
    """Return each text with the outputs and rules of the model that did not learn from it."""
    models = [lesson.model(recipe) for lesson in folds]
    pairs = ((case, models[i % FOLDS]) for i, case in enumerate(cases))
    return [(case, outputs(case, model), model.rules) for case, model in pairs]


def _best_recipe(cases: list[Case], folds: list[Lesson]) -> Recipe:
    """Choose the network, and then the weight of lengths, that held-out texts surprise least."""
    surprise = partial(_surprise, cases, folds)
    network = min(map(Recipe, folds[0].networks), key=surprise).network
    recipes = [*(Recipe(network, lengths) for lengths in (0, 0.5, 1)), Recipe(LENGTHS_ALONE, 1)]
    return min(recipes, key=surprise)


def _surprise(cases: list[Case], folds: list[Lesson], recipe: Recipe) -> float:
    total = 0.0
    for case, outputs, rules in _held_out(cases, folds, recipe):
        scores = outputs[:, SEGMENT]
        total += case.surprise(with_lengths(scores, rules.lengths) if rules.lengths else scores)
    return total


def _best_threshold(held_out: HeldOut) -> tuple[float, list[Score]]:
    tried = {
        threshold: [
            case.score("after", outputs, replace(rules, threshold=threshold))
            for case, outputs, rules in held_out
        ]
        for threshold in THRESHOLDS
    }
    return min(tried.items(), key=lambda item: _error(item[1]))


def _error(scores: list[Score]) -> float:
    """Pk and WindowDiff reward cutting too little, so a share of the missing F1 is added."""
    boundaries = sum(score.found + score.true - 2 for score in scores)
    f1 = 2 * sum(score.matches for score in scores) / max(boundaries, 1)
    return float(np.mean([(score.pk + score.windowdiff) / 2 for score in scores]) + (1 - f1) / 4)
