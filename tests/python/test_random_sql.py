"""Seeded random queries give DuckDB's answer in polars. Set RANDOM_QUERIES to try more of them."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
import random_joins
import random_sql
from conftest import PROGRAM, is_duckdbs, with_texts

EACH_KIND = int(os.environ.get("RANDOM_QUERIES", 400)) // 2

PIPELINE = """
[tables.games]
census = "values"
ruleset = "value"
size = { from = 0, to = 3 }

[tables.stalks]
census = "stalks"
ruleset = "hackenbush"
size = { from = 1, to = 4 }
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("random")
    (folder / "p.toml").write_text(PIPELINE)
    subprocess.run([PROGRAM, "run", "p.toml"], cwd=folder, check=True)
    return folder


def answers(queries, folder):
    """Each query with what polars made of it, and a connection to the same tables."""
    duck = duckdb.connect()
    for table in ("games", "stalks"):
        duck.read_parquet(str(folder / f"data/p/{table}/*.parquet")).create(table)

    def in_polars(sql):
        command = [PROGRAM, "query", "p.toml", sql, "--engine", "polars", "--format", "json"]
        return sql, subprocess.run(command, cwd=folder, capture_output=True, text=True), duck

    with ThreadPoolExecutor(2) as pool:
        yield from pool.map(in_polars, queries)


def test_expressions_groups_and_windows(folder):
    wrong = []
    for sql, ran, duck in answers((with_texts(random_sql.query(seed)) for seed in range(EACH_KIND)), folder):
        if ran.returncode != 0 or not is_duckdbs(sql, ran, duck):
            wrong.append((sql, ran.stderr))
    assert wrong == []


def test_joins(folder):
    wrong, refused = [], 0
    for sql, ran, duck in answers(map(random_joins.query, range(EACH_KIND)), folder):
        if ran.returncode == 2 and "unless it is an inner join" in ran.stderr:
            refused += 1
        elif ran.returncode != 0 or not is_duckdbs(sql, ran, duck):
            wrong.append((sql, ran.stderr))
    print(f"{refused} of {EACH_KIND} joins were refused")
    assert wrong == []
    assert refused <= EACH_KIND // 10
