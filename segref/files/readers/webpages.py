"""HTML: a page's main content, parsed and laid out as text by turbohtml."""

import re
from typing import TYPE_CHECKING

from segref.files.content import Content, library
from segref.text.blocks import Block

if TYPE_CHECKING:
    from turbohtml import Element

LONGEST_CELL = 1_000
"""A table with more characters in one cell lays out a page, and is read as running text."""

_OPENING = re.compile(
    r"(?:\s|<\?.*?>|<!--.*?-->)*+<(?:!doctype\s+html|(?:html|head|body)[\s>])", re.I | re.S
)
# XHTML may close any tag on the spot. To an HTML parser, these would then swallow what follows.
_SELF_CLOSED = re.compile(r"<(a|div|span|title|script|style|textarea|iframe)(\s[^<>]*+(?<=/)|/)>")
_HEADINGS = "h1, h2, h3, h4, h5, h6"
_LEVELS = {f"h{level}": [str(level)] for level in range(1, 7)} | {"pre": ["0"]}
_NEVER_TEXT = (
    "script, style, template, svg, canvas, iframe, video, audio, select, textarea, dialog, "
    "button:not(:is(h1, h2, h3, h4, h5, h6, dt) *), rt, rp, annotation, annotation-xml, "
    "nav, [role=navigation], [role=search], [role=dialog], .mw-editsection, .linenos"
)
_UNSEEN = (
    "noscript, [hidden]:not([role=tabpanel], [hidden=until-found]), [aria-hidden=true], "
    "[style*='display:none'], [style*='display: none'], .sr-only, .visually-hidden, .skip-link"
)
_MAIN = "main, [role=main]"
_AROUND = "header, footer, aside, [role=banner], [role=contentinfo], [role=complementary]"
_TEXT = f":is(p, ul, ol, pre, blockquote, figure, {_HEADINGS})"
_NOTES = (  # and one or two asides amid the text
    f"[role^=doc-], [role=note], {_TEXT} + aside:has(+ {_TEXT}, + aside + {_TEXT}), "
    f"{_TEXT} + aside + aside:has(+ {_TEXT})"
)
_NAMED = ":is(div, ul, ol, dl, table, td, section, aside, header, footer, p)"
_MENU = re.compile(
    r"(?<![a-z])(?:(?:top|side|main|site)?(?:nav(?:igation|bar|box|header|footer)?|menu)|toc(?:tree)?|"
    r"(?:sphinx)?sidebar|breadcrumbs?|header|footer|related|share|social|pagination|aside)(?![a-z])"
)
_NOTICE = re.compile(r"(?<![\w-])(?:site-|page-)?footer(?!\S)|nav(?:head|foot)er|cookie-|consent-")


def looks_like_html(text: str) -> bool:
    """Say whether the text opens like a whole page."""
    return bool(_OPENING.match(text, 0, 5_000))


def read_html(text: str) -> Content:
    """Read a page without its scripts, styles and navigation. Nothing is fetched.

    >>> read_html("<nav>Home</nav><h1>Bees</h1><p>They <b>dance</b>.").text.split()
    ['Bees', 'They', 'dance.']
    """
    if _is_cut_short(text):
        raise ValueError("this page stops in the middle: the file is cut short")
    body = parse_body(text)
    length = len(body.text.strip())
    for element in body.select(_UNSEEN):
        # Some pages hide everything until a script has run.
        if not element.select_one(f"{_MAIN}, h1") and len(element.text) < length / 2:
            element.extract()
    mains = [each for each in body.select(_MAIN) if each.text.strip()]
    main = mains[0] if len(mains) == 1 else body
    n_titles = len(main.select("h1"))
    for element in main.select(f"{_AROUND}, {_NAMED}:is([class], [id])"):
        if _is_around_content(element, n_titles):
            element.extract()
    return as_content(main)


def parse_body(text: str) -> Element:
    """Return the body of a page, less the elements that hold nothing to read."""
    page = library("turbohtml").parse(_SELF_CLOSED.sub(r"<\1\2></\1>", text), positions=False)
    return (page.select_one("body") or page.select_one("html")).remove(_NEVER_TEXT)


def as_content(root: Element) -> Content:
    """Lay an element out as text, in which headings, code and tables are blocks."""
    for link in root.select(f":is({_HEADINGS}) a, a.headerlink"):
        if link.text.strip(" \n\u200b") in ("¶", "#", "§", "🔗", "\uf0c1"):
            link.extract()
    for table in reversed(root.select("table")):  # inner tables first
        _replace_table(table)
    for line_end in root.select("pre br"):  # or it is dropped
        line_end.replace_with(library("turbohtml").Text("\n"))
    for paragraph in root.select("li > p:first-child"):  # or its bullet gets a line of its own
        paragraph.unwrap()
    text, spans = root.to_annotated_text(_LEVELS)
    blocks = [
        Block(start, end, int(level), " ".join(text[start:end].split()) if int(level) else "")
        for start, end, level in spans
    ]
    return Content(text, blocks=blocks)


def _is_cut_short(text: str) -> bool:
    """Closing tags are optional, so a page must also break off within a tag or a paragraph."""
    tail = text[text.rfind(">") + 1 :]
    is_open = "<body" in text and "</body>" not in text and "</html>" not in text
    in_paragraph = "</p>" in text and tail.strip() != ""
    return is_open and (in_paragraph or "<" in tail)


def _is_around_content(element: Element, n_titles: int) -> bool:
    """Say whether this is a banner, menu or footer. Its name alone could be a section's topic."""
    names = f"{element.tag} {element.attr('class') or ''} {element.attr('id') or ''}".lower()
    is_landmark = element.matches(_AROUND)
    if not (is_landmark or _MENU.search(names) or _NOTICE.search(names)):
        return False
    if len(element.select("h1")) == n_titles > 0:
        return False  # it holds the title
    is_inside = element.closest(f"{_MAIN}, article, section:not(:scope)") is not None
    if is_landmark and not is_inside and not element.matches(_NOTES):
        return True
    if "header" in names and element.select_one(_HEADINGS):
        return False
    length = len("".join(element.text.split()))
    linked = sum(len("".join(link.text.split())) for link in element.select("a[href]"))
    is_notice = not is_inside and length < 500 and bool(_NOTICE.search(names))
    return linked > length / 2 or is_notice


def _replace_table(table: Element) -> None:
    """Write a table of data as a line for each row, and any other as a paragraph for each cell."""
    element = library("turbohtml").Element
    rows = [
        [" ".join(cell.to_text().split()) for cell in row.select("th, td")]
        for row in table.select("tr")
    ]
    is_data = (
        not table.select_one(f"{_HEADINGS}, pre")
        and sum(sum(map(bool, row)) > 1 for row in rows) > 1
        and all(len(cell) <= LONGEST_CELL for row in rows for cell in row)
    )
    if is_data:
        grid = element("pre")
        grid.set_text("\n".join(" | ".join(row) for row in rows if any(row)))
        table.remove("tr").append(grid)
    for part in table.select("caption, th, td"):
        part.wrap_children(element("div"))
    table.strip_tags("caption, thead, tbody, tfoot, tr, th, td").unwrap()
