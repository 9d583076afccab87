"""A game's own functions, with its variants and the checks on what they give."""

from __future__ import annotations

import inspect
import re
import reprlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from numbers import Integral
from typing import Any

from . import literals

FUNCTIONS = ["moves", "left", "right", "positions", "split", "standard", "columns", "score", "read", "write"]
FROM_GRAPH = "from_graph"
NEIGHBOURS = "neighbours"
SQL_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,63}")
INTEGERS = range(-(2**63), 2**63)
COLLECTIONS = (tuple, list, set, frozenset, range)
LONGEST_DEFAULT = 1000
# These can be iterated, but each is more likely to be one position than several.
NOT_SEVERAL = (tuple, str, bytes, frozenset, dict)
# So many of a function's first iterators are asked for twice, and compared up to so many positions.
REPEATED_CALLS = 10
MOST_COMPARED = 10_000
# Python refuses to write a number of some thousands of digits.
MOST_SHOWN_BITS = 2000

Setting = Any


class Shortener(reprlib.Repr):
    def repr_int(self, number: int, level: int) -> str:
        bits = number.bit_length()
        return f"<a number of {bits} bits>" if bits > MOST_SHOWN_BITS else super().repr_int(number, level)


_shortener = Shortener()
_shortener.maxtuple = _shortener.maxfrozenset = 24
_shortener.maxstring = _shortener.maxother = 120
shown = _shortener.repr


class Mistake(TypeError):
    """The game breaks a rule of scripts. The message is enough, with no traceback."""


class Rules:
    def __init__(self, namespace: Mapping[str, object], is_made_impartial: bool = False) -> None:
        self.about = str(namespace.get("__doc__") or "").strip().partition("\n")[0]
        named: dict[str, Any] = {name: namespace.get(name) for name in [*FUNCTIONS, FROM_GRAPH, NEIGHBOURS]}
        self._own = {name: function for name, function in named.items() if callable(function)}
        self.movers = [name for name in ("moves", "left", "right") if name in self._own]
        if self.movers not in (["moves"], ["left", "right"]):
            raise Mistake("a game needs the function moves, or else both left and right")
        if is_made_impartial:
            self._own.pop("score", None)
        self.is_impartial = is_made_impartial or self.movers == ["moves"]
        try:
            _keywords(NEIGHBOURS, self._own[NEIGHBOURS])
        except (KeyError, Mistake):
            # With more arguments it is a helper, such as neighbours(graph, vertex).
            self._own.pop(NEIGHBOURS, None)
        self._keywords = {name: _keywords(name, function) for name, function in self._own.items()}
        self.defaults = _defaults(self._keywords)
        self._bound = dict(self._own)
        self._calls_to_repeat = dict.fromkeys(self._own, REPEATED_CALLS)
        self._is_spent = False
        # The function that was called last, with its argument. Each call makes a new pair.
        self.call: tuple[str, object] | None = None

    def has(self, name: str) -> bool:
        return name in self._own

    def choose(self, variant: Mapping[str, Setting]) -> None:
        for name, function in self._own.items():
            given = {}
            for key, default in self._keywords[name].items():
                if key in variant and variant[key] != self.defaults[key]:
                    given[key] = _like(default, variant[key])
            self._bound[name] = partial(function, **given) if given else function

    def ask(self, name: str, argument: object) -> Any:
        self.call = (name, argument)
        return self._bound[name](argument)

    def several(self, name: str, argument: object) -> Iterable[Hashable]:
        found: Iterable[Hashable] = self.ask(name, argument)
        if type(found) is not list and (isinstance(found, NOT_SEVERAL) or not isinstance(found, Iterable)):
            raise Mistake(f"it must return its positions as a list, even one, or yield them; it gave {shown(found)}")
        if self._calls_to_repeat[name] > 0 and isinstance(found, Iterator):
            return self._repeatable(name, argument, found)
        return found

    def _repeatable(self, name: str, argument: object, found: Iterator[Hashable]) -> Iterator[Hashable]:
        """A generator that comes from a cache is empty the second time, which would look like the end of play."""
        first = list(islice(found, MOST_COMPARED))
        self._is_spent |= len(list(islice(self.ask(name, argument), MOST_COMPARED))) != len(first)
        if self._is_spent:
            raise Mistake("a second call gives other positions; a function under @cache must return a list, not yield")
        self._calls_to_repeat[name] -= bool(first)
        return chain(first, found)

    def options(self, side: int, position: Hashable) -> Iterable[Hashable]:
        """`side` is 0 for Left, or for both players of an impartial game, and 1 for Right."""
        if self.is_impartial and len(self.movers) > 1:
            return chain.from_iterable(self.several(name, position) for name in self.movers)
        return self.several(self.movers[side], position)

    def from_graph(self, order: int, edges: list[list[int]]) -> Any:
        pairs = [tuple(edge) for edge in edges]
        self.call = (FROM_GRAPH, (order, pairs))
        return self._bound[FROM_GRAPH](order, pairs)

    def score(self, position: Hashable) -> int:
        score = self.ask("score", position)
        if not _is_integer(score):
            raise Mistake(f"it must return a whole number of at most 64 bits; it gave {shown(score)}")
        return int(score)

    def columns(self, position: Hashable) -> list[tuple[str, bool | int | str]]:
        columns = self.ask("columns", position) if "columns" in self._own else {}
        if not isinstance(columns, dict):
            raise Mistake(f"it must return a dict; it gave {shown(columns)}")
        cells = []
        for name, cell in columns.items():
            is_plain = cell in INTEGERS if type(cell) is int else type(cell) in (bool, str)
            cells.append((str(name), cell if is_plain else _integer(name, cell)))
        return cells

    def read(self, text: str) -> Any:
        return self.ask("read", text) if "read" in self._own else literals.read(text)

    def text(self, position: Hashable) -> str | None:
        if "write" not in self._own:
            self.call = ("write", position)
            return literals.write(position)
        text = self.ask("write", position)
        if not isinstance(text, str):
            raise Mistake(f"it must return a text; it gave {shown(text)}")
        return text

    def lasting_text(self, position: Hashable) -> str:
        """The text for a row, from which any process can have the position again."""
        text = self.text(position)
        if text is None:
            raise Mistake(f"{shown(position)} is no Python literal, so the script needs the functions read and write")
        if "read" in self._own and " + " in text:
            raise Mistake(f'{text!r} would be read as a sum; write its "+" without spaces')
        if "read" in self._own or "write" in self._own:
            self._check_notation(position, text)
        return text

    def _check_notation(self, position: Hashable, text: str) -> None:
        missing = [name for name in ("read", "write") if name not in self._own]
        try:
            again = self.read(text)
        except Exception:
            if not missing:
                raise
            again = None
        if again == position:
            return
        if missing:
            raise Mistake(f"{text!r} does not read back, so the script needs a function {missing[0]} too")
        if type(position).__eq__ is object.__eq__:
            raise Mistake(f"no two of {type(position).__name__} are equal; make it a @dataclass(frozen=True)")
        raise Mistake(f"read must undo write, but {shown(position)} comes back as {shown(again)}")

    def standard(self, position: Hashable) -> Any:
        image = self.ask("standard", position)
        if image is None and position is not None:
            raise Mistake("it must return a position; it gave None")
        return image


def _is_integer(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool) and int(number) in INTEGERS


def _integer(name: object, cell: Any) -> int:
    if not _is_integer(cell):
        raise Mistake(f'"{name}" must be a whole number of at most 64 bits, a boolean or a text; it is {shown(cell)}')
    return int(cell)


def _keywords(name: str, function: Callable[..., object]) -> dict[str, object]:
    """Each keyword of a function that can be a key of the variant, with its default."""
    if isinstance(function, type) or inspect.isbuiltin(function):
        return {}
    parameters = list(inspect.signature(function).parameters.values())[2 if name == FROM_GRAPH else 1 :]
    for it in parameters:
        if it.default is it.empty and it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD):
            raise Mistake(f'the argument "{it.name}" of {name} needs a default, which makes it a key of the variant')
    named = [it for it in parameters if it.kind is not it.POSITIONAL_ONLY and SQL_NAME.fullmatch(it.name)]
    return {it.name: it.default for it in named if it.default is None or _setting(it.default) is not None}


def _like(default: Any, setting: Setting) -> object:
    """A list of numbers takes the type of its default, where it can."""
    if not isinstance(default, COLLECTIONS):
        return setting
    kind: Callable[[Any], object] = type(default) if type(default) in (list, set, frozenset) else tuple
    return kind(setting)


def _setting(default: object) -> Setting:
    if isinstance(default, COLLECTIONS) and len(default) <= LONGEST_DEFAULT and all(map(_is_integer, default)):
        numbers = [int(number) for number in default]
        return sorted(numbers) if isinstance(default, (set, frozenset)) else numbers
    return default if isinstance(default, (bool, str)) or type(default) is int and _is_integer(default) else None


def _defaults(keywords: Mapping[str, Mapping[str, object]]) -> dict[str, Setting]:
    defaults: dict[str, Setting] = {}
    for own in keywords.values():
        for key, default in own.items():
            if repr(defaults.setdefault(key, _setting(default))) != repr(_setting(default)):
                raise Mistake(f'the keyword "{key}" has the defaults {defaults[key]!r} and {default!r}; give it one')
    return defaults
