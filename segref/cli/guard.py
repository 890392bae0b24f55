"""The one check that no output of a command replaces anything that the command reads."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import ModuleType

Identity = tuple[int, int]


def identity(file: str | os.PathLike[str] | int) -> Identity | None:
    """Return what all names of an existing file share."""
    try:
        found = os.stat(file)  # noqa: PTH116
    except OSError, ValueError:
        return None
    return found.st_dev, found.st_ino


def check_output(
    output: Path | None, *inputs: object, earlier: Callable[[Path], object] | None = None
) -> None:
    """Refuse, before the work, a file that cannot be written or that is among the `Inputs`.

    `earlier` loads the command's own kind of output, and raises ValueError on any other file. Such
    a file may be replaced inside an input folder, so that the same command can run again.
    """
    if output is None:
        return
    if output.is_dir() or not output.parent.is_dir():
        raise ValueError(f"cannot save to {output}: name a file in a folder that exists")
    if not output.is_file():
        return
    in_folders = True
    with suppress(ValueError):
        in_folders = earlier is None or earlier(output) is None
    Inputs(inputs, in_folders).protect(output)


class Inputs:
    """The files that a command reads: those in `values`, the loaded code, and segref's own data.

    `values` are paths and options' values, in any nesting of lists and dictionaries. A folder
    stands for the files in it, unless `in_folders` is false.
    """

    def __init__(self, values: object, in_folders: bool = True) -> None:
        self.values, self.in_folders = values, in_folders

    def protect(self, output: Path | int, name: object = None) -> None:
        """Raise if `output`, a path or an open file's number, is an input under any name."""
        # A terminal may well be both standard input and output.
        if os.path.isfile(output) and identity(output) in self._identities:  # noqa: PTH113
            raise ValueError(f"{name or output} is also an input: choose another output")

    @cached_property
    def _identities(self) -> set[Identity | None]:
        modules = [each for each in list(sys.modules.values()) if isinstance(each, ModuleType)]
        code = [vars(module).get("__file__") for module in modules]
        data = list((Path(__file__).parents[1] / "data").iterdir())
        files = map(identity, named_files([self.values, code, data], self.in_folders))
        return {identity(0), *files}  # 0 is standard input


def named_files(value: object, in_folders: bool = True) -> Iterator[str]:
    """Yield the existing files that a value names, at any depth."""
    value = getattr(value, "filename", value)  # an array that is mapped from a file
    if isinstance(value, Mapping | list | tuple | set):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from named_files(each, in_folders)
    elif isinstance(value, str | os.PathLike):
        if os.path.isfile(value):  # noqa: PTH113 - unlike pathlib, it takes any string
            yield os.fspath(value)
        elif in_folders:
            yield from _files_under(value)


def _files_under(folder: str | os.PathLike[str]) -> Iterator[str]:
    seen = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        if identity(parent) in seen:  # a link may lead back up
            folders.clear()
            continue
        seen.add(identity(parent))
        yield from (str(Path(parent, name)) for name in sorted(files))


def corpus_files(*corpora: str | Path | None) -> list[Path]:
    """Return where corpora are: a public one's folder, or a path and the gold files beside it."""
    from segref.corpora import CATALOGUE
    from segref.corpora.download import corpus_folder, manifest

    found = []
    for name in map(str, filter(None, corpora)):
        path, folder = Path(name), CATALOGUE[name].folder if name in CATALOGUE else name
        if path.is_file():
            stem = path.name.partition(".")[0] + "."
            beside = (each for each in path.parent.iterdir() if each.name.startswith(stem))
            found += [each for each in beside if each.suffix.lower() in (".txt", ".gold")]
        elif folder in manifest() and (name in CATALOGUE or not path.exists()):
            found.append(corpus_folder(folder))
        found.append(path)
    return found
