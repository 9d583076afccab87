"""Queries of the kinds that polars gets wrong, or might: each is refused, or gives DuckDB's answer."""

import json
import subprocess

import duckdb
import pytest
import random_sql
from conftest import PROGRAM, ROOT
from random_sql import RUNNING

ANSWERED = [
    "SELECT size, COUNT(*) AS n FROM games GROUP BY size ORDER BY count(*) DESC",
    "SELECT outcome, MAX(mean) FROM games GROUP BY outcome ORDER BY MAX(mean), outcome",
    "SELECT size, COUNT(*) FROM games GROUP BY 1 HAVING COUNT(*) - 5 > 0 ORDER BY 2 DESC",
    "SELECT size + 1 AS day, SUM(ups_low * ups_high) FROM games GROUP BY size + 1 ORDER BY size + 1",
    "SELECT ups_low FROM games ORDER BY ups_low DESC LIMIT 3",
    "SELECT DISTINCT POWER(3, size + 20), POWER(2, 40) FROM games ORDER BY 1",
    "SELECT DISTINCT ups_low, ups_low % 2, ups_low // 2, ups_low / 4, -ups_low FROM games ORDER BY 1",
    "SELECT SUM(CASE WHEN all_small THEN 2 ELSE 0 END + CASE WHEN is_number THEN 3 END) FROM games",
    "SELECT COUNT(*) FROM games AS a JOIN games AS b ON a.size = b.size + 1",
    "SELECT COUNT(*) FROM games AS a JOIN games AS b ON a.value = b.negative AND b.size < 3",
    "SELECT COUNT(*), COUNT(b.size) FROM games AS a LEFT JOIN games AS b ON a.doubled = b.value",
    "SELECT COUNT(*) FROM games AS a, games AS b WHERE a.size < b.size",
    "SELECT COUNT(DISTINCT ups_low), COUNT(ups_low), COUNT(DISTINCT atomic_weight) FROM games",
    "SELECT SUM(ups_low), MIN(ups_low), AVG(ups_low), COUNT(*) FROM games WHERE size > 9",
    "SELECT SUBSTR(value, size - 1, 2) FROM games WHERE size = 2 ORDER BY ordinal",
    "SELECT COUNT(*) FROM games WHERE size - 1 IN (0, 1) AND mean + 1 BETWEEN 0 AND 1.5",
    "SELECT COUNT(*) FROM games WHERE value IN (SELECT doubled FROM games)",
    f"SELECT SUM(birthday) OVER (ORDER BY ordinal {RUNNING}) FROM games WHERE size = 2 ORDER BY ordinal",
    "SELECT size FROM games UNION SELECT size + 1 FROM games ORDER BY size",
    "SELECT COUNT(*)",
    "SELECT COUNT(*) FROM games WHERE 1 = 1.0",
    "SELECT COUNT(*) FROM games WHERE size IN (SELECT MAX(size) FROM games)",
    "SELECT COUNT(*) FROM (SELECT * FROM games WHERE size = 1) AS games JOIN games AS b ON games.size < b.size",
    "SELECT b.value FROM games AS a JOIN games AS b ON a.negative = b.value WHERE a.size = 2 ORDER BY a.value",
    "SELECT DISTINCT * FROM games ORDER BY ups_low DESC, value, subset LIMIT 3",
    "SELECT *, ROW_NUMBER() OVER (ORDER BY ups_low, value) FROM games WHERE size = 2 ORDER BY value",
    "SELECT SUM(ordinal) AS ordinal FROM games GROUP BY size HAVING SUM(ordinal) > 1 ORDER BY SUM(ordinal) + size",
    "WITH t AS (SELECT * FROM games), u AS (WITH t AS (SELECT * FROM t WHERE size = 1) SELECT * FROM t) "
    "SELECT COUNT(*) FROM t CROSS JOIN u",
]
MAY_BE_REFUSED = [
    "SELECT COUNT(*) FROM games WHERE size NOT IN (SELECT ups_low FROM games)",
    "SELECT COUNT(*) FROM games WHERE ups_low NOT IN (SELECT size FROM games)",
    "SELECT COUNT(*) FROM games AS a WHERE EXISTS (SELECT 1 FROM games AS b WHERE b.doubled = a.value)",
    "SELECT COUNT(*) FROM games AS a JOIN games AS b ON a.ups_low = b.ups_high",
    "SELECT COUNT(*) FROM games AS a FULL JOIN games AS b ON a.doubled = b.value",
    "SELECT COUNT(*) FROM games AS a JOIN games AS b ON a.value = b.doubled OR a.value = b.negative",
    "SELECT size FROM games GROUP BY size HAVING MAX(mean) > 1 ORDER BY size",
    "SELECT size, MEDIAN(mean), SUM(1.5) FROM games GROUP BY size ORDER BY size",
    "SELECT size, COUNT(*) AS size2 FROM games GROUP BY size ORDER BY -size",
    "SELECT RANK() OVER (ORDER BY ups_low DESC) FROM games WHERE size = 2 ORDER BY ordinal",
    "SELECT RANK() OVER (ORDER BY mean) FROM games WHERE size = 2 ORDER BY ordinal",
    f"SELECT MAX(mean) OVER (ORDER BY ordinal DESC {RUNNING}) FROM games WHERE size = 2 ORDER BY ordinal",
    f"SELECT SUM(ups_low) OVER (ORDER BY ordinal {RUNNING}) FROM games WHERE size = 2 ORDER BY ordinal",
    "SELECT COUNT(*) FILTER (WHERE all_small) OVER (PARTITION BY size) FROM games WHERE size = 2",
    "SELECT COUNT(*) FROM (SELECT size FROM games EXCEPT ALL SELECT size FROM games WHERE ordinal = 0) AS t",
    "SELECT COUNT(*) FROM (SELECT size, ordinal FROM games UNION SELECT ordinal, size FROM games) AS t",
    "SELECT COUNT(*) FROM games WHERE value LIKE '{_|%' OR value LIKE '%.%' OR value LIKE '^%'",
    "SELECT COUNT(*) FROM games WHERE atomic_weight || 'x' IS NULL",
    "SELECT GREATEST(ups_low, 0), CAST(mean AS VARCHAR) FROM games WHERE size = 2 ORDER BY ordinal",
]


def ours(sql):
    command = [PROGRAM, "query", "sums", sql, "--format", "json"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def rows(ran):
    assert (ran.returncode, ran.stderr) == (0, "")
    return [tuple(row.values()) for row in json.loads(ran.stdout)]


@pytest.fixture(scope="module")
def duck():
    connection = duckdb.connect()
    connection.read_parquet(str(ROOT / "data/sums/games/*.parquet")).create_view("games")
    return connection


@pytest.mark.parametrize("sql", ANSWERED + MAY_BE_REFUSED)
def test_an_answer_is_duckdbs(sql, duck):
    ran = ours(sql)
    if sql in MAY_BE_REFUSED and ran.returncode == 2:
        assert ran.stderr.startswith("error: ") and not ran.stdout
        return
    assert rows(ran) == duck.sql(sql).fetchall()


def rounded(cell):
    """Sums of doubles depend on their order, and a constant with a point is a decimal in DuckDB."""
    return cell if cell is None or isinstance(cell, bool | str) else float(f"{round(float(cell), 7):.9g}") + 0.0


@pytest.mark.parametrize("seed", range(160))
def test_a_random_query_in_the_dialect_has_duckdbs_answer(seed, duck):
    sql = random_sql.query(seed)
    answers = [[tuple(map(rounded, row)) for row in answer] for answer in (rows(ours(sql)), duck.sql(sql).fetchall())]
    if "OVER (" in sql or "ORDER BY" not in sql:
        answers = [sorted(answer, key=repr) for answer in answers]
    assert answers[0] == answers[1], sql
