"""Word and EPUB: zipped markup, which is read as HTML."""

import io
import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING
from urllib.parse import unquote

from segref.files.content import Content, joined, library
from segref.files.decoding import OLD_OFFICE, decode
from segref.files.readers.plain import with_headings, with_times
from segref.files.readers.webpages import as_content, parse_body

if TYPE_CHECKING:
    from zipfile import ZipFile

LARGEST_GROWTH = 100_000_000
"""By how many bytes a file may grow when it is unpacked. Pictures hardly grow."""

_WORD_STYLES = "\n".join(
    [
        "p[style-name='Title'] => h1:fresh",
        *(
            f"p[style-name='{name}'] => pre:separator('\\n')"
            for name in ("Code", "Source Code", "HTML Preformatted", "Preformatted Text")
        ),
        "p[style-name^='toc '] => !",
    ]
)


def looks_like_word(data: bytes) -> bool:
    """Say whether these bytes open a `.docx` file."""
    return data.startswith(b"PK\x03\x04") and b"word/document" in data


def looks_like_epub(data: bytes) -> bool:
    """Say whether these bytes open an EPUB file."""
    return data.startswith(b"PK\x03\x04") and b"application/epub+zip" in data[:100]


def read_word(data: bytes) -> Content:
    """Read a Word document with mammoth. Its heading styles give the headings."""
    mammoth = library("mammoth")
    if data.startswith(OLD_OFFICE):  # Word wraps a locked document in its old format
        raise ValueError("this Word file is locked with a password, or is a renamed .doc file")
    with _unzipped(data, "Word"):
        page = mammoth.convert_to_html(
            io.BytesIO(data),
            style_map=_WORD_STYLES,
            include_embedded_style_map=False,
            convert_image=lambda image: [],
            external_file_access=False,
        ).value
    body = parse_body(page).remove("a[href^='#'][href*='note-ref-']")  # arrows back from notes
    content = with_times(as_content(body))
    return content if content.transcript else with_headings(content)


def read_epub(data: bytes) -> Content:
    """Read the chapters of an EPUB book, in its reading order."""
    with _unzipped(data, "EPUB") as book:
        names = _chapters(book)
        has_secrets = "META-INF/encryption.xml" in book.namelist()
        secrets = _listed(book, "META-INF/encryption.xml", "CipherReference") if has_secrets else []
        chapters = [book.read(name) for name in names]
    if {unquote(each.get("URI", "")) for each in secrets} & set(names):  # often only fonts are
        raise ValueError("this EPUB file is locked (DRM), so its text cannot be read")
    return with_headings(joined(as_content(parse_body(decode(each))) for each in chapters))


def _chapters(book: ZipFile) -> list[str]:
    package = _listed(book, "META-INF/container.xml", "rootfile")[0]["full-path"]
    files = {item["id"]: unquote(item["href"]) for item in _listed(book, package, "item")}
    order = dict.fromkeys(files[each["idref"]] for each in _listed(book, package, "itemref"))
    return [posixpath.normpath(posixpath.join(posixpath.dirname(package), name)) for name in order]


def _listed(book: ZipFile, name: str, tag: str) -> list[dict[str, str]]:
    """Return the attributes of each element with this tag in one of the book's XML files."""
    from xml.etree.ElementTree import fromstring

    return [each.attrib for each in fromstring(book.read(name)).iterfind(f".//{{*}}{tag}")]


@contextmanager
def _unzipped(data: bytes, kind: str) -> Iterator[ZipFile]:
    """Open the archive within the limit, and give one message for all that may be wrong in it."""
    from zipfile import ZipFile

    try:
        archive = ZipFile(io.BytesIO(data))
        growth = sum(part.file_size for part in archive.infolist()) - len(data)
        if growth <= LARGEST_GROWTH:  # `zipfile` never unpacks more than a part declares
            yield archive
            return
    except MemoryError:
        raise
    except Exception as error:
        raise ValueError(f"this {kind} file is cut short or damaged: {error}") from error
    raise ValueError(
        f"this {kind} file unpacks to {growth:,} bytes more than its size, "
        f"and the limit is {LARGEST_GROWTH:,}: split it into documents"
    )
