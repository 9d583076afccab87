"""Stopping work on games in another thread, which Ctrl-C does not reach."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from threading import Event

_obeyed: ContextVar[Event | None] = ContextVar("obeyed", default=None)


def stoppable(function: Callable[..., object], stop: Event) -> Callable[..., object]:
    """`function`, which fails soon after `stop` is set."""

    @wraps(function)
    def obeying(*arguments: object) -> object:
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
