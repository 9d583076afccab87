"""Exact values and censuses of combinatorial games.

>>> import cgt_census as cgt
>>> cgt.Game("{3||2|1}").temperature
Fraction(3, 4)
>>> cgt.value("domineering", "..|..") + 1
Game('{2|0}')

`Game` is a value. `value`, `solve`, `quotient` and `draw` take positions, `compare` takes games, and `open` reads the
tables that the command `cgt-census run` has written.
"""

from cgt_census import _facts, _native
from cgt_census._comparing import Difference, compare, differences
from cgt_census._datasets import Conjectures, Dataset, open
from cgt_census._native import Game, Thermograph, get_budget, set_budget
from cgt_census._players import LEFT, RIGHT, Player
from cgt_census._positions import Picture, draw, facts, quotient, rulesets, solve, value
from cgt_census._sql import connect
from cgt_census.errors import DataError, Error, InputError, LimitError

__version__ = _native.VERSION

__all__ = [
    "LEFT",
    "RIGHT",
    "Conjectures",
    "DataError",
    "Dataset",
    "Difference",
    "Error",
    "Game",
    "InputError",
    "LimitError",
    "Picture",
    "Player",
    "Thermograph",
    "compare",
    "connect",
    "differences",
    "draw",
    "facts",
    "get_budget",
    "open",
    "quotient",
    "rulesets",
    "set_budget",
    "solve",
    "value",
]

_facts.add_attributes()
