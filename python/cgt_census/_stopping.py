"""Stopping work on games in another thread, which Ctrl-C does not reach."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from threading import Event
from typing import TypeVar

Result = TypeVar("Result")

_obeyed: ContextVar[Event | None] = ContextVar("obeyed", default=None)


def stoppable(function: Callable[..., Result], stop: Event) -> Callable[..., Result]:
    """`function`, which fails soon after `stop` is set."""

    @wraps(function)
    def obeying(*arguments: object) -> Result:
        before = _obeyed.set(stop)
        try:
            raise_if_stopped()
            return function(*arguments)
        finally:
            _obeyed.reset(before)

    return obeying


def raise_if_stopped() -> None:
    """A thread calls this often while it waits for the engine."""
    stop = _obeyed.get()
    if stop is not None and stop.is_set():
        raise InterruptedError("stopped by Ctrl-C")
