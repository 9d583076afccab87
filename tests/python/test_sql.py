"""Everyday queries, and those with a trap in them, give DuckDB's answer."""

import csv
import functools
import subprocess
from pathlib import Path

import duckdb
import pytest
from conftest import PROGRAM, ROOT, is_duckdbs, with_texts
from random_sql import RUNNING

# Each has the pipeline that it reads, and the engine that it needs.
EVERYDAY = list(csv.DictReader((Path(__file__).parent / "queries.tsv").open(), delimiter="\t", quoting=csv.QUOTE_NONE))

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
    "SELECT b.value FROM texts AS a JOIN texts AS b ON a.negative = b.value WHERE a.size = 2 ORDER BY a.value",
    "SELECT DISTINCT * FROM texts ORDER BY ups_low DESC, value, subset LIMIT 3",
    "SELECT *, ROW_NUMBER() OVER (ORDER BY ups_low, value) FROM texts WHERE size = 2 ORDER BY value",
    "SELECT SUM(ordinal) AS ordinal FROM games GROUP BY size HAVING SUM(ordinal) > 1 ORDER BY SUM(ordinal) + size",
    "WITH t AS (SELECT * FROM games), u AS (WITH t AS (SELECT * FROM t WHERE size = 1) SELECT * FROM t) "
    "SELECT COUNT(*) FROM t CROSS JOIN u",
    "WITH a AS (SELECT * FROM games), games AS (SELECT 1) SELECT COUNT(*) FROM a",
    "WITH Games AS (SELECT 1 AS N) SELECT n FROM games",
    "SELECT 1 FROM games GROUP BY ALL",
    "SELECT 1 AS x UNION ALL SELECT 1.5 UNION ALL SELECT 'a'",
    "SELECT all_small FROM games UNION SELECT mean FROM games",
    "SELECT size FROM games UNION SELECT 7 + 1 UNION SELECT size FROM stalks EXCEPT SELECT 2 EXCEPT SELECT 3.0",
    "SELECT COUNT(*) FROM games a JOIN (SELECT '1' AS v) b ON a.value = b.v WHERE CAST(a.value AS INT) > 0",
    "SELECT size + 1 AS size FROM games GROUP BY size + 1 HAVING size + 1 > 2",
    "SELECT -size AS size FROM games WHERE ordinal = 0 ORDER BY (size)",
    "SELECT * REPLACE (size + 1 AS size) FROM stalks WHERE size = 1",
    "SELECT * FROM stalks a JOIN stalks b USING (value, size) WHERE size = 1",
    "SELECT MEDIAN(x), MEDIAN(x + 10000000000) - 10000000000 FROM (VALUES (-0.1), (-0.2)) AS t(x)",
    "SELECT MIN(SQRT(-1)), MAX(SQRT(mean)) > 9, COUNT(DISTINCT mean * 0) FROM games",
    "SELECT ROUND(2.675::DOUBLE, 2), ROUND(0.125::DOUBLE, 2), 2.675::DOUBLE::DECIMAL(5, 2), ROUND(-15, -1)",
    "SELECT '2.5'::INT, '0x1F'::INT, ' 1e2 '::INT, 1e16::VARCHAR, 1e-5::VARCHAR, .5::VARCHAR, 'yes'::BOOLEAN",
    "SELECT UPPER('ßé'), LOWER('İΣ'), SUBSTR('abcdé', 7, -3), SPLIT_PART('a b', '', 2), 'É' ILIKE '_'",
    "SELECT COALESCE(ups_low, '7') + 1 FROM games WHERE size = 1",
    "SELECT COUNT(*) FROM games WHERE ups_low NOT IN (SELECT size FROM games WHERE size > 9)",
    "SELECT COUNT(*) FROM games WHERE size NOT IN (SELECT ups_low FROM games)",
    "SELECT COUNT(*) FROM games WHERE ups_low NOT IN (SELECT size FROM games)",
    "SELECT COUNT(*) FROM games AS a WHERE EXISTS (SELECT 1 FROM games AS b WHERE b.doubled = a.value)",
    "SELECT COUNT(*) FROM games AS a JOIN games AS b ON a.ups_low = b.ups_high",
    "SELECT COUNT(*) FROM games AS a FULL JOIN games AS b ON a.doubled = b.value",
    "SELECT COUNT(*) FROM games AS a JOIN games AS b ON a.value = b.doubled OR a.value = b.negative",
    "SELECT size FROM games GROUP BY size HAVING MAX(mean) > 1 ORDER BY size",
    "SELECT size, MEDIAN(mean), SUM(1.5) FROM games GROUP BY size ORDER BY size",
    "SELECT size, COUNT(*) AS size2 FROM games GROUP BY size ORDER BY -size",
    f"SELECT MAX(mean) OVER (ORDER BY ordinal DESC {RUNNING}) FROM games WHERE size = 2 ORDER BY ordinal",
    f"SELECT SUM(ups_low) OVER (ORDER BY ordinal {RUNNING}) FROM games WHERE size = 2 ORDER BY ordinal",
    "SELECT COUNT(*) FILTER (WHERE all_small) OVER (PARTITION BY size) FROM games WHERE size = 2",
    "SELECT COUNT(*) FROM (SELECT size, ordinal FROM games UNION SELECT ordinal, size FROM games) AS t",
    "SELECT COUNT(*) FROM games WHERE value LIKE '{_|%' OR value LIKE '%.%' OR value LIKE '^%'",
    "SELECT COUNT(*) FROM games WHERE atomic_weight || 'x' IS NULL",
    "SELECT GREATEST(ups_low, 0), CAST(mean AS VARCHAR) FROM games WHERE size = 2 ORDER BY ordinal",
]


@functools.cache
def connection(pipeline):
    duck = duckdb.connect(config={"file_search_path": str(ROOT)})
    duck.execute((ROOT / f"reports/{pipeline}/duckdb.sql").read_text())
    return duck


def ask(pipeline, sql, engine):
    command = [PROGRAM, "query", pipeline, sql, "--engine", engine, "--format", "json"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize("sql", ANSWERED)
def test_polars_gives_duckdbs_answer(sql):
    sql = with_texts(sql)
    ran = ask("sums", sql, "polars")
    assert (ran.returncode, ran.stderr) == (0, "")
    assert is_duckdbs(sql, ran, connection("sums"))


@pytest.mark.parametrize("case", EVERYDAY, ids=lambda case: case["query"])
def test_an_everyday_query_is_answered(case):
    pipeline, sql = case["pipeline"], with_texts(case["query"])
    ran = ask(pipeline, sql, "polars")
    if case["engine"] == "duckdb":
        assert (ran.returncode, ran.stdout) == (2, "")
        ran = ask(pipeline, sql, "auto")
    assert ran.returncode == 0, ran.stderr
    assert is_duckdbs(sql, ran, connection(pipeline))
