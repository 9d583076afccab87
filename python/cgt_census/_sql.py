"""Games in DuckDB."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from threading import Event
from typing import TYPE_CHECKING

from cgt_census._native import Game, facts_of_values
from cgt_census._stopping import stoppable

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

SQL_TYPES = {"boolean": "BOOLEAN", "integer": "BIGINT", "number": "DOUBLE", "string": "VARCHAR"}
# These start the text of a number that may not be in the notation of games, such as 1e-06 or .5.
FLOAT_MARK = "float "
DECIMAL_MARK = "decimal "


def connect() -> DuckDBPyConnection:
    """A new DuckDB database in memory, with functions on games.

    They are `game_compare(g, h)`, `game_add(g, h)`, `game_cool(g, t)`, and one for each fact of a value, such as
    `game_negative(g)` and `game_temperature(g)`. A game is a text or a number, and a null gives a null.
    """
    return stoppable_connection(Event())


def stoppable_connection(stop: Event) -> DuckDBPyConnection:
    """As `connect`, with functions that fail while `stop` is set."""
    import duckdb

    read = cache(_game)

    def of_two(compute: Callable[[Game, Game], object]) -> Callable[[str | None, str | None], object]:
        return stoppable(lambda g, h: None if g is None or h is None else str(compute(read(g), read(h))), stop)

    def of_one(fact: str) -> Callable[[str | None], object]:
        return stoppable(lambda g: None if g is None else read(g)._cell(fact), stop)

    connection = duckdb.connect()
    _define(connection, "compare", ["g", "h"], "VARCHAR", of_two(Game.compare))
    _define(connection, "add", ["g", "h"], "VARCHAR", of_two(Game.__add__))
    _define(connection, "cool", ["g", "t"], "VARCHAR", of_two(Game.cool))
    for name, kind, _ in facts_of_values():
        _define(connection, name, ["g"], SQL_TYPES[kind], of_one(name))
    return connection


def _define(
    connection: DuckDBPyConnection, name: str, parameters: list[str], result: str, of_texts: Callable[..., object]
) -> None:
    """Defines `game_NAME`, which is computed once for each distinct choice of its arguments."""
    from duckdb.func import FunctionNullHandling

    connection.create_function(
        f"cgt_{name}_of_texts",
        cache(of_texts),
        [connection.sqltype("VARCHAR")] * len(parameters),
        connection.sqltype(result),
        # A fact may be null for a game that is not.
        null_handling=FunctionNullHandling.SPECIAL,
    )
    texts = [_as_text(parameter) for parameter in parameters]
    connection.execute(f"CREATE MACRO game_{name}({', '.join(parameters)}) AS cgt_{name}_of_texts({', '.join(texts)})")


def _as_text(parameter: str) -> str:
    """SQL for the text of an argument, which may be a number."""
    kind = f"typeof({parameter})"
    text = f"CAST({parameter} AS VARCHAR)"
    double = f"TRY_CAST({parameter} AS DOUBLE)"
    # A FLOAT has so few bits that, once it is a DOUBLE, nothing shows that it was rounded.
    return f"""
        CASE
            WHEN {kind} = 'FLOAT' AND TRY_CAST({text} AS DOUBLE) <> {double}
                THEN error('the FLOAT ' || {text} || ' is not a game: it may have been rounded')
            WHEN {kind} IN ('FLOAT', 'DOUBLE') THEN '{FLOAT_MARK}' || CAST({double} AS VARCHAR)
            WHEN starts_with({kind}, 'DECIMAL') THEN '{DECIMAL_MARK}' || {text}
            ELSE {text}
        END"""


def _game(text: str) -> Game:
    if text.startswith(FLOAT_MARK):
        return Game(float(text.removeprefix(FLOAT_MARK)))
    if text.startswith(DECIMAL_MARK):
        return Game(Fraction(text.removeprefix(DECIMAL_MARK)))
    return Game(text)
