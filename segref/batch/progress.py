"""A progress bar on standard error."""

import sys
from collections.abc import Generator, Iterable

from segref.files.writing import terminal_safe


def progress[Item](
    items: Iterable[Item], description: str, total: int | None = None
) -> Generator[Item]:
    """Yield the items, with a progress bar in a terminal or a notebook."""
    if not (sys.stderr.isatty() or _in_notebook()):
        yield from items
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        yield from bar.track(items, total, description=terminal_safe(description))


def _in_notebook() -> bool:
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    return hasattr(shell, "kernel")
