"""`open`, and games in SQL."""

import json
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import cgt_census as cgt
import duckdb
import polars
import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def sums():
    return cgt.open("sums", out=ROOT)


def test_a_table_is_the_same_in_polars_and_duckdb(sums):
    assert "games" in sums.tables
    for name in sums.tables:
        assert sums.table(name).collect().equals(sums.sql(f"FROM {name}"))
    with pytest.raises(cgt.InputError, match="no table 'game'; it has .*games"):
        sums.table("game")


def test_each_function_of_a_fact_gives_the_stored_column(sums):
    names = set(cgt.facts().filter(needs="the value")["fact"]) & set(sums.table("games").collect_schema())
    assert len(names) > 15
    for name in names:
        computed = sums.sql(f"SELECT game_{name}(position) AS {name} FROM games")
        assert computed.equals(sums.table("games").select(name).collect()), name


def test_games_compare_add_and_cool(sums):
    wrong = sums.sql("""
        SELECT count(*) FROM games
        WHERE game_compare(value, 0) <> relation_to_zero OR game_add(value, value) <> doubled
           OR game_compare(game_cool(value, temperature + 2), mean) <> '='
    """)
    assert wrong.item() == 0
    row = sums.sql("SELECT game_add('-5/2', 4), game_cool(?, 0.5), game_add(NULL, '*'), game_nim_value('1')", ["+-1"])
    assert row.row(0) == ("3/2", "+-1/2", None, None)
    with pytest.raises(duckdb.Error, match="character"):
        sums.sql("SELECT game_negative('{1|')")


def test_a_function_takes_numbers_on_many_rows():
    query = "SELECT count(*) FROM range(30000) AS numbers(n) WHERE game_compare(n % 3, '1*') = '||'"
    assert cgt.connect().sql(query).fetchall() == [(10000,)]


@pytest.mark.parametrize(
    ("condition", "parameter", "values"),
    [
        ("value = ?", "{1|-1}", ["+-1"]),
        ("value = ?", cgt.Game("{1|-1}"), ["+-1"]),
        ("value = ?", Fraction(-1), ["-1"]),
        ("value = ?", 0.5, ["1/2"]),
        ("value > ?", 2, ["3"]),
        ("? < value AND is_number", "1*", ["3/2", "2", "3"]),
        ("value IN ?", ["{0|0}", "{|}"], ["0", "*"]),
    ],
)
def test_a_parameter_is_a_game_beside_a_game(sums, condition, parameter, values):
    found = sums.sql(f"SELECT value FROM games WHERE {condition} ORDER BY value", [parameter])
    assert sorted(found["value"]) == sorted(values)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT max(value) FROM games", "partly ordered"),
        ("SELECT 1 FROM games WHERE value <> '{0|1'", "is not a game"),
        ("SELECT 1 FROM games WHERE game_compare(value, 0) = '>='", "is no relation"),
        ("SELECT 1 FROM games WHERE game_compare(value, 0) >= '='", "symbols have no order"),
        ("PIVOT games ON size USING max(value) GROUP BY outcome", "not clear"),
    ],
)
def test_what_has_no_meaning_for_games_is_refused(sums, query, message):
    with pytest.raises(cgt.InputError, match=message):
        sums.sql(query)


@pytest.mark.parametrize(
    ("head", "name"),
    [
        ("CREATE TEMP TABLE numbers AS ", "numbers"),
        ("-- the greatest\ncreate table if not exists few as", "few"),
        ('CREATE OR REPLACE TABLE "my numbers" AS ', '"my numbers"'),
    ],
)
def test_a_table_that_a_statement_makes_keeps_its_games(sums, head, name):
    sums.sql(f"{head}(SELECT value AS v FROM games WHERE is_number ORDER BY value DESC LIMIT 4)")
    assert sums.sql(f"SELECT v FROM {name} WHERE v > 1 ORDER BY v")["v"].to_list() == ["3/2", "2", "3"]


def test_games_are_not_stored_where_they_would_become_texts(sums):
    sums.sql("CREATE TABLE words (value VARCHAR)")
    for statement in [
        "CREATE TABLE main.lost AS SELECT value AS v FROM games",
        "CREATE TABLE lost AS PIVOT games ON size GROUP BY value",
        "INSERT INTO words SELECT value FROM games",
    ]:
        with pytest.raises(cgt.InputError, match="not clear"):
            sums.sql(statement)


def test_a_list_of_games_is_sorted_as_games(sums):
    found = sums.sql("SELECT unnest(?) AS g ORDER BY g", [[cgt.Game(10), "{1|}", -1]])
    assert found["g"].to_list() == ["-1", "2", "10"]


def test_a_copy_of_a_table_of_regions_still_stands_for_their_images():
    data = cgt.open("literature", out=ROOT)
    data.sql("CREATE TABLE copied AS FROM regions WHERE size < 5")
    with pytest.raises(cgt.InputError, match="would be wrong"):
        data.sql("SELECT value, sum(images) FROM copied GROUP BY value")


def test_a_connection_of_your_own_is_plain_duckdb(sums):
    query = "SELECT count(*) FROM games WHERE value > '0'"
    assert (sums.sql(query).item(), sums.connect().sql(query).fetchall()) == (217, [(1426,)])


def test_the_view_of_pairs_has_both_orders(sums):
    query = "SELECT count(*) FILTER (relation = '<') = count(*) FILTER (relation = '>') FROM comparisons_all"
    assert sums.sql(query).item() and sums.connect().sql(query).fetchall() == [(True,)]


def test_stored_digits_are_numbers():
    data = cgt.open(ROOT / "tests/stored/format-1-scoring/data/stored/datapackage.json")
    totals = [int(total) for total in data.table("counts").collect()["total_exact"]]
    assert data.sql("SELECT max(total_exact), sum(total_exact) FROM counts").row(0) == (
        str(max(totals)),
        str(sum(totals)),
    )


@pytest.mark.filterwarnings("error")
def test_everyday_sql(sums):
    assert sums.sql("SELECT count(*) FROM games WHERE value = ?", [cgt.Game("{0|*}")]).item() == 1
    sums.sql("CREATE TEMP TABLE small AS FROM games WHERE size = 1")
    pairs = sums.sql("SELECT a.value, b.value FROM small a, small b WHERE game_compare(a.value, b.value) IN ('>', '=')")
    assert pairs.shape == (6, 2)


def test_a_floating_point_number_is_exact_or_refused(sums):
    row = sums.sql("SELECT game_add(1024.5::FLOAT, 0), game_cool('{1/8192|0}', game_temperature('{1/8192|0}'))")
    assert row.row(0) == ("2049/2", "1/16384*")
    for number in ["1 / 3", "1000.1::DOUBLE", "1000.1::FLOAT", "100000.1::FLOAT", "16777217e2::FLOAT"]:
        with pytest.raises(duckdb.Error, match="rounded"):
            sums.sql(f"SELECT game_add({number}, 0)")


def test_a_decimal_is_exact_or_refused(sums):
    assert sums.sql("SELECT game_cool('+-1', .5), game_add(-.25, 3.)").row(0) == ("+-1/2", "11/4")
    with pytest.raises(duckdb.Error, match="power of two"):
        sums.sql("SELECT game_add(.1, 0)")


def test_a_fact_is_a_parameter_for_its_own_column(sums):
    def count(condition, *parameters):
        return sums.sql(f"SELECT count(*) FROM games WHERE {condition}", parameters).item()

    g = cgt.Game("{1|0}")
    assert count("temperature = ?", g.temperature) == count("temperature = 0.5") > 0
    assert count("game_compare(value, ?) = '<'", g.mean) == count("game_compare(value, '1/2') = '<'") > 0
    assert count("value IN ?", [g, cgt.Game("{0|0}")]) == count("value IN ('{1|0}', '*')") > 0


def test_a_solved_table_can_be_queried():
    connection = cgt.connect()
    connection.register("rows", cgt.solve("clobber", ["xo", "xxo", "xoo"]))
    assert connection.sql("SELECT position FROM rows WHERE game_compare(value, 0) = '>'").fetchall() == [("xxo",)]


@pytest.mark.parametrize("folder", ["size=3", "it's [a] *?"])
def test_the_name_of_a_folder_changes_nothing(sums, tmp_path, monkeypatch, folder):
    shutil.copytree(ROOT / "data/sums", tmp_path / folder / "data/sums")
    monkeypatch.chdir(tmp_path)
    moved = cgt.open("sums", folder)
    monkeypatch.chdir(ROOT)
    expected = sums.table("games").collect()
    assert moved.table("games").collect().equals(expected) and moved.sql("FROM games").equals(expected)


def test_missing_or_damaged_data_is_refused(tmp_path):
    with pytest.raises(cgt.DataError, match="cgt-census run"):
        cgt.open("sums", tmp_path)
    shutil.copytree(ROOT / "data/sums", tmp_path / "data/sums")
    part = max((tmp_path / "data/sums/games").iterdir(), key=lambda path: path.stat().st_size)
    part.write_bytes(part.read_bytes()[:-100])
    with pytest.raises(cgt.DataError, match=part.name):
        cgt.open("sums", tmp_path)


def test_an_open_dataset_does_not_hold_up_a_run(tmp_path):
    run = [sys.executable, "-m", "cgt_census", "run", "sums", "--out", tmp_path]
    shutil.copytree(ROOT / "data/sums", tmp_path / "data/sums")
    data = cgt.open("sums", tmp_path)
    subprocess.run(run, check=True, timeout=120)
    assert data.table("games").select(polars.len()).collect().item() > 0


@pytest.mark.parametrize(
    "manifest", sorted(ROOT.glob("tests/stored/**/datapackage.json")), ids=lambda it: it.parent.name
)
def test_a_dataset_of_an_earlier_release_opens(manifest, tmp_path):
    data = cgt.open(shutil.copytree(manifest.parent, tmp_path / manifest.parent.name) / manifest.name)
    for name in data.tables:
        stored = polars.read_parquet(manifest.parent / name / "*.parquet", hive_partitioning=False)
        assert data.table(name).collect().shape == stored.shape


def test_a_finished_table_opens_beside_an_unfinished_one(tmp_path):
    easy = "[tables.easy]\ncensus = 'positions'\nruleset = 'toads-and-frogs'\nsize = 3\n"
    for pipeline, status in [(easy, 0), (easy + easy.replace("easy", "hard") + "budget = 1\nmisere = true", 2)]:
        (tmp_path / "p.toml").write_text(pipeline)
        ran = subprocess.run([sys.executable, "-m", "cgt_census", "run", "p.toml"], cwd=tmp_path)
        assert ran.returncode == status
    (tmp_path / "p.toml").unlink()
    data = cgt.open("p", out=tmp_path)
    assert data.sql("SELECT count(*) FROM easy").item() == 27
    with pytest.raises(cgt.DataError, match='"hard" is unfinished'):
        data.table("hard")
    with pytest.raises(cgt.DataError, match='"hard" is unfinished'):
        data.sql("SELECT count(*) FROM hard")


def test_stored_counts_with_nulls_cannot_be_summed_in_sql():
    data = cgt.open(ROOT / "tests/stored/format-1-scoring/data/stored/datapackage.json")
    with pytest.raises(duckdb.Error, match="total_exact"):
        data.sql("SELECT sum(total) FROM counts")


def test_guess_gives_what_the_command_does(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("toads.toml").write_text(
        '[tables.starts]\ncensus = "positions"\nruleset = "toads-and-frogs"\nfamily = "T^a .^3 F^b"\n'
        "parameters = { a = { from = 1, to = 12 }, b = [2, 3] }\n"
    )
    command = [sys.executable, "-m", "cgt_census"]
    subprocess.run([*command, "run", "toads.toml"], check=True)
    printed = subprocess.check_output([*command, "guess", "toads.toml", "starts", "value", "--format", "json"])
    data = cgt.open("toads.toml")
    monkeypatch.chdir(ROOT)
    assert data.guess("starts", "value") == json.loads(printed) != []

    found = data.guess("starts", "value", by=["a"], where="b = 3")
    assert found == [{"kind": "formula", "formula": "a - 7/2", "where": "b = 3 AND a >= 5", "fitted": 4, "tested": 4}]
    assert found.uncovered == [{"a": a} for a in range(1, 5)]
    assert repr(found).startswith("Conjecture: value = a - 7/2")
    assert data.guess("starts", "value", by="a,b", where="a < 4") == []
    with pytest.raises(cgt.InputError, match="the rows with a = 1 differ"):
        data.guess("starts", "value", by="a")
