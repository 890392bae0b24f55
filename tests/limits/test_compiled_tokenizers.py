"""The interface of tokenizers 1. `.ci/run` runs these tests in an environment that has it."""

import pickle

import pytest

import segref
from segref.cli import main
from segref.limits.rulers import ruler

tokenizers = pytest.importorskip("tokenizers", minversion="1")

TEXT = segref.sample()


@pytest.fixture
def tokenizer():
    """A token for each word and each mark, and one more before them. It truncates and pads."""
    model = tokenizers.models.WordLevel({"?": 0, "<s>": 1}, unk_token="?")
    made = tokenizers.Tokenizer(model)
    made.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    made.post_processor = tokenizers.processors.TemplateProcessing(
        single=[{"ids": [1]}, {"seq": "A"}]
    )
    made.truncation, made.padding = tokenizers.Truncation(4), tokenizers.Padding(length=200)
    return made


def test_counts_are_neither_truncated_nor_padded(tokenizer):
    for size in tokenizer, tokenizer.compile():
        assert ruler(size)("The bees hum in the hive.") == 8
        assert pickle.loads(pickle.dumps(ruler(size, special_tokens=False)))("Bees \ud83d.") == 2
    assert tokenizer.padding.length == 200


def test_limits_hold(tokenizer):
    compiled = tokenizer.compile()
    for part in segref.segment(TEXT, min_size=20, max_size=50, size=compiled):
        assert 20 <= len(compiled.encode(part.text, truncation=None, padding=None)) <= 50


def test_counts_follow_a_tokenizer_that_is_changed(tokenizer):
    assert ruler(tokenizer)("New York") == 3
    tokenizer.add_tokens(["New York"])
    assert ruler(tokenizer)("New York") == 2


def test_the_command_loads_one(tokenizer, tmp_path, capsys):
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    words = "segment", "--sample", "-f", "jsonl", "--max-size", "50", "--tokenizer", str(tmp_path)
    assert main(list(words)) == 0
    expected = segref.segment(TEXT, max_size=50, size=tokenizer)
    assert len(capsys.readouterr().out.splitlines()) == len(expected) > 7
