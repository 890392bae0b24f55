"""Fitting a network with one hidden layer by Adam (Kingma and Ba 2015), in NumPy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from segref.arrays import FloatArray
from segref.text.titles.model import Network

BATCH, RATE, DECAY = 512, 0.005, 0.03
FEWEST_STEPS = 300


class Cases(NamedTuple):
    """What a network is fitted on, with a row of `measures` for each case."""

    names: list[str]
    measures: FloatArray
    targets: FloatArray
    """From 0 to 1."""
    weights: FloatArray
    offsets: FloatArray
    """Added to the log-odds: what is known of a case in fitting, but not in use."""

    @classmethod
    def joined(cls, parts: Sequence[Cases]) -> Cases:
        """Return the cases of all the parts."""
        columns = list(zip(*parts, strict=True))[1:]
        return cls(parts[0].names, *(np.concatenate(each, dtype=np.float32) for each in columns))


def fit_network(cases: Cases, width: int, passes: int) -> Network:
    """Minimise the weighted cross-entropy, at a rate that falls evenly to 0."""
    random = np.random.default_rng(0)
    mean, scale = cases.measures.mean(0, float), cases.measures.std(0, float) + 0.05
    x = (cases.measures - mean.astype(np.float32)) / scale.astype(np.float32)
    weights, n_measures = cases.weights / cases.weights.mean(), x.shape[1]
    shapes = (n_measures, width), (width,), (width,), (1,)
    parameters = [random.normal(0, n_measures**-0.5, shape).astype(np.float32) for shape in shapes]
    first, biases, second, bias = parameters
    means, squares = ([np.zeros_like(each) for each in parameters] for _ in range(2))
    steps = max(passes * len(x) // BATCH, FEWEST_STEPS)
    for step in range(steps):
        rows = random.integers(len(x), size=BATCH)
        inputs = x[rows]
        hidden = np.maximum(inputs @ first + biases, 0)
        chances = expit(hidden @ second + bias + cases.offsets[rows])
        errors = (chances - cases.targets[rows]) * weights[rows] / BATCH
        back = errors[:, None] * second * (hidden > 0)
        gradients = inputs.T @ back, back.sum(0), errors @ hidden, errors.sum()
        rate = RATE * min(1 - step / steps, (step + 1) / 100)
        for value, gradient, m, v in zip(parameters, gradients, means, squares, strict=True):
            m += 0.1 * (gradient - m)
            v += 0.01 * (gradient**2 - v)
            value -= rate * (m / (np.sqrt(v) + 1e-8) + DECAY * value * (value.ndim > 1))
    unscaled = first.T / scale
    parts = unscaled, biases - unscaled @ mean, np.append(second, bias)
    return Network(cases.names, *(part.astype(np.float32) for part in parts))
