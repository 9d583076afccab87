"""The tables that a pipeline has written."""

from __future__ import annotations

import glob
import json
import os
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

from cgt_census._frames import refuse_a_forked_process
from cgt_census._native import CheckedDataset, Functions, Game
from cgt_census._sql import connection_with
from cgt_census._stopping import stoppable
from cgt_census.errors import DataError, InputError

if TYPE_CHECKING:
    import polars as pl
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

SECONDS_BETWEEN_LOOKS = 0.1
COMMENTS = r"(\s|--[^\n]*\n|/\*.*?\*/)*+"
# The statements that have a query in them, and may store its answer under a name.
AROUND_A_QUERY = [
    rf"(?P<head>{COMMENTS}create\s+(?P<replaces>or\s+replace\s+)?(temp(orary)?\s+)?(?P<kind>table|view)\s+"
    r'(if\s+not\s+exists\s+)?(?P<name>\w+|"[^"]+")\s+as\b)(?P<query>.*)(?P<tail>)',
    rf"(?P<head>{COMMENTS}copy\s*\()(?P<query>.*)(?P<tail>\)\s*to\s.*)",
    rf"(?P<head>{COMMENTS}(explain(\s+analyze)?|describe)\s(?=\s*(select|with|from)\b))(?P<query>.*)(?P<tail>)",
]


class Conjectures(list[dict[str, Any]]):
    """What `Dataset.guess` found. `uncovered` has the parameters of each row that none of them covers."""

    def __init__(self, conjectures: list[dict[str, Any]], uncovered: list[dict[str, int]], text: str) -> None:
        super().__init__(conjectures)
        self.uncovered = uncovered
        self._text = text

    def __repr__(self) -> str:
        return self._text


class Dataset:
    """The tables of one pipeline, checked. `open` makes one."""

    def __init__(self, checked: CheckedDataset) -> None:
        self._checked = checked
        self._parts = dict(checked.parts())
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._stop = Event()
        self._functions = Functions()

    def __repr__(self) -> str:
        return f"<Dataset {self._checked.name}: {', '.join(self.tables)}>"

    @property
    def tables(self) -> list[str]:
        """The names of the tables that are finished."""
        return list(self._parts)

    def table(self, name: str) -> pl.LazyFrame:
        """One table, for polars. A column of games holds their texts; `Game` reads one."""
        import polars as pl

        refuse_a_forked_process()
        return pl.scan_parquet(self._parts_of(name), glob=False, hive_partitioning=False)

    def sql(self, query: str, parameters: Sequence[object] = ()) -> pl.DataFrame:
        """The answer to a query in DuckDB's SQL, in which games are compared and sorted as games.

        `parameters` fill each `?` in it. A `Game` is a game there, and a `Fraction` a double.
        """
        refuse_a_forked_process()
        if isinstance(parameters, str | Mapping):
            raise TypeError("parameters come in a list, with one for each ?")
        # DuckDB seldom notices Ctrl-C by itself, so it gets another thread, and this one listens.
        answer = self._worker.submit(self._answer, self._connection, query, parameters)
        try:
            while not wait([answer], SECONDS_BETWEEN_LOOKS).done:
                pass
        except BaseException:
            self._abandon(answer)
            raise
        return answer.result()

    def guess(self, table: str, column: str, by: str | Sequence[str] = (), where: str | None = None) -> Conjectures:
        """Conjectured formulas for a column of a table or a query, as `cgt-census guess --format json` gives them.

        `by` has up to three columns of integers. By default they are the table's parameters, or else `size`.
        """
        refuse_a_forked_process()
        self._refuse_unfinished(table)
        names = by.split(",") if isinstance(by, str) else list(by)
        conjectures, uncovered, text = self._checked.guess(table, column, names, where)
        return Conjectures(json.loads(conjectures), json.loads(uncovered), text)

    def connect(self) -> DuckDBPyConnection:
        """A new, plain DuckDB database with a view of each table, and the functions of `cgt_census.connect`."""
        return self._with_views(connection_with(Functions(), Event()), counts_as="VARCHAR")

    def _with_views(self, connection: DuckDBPyConnection, counts_as: str) -> DuckDBPyConnection:
        for name, parts in self._parts.items():
            # DuckDB takes *, ? and [ in a path for a pattern.
            patterns = [glob.escape(str(part)) for part in parts]
            columns = ", ".join(
                f'CAST("{column}" AS {counts_as}) AS "{column}"' if is_count else f'"{column}"'
                for column, is_count in self._checked.columns(name)
            )
            connection.read_parquet(patterns, hive_partitioning=False).select(columns).create_view(name)
        connection.execute(self._checked.views())
        return connection

    @cached_property
    def _connection(self) -> DuckDBPyConnection:
        return self._with_views(connection_with(self._functions, self._stop), counts_as="BIGNUM")

    def _answer(self, connection: DuckDBPyConnection, statement: str, parameters: Sequence[object]) -> pl.DataFrame:
        from duckdb import CatalogException

        self._stop.clear()
        try:
            return stoppable(self._run, self._stop)(connection, statement, parameters)
        except (CatalogException, InputError):
            for word in re.findall(r"\w+", statement):
                self._refuse_unfinished(word)
            raise

    def _run(self, connection: DuckDBPyConnection, statement: str, parameters: Sequence[object]) -> pl.DataFrame:
        matches = (re.fullmatch(pattern, statement, re.IGNORECASE | re.DOTALL) for pattern in AROUND_A_QUERY)
        parts = next((match.groupdict() for match in matches if match), {"query": statement})
        created = parts["name"].strip('"') if "name" in parts else None
        if created and not parts["replaces"] and _has_table(connection, created):
            created = None
        are_games = [_has_games(parameter) for parameter in parameters]
        query, definitions = self._checked.rewritten(self._functions, parts["query"], are_games, created)
        sorts_games = '"game rank ' in definitions
        if sorts_games and parts.get("kind", "").lower() == "view":
            raise InputError("a view cannot sort games; make a table, or sort when you read the view")
        connection.execute(definitions)
        cells = [_as_cell(parameter) for parameter in parameters]
        # The ranks of games are known only once a query has shown which games it sorts.
        while sorts_games:
            answer = _frame(connection.sql(query, params=cells))
            sorts_games = self._functions.settle_ranks()
            if not sorts_games and "head" not in parts:
                return answer
        return _frame(connection.sql(f"{parts.get('head', '')} {query}\n{parts.get('tail', '')}", params=cells))

    def _abandon(self, answer: Future[pl.DataFrame]) -> None:
        """Returns once the query has stopped. One that is only just starting misses the first request."""
        answer.cancel()
        while not answer.done():
            self._stop.set()
            self._connection.interrupt()
            wait([answer], SECONDS_BETWEEN_LOOKS)

    def _refuse_unfinished(self, name: str) -> None:
        for table, refusal in self._checked.unfinished:
            if table.lower() == name.lower():
                raise DataError(refusal)

    def _parts_of(self, name: str) -> list[Path]:
        self._refuse_unfinished(name)
        if name not in self._parts:
            raise InputError(f"{self._checked.name} has no table {name!r}; it has {', '.join(self.tables)}")
        return self._parts[name]


def _frame(relation: DuckDBPyRelation | None) -> pl.DataFrame:
    """Some statements have no answer. A count of any size is given as its digits, as tables have it."""
    import polars as pl

    if relation is None:
        return pl.DataFrame()
    if any(str(kind) == "BIGNUM" for kind in relation.types):
        columns = [
            f"CAST(#{number} AS {'VARCHAR' if str(kind) == 'BIGNUM' else kind}) AS {_quoted(name)}"
            for number, (name, kind) in enumerate(zip(relation.columns, relation.types, strict=True), 1)
        ]
        relation = relation.select(", ".join(columns))
    frame: pl.DataFrame = relation.pl()
    return frame


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _has_table(connection: DuckDBPyConnection, name: str) -> bool:
    query = "FROM information_schema.tables WHERE lower(table_name) = lower(?)"
    return bool(connection.sql(query, params=[name]).fetchall())


def _has_games(parameter: object) -> bool:
    if isinstance(parameter, list | tuple):
        return any(map(_has_games, parameter))
    return isinstance(parameter, Game)


def _as_cell(parameter: object) -> object:
    if isinstance(parameter, Game):
        return str(parameter)
    if isinstance(parameter, Fraction):
        # Through a game, it is exact or an error.
        return float(Game(parameter))
    if isinstance(parameter, list | tuple):
        are_games = _has_games(parameter)
        return [_as_cell(Game(item) if are_games and item is not None else item) for item in parameter]
    return parameter


def open(pipeline: str | os.PathLike[str], out: str | os.PathLike[str] = ".") -> Dataset:
    """Checks that a dataset is undamaged, as `cgt-census query` does, and gives its finished tables.

    `pipeline` is a built-in name, the path of a pipeline file, or the name of a dataset. `out` holds `data/`.
    """
    return Dataset(CheckedDataset(os.path.expanduser(pipeline), os.path.expanduser(out)))
