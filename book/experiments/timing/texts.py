"""The texts that are timed, as `KIND/SIZE/N.SUFFIX`. Size `warm` is for the call before timing."""

import warnings
from itertools import islice
from pathlib import Path

from segref.corpora.download import corpus_folder
from segref.corpora.sources import gutenberg_books, wikitext_articles
from segref.corpora.written import wikipedia_articles
from segref.files.wiki import read_pages
from segref.files.wikitext import sections
from timing.formats import FORMATS

BYTES = {"warm": 8_000, "2 kB": 2_000, "14 kB": 14_000, "30 kB": 30_000, "100 kB": 100_000}
BYTES |= {"1 MB": 10**6, "10 MB": 10**7}
ARTICLES = {
    "English": {"30 kB": 10, "14 kB": 60, "warm": 1, "2 kB": 200},
    "Greek": {"30 kB": 10, "warm": 1, "2 kB": 40},
}
"""How many articles give their openings to each size. No article is used twice."""
FILES = {"warm": 1, "2 kB": 20, "100 kB": 5, "1 MB": 1}


def write_texts(folder: Path) -> None:
    """Write plain texts in paragraphs, and English ones in each format that segref reads."""
    found = [*wikitext_articles("test"), *wikitext_articles("train"), *wikipedia_articles("test")]
    english = prose(article.sections for article in found)
    greek = prose(greek_articles())
    for language, articles in ("English", english), ("Greek", greek):
        longest = iter(sorted(articles, key=len, reverse=True))
        for size, count in ARTICLES[language].items():
            write(folder / language / size, [head(a, size) for a in islice(longest, count)])
    books = [b for part in ("test", "train") for b in gutenberg_books(part) if b.language == "en"]
    long = "\n\n".join(book.text for book in books)
    # One book can cost twice as much as another, so a single text would misstate the growth.
    write(folder / "English" / "1 MB", [head(long[at * 10**6 :], "1 MB") for at in (10, 13, 16)])
    write(folder / "English" / "10 MB", [head(long, "10 MB")])
    write(folder / "Greek" / "1 MB", [head("\n\n".join(greek), "1 MB")])
    rest, texts = "\n\n".join(english), {}
    for size, count in FILES.items():
        step = BYTES[size]
        texts[size], rest = [rest[i * step :][:step] for i in range(count)], rest[count * step :]
    for name, (suffix, make, _) in FORMATS.items():
        for size, each in texts.items():
            write(folder / name / size, [make(text.split("\n\n")) for text in each], suffix)


def write(folder: Path, contents: list[str | bytes], suffix: str = ".txt") -> None:
    folder.mkdir(parents=True)
    for i, content in enumerate(contents):
        data = content.encode() if isinstance(content, str) else content
        (folder / f"{i:03}{suffix}").write_bytes(data)


def head(text: str, size: str) -> str:
    """Return a text's first bytes of UTF-8."""
    data = text[: BYTES[size]].encode()
    assert len(data) >= BYTES[size], f"no text of {size}"
    return data[: BYTES[size]].decode(errors="ignore")


def prose(articles) -> list[str]:
    return ["\n\n".join(p for section in each for p in section.paragraphs) for each in articles]


def greek_articles():
    dump = next(corpus_folder("wikipedia-dumps").glob("*/elwiki*"))
    with warnings.catch_warnings(action="ignore"):  # the dump is truncated
        return [sections(p.text) for p in read_pages(dump) if p.namespace == 0 and not p.redirect]
