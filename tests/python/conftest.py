import json
import math
import os
import re
import subprocess
from decimal import Decimal
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("CGT_CENSUS", ROOT / "target/release/cgt-census"))


@pytest.fixture(scope="session")
def small_atlas(tmp_path_factory):
    """A folder in which the atlas has been run at small sizes, in both engines."""
    folder = tmp_path_factory.mktemp("atlas")
    pipeline = (ROOT / "pipelines/atlas.toml").read_text()
    # The first region of temperature 2 has 14 cells.
    pipeline = pipeline.replace("from = 1, to = 16", "from = 1, to = 14")
    pipeline = pipeline.replace("from = 1, to = 12", "from = 1, to = 8")
    for large, small in [("to = 16", "to = 8"), ("to = 100", "to = 12"), ("to = 40", "to = 12"), ("to = 15", "to = 9")]:
        pipeline = pipeline.replace(large, small)
    pipeline = pipeline.replace("size = 100000", "size = 1000")
    large_clobber = ("    { height = 1, width = 12 },", "    { height = 3, width = 4 },")
    pipeline = "\n".join(line for line in pipeline.splitlines() if not line.startswith(large_clobber))
    for height in (4, 5):
        pipeline = pipeline.replace(f"{{ height = {height}, width = 5 }},", "")
    (folder / "atlas.toml").write_text(pipeline)
    (folder / "atlas").mkdir()
    for query in (ROOT / "pipelines/atlas").glob("*.sql"):
        (folder / "atlas" / query.name).write_text(query.read_text())
    subprocess.run([PROGRAM, "run", "atlas.toml", "--engine", "both"], cwd=folder, check=True)
    return folder


@pytest.fixture
def out(pipeline, request, monkeypatch):
    """The folder that holds a pipeline's data and reports, made the current one. `make all` fills the root."""
    folder = request.getfixturevalue("small_atlas") if pipeline == "atlas" else ROOT
    monkeypatch.chdir(folder)
    return folder


def plain(cell):
    """A cell as JSON has it."""
    cell = float(cell) if isinstance(cell, Decimal) else cell
    if isinstance(cell, float):
        return cell + 0.0 if math.isfinite(cell) else None
    return str(cell) if isinstance(cell, list) else cell


def is_duckdbs(sql, ran, duck):
    """Only a sum of doubles may differ, in its last digits."""
    ours = [tuple(row.values()) for row in json.loads(ran.stdout)]
    theirs = [tuple(map(plain, row)) for row in duck.sql(sql).fetchall()]
    is_rounded = any(name in sql.upper() for name in ("SUM(", "AVG(", "STDDEV(", "VARIANCE(", "CORR("))

    def spelled(row):
        return [f"{round(cell, 9) + 0.0:.10g}." if is_rounded and type(cell) is float else repr(cell) for cell in row]

    ours, theirs = list(map(spelled, ours)), list(map(spelled, theirs))
    is_ordered = re.search(r"ORDER BY (?![^(]*\))", sql)
    return ours == theirs if is_ordered else sorted(ours) == sorted(theirs)


def with_texts(sql):
    """Plain DuckDB knows no games. So a query may read `texts`, which is `games` with each game as its text."""
    if not re.search(r"\btexts\b", sql):
        return sql
    games = ["position", "value", "atomic_weight", "reduced", "negative", "doubled"]
    casts = ", ".join(f"CAST({column} AS VARCHAR) AS {column}" for column in games)
    rest = f", {sql.removeprefix('WITH ')}" if sql.startswith("WITH ") else f" {sql}"
    return f"WITH texts AS (SELECT * REPLACE ({casts}) FROM games){rest}"
