"""Jupyter notebooks: their Markdown and code cells, without outputs."""

import json
import re
from typing import Any

from segref.files.content import Content, joined
from segref.text.blocks import Block
from segref.text.markdown import markdown_blocks

_OPENING = re.compile(r'\s*\{\s*"(?:cells|metadata|nbformat|nbformat_minor)"\s*:')


def looks_like_ipynb(text: str) -> bool:
    """Say whether the text is JSON with a notebook's fields."""
    return bool(_OPENING.match(text)) and '"cell_type"' in text


def read_ipynb(text: str) -> Content:
    """Read the cells in order. A code cell is one block."""
    try:
        cells = [(cell["cell_type"], _source(cell)) for cell in json.loads(text)["cells"]]
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"this notebook is cut short or damaged ({error})") from None
    except KeyError, TypeError:
        raise ValueError("this is no notebook of format 4: save it again in Jupyter") from None
    return joined(
        Content(text, blocks=[Block(0, len(text))] if kind == "code" else markdown_blocks(text))
        for kind, text in cells
        if kind in ("markdown", "code")
    )


def _source(cell: dict[str, Any]) -> str:
    return "".join(cell["source"]).rstrip()  # a string, or a list of lines
