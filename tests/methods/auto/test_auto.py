from itertools import pairwise

import numpy as np
import pytest

import segref
from segref.plots.notebook import read_results

SENTENCES = [sentence.strip() for sentence in segref.preprocess(segref.sample()).sentences]


def test_finds_the_samples_topics_without_layout():
    result = segref.segment(" ".join(SENTENCES))
    assert result.cuts.tolist() == [7, 14, 21]
    assert [part.confidence for part in result] == [None, *result.analysis.probabilities[6::7]]


@pytest.mark.parametrize("start", [0, 7, 14, 21])
def test_one_topic_comes_back_whole(start):
    assert len(segref.segment(SENTENCES[start : start + 7])) == 1


def test_a_text_of_many_stretches_is_cut_at_its_seams():
    random = np.random.default_rng(0)
    lengths = random.integers(20, 60, 70)
    topics = ["".join(word) for word in random.choice(list("bcdfghklmnprstaeiou"), (70 * 30, 7))]
    units = [
        " ".join(random.choice(topics[30 * i : 30 * i + 30], 10))
        for i, length in enumerate(lengths)
        for _ in range(length)
    ]
    assert segref.segment(units).cuts.tolist() == lengths.cumsum()[:-1].tolist()


def test_granularity_doubles_the_count_and_keeps_the_coarser_cuts():
    results = [segref.segment(SENTENCES, granularity=g) for g in (0, 0.25, 0.5, 0.75, 1)]
    assert [len(result) for result in results] == [1, 2, 4, 8, 16]
    assert all(set(a.cuts) < set(b.cuts) for a, b in pairwise(results))


@pytest.mark.parametrize("granularity", [-0.1, 2, float("nan"), "fine"])
def test_granularity_is_checked(granularity):
    with pytest.raises((TypeError, ValueError), match="granularity"):
        segref.segment(SENTENCES, granularity=granularity)


def test_outline_levels_nest_around_the_default():
    levels = segref.outline(SENTENCES)
    assert [len(level) for level in levels] in ([2, 4, 7], [2, 4, 8])  # less any sliver
    assert min(len(part.units) for part in segref.outline(SENTENCES, 5)[-1]) > 1
    assert levels[1] == segref.segment(SENTENCES)
    assert all(set(a.cuts) < set(b.cuts) for a, b in pairwise(levels))


def test_outline_meets_max_size_at_its_finest_level():
    coarse, fine = segref.outline(segref.sample(), 2, max_size=60)
    assert max(len(part.text) for part in fine) <= 60
    assert set(coarse.boundaries) < set(fine.boundaries)


@pytest.mark.parametrize(("text", "count"), [("", 0), ("Bees fly.", 1)])
def test_outline_of_next_to_nothing(text, count):
    assert [len(level) for level in segref.outline(text)] == [count] * 3


def planted(lengths, dimensions=64):
    random = np.random.default_rng(0)
    centres = random.normal(size=(len(lengths), dimensions)).repeat(lengths, axis=0)
    return centres + 0.5 * random.normal(size=centres.shape)


@pytest.mark.parametrize("units", [[f"Sentence number {i}." for i in range(28)], SENTENCES])
@pytest.mark.parametrize("scale", [1, 1e-30, 1e200])
def test_own_embeddings_decide_the_boundaries(units, scale):
    rows = scale * planted([10, 8, 10])
    assert segref.segment(units, embeddings=rows).cuts.tolist() == [10, 18]


def test_an_embedding_function_gets_the_sentences():
    rows = dict(zip(SENTENCES, planted([10, 18]), strict=True))
    result = segref.segment(segref.sample(), embeddings=lambda texts: [rows[t] for t in texts])
    assert result.analysis.probabilities.tolist() == pytest.approx(
        segref.segment(segref.sample(), embeddings=list(rows.values())).analysis.probabilities
    )


def test_embeddings_line_up_with_blank_units_and_cut_sentences():
    rows = np.insert(planted([10, 18]), [0, 5], 0, axis=0)
    units = ["", *SENTENCES[:5], " ", *SENTENCES[5:]]
    assert segref.segment(units, embeddings=rows)[1].text.startswith(SENTENCES[10])
    assert max(len(part.text) for part in segref.segment(units, embeddings=rows, max_size=50)) <= 50


@pytest.mark.parametrize(
    ("rows", "cause"),
    [(np.ones((3, 4)), "each of the 28"), (np.full((28, 4), np.nan), "finite"), ("abc", "numbers")],
)
def test_bad_embeddings_are_refused(rows, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        segref.segment(SENTENCES, embeddings=rows)


@pytest.mark.parametrize("corpus", ["wikitext", "tiage", "xquad"])
def test_beats_placing_no_boundary_as_the_book_says(corpora, corpus):
    ours, none = segref.evaluate(corpus, ["auto", "none"], jobs=1).means()
    [row] = read_results("auto_results", corpus=corpus, run="auto")
    assert ours["windowdiff"] < none["windowdiff"]
    assert ours["pk"] == pytest.approx(row["pk"], abs=0.002)  # processors round differently
