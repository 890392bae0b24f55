"""The HTML report: pages with no script, that load nothing."""

import html
import re
import zlib
from collections.abc import Sequence
from urllib.parse import quote

import numpy as np

from segref.arrays import FloatArray
from segref.files.writers import Output
from segref.files.writers.plain import flowing_texts, place
from segref.files.writing import terminal_safe
from segref.search.spans import SpanScores
from segref.text.segmentation import Segment, Segmentation

WIDTH, HEIGHT = 1000, 120
"""Of the drawing. A longer signal is shown by its highest value in each column."""
LISTED_TOPICS = 12
"""Of each document, in a list of documents."""

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="segref">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
"""
_STYLE = """<style>
:root { color-scheme: light dark; --blue: #2b8ac4; --orange: #d9822b; --faint: #8883; }
body { font: 16px/1.55 system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem;
       overflow-wrap: anywhere; }
h1 { font-size: 1.5rem; margin: 2.5rem 0 0; }
h2 { font-size: 1.1rem; margin: 0; }
a { color: inherit; text-decoration-color: var(--blue); text-underline-offset: .2em; }
figure { margin: 1rem 0; }
figcaption, .facts, .steps { font-size: .85rem; opacity: .8; }
.place { white-space: nowrap; }
li { margin: .25rem 0; }
#documents li { margin: .8rem 0; }
.name { font-weight: 600; }
.failure { color: light-dark(#b3261e, #f2b8b5); }
.steps { display: flex; flex-wrap: wrap; gap: 0 1.2rem; }
.steps a { padding: .3rem 0; }
svg { display: block; width: 100%; height: 120px; }
svg * { vector-effect: non-scaling-stroke; }
rect { fill: transparent; }
a:nth-of-type(even) rect, a:hover rect { fill: var(--faint); }
.signal { fill: none; stroke: var(--blue); stroke-width: 1.5; pointer-events: none; }
.cuts { stroke: var(--orange); stroke-dasharray: 4 3; pointer-events: none; }
section { border-left: 4px solid var(--blue); padding: .2rem 0 .2rem 1rem; margin: 1.5rem 0; }
section:nth-of-type(even) { border-color: var(--orange); }
section:target h2 { background: var(--faint); }
.text { white-space: pre-wrap; unicode-bidi: plaintext; margin-top: .4rem; overflow: clip; }
</style>
"""
_FOOT = "</html>\n"

_TOPIC = re.compile(r'<li><a href="(#[^"]+)">(<bdi>[^<]*</bdi>)</a>')
_DIRECTIONS = re.compile("([\u202a-\u202e\u2066-\u2069]+)")
_EMBEDDINGS = re.compile("[\u202a-\u202c\u2066-\u2069]")


def as_html(output: Output) -> str:
    """Return a page, or one document's part of it."""
    if output.is_shared:
        return _article(output.segments, output.source.label, is_shared=True)
    return page(output.segments, output.source.label)


def page(result: Segmentation, name: str) -> str:
    """Return the page of one document."""
    return _head(name) + _article(result, name, is_shared=False) + _FOOT


def entry(label: str, content: str, link: str, error: str) -> str:
    """Return a document's item in the list of documents, with the topics that its page lists."""
    if error:
        return (
            f'<li class="failure"><span class="name">{_isolated(label)}</span>'
            f"<div>Failed: {_isolated(error)}</div></li>\n"
        )
    address, found = quote(link, errors="surrogateescape"), _TOPIC.findall(content)
    topics = [f'<a href="{address}{to}">{title}</a>' for to, title in found[:LISTED_TOPICS]]
    if len(found) > LISTED_TOPICS:
        topics.append(f"and {len(found) - LISTED_TOPICS:,} more")
    return (
        f'<li><a class="name" href="{address or "#" + _key(label)}">{_isolated(label)}</a>'
        f"<div>{' · '.join(topics) or 'No text'}</div></li>\n"
    )


def opening(entries: Sequence[str], name: str) -> str:
    """Return the start of a page that lists documents."""
    failures = sum(each.startswith('<li class="failure">') for each in entries)
    facts = _count(len(entries), "document") + (f", of which {failures:,} failed" * bool(failures))
    return (
        f'{_head(name or "Documents")}<nav id="documents" aria-label="Documents">'
        f'<h1>{_isolated(name or "Documents")}</h1><div class="facts">{facts}</div>\n'
        f"<ol>{''.join(entries)}</ol></nav>\n"
    )


def _head(name: str) -> str:
    return f"{_HEAD}<title>{_inline(name)}</title>\n{_STYLE}"


def _key(name: str) -> str:
    """Return a document's anchor. Several may share a page."""
    return f"s{zlib.crc32(name.encode(errors='backslashreplace')):x}"


def _article(result: Segmentation, name: str, is_shared: bool) -> str:
    key, back = _key(name), ' · <a href="#documents">All documents</a>' * is_shared
    contents = "".join(
        f'<li><a href="#{key}-{i}">{_isolated(part.title)}</a> '
        f'<span class="facts">{_whereabouts(part)}</span></li>\n'
        for i, part in enumerate(result, 1)
    )
    sections = "".join(
        _section(part, text, i, len(result), key)
        for i, (part, text) in enumerate(zip(result, flowing_texts(result), strict=True), 1)
    )
    return (
        f'<article id="{key}"><h1>{_isolated(name)}</h1>\n<div class="facts">'
        f"{_count(len(result), 'segment')}, {_count(len(result.text), 'character')}, "
        f"method {_isolated(result.method)}{back}</div>\n"
        f'<nav aria-label="Contents"><ol>{contents}</ol></nav>\n'
        f"{_figure(result, key)}{sections}</article>\n"
    )


def boundary_signal(result: Segmentation) -> tuple[FloatArray, str]:
    """Return a value for each gap between sentences, higher for a better cut, and its name."""
    n, scores = len(result.document), result.analysis.scores
    if (probabilities := result.analysis.confidences(np.arange(1, n))) is not None:
        return probabilities, "Probability of a boundary"
    if not isinstance(scores, SpanScores):
        return scores, "The method's score for a boundary"
    edges, gains = np.array([0, *result.cuts, n]), np.zeros(n - 1)
    for gap in range(1, n):
        a, b = edges[edges.searchsorted(gap) - 1], edges[edges.searchsorted(gap, "right")]
        whole, after = scores.score(np.array([a, gap]), b)
        gains[gap - 1] = scores.score(np.array([a]), gap)[0] + after - whole
    return gains, "What a cut adds to the method's score, the other cuts being fixed,"


def _figure(result: Segmentation, key: str) -> str:
    if result.analysis is None:
        return ""
    with np.errstate(invalid="ignore"):  # a method may rule spans out with an infinite score
        signal, label = boundary_signal(result)
    finite = signal[np.isfinite(signal)] if np.isfinite(signal).any() else np.zeros(1)
    low, high = (0, 1) if result.confidences is not None else (finite.min(), finite.max())
    heights = (np.nan_to_num(signal, nan=float(low)).clip(low, high) - low) / (high - low or 1)
    scale = WIDTH / len(result.text)
    xs = result.document.bounds[1:-1] * scale
    _, firsts = np.unique(xs.astype(int), return_index=True)
    ys = HEIGHT - 2 - (HEIGHT - 4) * np.maximum.reduceat(heights, firsts)
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs[firsts], ys, strict=True))
    bands = "".join(
        f'<a href="#{key}-{i}"><title>{i} ({place(part)}): {_inline(part.title)}</title>'
        f'<rect x="{part.start * scale:.2f}" width="{len(part.text) * scale:.2f}" '
        f'height="{HEIGHT}"/></a>'
        for i, part in enumerate(result, 1)
    )
    cuts = "".join(f"M{offset * scale:.1f} 0v{HEIGHT}" for offset in result.boundaries)
    return (
        f'<figure><svg viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="none">{bands}'
        f'<path class="cuts" d="{cuts}"/><polyline class="signal" points="{points}"/></svg>'
        f"<figcaption>{label} along the text, from {low:.3g} to {high:.3g}. Dashed lines are the "
        "boundaries; click between them to go to a segment.</figcaption></figure>\n"
    )


def _section(part: Segment, text: str, number: int, count: int, key: str) -> str:
    facts = _whereabouts(part)
    if part.confidence is not None:
        meter = f'<meter value="{part.confidence:.3f}"></meter>'
        facts += f' · <label class="place">confidence {part.confidence:.2f} {meter}</label>'
    if part.keywords:
        facts += f"<br>Keywords: {', '.join(map(_isolated, part.keywords))}"
    steps = [
        f'<a href="#{key}-{number - 1}" rel="prev">← Previous</a>' * (number > 1),
        f'<a href="#{key}">Contents</a>',
        f'<a href="#{key}-{number + 1}" rel="next">Next →</a>' * (number < count),
    ]
    return (
        f'<section id="{key}-{number}"><h2>{number}. {_isolated(part.title)}</h2>'
        f'<div class="facts">{facts}</div><div class="steps">{"".join(steps)}</div>'
        f'<div class="text" dir="auto">{_block(text)}</div></section>\n'
    )


def _whereabouts(part: Segment) -> str:
    """Return a segment's place, and the headings that its title does not already give."""
    headings = part.headings[:-1] if part.headings[-1:] == (part.title,) else part.headings
    path = " · " + " › ".join(map(_isolated, headings)) if headings else ""
    return f'<span class="place">{place(part)}</span>{path}'


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _isolated(text: str) -> str:
    """Return the user's words so that their direction has no effect on the words beside them."""
    return f"<bdi>{_inline(text)}</bdi>"


def _inline(text: str) -> str:
    """Drop the marks and line ends that could close an isolate early, and spell out overrides."""
    return html.escape(terminal_safe(" ".join(_EMBEDDINGS.sub("", text).split())))


def _block(text: str) -> str:
    """Keep direction marks, which cannot reach beyond their block, and spell out other controls."""
    pieces = _DIRECTIONS.split(text)
    pieces[::2] = map(terminal_safe, pieces[::2])
    return html.escape("".join(pieces))
