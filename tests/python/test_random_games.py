"""Seeded random queries on games give one answer in polars, in DuckDB, in `data.sql`, and by `Game` row by row.

Set RANDOM_QUERIES to try more of them.
"""

import itertools
import json
import os
import subprocess
from collections import Counter

import cgt_census as cgt
import pytest
import random_games
from conftest import PROGRAM

SEEDS = range(int(os.environ.get("RANDOM_QUERIES", 400)) // 5)


def as_game(text):
    return None if text is None else cgt.Game(text)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    (folder / "p.toml").write_text("[tables.games]\ncensus = 'values'\nruleset = 'value'\nsize = { from = 0, to = 2 }")
    subprocess.run([PROGRAM, "run", "p.toml"], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def data(folder):
    return cgt.open("p", out=folder)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_query_on_games(seed, folder, data):
    stored = [
        row | {column: as_game(row[column]) for column in random_games.STORED}
        for row in data.table("games").collect().to_dicts()
    ]
    sql, rows, is_sorted = random_games.query(seed, stored)
    expected = Counter((*(None if game is None else str(game) for game in (g, h)), n) for g, h, n in rows)

    command = [PROGRAM, "query", "p.toml", sql, "--engine", "both", "--format", "json"]
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, ""), sql
    printed = [tuple(row.values()) for row in json.loads(ran.stdout)]
    from_python = data.sql(sql).rows()
    assert Counter(printed) == expected, sql
    assert Counter(from_python) == expected, sql
    if is_sorted:
        assert [row[0] for row in printed] == [row[0] for row in from_python], sql
        line = [cgt.Game(text) for text, _ in itertools.groupby(row[0] for row in printed) if text is not None]
        assert not any(earlier >= later for earlier, later in itertools.combinations(line, 2)), sql
