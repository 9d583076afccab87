"""Questions about the positions of a game."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from cgt_census import _hosting, _native
from cgt_census._frames import read_table
from cgt_census._hosting import Hosted, Moves
from cgt_census._native import Game
from cgt_census._spelling import spelled
from cgt_census._worker import literals
from cgt_census._worker.server import OBJECT
from cgt_census.errors import InputError

if TYPE_CHECKING:
    import polars as pl

Rules = str | os.PathLike[str] | ModuleType | Moves
Variant = Mapping[str, bool | int | str | Iterable[int]]


@dataclass(frozen=True)
class Written:
    """Positions of a built-in game, a rule file or a script, as the command line would have them."""

    ruleset: str
    variant: list[str]
    texts: list[str]


@dataclass(frozen=True)
class Picture:
    """A drawing, which a notebook shows."""

    svg: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it as an SVG file."""
        Path(path).write_text(self.svg, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg


def value(rules: Rules, position: object, *, variant: Variant | None = None) -> Game:
    """The normal-play value of a position.

    `rules` is a name from `rulesets()`, the path of a rule file or a script, or a module with a script's functions. It
    may also be a function `(position, player)` that gives the positions to which the player can move, or `(position)`
    for an impartial game. `variant` sets the keys of a ruleset, as in `{"jump": False}`.
    """
    return _native.value(_with_rules(rules, [position], variant))


def solve(
    rules: Rules,
    positions: Iterable[object],
    *,
    facts: Iterable[str] = (),
    without: Iterable[str] = (),
    variant: Variant | None = None,
    misere: bool = False,
    outcome_only: bool = False,
    loopy: bool = False,
) -> pl.DataFrame:
    """A row for each position, in order, with the columns that `cgt-census solve` gives.

    `rules` and `variant` are as in `value`. `facts` adds columns, named as in `facts()`, and `without` leaves some out.
    `misere` adds the outcome under misère play. `outcome_only` finds just the winner, by a search that may reach
    larger positions. `loopy` lets play go on for ever, and gives the outcome with draws and the two sides.
    """
    if isinstance(positions, str | bytes):
        raise TypeError("positions come in a list, even one")
    positions = list(positions)
    asked = _with_rules(rules, positions, variant)
    table = read_table(_native.solve(asked, _names(facts), _names(without), outcome_only, misere, loopy))
    if not callable(rules):
        return table
    if all(_hosting.is_integer(it) and -(2**63) <= int(it) < 2**63 for it in positions):
        # As texts, 10 would come before 2.
        table = table.with_columns(table["position"].cast(int))
    # A function neither measures its positions nor numbers them.
    return table.drop("size", "ordinal", strict=False)


def quotient(rules: Rules, position: object, *, variant: Variant | None = None) -> dict[str, Any]:
    """The proved misère quotient of a position's followers, as `cgt-census quotient --format json` gives it.

    Its `"verdict"` is `"finite"`, `"infinite"` or `"unknown"`. `rules` and `variant` are as in `value`.
    """
    facts: dict[str, Any] = json.loads(_native.quotient(_with_rules(rules, [position], variant)))
    return facts


def draw(rules: str | os.PathLike[str], position: object, *, variant: Variant | None = None) -> Picture:
    """A picture of a position of a built-in game or a rule file."""
    if callable(rules) or isinstance(rules, ModuleType):
        raise InputError("a function or a module has no board to draw")
    return Picture(_native.draw(_written(rules, [position], variant)))


def rulesets() -> pl.DataFrame:
    """The built-in games, each with an example of a position and the keys of its variants."""
    return read_table(_native.list_rulesets())


def facts() -> pl.DataFrame:
    """The columns that `solve` can add. Those that need only the value are attributes of `Game`."""
    return read_table(_native.list_facts())


def _names(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _with_rules(rules: Rules, positions: list[object], variant: Variant | None) -> Written | Hosted:
    if isinstance(rules, ModuleType):
        return _hosting.of_module(rules, positions, _assignments(variant))
    if not callable(rules):
        return _written(rules, positions, variant)
    if variant:
        raise InputError("a function has no variant; give it parameters with functools.partial")
    return _hosting.of_function(rules, positions)


def _written(rules: str | os.PathLike[str], positions: Iterable[object], variant: Variant | None) -> Written:
    ruleset = os.path.expanduser(rules)
    text = _script_text if ruleset.lower().endswith(".py") else _text
    return Written(ruleset, _assignments(variant), [text(position) for position in positions])


def _assignments(variant: Variant | None) -> list[str]:
    if not isinstance(variant, Mapping | None):
        raise TypeError('a variant is a dict, such as {"jump": False}')
    return [f"{key}={_setting(setting)}" for key, setting in (variant or {}).items()]


def _script_text(position: object) -> str:
    """A text is in the script's notation, and anything else is the position itself."""
    if isinstance(position, str):
        return position
    literal = literals.write(position)
    if literal is None:
        raise TypeError(f"a script's position is a text, or is made of numbers, texts and tuples; {position!r} is not")
    return OBJECT + literal


def _setting(setting: bool | int | str | Iterable[int]) -> str:
    if isinstance(setting, str) or not isinstance(setting, Iterable):
        return str(setting)
    return ",".join(map(str, setting))


def _text(position: object) -> str:
    """Heaps and coins may come as a list of numbers."""
    if position is not None and (isinstance(position, str) or not isinstance(position, Iterable)):
        return spelled(position)
    if isinstance(position, Iterable) and not isinstance(position, bytes | Set | Mapping):
        numbers = list(position)
        if all(isinstance(number, Integral) for number in numbers):
            return " ".join(map(str, numbers))
    raise TypeError(f"a position of a built-in game or a rule file is a text, and not {position!r}")
