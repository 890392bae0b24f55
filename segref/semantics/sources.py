"""The concepts of WordNet, a Wiktionary, a Wikipedia or a folder of texts, one at a time."""

import bz2
import gzip
import json
import os
import re
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from segref.files import wiki
from segref.files.decoding import read_text
from segref.files.wikiextractor import extracted_pages
from segref.files.wikimarkup import strip_markup, without_hidden
from segref.files.wikitext import prose
from segref.text.document import preprocess

WORDNET_FILES = ("data.noun", "data.verb", "data.adj", "data.adv")
WIKTIONARY_HEADINGS = {"en": "English", "de": ".*{{Sprache\\|Deutsch}}.*", "fr": "{{langue\\|fr}}"}
"""How each edition that we can read as XML opens its section on a word of its own language."""

_EXTRACT = re.compile(rb'(\xef\xbb\xbf)?\s*(<doc id="|\{"(id|revid|url|title|text)": ?")')
_DAMAGE = (EOFError, OSError, zlib.error)
_SECTION = re.compile(r"^==([^=].*?)==[ \t]*$", re.M)
_DEFINITIONS = re.compile(r"^#+(?![#*:])(.*)|^\{\{Bedeutungen\}\}\s*((?:\n:.*)+)", re.M)


class Concept(NamedTuple):
    """An article or a definition: one dimension of the concept vectors."""

    name: str
    text: str
    language: str | None = None
    """That of the text, where the source states it."""
    headword_language: str | None = None
    """A dictionary may define the words of one language in another."""


def read_concepts(
    source: str | os.PathLike[str],
    language: str | None = None,
    map_pages: Callable[..., Iterable[Concept]] = map,
) -> tuple[Iterator[tuple[str, str]], str]:
    """Return the name and text of each concept in a source, and the language of the texts.

    `map_pages(function, pages)` removes a dump's markup, and may do so in parallel.
    """
    concepts = (concept for concept in _concepts(Path(source), map_pages) if concept.text.strip())
    first = list(islice(concepts, 200))
    if not first:
        raise ValueError(f"{source} has no articles, definitions or texts")
    preprocess("", language=language)  # refuses a malformed code
    detected = first[0].language or preprocess([each.text[:2000] for each in first]).language
    if language is None and detected == "und":
        raise ValueError(f"cannot tell the language of {source}: give its ISO 639 code")
    if language and detected not in (language, "und"):
        warnings.warn(
            f"the texts of {source} look like {detected!r}, not {language!r}", stacklevel=2
        )
    return _in_language(chain(first, concepts), language or detected), language or detected


def _in_language(concepts: Iterable[Concept], language: str) -> Iterator[tuple[str, str]]:
    found = False
    for concept in concepts:
        if concept.headword_language in (None, language):
            found = True
            yield concept.name, concept.text
    if not found:
        raise ValueError(
            f"the source defines no words of the language {language!r}: an index needs a "
            "Wiktionary whose definitions are in the language of its words"
        )


def _concepts(source: Path, map_pages: Callable[..., Iterable[Concept]]) -> Iterable[Concept]:
    if source.is_dir():
        for folder in source, source / "dict":
            if (folder / WORDNET_FILES[0]).is_file():
                return wordnet_concepts(folder)
        return folder_concepts(source)
    if _is_extract(source):
        return extracted_concepts(source)
    if source.name.lower().removesuffix(".gz").endswith((".jsonl", ".json")):
        return kaikki_concepts(source)
    edition = re.search(r"//([-\w]+)\.wiktionary\.org", wiki.site_url(source))
    pages = (page for page in wiki.read_pages(source) if page.namespace == 0 and not page.redirect)
    if edition is None:
        return map_pages(article_concept, pages)
    if edition[1] not in WIKTIONARY_HEADINGS:
        raise ValueError(
            f"only the {', '.join(WIKTIONARY_HEADINGS)} Wiktionaries can be read as XML: for "
            f"{edition[1]!r}, use its JSON Lines extract from kaikki.org"
        )
    return map_pages(lambda page: entry_concept(page, edition[1]), pages)


def wordnet_concepts(folder: Path) -> Iterator[Concept]:
    """Yield each synset, named by its first lemma. Its text is its lemmas and its gloss."""
    for path in (folder / name for name in WORDNET_FILES):
        for number, line in enumerate(read_text(path, "utf-8").splitlines(), 1):
            if line.strip() and not line.startswith(" "):  # the licence is indented
                head, _, gloss = line.partition("|")
                try:
                    _, _, _, count, *fields = head.split()
                    words = fields[: 2 * int(count, 16) : 2]
                    lemmas = [re.sub(r"\(\w+\)$", "", word).replace("_", " ") for word in words]
                    yield Concept(lemmas[0], " ".join([*lemmas, gloss]))
                except ValueError, IndexError:
                    raise ValueError(f"{path}:{number}: not a WordNet synset") from None


def article_concept(page: wiki.Page) -> Concept:
    """Return an encyclopaedia article's title and prose."""
    text = prose(page.text)
    return Concept(page.title, text and f"{page.title}\n{text}")


def entry_concept(page: wiki.Page, edition: str) -> Concept:
    """Return a Wiktionary page's headword and its definitions in the edition's own language."""
    _, *parts = _SECTION.split(without_hidden(page.text))
    definitions = [
        strip_markup(match[1] or match[2] or "")
        for heading, body in zip(parts[::2], parts[1::2], strict=True)
        if re.fullmatch(WIKTIONARY_HEADINGS[edition], heading.strip())
        for match in _DEFINITIONS.finditer(body)
    ]
    return Concept(page.title, _entry_text(page.title, definitions), edition, edition)


def kaikki_concepts(path: Path) -> Iterator[Concept]:
    """Yield each entry of a Wiktionary in Wiktextract's JSON Lines, but no inflected forms."""
    number = 0
    with _opened(path) as lines:
        try:
            for number, line in enumerate(lines, 1):  # noqa: B007
                entry = json.loads(line) if line.strip() else {}
                senses = [sense for sense in entry.get("senses", []) if "form_of" not in sense]
                # A subsense repeats the glosses of the senses above it.
                glosses = dict.fromkeys(g for sense in senses for g in sense.get("glosses", []))
                if glosses:
                    text = _entry_text(entry["word"], list(glosses))
                    yield Concept(entry["word"], text, headword_language=entry.get("lang_code"))
        except ValueError, LookupError, TypeError, AttributeError:
            raise ValueError(f"{path}:{number}: not a Wiktextract entry") from None
        except _DAMAGE as error:
            raise ValueError(f"{path} is damaged after {number:,} line(s): {error}") from None


def extracted_concepts(path: Path) -> Iterator[Concept]:
    """Yield each article in a file that WikiExtractor wrote. Redirects have no paragraphs."""
    with _opened(path) as lines:
        try:
            for title, paragraphs in extracted_pages(line.decode("utf-8-sig") for line in lines):
                if paragraphs:
                    yield Concept(title, "\n".join([title, *paragraphs]))
        except (ValueError, LookupError, TypeError, AttributeError, *_DAMAGE) as error:
            raise ValueError(f"{path} is damaged WikiExtractor output: {error}") from None


def _is_extract(path: Path) -> bool:
    with _opened(path) as file, suppress(*_DAMAGE):
        return bool(_EXTRACT.match(file.read(2000)))
    return False


def _opened(path: Path) -> IO[bytes]:
    openers: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open}
    return openers.get(path.suffix.lower(), open)(path, "rb")


def _entry_text(word: str, definitions: list[str]) -> str:
    has_words = any(character.isalpha() for text in definitions for character in text)
    return "\n".join([word, *definitions]) if has_words else ""


def folder_concepts(folder: Path) -> Iterator[Concept]:
    """Yield each text file in or below a folder, but for hidden ones, named by its path.

    A file that WikiExtractor wrote gives each of its articles instead.
    """
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") for part in name.parts):
            if _is_extract(path):
                yield from extracted_concepts(path)
                continue
            try:
                yield Concept(name.with_suffix("").as_posix(), read_text(path))
            except ValueError as error:
                warnings.warn(f"skipped {error}", stacklevel=2)
