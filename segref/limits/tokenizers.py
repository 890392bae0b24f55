"""The tokenizers of `tokenizers`, `transformers` and `tiktoken`, behind one interface."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

_LLAMA = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
PATTERNS = {
    # GPT-2, as published and as tiktoken spells it
    r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+",
    r"'(?:[sdmt]|ll|ve|re)| ?\p{L}++| ?\p{N}++| ?[^\s\p{L}\p{N}]++|\s++$|\s+(?!\S)|\s",
    # cl100k, its spelling in Llama 3, and a form of that with single digits
    r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+| ?[^\s\p{L}\p{N}]++[\r\n]*+"
    r"|\s++$|\s*[\r\n]|\s+(?!\S)|\s",
    _LLAMA,
    _LLAMA.replace("{1,3}", ""),
    # o200k
    r"[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+"
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
    r"|[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*"
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
    r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+",
}
"""Patterns in which no match runs on from a word into a space, or looks back."""

_DROP_SPACES = {"BertPreTokenizer", "Whitespace", "WhitespaceSplit"}
_KEEP_CHARACTERS = {"NFC", "NFD", "NFKC", "NFKD", "Lowercase"}
_BY_CHARACTER = _KEEP_CHARACTERS | {"BertNormalizer", "StripAccents", "Precompiled", "Nmt", "Strip"}
_JOIN_SPACES = {"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "}
_SURROGATE = re.compile("[\ud800-\udfff]")
_PLAIN_WORD = re.compile(r"[ \n]*+([A-Za-z0-9]++)([,.]?)[ \n]*+")
_PARTS = "normalizer", "pre_tokenizer", "post_processor"
_PROBE = "The 12 bees aren't humming; naïve 蜜蜂 überall."


class Backend(NamedTuple):
    """What counting needs of a tokenizer."""

    ids: Callable[[str], list[int]]
    """A text's tokens, without the special ones."""
    special_tokens: int
    """How many the tokenizer adds to every text."""
    splits_at_spaces: bool
    """Whether the text before a space that follows a word is tokenised apart from the rest."""
    count_plain: Callable[[str], int | None] | None = None
    """A quicker count for a plain word, which gives `None` for any other."""


def is_tokenizer(size: Any) -> bool:
    """Say whether this is a tokenizer of one of the three libraries."""
    kinds = "Tokenizer", "CompiledTokenizer", "BaseTokenizer", "PreTrainedTokenizerBase", "Encoding"
    return _is(size, *kinds)


def fingerprint(tokenizer: Any) -> object:
    """Return what changes when a tokenizer is given other tokens or rules."""
    if rust := _rust(tokenizer):
        return (
            *(_state(getattr(rust, part)) for part in _PARTS),
            repr(sorted(rust.get_added_tokens_decoder().items())),
            getattr(tokenizer, "split_special_tokens", rust.encode_special_tokens),
            getattr(rust.model, "dropout", None),
            rust.get_vocab_size(with_added_tokens=False),
            tuple(rust.encode(_PROBE, add_special_tokens=False).ids),
        )
    if _is(tokenizer, "Tokenizer"):  # of tokenizers 1, and not yet compiled
        return tokenizer.to_str()
    return None  # tiktoken's and compiled ones never change, and no counts are kept for the others


def backend(tokenizer: Any) -> Backend:
    """Prepare a tokenizer for counting, and leave it as it is."""
    if rust := _rust(tokenizer):
        plain = type(rust)(rust.model)  # which shares the model, but neither truncates nor pads
        for part in _PARTS:
            if getattr(rust, part) is not None:
                setattr(plain, part, getattr(rust, part))
        added = list(rust.get_added_tokens_decoder().values())
        plain.add_tokens(added)
        plain.encode_special_tokens = getattr(
            tokenizer, "split_special_tokens", rust.encode_special_tokens
        )
        special_tokens = rust.num_special_tokens_to_add(False)
        shortcuts = _splits_at_spaces(rust, added), _plain_counter(rust, added)
        return Backend(partial(_ids, plain), special_tokens, *shortcuts)
    if _is(tokenizer, "Tokenizer"):
        tokenizer = tokenizer.compile()
    if _is(tokenizer, "CompiledTokenizer"):  # which is fast enough to measure each span anew
        encode = partial(tokenizer.encode, truncation=None, padding=None)
        return Backend(
            lambda text: encode(_encodable(text), add_special_tokens=False).ids,
            len(encode("")),
            False,
        )
    if _is(tokenizer, "Encoding"):
        pattern = getattr(tokenizer, "_pat_str", None)
        return Backend(tokenizer.encode_ordinary, 0, pattern in PATTERNS)
    ids = partial(tokenizer.encode, add_special_tokens=False, verbose=False)
    return Backend(ids, tokenizer.num_special_tokens_to_add(), False)


def _ids(rust: Any, text: str) -> list[int]:
    return rust.encode_batch_fast([_encodable(text)], add_special_tokens=False)[0].ids


def _encodable(text: str) -> str:
    """Half an emoji, which JSON can hold and Rust cannot, counts as U+FFFD, as in tiktoken."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _is(tokenizer: Any, *names: str) -> bool:
    """Do what `isinstance` does, without importing the libraries."""
    return any(
        kind.__name__ in names
        and kind.__module__.partition(".")[0] in ("tokenizers", "transformers", "tiktoken")
        for kind in type(tokenizer).__mro__
    )


def _rust(tokenizer: Any) -> Any:
    """Return the `tokenizers.Tokenizer` that this is or wraps, if any, from before version 1."""
    if _is(tokenizer, "BaseTokenizer", "PreTrainedTokenizerBase"):
        tokenizer = getattr(tokenizer, "_tokenizer", None)
    return tokenizer if _is(tokenizer, "Tokenizer") and hasattr(tokenizer, "encode") else None


def _state(part: Any) -> bytes:
    """Return a part's settings as JSON."""
    try:
        return part.__getstate__() if part is not None else b"null"
    except Exception:  # the library raises nothing narrower for a part written in Python
        return b'{"type": "Custom"}'


def _steps(settings: Any) -> list[dict[str, Any]]:
    if settings and settings["type"] == "Sequence":
        inner = settings.get("normalizers") or settings.get("pretokenizers") or []
        return [step for each in inner for step in _steps(each)]
    return [settings] if settings else []


def _splits_at_spaces(rust: Any, added: list[Any]) -> bool:
    """Say whether every step up to the split is known to look no further than the word."""
    normalizers = {
        "JoinSpaces" if step == _JOIN_SPACES else step["type"]
        for step in _steps(json.loads(_state(rust.normalizer)))
    }
    steps = _steps(json.loads(_state(rust.pre_tokenizer)))
    first: Any = next((step for step in steps if step["type"] != "Digits"), {"type": None})
    if any(token.rstrip or re.search(r"\S\s|\s\S", token.content) for token in added):
        return False
    if getattr(rust.model, "dropout", None):
        return False
    if first["type"] in _DROP_SPACES:
        return normalizers <= _BY_CHARACTER | {"JoinSpaces"}
    known_pattern = first.get("pattern", {}).get("Regex") in PATTERNS
    is_split = known_pattern and first["behavior"] == "Isolated"
    return (is_split or first.get("use_regex", False)) and normalizers <= _KEEP_CHARACTERS


def _plain_counter(rust: Any, added: list[Any]) -> Callable[[str], int | None] | None:
    """BERT's first steps only lower a plain word's case, and they take longer than the model."""
    kinds = [type(part).__name__ for part in (rust.normalizer, rust.pre_tokenizer, rust.model)]
    if kinds != ["BertNormalizer", "BertPreTokenizer", "WordPiece"]:
        return None
    if not all(token.content.startswith(("[", "<")) for token in added):
        return None
    pieces, case = rust.model.tokenize, str.lower if rust.normalizer.lowercase else str

    def count(word: str) -> int | None:
        match = _PLAIN_WORD.fullmatch(word)
        return len(pieces(case(match[1]))) + len(match[2]) if match else None

    return count
