"""Queries of the kinds that polars gets wrong, or might: each is refused, or gives DuckDB's answer."""

import json
import subprocess

import duckdb
import pytest
from conftest import PROGRAM, ROOT

RUNNING = "ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW"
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


@pytest.mark.parametrize("sql", ANSWERED + MAY_BE_REFUSED)
def test_an_answer_is_duckdbs(sql):
    command = [PROGRAM, "query", "sums", sql, "--format", "json"]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if sql in MAY_BE_REFUSED and ran.returncode == 2:
        assert ran.stderr.startswith("error: ") and not ran.stdout
        return
    connection = duckdb.connect()
    connection.read_parquet(str(ROOT / "data/sums/games/*.parquet")).create_view("games")
    assert ran.returncode == 0, ran.stderr
    assert [tuple(row.values()) for row in json.loads(ran.stdout)] == connection.sql(sql).fetchall()
