"""The stubs, the docstrings, the manual's Python and the example notebook."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import cgt_census as cgt
import nbclient
import nbformat
import pytest

ROOT = Path(__file__).parents[2]


def test_the_stubs_describe_the_extension(tmp_path):
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "cgt_census._native"], cwd=tmp_path, check=True)


def test_all_that_is_public_has_a_docstring():
    for name in cgt.__all__:
        item = getattr(cgt, name)
        members = vars(item) if isinstance(item, type) and item is not cgt.Player else {}
        for documented in [item, *(getattr(item, member) for member in members if not member.startswith("_"))]:
            assert documented.__doc__, (name, documented)
    assert doctest.testmod(cgt) == (0, 3)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_each_session_in_the_manual_prints_what_it_shows(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    sessions = "\n".join(re.findall(r"^```pycon\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE))
    failed, attempted = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(sessions, {}, page, page, 0))
    assert attempted > 0 and failed == 0


def test_the_notebook_runs(tmp_path):
    notebook = nbformat.read(ROOT / "examples/long_jumps.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output["data"] for output in outputs if "data" in output]
    assert {"text/latex", "image/svg+xml", "image/png"} <= {kind for data in shown for kind in data}
    assert "[1, 3, 4]" in [data["text/plain"] for data in shown]
    assert r"\begin{tabular}" in outputs[-1]["text"]
