"""The example that rechecks a certificate without the program."""

import subprocess
import sys

import pandas as pd
import pytest
from conftest import ROOT


def recheck(*arguments):
    command = [sys.executable, ROOT / "examples/check_quotient.py", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_it_accepts_kayles_and_a_partizan_quotient():
    assert "accepted: a quotient of order 40, on 168 generators" in recheck().stdout
    assert "order 2" in recheck("data/quotient/own", "position=.TF", "jump=true").stdout
    assert "must pick one" in recheck("data/quotient/own", "position=T.F", "jump=true").stderr


@pytest.mark.parametrize(
    ("suffix", "column", "row", "wrong"),
    [
        ("_elements", "outcome", 0, "P"),
        ("_elements", "outcome", 1, "N"),
        ("_elements", "outcome", 3, "N"),
        ("_products", "product", 30, 0),
        ("_options", "parts", 0, "1"),
    ],
)
def test_it_refuses_a_changed_cell(tmp_path, suffix, column, row, wrong):
    for table in ("", "_elements", "_products", "_options"):
        frame = pd.read_parquet(ROOT / f"data/literature/all_heaps{table}")
        frame = frame[frame["rule"] == "0.123"].reset_index(drop=True)
        if table == suffix:
            assert frame.loc[row, column] != wrong
            frame.loc[row, column] = wrong
        frame.to_parquet(tmp_path / f"changed{table}")
    ran = recheck(tmp_path / "changed")
    assert ran.returncode == 1 and ran.stderr.startswith("refused")
