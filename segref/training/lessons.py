"""A `Lesson`: the models that some labelled texts suggest, from cautious to bold."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from segref.methods.auto.layout import NO_HEADING, heading_levels
from segref.methods.auto.model import Model, Rules
from segref.methods.auto.network import Weights
from segref.training.cases import Case
from segref.training.descent import descended
from segref.training.examples import SEGMENT
from segref.training.lengths import length_scores
from segref.training.regression import regressed

SHARES = 0, 0.25, 0.5, 1
"""How far the weights may move towards the end of the descent."""
RIDGES = 300, 30, 3
LENGTHS_ALONE = "no network"
MOST_AT_HEADINGS = 0.8
"""With more than this share of the boundaries at headings, a section is trusted to be whole."""


class Recipe(NamedTuple):
    """One of a lesson's `networks`, and how much the lengths of segments count."""

    network: str
    lengths: float = 0


class Lesson:
    """New weights, the lengths of the segments, and rules for headings."""

    def __init__(self, start: Model, cases: Sequence[Case], seed: int) -> None:
        examples = [example for case in cases for example in case.examples]
        labels = np.concatenate([case.labels for case in cases])
        rate = (labels.sum() + 0.5) / (len(labels) + 1)
        moved, regressions = descended(start, examples, seed), regressed(start, examples, RIDGES)
        self.networks = {
            **{f"descent {share}": _between(start.weights, moved, share) for share in SHARES},
            **{f"ridge {ridge}": w for ridge, w in zip(RIDGES, regressions, strict=True)},
            LENGTHS_ALONE: _indifferent(start.weights, rate),
        }
        self.pieces = start.pieces
        self.lengths = length_scores([case.labels for case in cases], rate)
        levels = np.concatenate([heading_levels(case.document) for case in cases])
        at_headings = labels[levels < NO_HEADING]
        self.rules = Rules(
            first_threshold=0,  # the labels alone set the level
            caution=0,
            favours_major=False,
            toning=(1, 0),
            follows_headings=bool(at_headings.sum() >= len(at_headings) / 2),
            trusts_sections=bool(at_headings.sum() > MOST_AT_HEADINGS * labels.sum()),
        )

    def model(self, recipe: Recipe) -> Model:
        """Return the model that a recipe describes."""
        lengths = (recipe.lengths * self.lengths).round(3).tolist() if recipe.lengths else []
        rules = replace(self.rules, lengths=tuple(lengths))
        return Model(self.networks[recipe.network], self.pieces, rules)


def _between(old: Weights, new: Weights, share: float) -> Weights:
    moving = (name for name in old if name != "pieces")
    return old | {name: old[name] + share * (new[name] - old[name]) for name in moving}


def _indifferent(w: Weights, rate: float) -> Weights:
    """Return weights that give every gap the same probability."""
    output, prior = w["output"].copy(), w["prior"].copy()
    output[:, SEGMENT], prior[SEGMENT] = 0, np.log(rate / (1 - rate))
    return w | {"output": output, "prior": prior}
