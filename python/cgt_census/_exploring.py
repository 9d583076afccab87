"""Listing all the moves of a game that is a Python function."""

import reprlib
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from numbers import Integral
from typing import Any, TypeGuard

from cgt_census._native import get_budget
from cgt_census._players import Player
from cgt_census.errors import LimitError

Moves = Callable[[Any, Player], Iterable[Any]]

# What exploring takes from the budget. A position also pays for its bytes, since it is kept.
STEPS_FOR_A_MOVE = 4
STEPS_FOR_A_POSITION = 24
BYTES_FOR_A_STEP = 16


class Explored:
    """Every position that play can reach from some others. The engine reads the public attributes."""

    def __init__(self, function: Moves, starts: Iterable[Hashable]) -> None:
        self.name = getattr(function, "__name__", "the function")
        self.moves: list[list[list[int]]] = []
        self._function = function
        self._positions: list[Hashable] = []
        self._places: dict[Hashable, int] = {}
        self._steps_left = get_budget()
        self.starts = [self._place(start) for start in starts]
        # The list grows as it is read.
        for position in self._positions:
            self.moves.append([self._explore(position, player) for player in Player])
        self.labels = [_label(position) for position in self._positions]

    def starts_at_integers(self) -> bool:
        """Whether a column of 64-bit integers can hold the positions that were asked about."""
        starts = (self._positions[place] for place in self.starts)
        return all(_is_integer(start) and -(2**63) <= int(start) < 2**63 for start in starts)

    def _explore(self, position: Hashable, player: Player) -> list[int]:
        try:
            return [self._place(option) for option in self._options(position, player)]
        except Exception as error:
            error.add_note(f"in the moves of {player.name.title()} from {reprlib.repr(position)}")
            raise

    def _options(self, position: Hashable, player: Player) -> Iterator[Hashable]:
        options = self._function(position, player)
        # A text would be taken for one position to each letter.
        if isinstance(options, str | bytes) or not isinstance(options, Iterable):
            raise TypeError(f"{self.name} must return or yield positions, as a list; it gave {reprlib.repr(options)}")
        return iter(options)

    def _place(self, position: Hashable) -> int:
        try:
            hash(position)
        except TypeError as error:
            raise TypeError(
                f"a position must be hashable, as a text, a tuple or a frozenset is; {reprlib.repr(position)} is not"
            ) from error
        place = self._places.setdefault(position, len(self._positions))
        self._steps_left -= STEPS_FOR_A_MOVE
        if place == len(self._positions):
            self._positions.append(position)
            self._steps_left -= STEPS_FOR_A_POSITION + sys.getsizeof(position) // BYTES_FOR_A_STEP
        if self._steps_left < 0:
            raise LimitError(
                f"too large: the budget of steps ran out after {len(self._positions)} positions; "
                "if the game does end, raise it with cgt_census.set_budget(steps)"
            )
        return place


def _is_integer(position: Hashable) -> TypeGuard[Integral]:
    return isinstance(position, Integral) and not isinstance(position, bool)


def _label(position: Hashable) -> str:
    if _is_integer(position):
        return str(int(position))
    return position if isinstance(position, str) else repr(position)
