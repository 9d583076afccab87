"""The graph of a game's moves, in which each position is a number.

What is found goes into `news`, as records of 32-bit words: a kind, a position, a length, and so many words more.
"""

from __future__ import annotations

import contextlib
import sys
from array import array
from collections.abc import Hashable, Iterable
from itertools import islice
from numbers import Integral

from .rules import Mistake, Rules, shown

# The kinds 0 and 1 are a side's moves, which follow the position's weight.
SHORTCUTS = 2  # Its standard image, and then its parts.
SCORE = 3  # The low word, and then the high one.

MOST_MOVES = 1_000_000
MOST_ROUNDS = 1000
BYTES_FOR_A_STEP = 16
MOST_WEIGHT = 2**32 - 1
STEPS_FOR_A_POSITION = 24
# So many of the first positions that moves give are compared with the equal ones that are known.
COMPARED = 3000


class TooLarge(OverflowError):
    """A limit was passed."""


class Numbers(dict[Hashable, int]):
    def __init__(self) -> None:
        self.positions: list[Hashable] = []

    def __missing__(self, position: Hashable) -> int:
        number = self[position] = len(self.positions)
        self.positions.append(position)
        return number


class Numbering:
    def __init__(self, rules: Rules) -> None:
        self.news = array("I")
        self._rules = rules
        self._numbers = Numbers()
        self.positions = self._numbers.positions
        self._has_shortcuts = rules.has("split") or rules.has("standard")
        self._has_scores = rules.has("score")
        # The positions below this number have had their shortcuts sent.
        self._resolved = 0
        # What a position is solved by, if not by its own moves.
        self._stand_ins: dict[int, list[int]] = {}
        self._explored: set[int] = set()
        self._to_compare = COMPARED
        # The positions whose moves will be wanted. The last is next.
        self.expected: list[int] = []

    def number(self, position: Hashable) -> int:
        try:
            hash(position)
        except TypeError:
            advice = "use a tuple for a list, and a frozenset for a set"
            raise Mistake(f"a position must be hashable, and {shown(position)} is not; {advice}") from None
        number = self._numbers[position]
        known = self.positions[number]
        if known is not position and _types(known) != _types(position):
            raise Mistake(f"Python takes {shown(position)} and {shown(known)} for one position; keep to one type")
        return number

    def resolve(self) -> None:
        """Calls `split` and `standard` on each position that is new, and on those that they give."""
        if not self._has_shortcuts:
            return
        for _ in range(MOST_ROUNDS):
            if self._resolved == len(self.positions):
                return
            for number in range(self._resolved, len(self.positions)):
                self._find_shortcuts(number)
                self._resolved += 1
        raise Mistake("split and standard go on giving new positions from their own results")

    def explore(self, number: int, sides: Iterable[int]) -> int:
        """Finds a position's moves, and gives the steps that they are worth. If it fails, it leaves no trace."""
        known, sent = len(self.positions), len(self.news)
        try:
            weight = _weight(self.positions[number])
            for side in sides:
                self._find_moves(number, side, weight)
            self.resolve()
        except Exception:
            self._forget_from(known)
            del self.news[sent:]
            raise
        self._explored.add(number)
        return weight + len(self.news) - sent + STEPS_FOR_A_POSITION * (1 + len(self.positions) - known)

    def explore_ahead(self, sides: Iterable[int], steps: int, by_components: bool) -> None:
        """Explores the expected positions and their followers, for about so many steps."""
        while steps > 0 and self.expected:
            number = self.expected.pop()
            if by_components and number in self._stand_ins:
                self.expected += self._stand_ins.pop(number)
            elif number not in self._explored:
                known = len(self.positions)
                try:
                    steps -= self.explore(number, sides)
                except Exception:
                    # It will fail again when its turn comes, and the message can then name the right row.
                    return
                self.expect_from(known)

    def explore_in_order(self, sides: Iterable[int], steps: int, number: int) -> None:
        """The same for the positions from this number on, which is the order in which they were met."""
        with contextlib.suppress(Exception):
            while steps > 0 and number < len(self.positions):
                steps -= 1 if number in self._explored else self.explore(number, sides)
                number += 1

    def expect_from(self, first: int) -> None:
        self.expected += reversed(range(first, len(self.positions)))

    def _find_moves(self, number: int, side: int, weight: int) -> None:
        position = self.positions[number]
        moves = self._numbered(self._rules.options(side, position))
        self.news.fromlist([side, number, 1 + len(moves), weight])
        self.news.fromlist(moves)
        if self._has_scores and not moves:
            high, low = divmod(self._rules.score(position) % 2**64, 2**32)
            self.news.fromlist([SCORE, number, 2, low, high])

    def _find_shortcuts(self, number: int) -> None:
        rules, position = self._rules, self.positions[number]
        parts = self._numbered(rules.several("split", position)) if rules.has("split") else [number]
        [standard] = self._numbered([rules.standard(position)]) if rules.has("standard") else [number]
        if parts != [number] or standard != number:
            self._stand_ins[number] = [standard] if parts == [number] else parts
            self.news.fromlist([SHORTCUTS, number, 1 + len(parts), standard, *parts])

    def _numbered(self, positions: Iterable[Hashable]) -> list[int]:
        listed = positions if type(positions) is list else list(islice(positions, MOST_MOVES + 1))
        if len(listed) > MOST_MOVES:
            raise TooLarge(f"it gives more positions than the limit of {MOST_MOVES}")
        if self._to_compare > 0:
            self._to_compare -= len(listed)
            return list(map(self.number, listed))
        try:
            return list(map(self._numbers.__getitem__, listed))
        except TypeError:
            # This says which position cannot be hashed.
            return list(map(self.number, listed))

    def _forget_from(self, first: int) -> None:
        for position in self.positions[first:]:
            self._stand_ins.pop(self._numbers.pop(position), None)
        del self.positions[first:]
        self._resolved = min(self._resolved, first)


def _weight(position: Hashable) -> int:
    """The steps that its size is worth. Arithmetic on a long number takes about the square of its length."""
    steps = sys.getsizeof(position) // BYTES_FOR_A_STEP
    return min(steps + steps**2 // 16, MOST_WEIGHT) if type(position) is int else steps


def _types(position: object) -> object:
    """What tells 1 from 1.0 and from True, which are equal."""
    if isinstance(position, tuple):
        return [_types(item) for item in position]
    if isinstance(position, frozenset):
        return {item: _types(item) for item in position}
    if type(position) is int:
        return int
    return type(position) if isinstance(position, (bool, float)) else int if isinstance(position, Integral) else None
