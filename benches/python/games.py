"""`make bench SECTIONS=python`: the module beside cgt-py, and games in SQL."""

import csv
import importlib
import multiprocessing
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import cgt_census as cgt

DAY_THREE = Path(__file__).resolve().parents[2] / "data/reference/day_three.csv"
PAIRS = 100_000
TURNS = 5
OURS = ("cgt_census", "Game")
THEIRS = ("cgt_py", "CanonicalForm")
STRIPS = "[tables.strips]\ncensus = 'positions'\nruleset = 'toads-and-frogs'\nsize = 13\n"


class Turn(NamedTuple):
    adding_seconds: float
    comparing_seconds: float
    sums: list[str]
    at_most: list[bool]


def take_turn(module: str, class_name: str) -> Turn:
    read = getattr(importlib.import_module(module), class_name)
    with DAY_THREE.open() as file:
        games = [read(row["value_plain"]) for row in csv.DictReader(file)]
    chance = random.Random(1)
    pairs = [(chance.choice(games), chance.choice(games)) for _ in range(PAIRS)]
    start = time.process_time()
    at_most = [g <= h for g, h in pairs]
    compared = time.process_time()
    sums = [g + h for g, h in pairs]
    added = time.process_time()
    return Turn(added - compared, compared - start, [str(total) for total in sums], at_most)


def in_a_new_process(side: tuple[str, str]) -> Turn:
    """So that nothing is cached from the turn before."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(take_turn, side)


def report(what: str, figure: float, target: str, is_met: bool) -> None:
    print(f"  {what:<58} {figure:>8.2f}   target {target}{'' if is_met else '   MISSED'}")


def arithmetic() -> None:
    print(f"{PAIRS:,} additions and {PAIRS:,} comparisons of values born by day 3")
    ratios = []
    for _ in range(TURNS):
        ours = in_a_new_process(OURS)
        theirs = in_a_new_process(THEIRS)
        for name, turn in [("cgt_census", ours), ("cgt-py 0.11", theirs)]:
            print(f"  {name}: {turn.adding_seconds:.3f} s adding, {turn.comparing_seconds:.3f} s comparing")
        ratios.append(
            (theirs.adding_seconds + theirs.comparing_seconds) / (ours.adding_seconds + ours.comparing_seconds)
        )
    # cgt-py prints a game as CanonicalForm('…').
    their_sums = [str(cgt.Game(text.split("'")[1])) for text in theirs.sums]
    if ours.at_most != theirs.at_most or ours.sums != their_sums:
        sys.exit("the two modules disagree")
    print(f"  every answer agrees; ratios in five turns: {[round(ratio, 1) for ratio in sorted(ratios)]}")
    ratio = statistics.median(ratios)
    report("times less CPU than cgt-py", ratio, "at least 5", ratio >= 5)


def sql() -> None:
    print("game_compare over the strips of 13 squares")
    with tempfile.TemporaryDirectory() as folder:
        pipeline = Path(folder, "strips.toml")
        pipeline.write_text(STRIPS)
        subprocess.run(
            [sys.executable, "-m", "cgt_census", "run", pipeline, "--out", folder], check=True, capture_output=True
        )
        start = time.perf_counter()
        data = cgt.open(pipeline, folder)
        positive = data.sql("SELECT count(*) FROM strips WHERE game_compare(value, '0') = '>'").item()
        seconds = time.perf_counter() - start
        if positive != data.sql("SELECT count(*) FROM strips WHERE outcome = 'L'").item():
            sys.exit("the positive strips are not those that Left wins")
    report(f"seconds, with opening the dataset ({positive} are positive)", seconds, "at most 3", seconds <= 3)


if __name__ == "__main__":
    sql()
    arithmetic()
