"""Options that several commands share."""

import ast
import glob
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from segref.methods import find_method

Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Set a method's parameter. Repeatable."),
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, help="Processes. [default: one per core]")
]
Model = Annotated[
    Path | None,
    typer.Option(exists=True, dir_okay=False, help="For auto: a model that `segref fit` made."),
]

_WORDS = {"true": True, "false": False, "none": None}


def expand_wildcards(paths: list[Any] | None) -> list[Any]:
    """Expand `*` and `?` where the shell has not, as on Windows. An existing name is left alone."""
    expanded: list[Any] = []
    for path in paths or ():
        pattern = str(path).replace("[", "[[]")
        matches = [] if os.path.lexists(path) else glob.glob(pattern, recursive=True)  # noqa: PTH207
        expanded += map(type(path), sorted(matches) or [path])
    return expanded


def parse_settings(method: str, settings: Iterable[str] | None) -> dict[str, Any]:
    """Turn `name=value` strings into arguments for a method, refusing names that it lacks."""
    values, found = dict(map(split_setting, settings or ())), find_method(method)
    found.check_names(values)
    known = found.parameters
    return {name: parse_value(value, known[name].annotation) for name, value in values.items()}


def split_setting(setting: str) -> tuple[str, str]:
    """Return the name, in Python's spelling, and the value of a `name=value` string."""
    name, equals, value = setting.partition("=")
    if not equals:
        raise ValueError(f"expected NAME=VALUE, not {setting!r}")
    return name.strip().replace("-", "_"), value.strip()


def parse_value(value: str, annotation: object = None) -> Any:
    """Read a number, a tuple of numbers, true, false, none, or the array in a `.npy` file.

    Anything else stays a string, and so does a value that `annotation` lists as a `Literal`.

    >>> [parse_value(value) for value in ("0.5", "1,5,1", "False", "louvain")]
    [0.5, (1, 5, 1), False, 'louvain']
    """
    if annotation is str or repr(value) in str(annotation):
        return value
    if value.endswith(".npy"):
        import numpy as np

        return np.load(value, "r", allow_pickle=False)  # mapped, so that it knows its file
    if value.lower() in _WORDS:
        return _WORDS[value.lower()]
    try:
        return ast.literal_eval(value)
    except ValueError, SyntaxError:
        return value
