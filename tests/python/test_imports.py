"""The source's imports run one way, and each folder says what belongs in it."""

from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

from rust_imports import Crate

SOURCE = Path(__file__).parents[2] / "src"


def test_no_files_or_folders_import_one_another_in_a_circle():
    crate = Crate(SOURCE)
    needs = defaultdict(set)
    for module in crate.modules:
        for other in crate.imports(module):
            # They are compared in the folder where their paths part.
            paths = [(*module, "mod"), (*other, "mod")]
            pairs = enumerate(zip(*paths, strict=False))
            depth = next(place for place, (a, b) in pairs if a != b)
            user, used = ("/".join(path[: depth + 1]) for path in paths)
            needs[user].add(used)
    order = list(TopologicalSorter(needs).static_order())
    layers = ["game", "boards", "solve", "rulesets", "census", "pipeline", "project", "cli"]
    assert [name for name in order if name in layers] == layers


def test_python_takes_nothing_from_the_command_line_but_the_way_to_run_it():
    crate = Crate(SOURCE)
    imports = [crate.imports(module) for module in crate.modules if module[:1] == ("python",)]
    taken = [names for found in imports for home, names in found.items() if home[:1] == ("cli",)]
    assert taken == [{"run_command"}]


def test_no_two_types_have_one_name():
    places = defaultdict(list)
    crate = Crate(SOURCE)
    for module in crate.modules:
        for name in crate.types(module):
            places[name].append("/".join(module))
    assert {name: found for name, found in places.items() if len(found) > 1} == {}


def test_each_folder_opens_by_saying_what_it_holds():
    assert [file for file in SOURCE.rglob("mod.rs") if not file.read_text().startswith("//! ")] == []
