"""One run of `segref segment`: from its inputs, through the workers, to a sink."""

import os
import sys
from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import segref
from segref.batch import Failure, is_skipped, map_sources
from segref.batch.journal import Journal, journal_at
from segref.batch.sinks import (
    Folder,
    Listed,
    Sink,
    Stream,
    UnwritableError,
    draft_of,
    hidden_beside,
)
from segref.cli.console import explain, progress, warn
from segref.cli.inputs import Listing
from segref.cli.job import Job
from segref.files.readers import format_by_suffix
from segref.files.reading import read
from segref.files.sources import Source
from segref.files.writers import Layout


@dataclass(frozen=True)
class Destination:
    """One file, a folder of files, or else standard output."""

    file: Path | None
    folder: Path | None
    resume: bool

    def __post_init__(self) -> None:
        if self.file and self.folder:
            raise ValueError("give --output or --output-dir, not both")
        if self.file and self.file.is_dir():
            raise ValueError(f"{self.file} is a folder: give it as --output-dir")
        if self.file and not self.file.parent.is_dir():
            raise ValueError(f"{self.file.parent}: no such folder")

    def open(
        self, stack: ExitStack, job: Job, listing: Listing, settings: str
    ) -> tuple[Sink, Journal | None]:
        """Return the sink, and its journal if a run into it can be resumed."""
        if self.folder:
            self.folder.mkdir(parents=True, exist_ok=True)
            kept = journal_at(self.folder / ".segref.journal", settings, self.resume)
            folder = Folder(self.folder, job.writer, listing.places, listing.name, listing.writing)
            return folder, stack.enter_context(kept)
        file, journal = self._open_file(stack, listing, settings)
        stream = Stream(file, (job.is_shared and job.writer.several) or Layout())
        if job.is_shared and job.writer.index:
            spool = stack.enter_context(TemporaryFile())  # noqa: SIM115
            return Listed(stream, spool, job.writer.index, listing.name), journal
        return stream, journal

    def _open_file(
        self, stack: ExitStack, listing: Listing, settings: str
    ) -> tuple[IO[bytes], Journal | None]:
        if self.file is None:
            listing.guard.protect(1, "the output")
            return sys.stdout.buffer, None
        if self.file.exists() and not self.file.is_file():  # a device or pipe is not replaced
            return stack.enter_context(self.file.open("wb")), None
        stack.enter_context(listing.writing(self.file))
        path = self.file.resolve()
        kept = journal_at(hidden_beside(path, ".journal"), settings, self.resume)
        journal = stack.enter_context(kept)
        return stack.enter_context(draft_of(path)), journal


class _NothingWrittenError(Exception):
    """Leaves a sink unfinished, so that an older output stays."""


def run(
    listing: Listing,
    reading: dict[str, Any],
    job: Job,
    destination: Destination,
    jobs: int | None,
    scheduler: str | None,
) -> bool:
    """Segment and write every document, or with no files the sample. Say whether all went well."""
    sources = read(listing.files, **reading)
    first = next(sources, None) if listing.files else Source("sample", segref.sample())
    sources = chain([first] if first else [], sources)
    has_rows = not first or bool(first.row) or "jsonl" in map(format_by_suffix, listing.files)
    is_batch = has_rows or len(listing.files) > 1 or bool(listing.roots)
    job = replace(
        job, is_shared=is_batch and not destination.folder, in_folder=bool(destination.folder)
    )
    if job.is_shared and not job.writer.several:
        raise ValueError(f"a {job.format} file holds one document: give --output-dir")
    settings = ascii((segref.__version__, reading, job.fingerprint()))
    with suppress(_NothingWrittenError), ExitStack() as stack:
        sink, journal = destination.open(stack, job, listing, settings)
        outcomes = stack.enter_context(closing(_outcomes(sources, job, journal, jobs, scheduler)))
        if is_batch and (destination.file or destination.folder or not sys.stdout.isatty()):
            total = None if has_rows else len(listing.files)
            outcomes = stack.enter_context(closing(progress(outcomes, "Segmenting", total)))
        tally = Counter(_deliver(source, outcome, sink) for source, outcome in outcomes)
        if tally and not tally["segmented"]:
            raise _NothingWrittenError
        sink.finish()
    if is_batch and (tally["skipped"] or tally["failed"]):
        warn(", ".join(f"{tally[end]:,} {end}" for end in ("segmented", "skipped", "failed")))
    return not tally["failed"] and (bool(tally["segmented"]) or not tally["skipped"])


def _outcomes(
    sources: Iterable[Source],
    job: Job,
    journal: Journal | None,
    jobs: int | None,
    scheduler: str | None,
) -> Generator[tuple[Source, list[bytes] | Failure]]:
    """Yield each document's output, from the journal if it is there and else from the workers."""
    if journal and journal.earlier:
        warn(f"resuming after {len(journal.earlier):,} document(s)")
    is_done = journal.holds if journal else lambda source: False
    results = map_sources(job, sources, job.method, job.options, jobs, scheduler, is_done)
    with closing(results):
        for source, result in results:
            if result is not None:
                yield source, result
                if journal and not isinstance(result, Failure):
                    journal.record(source, result)
            elif journal:
                yield source, journal.recall(source)


def _deliver(source: Source, outcome: list[bytes] | Failure, sink: Sink) -> str:
    """Write a document's output or say why there is none, and return what became of it."""
    if not isinstance(outcome, Failure):
        try:
            sink.write(source, outcome)
            return "segmented"
        except UnwritableError as error:
            outcome = Failure(source.name, error)
    cause = explain(outcome.error).removeprefix(f"{source.label}: ")
    if is_skipped(source, outcome):
        warn(f"skipped {source.label}: {cause}")
        return "skipped"
    if os.environ.get("SEGREF_TRACEBACK"):
        raise outcome.error
    warn(f"{source.label}: {cause}")
    sink.fail(source, cause)
    return "failed"
