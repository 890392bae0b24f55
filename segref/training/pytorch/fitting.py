"""Fitting the network's weights with PyTorch."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import torch
from torch.nn import functional

from segref.methods.auto.features import FEATURES
from segref.methods.auto.model import Model, shapes
from segref.methods.auto.network import Inputs, states
from segref.semantics.vectors import word_vectors
from segref.training.batches import batches, joined
from segref.training.examples import MAJOR, SEGMENT, TARGETS, UNKNOWN, Example
from segref.training.pytorch.optimizer import Muon
from segref.training.pytorch.pieces import PieceTable

Tensors = dict[str, torch.Tensor]


@dataclass(frozen=True)
class Settings:
    """How large the network is, and how it is fitted."""

    width: int = 64
    rank: int = 24
    """The numbers that describe a piece of a word."""
    own_pieces: int = 20_000
    common_pieces: int = 40_000
    passes: int = 3
    batch: int = 3000
    """The sentences of one step."""
    matrix_rate: float = 0.004
    matrix_decay: float = 0.1
    rate: float = 4e-3
    piece_decay: float = 1.2
    dropout: float = 0.15
    """The share of the features that each sentence loses at random."""
    piece_dropout: float = 0.35
    """The share of the words, and of the pieces' own corrections, that are left out."""
    jitter: float = 0.25
    """How much each text's cohesion is rescaled, since its level differs between languages."""
    single: float = 2.0
    """The weight of a text without a boundary."""
    window: float = 1.0
    """The weight of the loss on windows of gaps."""
    practice: float = 0.3
    """The weight of guessing hidden paragraphs."""
    hidden: tuple[str, ...] = ()
    """For ablations: leave out the features whose names begin so, or "pieces"."""
    seed: int = 0


def fit_network(examples: Sequence[Example], settings: Settings) -> Model:
    """Fit a network from nothing. The rate rises quickly, holds, and then falls to zero."""
    torch.manual_seed(settings.seed)
    fitting, random = Fitting(examples, settings), np.random.default_rng(settings.seed)
    passes = (batches(examples, settings.batch, random) for _ in range(settings.passes))
    schedule = list(chain(*passes))
    for step, batch in enumerate(schedule):
        done = (step + 0.5) / len(schedule)
        fitting.step(batch, pace=min(done / 0.03, 1, (1 - done) / 0.7))
    return fitting.model()


class Fitting:
    """The weights while they are being fitted."""

    def __init__(self, examples: Sequence[Example], settings: Settings) -> None:
        self.settings, self.weights = settings, initial_weights(settings)
        self.table = PieceTable(examples, settings.own_pieces, settings.common_pieces)
        sample = np.concatenate([each.inputs.features for each in examples[:3000]], dtype=float)
        shown = [not name.startswith(settings.hidden) for name in FEATURES]
        self.mean = torch.tensor(sample.mean(axis=0)).float()
        self.scale = torch.tensor(shown / (sample.std(axis=0) + 0.02)).float()
        dense = ("layer", "whole", "features", "cues")
        matrices = [w for name, w in self.weights.items() if name.startswith(dense)]
        tables = [self.weights[name] for name in ("own", "shared", "words")]
        rest = [w for w in self.weights.values() if not any(w is x for x in matrices + tables)]
        groups = [{"params": tables, "weight_decay": settings.piece_decay}, {"params": rest}]
        self.adam = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0, fused=True)
        self.muon = Muon(matrices, settings.matrix_decay)

    def step(self, batch: Sequence[Example], pace: float) -> None:
        """Nudge the weights once, at this share of the full rates."""
        inputs, table = self.tensors(joined([each.inputs for each in batch]), noisy=True)
        loss(self.scores(inputs, table), inputs.texts, batch, self.settings).backward()
        for group in self.adam.param_groups:
            group["lr"] = pace * self.settings.rate
        self.adam.step()
        self.adam.zero_grad()
        self.muon.step(pace * self.settings.matrix_rate)

    def scores(self, inputs: Inputs, table: torch.Tensor) -> torch.Tensor:
        """Run the very network that `auto` runs, on PyTorch's arrays."""
        w = self.weights | {"pieces": table * ("pieces" not in self.settings.hidden)}
        return states(inputs, w, _take) @ w["output"] + w["prior"]

    def tensors(self, inputs: Inputs, noisy: bool) -> tuple[Inputs, torch.Tensor]:
        """Return the inputs for PyTorch, and a table of only the pieces that they use."""
        settings, words = self.settings, inputs.words
        cues, rows = self.table.rows[inputs.cues], self.table.rows[words.indices]
        is_used = np.zeros(len(self.table.vectors), bool)
        is_used[0] = is_used[rows] = True
        renumbered = torch.from_numpy(is_used.cumsum() - 1)
        cues, rows = renumbered[cues], renumbered[rows]
        features, shares = torch.from_numpy(inputs.features), torch.from_numpy(words.data)
        neighbours, means, texts = map(torch.from_numpy, inputs[3:])
        if noisy:
            factors = torch.exp(settings.jitter * torch.randn(len(means), 2) @ _JITTERED)
            features = features * factors[texts]
            shares = functional.dropout(shares, settings.piece_dropout)
            cues[torch.rand(cues.shape) < settings.piece_dropout / 3] = 0
        features = (features - self.mean) * self.scale
        if noisy:
            features = features * _dropout(features.shape, settings.dropout)
        sums = _Sums(rows, torch.from_numpy(words.indptr).long()[:-1], shares)
        kept = 1 - settings.piece_dropout * noisy
        table = self.table.table(self.weights, np.flatnonzero(is_used), kept)
        return Inputs(features, cues, sums, neighbours, means, texts), table

    @torch.no_grad()
    def model(self) -> Model:
        """Return the weights for NumPy, in a form that takes the features as they come."""
        w = {name: each for name, each in self.weights.items() if name not in ("own", "shared")}
        w["pieces"] = self.table.table(self.weights, np.arange(len(self.table.vectors)), kept=1)
        w["pieces"] *= "pieces" not in self.settings.hidden
        w["features"] = self.scale[:, None] * w["features"]
        w["start"] = w["start"] - self.mean @ w["features"]
        w["output"], w["prior"] = w["output"][:, [SEGMENT, MAJOR]], w["prior"][[SEGMENT, MAJOR]]
        return Model({name: each.detach().numpy() for name, each in w.items()}, self.table.pieces)


def initial_weights(settings: Settings) -> Tensors:
    """Return small random weights."""
    weights = {
        name: torch.randn(shape) * 0.3 / shape[0] ** 0.5 if len(shape) > 1 else torch.zeros(shape)
        for name, shape in shapes(settings.width, settings.rank, len(TARGETS)).items()
    }
    weights["shared"] = torch.randn(word_vectors().dimensions, settings.rank) * 0.3
    weights["own"] = torch.zeros(settings.own_pieces + 2, settings.rank)
    weights["prior"] = torch.tensor([-2.5, 1.0, -1.0])
    return {name: w.requires_grad_() for name, w in weights.items()}


def loss(
    scores: torch.Tensor, texts: torch.Tensor, batch: Sequence[Example], settings: Settings
) -> torch.Tensor:
    """Cross-entropy of each gap, and of whether a window of gaps holds any boundary."""
    targets = torch.from_numpy(np.concatenate([each.targets for each in batch]))
    known, true = (targets != UNKNOWN).float(), (targets == 1).float()
    segment, if_segment, paragraph = functional.logsigmoid(scores).clamp(max=-1e-6).unbind(1)
    log_p = torch.stack([segment, segment + if_segment, paragraph], dim=1)
    log_not_p = torch.log(-torch.expm1(log_p))
    surprise = -torch.where(true > 0, log_p, log_not_p)
    for size in 4, 16:
        rate, count = (_window_sums(x * known, texts, size) for x in (-log_not_p, true))
        in_window = torch.where(count > 0.5, -torch.log(-torch.expm1(-rate - 1e-6)), rate)
        surprise = surprise + settings.window * in_window / size * 2
    weights = [_weight(each, settings) for each in batch]
    per_gap = (surprise * known) @ torch.tensor([1, 0.3, settings.practice])
    return per_gap @ torch.tensor(weights)[texts] / settings.batch


def _weight(example: Example, settings: Settings) -> float:
    """A short text's gaps count for more, since scores are means over texts."""
    is_single = example.name.startswith("single")
    return (settings.single if is_single else 1) * (example.sentences / 100) ** -0.3


def _window_sums(values: torch.Tensor, texts: torch.Tensor, size: int) -> torch.Tensor:
    """Sum the rows in a window around each row, within its own text."""
    totals, here = functional.pad(values.double().cumsum(0), (0, 0, 1, 0)), torch.arange(len(texts))
    first = torch.maximum(here - size // 2, torch.searchsorted(texts, texts))
    last = torch.minimum(here + size // 2, torch.searchsorted(texts, texts, right=True))
    return (totals.index_select(0, last) - totals.index_select(0, first)).float()


def _dropout(shape: torch.Size, share: float) -> torch.Tensor:
    """Return a random mask. Drawing whole rows from a small pool is several times as fast."""
    pool = (torch.rand(256, shape[1]) > share) / (1 - share)
    return pool.index_select(0, torch.randint(len(pool), shape[:1]))


def _take(table: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
    return table.index_select(0, rows.reshape(-1)).reshape(*rows.shape, -1)


@dataclass(frozen=True)
class _Sums:
    """A sparse matrix, in the form in which PyTorch multiplies it fastest."""

    rows: torch.Tensor
    starts: torch.Tensor
    shares: torch.Tensor

    def __matmul__(self, table: torch.Tensor) -> torch.Tensor:
        return functional.embedding_bag(
            self.rows, table, self.starts, mode="sum", per_sample_weights=self.shares
        )


_JITTERED = torch.tensor(
    [
        [name.startswith(f"cohesion: {kind}") for name in FEATURES]
        for kind in ("semantic", "lexical")
    ]
).float()
