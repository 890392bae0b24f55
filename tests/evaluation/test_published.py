"""What is needed to set a figure beside a published one."""

import json
from collections import Counter
from itertools import accumulate
from random import Random

import pytest

import segref
from segref import LabelledText, evaluate
from segref.methods import METHODS


def text_of(name, lengths):
    return LabelledText.from_units(name, ["Bees fly."] * sum(lengths), accumulate(lengths))


@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")
def test_pk_is_segeval_s_whether_pooled_or_averaged():
    segeval, random = pytest.importorskip("segeval"), Random(0)
    golds = [[random.randint(2, 12) for _ in range(random.randint(2, 6))] for _ in range(40)]
    texts = [text_of(str(i), lengths) for i, lengths in enumerate(golds)]
    row = evaluate(texts, lambda sentences: [3], unit="sentences", k_rule="segeval").table()[0]
    parts = [segeval.pk([3, sum(gold) - 3], gold, return_parts=True) for gold in golds]
    wrong, windows = map(sum, zip(*parts, strict=True))
    assert row["pk_pooled"] == pytest.approx(wrong / windows)
    assert row["pk"] == pytest.approx(sum(a / b for a, b in parts) / 40)
    assert row["pk_pooled_low"] < row["pk_pooled"] < row["pk_pooled_high"]


def test_precision_and_recall_are_pooled_over_boundaries():
    texts = [text_of("a", [2, 2, 2, 2]), text_of("b", [5, 3])]
    methods = {"mine": lambda sentences: [1, 2, 3, 4, 7], "none": "none"}
    mine, none = evaluate(texts, methods, tolerance=0).table()
    assert (mine["precision"], mine["recall"]) == (2 / 10, 2 / 4)
    assert (none["precision"], none["recall"]) == (0, 0)
    whole = evaluate([text_of("a", [4])], "none")["none"]
    assert (whole["precision"], whole["recall"], whole["f1"]) == (1, 1, 1)


def test_random_has_the_true_count_and_a_seed(planted):
    def cuts(**seed):
        scores = evaluate(planted, "random", **seed).scores
        assert all(score.found == score.true for score in scores)
        return [score.boundaries for score in scores]

    assert cuts() == cuts(seed=0) != cuts(seed=1)


def test_random_favours_no_gap_even_among_texts_of_one_length():
    results = (segref.segment([f"{i:03}"] * 5, "random", n_segments=2) for i in range(400))
    times = Counter(result.boundaries[0] for result in results)
    assert sorted(times) == [4, 8, 12, 16]
    assert all(70 < n < 130 for n in times.values())


@pytest.mark.parametrize("name", ["equal", "none", "c99"])
def test_a_function_gets_no_rule_from_its_name(planted, name):
    def mine(sentences, n_segments=None, step=3):
        return range(1, n_segments or step)

    mine.__name__ = name
    assert evaluate(planted, mine, step=5)[name]["found"] == 5
    assert evaluate(planted, mine, count_given=True)[name]["found"] == 3


def test_a_record_serves_as_a_method(planted):
    assert evaluate(planted, METHODS["equal"]) == evaluate(planted, "equal")


def test_a_benchmark_is_tuned_on_its_training_part(tmp_path):
    def record(number, part):
        utterances = [f"Word {number}."] * 6
        return {"dial_id": number, "utterances": utterances, "segments": [3, 3], "set": part}

    path = tmp_path / "dialogues.json"
    path.write_text(
        json.dumps([*map(record, range(4), ["dev", "test", "train", "test"], strict=True)])
    )
    tuning = segref.tune(path, lambda sentences, at: [at], {"at": [2, 3]})
    assert tuning.best == {"at": 3}
    assert {score.document for score in tuning.second.scores} == {"0", "2"}
    assert {score.document for score in tuning.held_out.scores} == {"1", "3"}


def test_a_choice_of_level_is_not_ignored_for_other_corpora(planted):
    for corpus in planted, "choi":
        with pytest.raises(ValueError, match="heading_level is for the files of"):
            evaluate(corpus, "none", heading_level=3)


def test_an_object_is_passed_on_and_saved_as_a_short_description(planted):
    model = {"weights": [0.5] * 1000}

    def mine(sentences, model):
        return [len(model["weights"]) // 250]

    result = evaluate(planted, {"mine": mine}, model=model)
    assert result["mine"]["precision"] == 1
    assert result.methods["mine"]["parameters"] == {"model": "<dict>"}
