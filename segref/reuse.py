"""Reusing a method's costly steps while several settings run on one document."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any

_calls: ContextVar[dict[Callable, deque] | None] = ContextVar("calls", default=None)


@contextmanager
def reusing(kept: int = 8) -> Iterator[None]:
    """Let `reusable` functions remember their latest `kept` calls, until the outer block ends."""
    outer = _calls.get()
    token = _calls.set(defaultdict(lambda: deque(maxlen=kept)) if outer is None else outer)
    try:
        yield
    finally:
        _calls.reset(token)


def reusable[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Mark a pure function, whose result nobody changes, as one that `reusing` may skip.

    Numbers, strings and tuples of them are compared by value, and other arguments by identity.
    """

    @wraps(function)
    def remembering(*args: P.args, **kwargs: P.kwargs) -> R:
        if (calls := _calls.get()) is None:
            return function(*args, **kwargs)
        arguments = (args, tuple(kwargs.items()))
        for earlier, result in calls[function]:
            if _same(earlier, arguments):
                return result
        result = function(*args, **kwargs)
        calls[function].append((arguments, result))
        return result

    return remembering


def _same(a: Any, b: Any) -> bool:
    if a is b:
        return True
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(_same, a, b, strict=True))
    return type(a) is type(b) and isinstance(a, int | float | str) and a == b
