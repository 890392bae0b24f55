from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from segref.definitions.auto import strength
from segref.methods.auto.decoding import (
    caution,
    likelier_neighbours,
    ranking,
    segment_count,
    strengths,
)
from segref.methods.auto.lengths import with_lengths
from segref.methods.auto.levels import probability
from segref.methods.auto.passage import MARGIN, STRETCH, stretches

PROBABILITIES = st.lists(st.floats(0.001, 1), min_size=1, max_size=30).map(np.array)


def likelier(p, i, j):
    return p[j] > p[i] or (p[j] == p[i] and j < i)


@given(PROBABILITIES)
def test_likelier_neighbours_equal_a_search(p):
    gaps = range(len(p))
    before, after = likelier_neighbours(p)
    for i in gaps:
        assert before[i] == max((j for j in gaps[:i] if likelier(p, i, j)), default=-1)
        assert after[i] == min((j for j in gaps[i:] if likelier(p, i, j)), default=len(p))


@given(PROBABILITIES, st.integers(0, 100))
def test_strengths_equal_their_definition(p, seed):
    *places, length = np.random.default_rng(seed).integers(1, 30, len(p) + 1).cumsum()
    expected = [strength(gap, p, places, length) for gap in range(len(p))]
    assert strengths(p, np.array(places), length) == pytest.approx(expected)


def test_strength_by_hand():
    found = [strength(gap, [0.3, 0.4, 0.3], [10, 12, 14], 40) for gap in range(3)]
    assert found == pytest.approx([0.3, 0.4 + 2 * 0.8 * 0.3, 0.3])


def test_a_weak_cut_that_would_part_off_one_sentence_ranks_last():
    p = np.array([0.3, 0.01, 0.4, 0.9, 0.8, 0.02, 0.1, 0.03, 0.001])
    assert ranking(p, p, threshold=0.5).tolist() == [3, 4, 6, 2, 0, 7, 5, 1, 8]


@given(st.integers(1, 500), st.integers(1, 5000))
def test_counts_rise_from_a_few_parts_to_every_paragraph(default, paragraphs):
    counts = [segment_count(default, g, paragraphs) for g in np.linspace(0, 1, 21)]
    assert counts == sorted(counts)
    assert counts[0] <= 3 and counts[10] == default and counts[-1] >= paragraphs


LOG_ODDS = st.floats(-3, 3)


@given(st.lists(LOG_ODDS, min_size=1, max_size=7), st.lists(LOG_ODDS, min_size=1, max_size=4))
def test_with_lengths_equals_a_sum_over_all_segmentations(log_odds, lengths):
    ways, weights = np.array(list(product([0, 1], repeat=len(log_odds)))), []
    for way in ways:
        edges = [0, *np.flatnonzero(way) + 1, len(log_odds) + 1]
        *full, last = (min(b - a, len(lengths)) - 1 for a, b in pairwise(edges))
        weights.append(np.exp(way @ log_odds + sum(lengths[i] for i in full) + max(lengths[last:])))
    found = probability(with_lengths(np.array(log_odds), lengths))
    assert found == pytest.approx(np.average(ways, 0, weights), abs=1e-7)


@pytest.mark.parametrize("n", [2, STRETCH, STRETCH + 1, 2 * STRETCH, 12_345])
def test_stretches_judge_each_gap_once_with_context(n):
    judged = []
    for read, kept in stretches(n):
        sentences = range(n)[read]
        assert len(sentences) <= STRETCH
        assert read.start == 0 or kept.start >= MARGIN
        assert read.stop == n or len(sentences) - kept.stop >= MARGIN
        judged += sentences[kept]
    assert judged == list(range(1, n))


def test_a_gap_midway_to_a_likelier_one_is_not_gathered():
    assert strength(0, [0.3, 0.1, 0.4], [10, 12, 14], 40) == 0.3


def test_sharp_boundaries_raise_the_threshold_and_a_short_text_tells_less():
    sharp = np.array([0.9, 0.1, 0.8, 0.2])  # (0.81 + 0.01 + 0.64 + 0.04) / 2 = 0.75
    found = [caution(sharp, words) for words in (300, 600, 1200, 9000)]
    assert found == pytest.approx([0.575 / 4, 0.575 / 2, 0.575, 0.575])
    assert caution(np.full(99, 0.05), 9000) == pytest.approx(-0.125)
