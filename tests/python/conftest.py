import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("CGT_CENSUS", ROOT / "target/release/cgt-census"))


@pytest.fixture(scope="session")
def small_atlas(tmp_path_factory):
    """A folder in which the atlas has been run at small sizes."""
    folder = tmp_path_factory.mktemp("atlas")
    pipeline = (ROOT / "pipelines/atlas.toml").read_text()
    for large, small in [("to = 16", "to = 8"), ("to = 22", "to = 12"), ("to = 15", "to = 9")]:
        pipeline = pipeline.replace(large, small)
    for height in (4, 5):
        pipeline = pipeline.replace(f"{{ height = {height}, width = 5 }},", "")
    (folder / "atlas.toml").write_text(pipeline)
    (folder / "atlas").mkdir()
    for query in (ROOT / "pipelines/atlas").glob("*.sql"):
        (folder / "atlas" / query.name).write_text(query.read_text())
    subprocess.run([PROGRAM, "run", "atlas.toml"], cwd=folder, check=True)
    return folder


@pytest.fixture
def out(pipeline, request, monkeypatch):
    """The folder that holds a pipeline's data and reports, made the current one. `make all` fills the root."""
    folder = request.getfixturevalue("small_atlas") if pipeline == "atlas" else ROOT
    monkeypatch.chdir(folder)
    return folder
