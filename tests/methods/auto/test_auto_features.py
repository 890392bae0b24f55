from collections import Counter
from itertools import product
from math import log
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import segref
from segref.definitions.auto import shared_stems, window_sums
from segref.methods.auto import cohesion, similarity
from segref.methods.auto.cohesion import WINDOWS, Sums, all_sums, running_totals, window_edges
from segref.methods.auto.features import FEATURES, MEASURES, features
from segref.methods.auto.layout import layout_of
from segref.methods.auto.passage import joint_passage, passages
from segref.methods.auto.similarity import lexical_similarities, semantic_similarity, stem_uses
from segref.methods.auto.texts import texts_of
from segref.text.terms import Terms


def named(text):
    [passage] = passages(segref.preprocess(text))
    return dict(zip(FEATURES, features(passage).T, strict=True))


def test_window_sums_by_hand():
    vectors = np.array([[5.0], [1], [2], [-1], [-3], [7]])
    assert window_sums(vectors @ vectors.T, 1, 3, 5) == {"left": 9, "right": 16, "across": -12}


def edges_of(*texts):
    """Take for each text the marks of the sentences that open a paragraph."""
    opens = np.array([mark for text in texts for mark in [1, *text[1:]]])
    breaks = np.array([sum(text[1:]) for text in texts for _ in text])
    return window_edges(opens, breaks, texts_of(*map(len, texts)))


def check_all_sums(marks, seed):
    random, texts = np.random.default_rng(seed), texts_of(*map(len, marks))
    vectors = random.normal(size=(2, len(texts.numbers), 4))
    products, lengths = vectors @ vectors.swapaxes(1, 2), np.linalg.norm(vectors, axis=2)
    starts, ends = edges_of(*marks)
    totals = running_totals([products[:, text, text] for text in texts.slices], texts)
    sums = all_sums(totals, lengths, starts, ends)
    for kind, window, gap in product(range(2), (0, 2, 7, 8), texts.sentences):
        start, end, s, mass = starts[window, gap], ends[window, gap], products[kind], lengths[kind]
        expected = window_sums(s, start, gap, end) | {
            "backward": s[gap, start:gap].sum(),
            "forward": s[gap, gap + 1 : end].sum(),
            "left_mass": mass[start:gap].sum(),
            "right_mass": mass[gap:end].sum(),
        }
        found = {name: getattr(sums, name)[kind, window, gap] for name in expected}
        assert found == pytest.approx(expected, abs=1e-4)


MARKS = st.lists(st.integers(0, 1), min_size=2, max_size=9)


@given(st.lists(MARKS, min_size=1, max_size=3), st.integers(0, 99))
def test_all_sums_equal_their_definition(marks, seed):
    check_all_sums(marks, seed)


def test_the_sums_of_a_long_text_equal_their_definition():
    check_all_sums([[0, 0, 1] * 50], seed=0)


def test_windows_reach_by_sentences_and_by_paragraphs_within_their_text():
    starts, ends = edges_of([0, 0, 1, 0, 0, 1, 1], [0] * 5)
    two, paragraph = WINDOWS.index("2 sentences"), WINDOWS.index("1 paragraphs")
    assert (starts[two, 3], ends[two, 3], ends[two, 6], starts[two, 8]) == (1, 5, 7, 7)
    assert starts[paragraph].tolist() == [0, 0, 0, 2, 2, 2, 5, 7, 7, 7, 7, 8]
    assert ends[paragraph].tolist() == [2, 2, 5, 5, 5, 6, 7, 10, 11, 12, 12, 12]


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        (cohesion.cosine, 6 / 150.1**0.5),
        (cohesion.between, 6 / 21),
        (cohesion.backward_lean, 2 / (1.5 * 4 + 1)),
        (cohesion.forward_lean, 7 / (1.5 * 3.5 + 1)),
    ],
)
def test_each_measure_by_hand(measure, expected):
    sums = Sums(10, 15, 6, 2, 7, left_mass=4, right_mass=5, mass=1.5)
    assert measure(sums) == pytest.approx(expected)


def test_semantic_similarity_leaves_out_what_is_common():
    found = semantic_similarity(np.array([[3.0, 2], [-3, 4]]), np.array([1, 2]))  # centre (0, 2)
    assert found.tolist() == [[9, -9], [-9, 9]]


def test_stems_are_the_first_five_letters_and_rare_ones_weigh_more():
    words = Terms.from_sentences([["dancer", "the", "dances"], ["danced", "wax"], ["the"], []])
    uses = stem_uses(words, np.array([0.4, 0.1, 1, 0.6, 0.5], np.float32), texts_of(4))
    by_stem = sorted(uses.sentence[uses.stem == stem].tolist() for stem in (0, 1))
    assert by_stem == [[0, 1], [1]]
    assert uses.weight == pytest.approx([0.5] * 3)  # log(4/2) / log(4), and 0.5 × log(4/1) / log(4)


def test_shared_stems_by_hand():
    weight = {"a": 3, "b": 4, "c": 12}
    assert shared_stems({"a", "b"}, {"a", "b", "c"}, weight) == pytest.approx(25 / 65**0.5)
    assert shared_stems({"a"}, set(), weight) == 0


@pytest.mark.parametrize("few", [0, 100])
@given(texts=st.lists(st.lists(st.sets(st.sampled_from("abcdef")), min_size=2), min_size=1))
def test_lexical_similarities_equal_their_definition(few, texts):
    words = Terms.from_sentences(sorted(sentence) for text in texts for sentence in text)
    described = texts_of(*map(len, texts))
    uses = stem_uses(words, np.ones(len(words.vocabulary), np.float32), described)
    with patch.object(similarity, "FEW", few):
        found = list(lexical_similarities(uses, described))
    for text, products in zip(texts, found, strict=True):
        counts = Counter(stem for sentence in text for stem in sentence)
        weight = {stem: log(len(text) / count, len(text)) for stem, count in counts.items()}
        expected = [
            [shared_stems(a, b, weight) if any(map(weight.get, a & b)) else 0 for b in text]
            for a in text
        ]
        assert products == pytest.approx(np.array(expected), abs=1e-3)


def test_typicality_by_hand():
    """Three of five sentences share one word, whose weight is log(5/3) / log(5) of its own."""
    found = named(["Zyzzyva.", "The.", "Zyzzyva.", "The.", "Zyzzyva."])
    size = found["typicality: lexical mass"][0] ** 2
    has_it = np.array([1, 0, 1, 0, 1])
    assert size == pytest.approx(log(5 / 3, 5))
    assert found["typicality: lexical, text"] == pytest.approx(has_it * 3 * size / (3 * size + 1))
    opening = has_it * 2 * size / (size**0.5 + 1)
    assert found["typicality: lexical, opening"] == pytest.approx(opening)


def test_repetition_classes_each_use_by_its_distance_to_the_others():
    found = named(["Honeycomb.", "Honeycomb.", *["The."] * 4, "Honeycomb."])
    used = {
        k: np.flatnonzero(v).tolist() for k, v in found.items() if "repetition" in k and v.any()
    }
    assert used == {
        "repetition: never before, near after": [0],
        "repetition: near before, close after": [1],
        "repetition: close before, never after": [6],
    }


def test_each_last_mark_has_its_own_feature():
    found = named(["Why?", "Thus:", "Oh!", "“So.”", "and so", "Yes."])
    marks = "question", "colon", "exclamation", "quotation", "none"
    assert [found[f"last_mark: {mark}"].tolist() for mark in marks] == np.eye(5, 6).tolist()


def test_sizes_edges_and_breaks_by_hand():
    found = named("One two three. Four five.\n\nSix. Seven eight nine ten.")
    counts = {
        "words of sentence": [3, 2, 1, 4],
        "words before": [0, 3, 5, 6],
        "words after": [10, 7, 5, 4],
        "sentences before": [0, 1, 2, 3],
        "sentences after": [4, 3, 2, 1],
        "words of paragraph before": [0, 3, 5, 1],
        "words of paragraph after": [5, 2, 5, 4],
        "sentences of paragraph before": [0, 1, 2, 1],
        "sentences of paragraph after": [2, 1, 2, 1],
        "sentences of text": [4] * 4,
        "words of text": [10] * 4,
    }
    assert {k: np.expm1(found[f"sizes: {k}"]).round().tolist() for k in counts} == counts
    assert found["edges: beginning"] == pytest.approx(found["edges: end"][::-1])
    assert found["edges: end"] == pytest.approx([1 / 4, 1 / 3, 1 / 2, 1])
    assert found["edges: share before"] == pytest.approx([0, 0.25, 0.5, 0.75])
    assert found["breaks: blank line"].tolist() == found["breaks: any"].tolist() == [0, 0, 1, 0]
    assert (found["breaks: share of gaps"][0], found["breaks: new line"].any()) == (0.25, False)


def test_speakers_are_features_and_their_labels_are_not_words():
    found = named(["Host: Hello.", "Host: Well?", "Guest: Yes it is.", "Go on."] * 3)
    assert found["speaker: change"][:5].tolist() == [0, 0, 1, 0, 1]
    assert found["speaker: first"][:5].tolist() == [1, 1, 0, 0, 1]
    assert found["speaker: share of words"][1:3] == pytest.approx([6 / 22, 15 / 22])
    assert found["speaker: share of turns"][1:3] == pytest.approx([2 / 6, 3 / 6])


@given(st.lists(st.text(min_size=1).filter(str.strip), min_size=2, max_size=6))
def test_each_measure_gives_a_finite_row_for_each_of_its_names(units):
    [passage] = passages(segref.preprocess(units))
    assert len(set(FEATURES)) == len(FEATURES)
    for measure, names in MEASURES.items():
        assert measure(passage).shape == (len(names), len(passage.wording.sentences))
        assert np.isfinite(measure(passage)).all()


UNITS = st.lists(
    st.sampled_from(
        ["Ann: Bees dance.", "Bob: Bees danced?", "Ann: Wax melts\n", "The.", "蜜蜂跳舞。", "?"]
    ),
    min_size=2,
)


@given(st.lists(UNITS, min_size=2, max_size=4))
def test_texts_in_one_passage_are_described_as_if_alone(texts):
    documents = list(map(segref.preprocess, texts))
    together = features(joint_passage(documents, list(map(layout_of, documents))))
    alone = [features(passage) for document in documents for passage in passages(document)]
    assert together == pytest.approx(np.concatenate(alone), abs=1e-6)
