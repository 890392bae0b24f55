"""One ordered, bounded parallel map, for processes and for clusters."""

import os
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import Any

from segref.checks import check_integer

AHEAD = 16
"""The weight that may wait for each worker, so that one slow task does not idle the others."""
ONE_THREAD = {
    f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON")
}
"""The environment of a worker: the processes already fill the cores."""


def parallel_map[Item, Result](
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    weight: Callable[[Item], float] = lambda item: 1,
    small: float = 0,
    lost: Callable[[Item], Result] | None = None,
    prepare: Callable[[list[Item]], list[Item]] = list,
) -> Iterator[Result]:
    """Yield `function(item)` for each item in order, reading only a few tasks ahead.

    Items go to `jobs` processes (default: one per core), or to `executor`, in tasks whose
    weights add up to 1. One job, one task or a total weight up to `small` runs in this process.
    An item that kills its worker gives `lost(item)`. `function` may be a lambda. `prepare` gets
    each task's items where they are run, to do what is quicker for all of them at once.

    >>> list(parallel_map(abs, [-1, 2, -3], jobs=1))
    [1, 2, 3]
    """
    if jobs is not None:
        check_integer("jobs", jobs)
    tasks = _tasks(items, weight)
    if executor is not None or jobs != 1:
        tasks, jobs = _with_jobs(tasks, jobs, small)
    run = partial(_run, function, prepare)
    if executor is not None:
        yield from _in_order(run, tasks, jobs, executor, executor, lost)
    elif jobs == 1:
        yield from (function(item) for task, _ in tasks for item in prepare(task))
    else:
        with Processes(jobs) as pool, Processes(1) as spare:
            yield from _in_order(run, tasks, jobs, pool, spare, lost)


def _with_jobs[Item](
    tasks: Iterator[tuple[list[Item], float]], jobs: int | None, small: float
) -> tuple[Iterator[tuple[list[Item], float]], int]:
    """Look at the first tasks, and return all of them with the number of jobs that they merit."""
    first = deque[tuple[list[Item], float]]()
    for task in tasks:
        first.append(task)
        if len(first) > 1 and sum(load for _, load in first) > small:
            jobs = jobs or _cores()
            break
    else:
        jobs = 1
    return chain((first.popleft() for _ in range(len(first))), tasks), jobs


def _cores() -> int:
    import loky

    return loky.cpu_count()  # heeds a container's share of the machine


def _tasks[Item](
    items: Iterable[Item], weight: Callable[[Item], float]
) -> Iterator[tuple[list[Item], float]]:
    task, load = [], 0.0
    try:
        for item in items:
            task.append(item)
            load += weight(item)
            if load >= 1:
                yield task, load
                task, load = [], 0.0
    except Exception:  # the items that came before the fault are still done
        yield task, load
        raise
    if task:
        yield task, load


def _run[Item, Result](
    function: Callable[[Item], Result],
    prepare: Callable[[list[Item]], list[Item]],
    task: list[Item],
) -> list[Result]:
    return [function(item) for item in prepare(task)]


def _in_order[Item, Result](
    run: Callable[[list[Item]], list[Result]],
    tasks: Iterable[tuple[list[Item], float]],
    jobs: int,
    executor: Executor,
    spare: Executor,
    lost: Callable[[Item], Result] | None,
) -> Iterator[Result]:
    """Keep the executor busy. If a worker dies, its task's items run one by one on `spare`."""
    running: deque[tuple[Future[list[Result]], list[Item], float]] = deque()

    def oldest() -> Iterator[Result]:
        future, task, _ = running.popleft()
        if not (lost and _died(future)):
            yield from future.result()
            return
        for item in task:
            alone = spare.submit(run, [item])
            yield from [lost(item)] if _died(alone) else alone.result()

    try:
        for task, load in tasks:
            running.append((executor.submit(run, task), task, load))
            while len(running) > 2 * jobs and sum(each[2] for each in running) > AHEAD * jobs:
                yield from oldest()
        while running:
            yield from oldest()
    finally:
        if not isinstance(executor, Processes):  # those are about to be killed
            for future, _, _ in running:
                future.cancel()


def _died(future: Future[Any]) -> bool:
    error = future.exception()
    return type(error).__name__ in ("TerminatedWorkerError", "KilledWorker")  # loky's and Dask's


class Processes(Executor):
    """Workers that start when needed, start again if one dies, and stop at once on the way out."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self.pool: Any = None

    def submit[Result](
        self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any
    ) -> Future[Result]:
        import loky

        if self.pool is None:
            self.pool = loky.ProcessPoolExecutor(
                self.jobs, initializer=_serve, initargs=(os.getpid(),), env=ONE_THREAD
            )
        try:
            with _interrupts_held():
                return self.pool.submit(fn, *args, **kwargs)
        except BrokenExecutor:
            self.shutdown()
            return self.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self.pool is not None:
            self.pool.shutdown(kill_workers=True)
            self.pool = None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C. Workers inherit this, so that they are quiet even while they start."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(parent: int) -> None:
    """Make a worker leave Ctrl-C to its parent, and end if that is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """Connect to a Dask scheduler. Give its executor, and how many tasks it can run at once."""
    try:
        from distributed import Client
    except ImportError:
        raise ImportError("a scheduler needs Dask: pip install 'segref[dask]'") from None

    with Client(address, set_as_default=False) as client:
        if not (slots := sum(client.nthreads().values())):
            warnings.warn(f"the scheduler at {address} has no workers yet: waiting", stacklevel=1)
        try:
            yield client.get_executor(pure=False), max(slots, _cores())
        except CancelledError:
            raise OSError(f"lost the scheduler at {address}") from None
