import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import segref
from segref.methods.auto import model as models
from segref.methods.auto.model import Model, Rules, shipped_model
from segref.methods.auto.network import LAYERS, WITH_MEAN, cues, inputs_of
from segref.methods.auto.passage import passages


def test_cues_are_the_first_six_words_and_the_last_two():
    assert cues(np.array([*range(1, 11), 1]), np.array([0, 10, 10, 11])).tolist() == [
        [1, 2, 3, 4, 5, 6, 10, 9],
        [0] * 8,
        [1, 0, 0, 0, 0, 0, 1, 0],
    ]


def test_the_network_equals_a_loop_over_sentences():
    model = shipped_model()
    [passage], w = passages(segref.preprocess(segref.sample())), model.weights
    [inputs], xs = inputs_of(passage, model.rows, len(w["pieces"])), []
    for t, (features, cue_rows) in enumerate(zip(inputs.features, inputs.cues, strict=True)):
        words = w["pieces"][
            model.rows[passage.wording.pieces[passage.wording.words.sentence_ids == t]]
        ]
        x = features @ w["features"] + w["pieces"][cue_rows].ravel() @ w["cues"] + w["start"]
        xs.append(x + words.sum(axis=0) / len(words) ** 0.5 @ w["words"])
    for i, reach in enumerate(LAYERS):
        step = int(reach.split()[0]) * (3 if "paragraphs" in reach else 1)
        whole = np.mean(xs, axis=0) @ w[f"whole{i}"] if i in WITH_MEAN else 0
        seen = [[*xs[max(t - step, 0)], *xs[t], *xs[min(t + step, 27)]] for t in range(28)]
        xs = xs + np.maximum(np.array(seen) @ w[f"layer{i}"] + w[f"bias{i}"] + whole, 0)
    assert model.log_odds(inputs) == pytest.approx(xs @ w["output"] + w["prior"], abs=1e-3)


def rewritten(path, header=(), **changes):
    """Save the shipped model with some of its header or arrays changed."""
    shipped_model().save(path)
    arrays = dict(np.load(path))
    about = json.loads(arrays["header"].tobytes()) | dict(header)
    arrays["header"] = np.frombuffer(json.dumps(about).encode(), np.uint8)
    np.savez(path, **arrays | changes)
    return path


def scores(model=None):
    return segref.segment(segref.sample(), model=model).analysis.scores.tolist()


def test_a_saved_model_gives_the_same_result_under_any_name(tmp_path):
    model = replace(shipped_model(), rules=Rules(threshold=0.3, lengths=(-1.0, 2.0)))
    model.save(tmp_path / "mine")
    assert Model.load(tmp_path / "mine").rules == model.rules
    assert scores(tmp_path / "mine") == scores(str(tmp_path / "mine")) == scores(model) != scores()
    shipped_model().save(tmp_path / "mine")
    assert scores(tmp_path / "mine") == scores()


def test_features_are_found_by_name_and_later_ones_are_unused(tmp_path):
    rows, names = shipped_model().weights["features"], models.FEATURES
    model = Model.load(
        rewritten(tmp_path / "m.npz", {"features": names[:0:-1]}, features=rows[:0:-1])
    )
    assert model.weights["features"].tolist() == [[0] * rows.shape[1], *rows[1:].tolist()]


def test_a_model_of_format_1_keeps_its_meaning():
    """This file must open, and give these figures, in every release."""
    stored = Path(__file__).parent / "stored"
    expected = json.loads((stored / "model-1.json").read_text("utf-8"))
    result = segref.segment(expected["units"], model=stored / "model-1.npz")
    assert result.analysis.scores == pytest.approx(expected["scores"], abs=1e-3)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"header": {"version": 2}}, "newer segref"),
        ({"header": {"features": ["unheard of"]}}, "newer segref"),
        ({"header": {"format": "other"}}, "not a model"),
        ({"header": {"rules": {"threshold": "high", "lengths": [], "toning": [1, 0]}}}, "damaged"),
        ({"layer0": np.zeros((2, 2))}, "damaged"),
        ({"prior": np.array([np.nan, 0])}, "damaged"),
        ({"prior": np.array([{}, {}], object)}, "damaged"),
    ],
)
def test_a_wrong_file_is_refused_by_name(tmp_path, changes, cause):
    with pytest.raises(ValueError, match=f"m.npz .*{cause}"):
        segref.segment("", model=rewritten(tmp_path / "m.npz", **changes))


@pytest.mark.parametrize("length", [0, 3, 5000])
def test_a_truncated_file_is_refused(tmp_path, length):
    path = rewritten(tmp_path / "m.npz")
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(ValueError, match="damaged"):
        Model.load(path)


def test_model_is_checked():
    with pytest.raises(ValueError, match="model must be a model or"):
        segref.segment("", model=3)
