"""From one `Source` to its results, with its headings, pages and times."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from segref.api import segment
from segref.files.content import Content
from segref.files.results import NamedSegmentation, named
from segref.files.sources import Source
from segref.methods import MethodFunction
from segref.methods.auto import model_of
from segref.methods.auto.reading import read_ahead
from segref.outlines import outline
from segref.text.document import Document, preprocess

_PREPROCESSING = ("language", "term_filter", "markdown")
SHORT_SOURCE = 12_000
"""Only a source of up to this many characters or bytes is opened ahead."""


@dataclass(frozen=True, repr=False)
class _Opened(Source):
    """A source that has been read and preprocessed."""

    found: Content = field(kw_only=True)
    document: Document = field(kw_only=True)


def opened_ahead(sources: list[Source | None], options: dict[str, Any]) -> list[Source | None]:
    """Let `auto` read the short ones together. Return the sources, to be used with `options`."""
    if len(sources) < 2 or options.get("embeddings") is not None:
        return sources
    opened, documents = list(sources), []
    for i, source in enumerate(sources):
        if source and 0 < source.length <= SHORT_SOURCE:
            with suppress(Exception):  # a bad one fails again in its turn, under its own name
                content = source.content()
                if len(content.text) <= SHORT_SOURCE:  # a small file may unpack to a long text
                    documents.append(_preprocessed(content, options))
                    opened[i] = _Opened(**vars(source), found=content, document=documents[-1])
    with suppress(OSError, ValueError):  # so does a model whose file has gone
        read_ahead(documents, model_of(options.get("model")))
    return opened


def segment_source(
    source: Source, method: str | MethodFunction = "auto", **options: Any
) -> NamedSegmentation:
    """Read and segment one document. `options` go to `segment`."""
    content, text, options = _arguments(source, options)
    result = segment(text, method, **options)
    return named(result, source.name, content.transcript, content.page_starts)


def outline_source(source: Source, **options: Any) -> list[NamedSegmentation]:
    """Read one document and return its levels, coarsest first. `options` go to `outline`."""
    content, text, options = _arguments(source, options)
    levels = outline(text, **options)
    return [named(level, source.name, content.transcript, content.page_starts) for level in levels]


def _arguments(
    source: Source, options: dict[str, Any]
) -> tuple[Content, str | list[str] | Document, dict[str, Any]]:
    """Return what to segment and with which options, so that the reader's findings count."""
    content = source.found if isinstance(source, _Opened) else source.content()
    options = {"transcript": content.transcript, **options}
    rest = {name: value for name, value in options.items() if name not in _PREPROCESSING}
    if isinstance(source, _Opened):
        return content, source.document, rest
    if content.blocks is None:  # `segment` refuses a text past its limit before it preprocesses
        return content, content.text, {"markdown": content.markdown, **options}
    return content, _preprocessed(content, options), rest


def _preprocessed(content: Content, options: dict[str, Any]) -> Document:
    own = {name: options[name] for name in _PREPROCESSING if name in options}
    return preprocess(content.text, blocks=content.blocks, **{"markdown": content.markdown, **own})
