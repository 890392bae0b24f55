"""Counts of spans must equal what the tokenizer itself says of their text."""

import pickle
import random
from itertools import pairwise

import pytest

import segref
from segref.limits import counting
from segref.limits.rulers import ruler
from segref.limits.tokenizers import PATTERNS

tokenizers = pytest.importorskip("tokenizers")
tiktoken = pytest.importorskip("tiktoken")
models, normalizers, pre = tokenizers.models, tokenizers.normalizers, tokenizers.pre_tokenizers

TEXT = segref.sample()
BITS = [
    *"the bees The lamp keeper's 12345 naïve 蜜蜂酿蜜。 👩‍👧 . , ~ ¨ <s> <mask> New York".split(),  # noqa: SIM905
    *[" "] * 12,
    *["  ", "\n", "\n\n", " \n", "\r\n", "\t", "\xa0", "\x1c", "\0", "\u0301", "\u200b", "\u3000"],
]
BYTES = pre.ByteLevel(add_prefix_space=False, use_regex=False)


def trained(normalizer, pre_tokenizer, model=None, added=()):
    tokenizer = tokenizers.Tokenizer(model or models.BPE(unk_token="<unk>"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizer, pre_tokenizer
    trainer = tokenizer.model.get_trainer()
    trainer.vocab_size, trainer.show_progress, trainer.special_tokens = 500, False, ["<unk>", "<s>"]
    tokenizer.train_from_iterator([TEXT, jumble(random.Random(1), 2000)], trainer)
    tokenizer.post_processor = tokenizers.processors.BertProcessing(("<s>", 1), ("<s>", 1))
    tokenizer.add_tokens([tokenizers.AddedToken("<mask>", lstrip=True), *added])
    return tokenizer


def jumble(rng, length):
    return "".join(rng.choices(BITS, k=length))


def split_by(pattern):
    return pre.Sequence([pre.Split(tokenizers.Regex(pattern), "isolated"), BYTES])


BY_WORDS = {
    "WordPiece": lambda: trained(
        normalizers.BertNormalizer(), pre.BertPreTokenizer(), models.WordPiece(unk_token="<unk>")
    ),
    "WordPiece with capitals": lambda: trained(
        normalizers.BertNormalizer(lowercase=False),
        pre.BertPreTokenizer(),
        models.WordPiece(unk_token="<unk>"),
    ),
    "WordPiece with an added word": lambda: trained(
        normalizers.BertNormalizer(),
        pre.BertPreTokenizer(),
        models.WordPiece(unk_token="<unk>"),
        added=["amp"],
    ),
    "byte-level": lambda: trained(None, pre.ByteLevel(add_prefix_space=False)),
    "with a prefix space": lambda: trained(normalizers.NFKC(), pre.ByteLevel()),
    "digits": lambda: trained(None, pre.Sequence([pre.Digits(True), pre.ByteLevel()])),
    "SentencePiece": lambda: trained(
        normalizers.NFKC(), pre.Sequence([pre.WhitespaceSplit(), pre.Metaspace()])
    ),
    "Llama 3": lambda: trained(
        normalizers.NFC(), split_by(next(p for p in sorted(PATTERNS) if p.startswith("(?i")))
    ),
}
OTHERS = {
    "merges across words": lambda: trained(None, BYTES),
    "an unknown pattern": lambda: trained(None, split_by(r"\S+ \S+|\s")),
    "a token of two words": lambda: trained(None, pre.Whitespace(), added=["New York"]),
    "a token that eats space": lambda: trained(
        None, pre.ByteLevel(), added=[tokenizers.AddedToken("lamp", rstrip=True)]
    ),
    "a normalizer that deletes": lambda: trained(normalizers.BertNormalizer(), pre.ByteLevel()),
    "a normalizer of phrases": lambda: trained(normalizers.Replace("e b", "x"), pre.Whitespace()),
}


def encoding(pattern):
    text = (TEXT + jumble(random.Random(1), 300)).encode()
    merges = {text[i : i + n] for n in (2, 3, 4) for i in range(0, len(text) - 4)}
    tokens = [bytes([byte]) for byte in range(256)] + sorted(merges, key=lambda m: (len(m), m))
    ranks = {token: rank for rank, token in enumerate(tokens)}
    special = {"<s>": len(ranks)}
    return tiktoken.Encoding("test", pat_str=pattern, mergeable_ranks=ranks, special_tokens=special)


def assert_spans_are_exact(tokenizer, count, by_words):
    rng = random.Random(0)
    for strip in [False, True] * 6:
        text = jumble(rng, 120)
        scale = ruler(tokenizer, strip).scale(text)
        assert (scale.marks is not None) == by_words
        for _ in range(40):
            start, end = sorted(rng.choices(range(len(text) + 1), k=2))
            span = text[start:end].strip() if strip else text[start:end]
            assert scale.measure(start, end) == count(span), repr(span)


@pytest.mark.parametrize("name", BY_WORDS | OTHERS)
def test_any_span_has_the_count_of_its_text(name, monkeypatch):
    monkeypatch.setattr(counting, "WINDOW", 150)
    tokenizer = (BY_WORDS | OTHERS)[name]()
    assert_spans_are_exact(tokenizer, lambda text: len(tokenizer.encode(text)), name in BY_WORDS)


@pytest.mark.parametrize("pattern", [*sorted(PATTERNS), r"\S+ \S+|\S+|\s"])
def test_so_it_has_with_tiktoken(pattern):
    tokenizer = encoding(pattern)
    assert_spans_are_exact(
        tokenizer, lambda text: len(tokenizer.encode_ordinary(text)), pattern in PATTERNS
    )


@pytest.mark.parametrize("name", ["WordPiece", "byte-level", "merges across words"])
@pytest.mark.parametrize("text", [TEXT, "蜜蜂酿蜜，灯塔照海。" * 60], ids=["English", "Chinese"])
def test_limits_hold_though_the_tokenizer_truncates_and_pads(name, text):
    tokenizer = (BY_WORDS | OTHERS)[name]()
    plain = tokenizers.Tokenizer.from_str(tokenizer.to_str())
    tokenizer.enable_truncation(16)
    tokenizer.enable_padding(length=200)
    before = tokenizer.to_str()
    for low, high in (0, 12), (0, 90), (70, 160):
        result = segref.segment(text, "texttiling", min_size=low, max_size=high, size=tokenizer)
        assert all(low <= len(plain.encode(part.text)) <= high for part in result)
    assert tokenizer.to_str() == before


def test_counts_follow_a_tokenizer_that_is_changed():
    tokenizer, text = BY_WORDS["WordPiece"](), "A beesamp bee, a beesamp bee."
    before = ruler(tokenizer).scale(text).measure(0, len(text))
    tokenizer.add_tokens(["beesamp"])
    assert (
        before > ruler(tokenizer).scale(text).measure(0, len(text)) == len(tokenizer.encode(text))
    )


def test_a_ruler_can_leave_out_special_tokens_and_be_sent_to_a_worker():
    tokenizer = BY_WORDS["byte-level"]()
    sent = pickle.loads(pickle.dumps(ruler(tokenizer, special_tokens=False)))
    assert pickle.loads(pickle.dumps(sent)).size is pickle.loads(pickle.dumps(sent)).size
    assert sent(TEXT) == ruler(tokenizer)(TEXT) - 2 == len(tokenizer.encode(TEXT)) - 2


def test_a_wrapper_class_is_a_tokenizer_too():
    tokenizer = tokenizers.ByteLevelBPETokenizer()
    tokenizer.train_from_iterator([TEXT], 300, show_progress=False)
    assert ruler(tokenizer)(TEXT) == len(tokenizer.encode(TEXT))


def test_a_plain_function_is_called_a_few_times_for_each_segment():
    text, lengths = segref.sample(name="article") * 3, []

    def words(part):
        lengths.append(len(part))
        return len(part.split())

    result = segref.segment(text, "texttiling", max_size=200, size=words)
    assert len(lengths) < 4 * len(result) < len(result.document)
    assert sum(lengths) < 3 * len(text)
    assert all(words(text[a:b]) <= 200 for a, b in pairwise([0, *result.boundaries, len(text)]))


def test_half_an_emoji_is_counted_as_a_replacement_character():
    tokenizer = BY_WORDS["byte-level"]()
    assert ruler(tokenizer)("Bees \ud83d hum.") == len(tokenizer.encode("Bees \ufffd hum."))


def test_the_quick_split_into_words_equals_the_pattern():
    rng = random.Random(0)
    for _ in range(500):
        text = jumble(rng, rng.randint(1, 6))
        assert [word for words in counting._words(text) for word in words] == counting.WORD.findall(
            text
        )
