"""Which file of the crate imports from which, with re-exports followed to where a name is defined."""

import re
from pathlib import Path

Module = tuple[str, ...]

USE = re.compile(r"^\s*(pub(?:\([\w ]+\))? )?use ([^;]+);", re.MULTILINE)
TYPE = re.compile(r"^(?: *(?:pub\S* )?(?:struct|enum)|(?:pub\S* )?(?:trait|type)) (\w+)", re.MULTILINE)
INLINE_PATH = re.compile(r"\b(?:crate|super)(?:::\w+)+")


def read_modules(source: Path) -> dict[Module, str]:
    """The code of each module, without its comments and its tests."""
    modules = {}
    for file in sorted(source.rglob("*.rs")):
        parts = file.relative_to(source).with_suffix("").parts
        if "tests" in parts or parts == ("main",):
            continue
        code = re.sub(r"//.*", "", file.read_text()).split("#[cfg(test)]\nmod tests {")[0]
        modules[parts[:-1] if parts[-1] in ("mod", "lib") else parts] = code
    return modules


def expand(tree: str) -> list[list[str]]:
    """The paths of a `use` tree, such as `a::{b, c::{self, d}}`."""
    paths = []
    prefixes: list[list[str]] = [[]]
    path: list[str] = []
    for token in re.findall(r"\w+|[{},*]", re.sub(r" as \w+", "", tree)) + [","]:
        if token == "{":
            prefixes.append(prefixes[-1] + path)
            path = []
        elif token in ",}":
            if path:
                paths.append([word for word in prefixes[-1] + path if word != "self"])
            path = []
            if token == "}":
                prefixes.pop()
        else:
            path.append(token)
    return paths


class Crate:
    def __init__(self, source: Path) -> None:
        self.modules = read_modules(source)
        self.uses = {
            module: [(bool(public), path) for public, tree in USE.findall(code) for path in expand(tree)]
            for module, code in self.modules.items()
        }

    def home(self, start: Module, path: list[str]) -> Module | None:
        """The module that defines what a path names, or None if another crate does."""
        if path[0] not in ("crate", "super") and (*start, path[0]) not in self.modules:
            return None
        module = start
        for place, word in enumerate(path):
            if word == "crate":
                module = ()
            elif word == "super":
                module = module[:-1]
            elif (*module, word) in self.modules:
                module = (*module, word)
            else:
                for _, other in self.uses[module]:
                    if other[-1] == word:
                        return self.home(module, other + path[place + 1 :])
                break
        return module

    def types(self, module: Module) -> list[str]:
        return TYPE.findall(self.modules[module])

    def imports(self, module: Module) -> dict[Module, set[str]]:
        """The names that a module's own code takes from each other module."""
        code = USE.sub("", self.modules[module])
        code = re.sub(r"^(pub\S* )?mod \w+;", "", code, flags=re.MULTILINE)
        paths = [found.split("::") for found in INLINE_PATH.findall(code)]
        children = [[other[-1]] for other in self.modules if other and other[:-1] == module]
        for is_public, path in self.uses[module] + [(True, child) for child in children]:
            members = re.findall(rf"(?<![:\w]){re.escape(path[-1])}::(\w+)", code)
            paths += [[*path, member] for member in members]
            is_named = path not in children and re.search(rf"\b{re.escape(path[-1])}\b(?!::)", code)
            if not members and not is_public or is_named and path[-1][0].isupper():
                paths.append(path)
        names: dict[Module, set[str]] = {}
        for path in paths:
            home = self.home(module, path)
            if home is not None and home != module:
                names.setdefault(home, set()).add(path[-1])
        return names
