"""`segment` for files, and for many documents at once."""

import os
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, Literal, NamedTuple, overload

from segref.api import check_options
from segref.batch.documents import opened_ahead, segment_source
from segref.batch.progress import progress as with_progress
from segref.batch.workers import cluster, parallel_map
from segref.checks import check_choice, check_integer
from segref.files.decoding import NotADocument
from segref.files.reading import StrPath, read
from segref.files.results import NamedSegmentation
from segref.files.sources import Source
from segref.limits.rulers import ruler
from segref.methods import MethodFunction, find_method

Documents = Iterable[str | list[str] | os.PathLike[str] | Source]

DOCUMENT_CHARACTERS = 2_000
"""The fixed cost of a document, as that of so many characters."""
SMALL_BATCH = 8
"""Up to this many tasks are done sooner than workers can start."""


class Failure(NamedTuple):
    """A document that could not be segmented, and why."""

    name: str | int
    error: Exception


def segment_file(
    path: StrPath,
    method: str | MethodFunction = "auto",
    *,
    format: str | None = None,
    encoding: str | None = None,
    **options: Any,
) -> NamedSegmentation:
    """Segment a file in any format that segref reads. `options` go to `segment`.

    The segments of subtitles have a `start_time` and an `end_time`, in seconds.
    """
    sources = list(islice(read(path, format=format, encoding=encoding), 2))
    if len(sources) != 1:
        raise ValueError(f"{path} is not one document: use segment_many(read(path))")
    try:
        return segment_source(sources[0], method, **options)
    except ValueError as error:
        raise ValueError(f"{sources[0].label}: {error}") from None


@overload
def segment_many(
    documents: Documents, method: Any = ..., *, errors: Literal["raise"] = ..., **options: Any
) -> Iterator[NamedSegmentation]: ...
@overload
def segment_many(
    documents: Documents, method: Any = ..., *, errors: Literal["yield"], **options: Any
) -> Iterator[NamedSegmentation | Failure]: ...
def segment_many(
    documents: Documents,
    method: str | MethodFunction = "auto",
    *,
    jobs: int | None = None,
    scheduler: str | Executor | None = None,
    errors: str = "raise",
    progress: bool = False,
    **options: Any,
) -> Iterator[NamedSegmentation | Failure]:
    """Yield each document's `Segmentation` in order, using all cores and bounded memory.

    A document is a text, a list of units, a `Path`, or comes from `segref.read`. `options` go to
    `segment`. `jobs` is the number of processes, and `scheduler` is a Dask scheduler's address or
    any `Executor`. With `errors="yield"`, a bad document gives a `Failure` and the rest go on.
    A folder's images and other such files are skipped with a warning. `progress` shows a bar.
    Results have their document's `name`, but no `analysis`.

    >>> [len(result) for result in segment_many(["Bees fly. Wax melts.", "Hello."], "all")]
    [2, 1]
    """
    if isinstance(documents, str | bytes | os.PathLike | dict):
        raise TypeError("documents must be several texts; for a file or folder, give read(path)")
    check_choice("errors", errors, ("raise", "yield"))
    if jobs is not None:
        check_integer("jobs", jobs)
    check_options(method, options)
    if not isinstance(options.get("size", ""), str):  # each worker loads a ruler's tokenizer once
        options["size"] = ruler(options["size"])
    work = partial(_portable, method=method, **options)
    outcomes = map_sources(work, _sources(documents), method, options, jobs, scheduler)
    results = _of_documents(outcomes)
    if progress:
        total = len(documents) if isinstance(documents, list | tuple) else None
        results = with_progress(results, "Segmenting", total)
    return results if errors == "yield" else map(_raised, results)


def map_sources[Result](
    work: Callable[[Source], Result],
    sources: Iterable[Source],
    method: str | MethodFunction,
    options: dict[str, Any],
    jobs: int | None,
    scheduler: str | Executor | None,
    is_done: Callable[[Source], bool] = lambda source: False,
) -> Generator[tuple[Source, Result | Failure | None]]:
    """Yield each source with the result of `work` on it, its failure, or `None` if it `is_done`.

    `method` and `options` say how `work` will segment.
    """
    waiting: deque[Source] = deque()
    per_task = find_method(method).pace

    def tasks() -> Iterator[Source | None]:
        for source in sources:
            waiting.append(source)
            yield None if is_done(source) else source

    connection = (
        cluster(scheduler) if isinstance(scheduler, str) else nullcontext((scheduler, None))
    )
    with connection as (executor, slots):
        for result in parallel_map(
            partial(_attempt, work),
            tasks(),
            jobs=slots if jobs is None else jobs,
            executor=executor,
            # Each task is weighed as soon as it is made, and a finished source weighs as well.
            weight=lambda _: (waiting[-1].length + DOCUMENT_CHARACTERS) / per_task,
            small=SMALL_BATCH,
            lost=lambda _: Failure(waiting[0].name, OSError("its worker died: out of memory?")),
            prepare=partial(opened_ahead, options=options) if method == "auto" else list,
        ):
            yield waiting.popleft(), result


def _attempt[Result](
    work: Callable[[Source], Result], source: Source | None
) -> Result | Failure | None:
    if source is None:
        return None
    try:
        return work(source)
    except Exception as error:
        return Failure(source.name, error)


def is_skipped(source: Source, result: object) -> bool:
    """Say whether this is an image or the like that lay in a folder, which is no failure."""
    error = result.error if isinstance(result, Failure) else None
    return source.in_folder and isinstance(error, NotADocument)


def map_documents[Result](
    work: Callable[[Source], Result], sources: Iterable[Source]
) -> Iterator[Result]:
    """Do `work` on each source in this process, skipping and raising as `segment_many` does."""
    return map(_raised, _of_documents((each, _attempt(work, each)) for each in sources))


def _of_documents(outcomes: Iterable[tuple[Source, Any]]) -> Iterator[Any]:
    for source, result in outcomes:
        if is_skipped(source, result):
            warnings.warn(f"skipped {source.label}: {result.error}", stacklevel=2)
        else:
            yield result


def _sources(documents: Documents) -> Iterator[Source]:
    for i, document in enumerate(documents):
        if isinstance(document, os.PathLike):
            yield from read(document)
        elif isinstance(document, Source):
            yield document
        else:
            units = list(document) if isinstance(document, tuple) else document
            yield Source(i, units)


def _portable(source: Source, method: str | MethodFunction, **options: Any) -> NamedSegmentation:
    """Segment, and drop the intermediate results, which cost more to send than they are worth."""
    result = segment_source(source, method, **options)
    return replace(result, document=replace(result.document), analysis=None)


def _raised[Result](result: Result | Failure) -> Result:
    if isinstance(result, Failure):
        result.error.add_note(f"in document {result.name}")
        raise result.error
    return result
