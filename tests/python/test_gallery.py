"""The manual's pictures are what the program draws. With REDRAW=1, the tests draw them again first.

A picture's alternative text is a ruleset and a position, as in `![clobber xo|ox](pictures/clobber.svg)`.
It shows the position itself, unless its file is named as a thermograph.
"""

import json
import os
import re
import subprocess

import pytest
from conftest import PROGRAM, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FOLDER = ROOT / "docs/pictures"
PICTURE = re.compile(r"!\[([\w-]+) ([^\]]+)\]\((?:docs/)?pictures/([^)]+)\)")
PICTURES = sorted({picture for page in PAGES for picture in PICTURE.findall(page.read_text())})


def printed(*arguments):
    return subprocess.check_output([PROGRAM, *arguments])


def test_every_ruleset_is_in_the_gallery():
    gallery = (ROOT / "docs/gallery.md").read_text()
    drawn = {ruleset for ruleset, _, _ in PICTURE.findall(gallery)}
    shown_as_text = set(re.findall(r"^\$ cgt-census show (\S+)", gallery, re.MULTILINE))
    listed = {row["ruleset"] for row in json.loads(printed("list", "rulesets", "--format", "json"))}
    assert drawn | shown_as_text == listed


@pytest.mark.parametrize(("ruleset", "position", "name"), PICTURES, ids=[name for _, _, name in PICTURES])
def test_each_picture_is_what_the_program_draws(ruleset, position, name):
    kind = "svg" if name.endswith("-thermograph.svg") else "picture"
    drawn = printed("show", ruleset, position, "--format", kind)
    if os.environ.get("REDRAW") == "1":
        (FOLDER / name).write_bytes(drawn)
    assert (FOLDER / name).read_bytes() == drawn, "to draw it again, run this test with REDRAW=1"


def test_each_file_is_one_picture_of_the_manual():
    assert sorted(file.name for file in FOLDER.iterdir()) == sorted(name for _, _, name in PICTURES)
