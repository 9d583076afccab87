"""Games in DuckDB."""

from __future__ import annotations

from threading import Event
from typing import TYPE_CHECKING, Any

from cgt_census._native import Functions
from cgt_census._stopping import stoppable

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


def connect() -> DuckDBPyConnection:
    """A new DuckDB database in memory, with functions on games.

    They are `game_compare(g, h)`, `game_add(g, h)`, `game_cool(g, t)`, and one for each fact of a value, such as
    `game_negative(g)` and `game_temperature(g)`. A game is a text or a number, and a null gives a null.
    """
    return connection_with(Functions(), Event())


def connection_with(functions: Functions, stop: Event) -> DuckDBPyConnection:
    """As `connect`, with functions that fail while `stop` is set."""
    import duckdb
    import pyarrow  # type: ignore[import-untyped]
    from duckdb.func import FunctionNullHandling, PythonUDFType

    def answer(calls: Any) -> Any:
        encoded = calls.combine_chunks().dictionary_encode()
        answers = functions.answers(encoded.dictionary.to_pylist())
        return pyarrow.array(answers, pyarrow.string()).take(encoded.indices)

    connection = duckdb.connect()
    text = connection.sqltype("VARCHAR")
    connection.create_function(
        "cgt_call",
        stoppable(answer, stop),
        [text],
        text,
        type=PythonUDFType.ARROW,
        # A fact may be null for a game that is not.
        null_handling=FunctionNullHandling.SPECIAL,
    )
    connection.execute(Functions.script())
    return connection
