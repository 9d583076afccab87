"""Answering the program's requests about one game.

A request is a line of JSON: the name of a method of `Server`, and its arguments. A reply starts with two 32-bit lengths
in bytes. Then come that much JSON, and that much of the news of a `Numbering`.
"""

from __future__ import annotations

import json
import os
import struct
import traceback
from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from . import literals
from .numbering import MOST_MOVES, Numbering, TooLarge
from .rules import FROM_GRAPH, NEIGHBOURS, Mistake, Rules, Setting, shown

# A text that starts with this is no notation. It is a literal, or "#" and the place of a position that was given.
OBJECT = "\0"

# A position as it was written, or a graph's order and edges.
Term = Any
# A position's text, and its columns.
Listing = tuple[str, list[tuple[str, Any]]]


class Unreadable(ValueError):
    """A text is no position."""


def frame(content: dict[str, object], news: bytes = b"") -> bytes:
    text = json.dumps(content, ensure_ascii=False).encode(errors="replace")
    return struct.pack("=II", len(text), len(news)) + text + news


def users_traceback(frames: Sequence[traceback.FrameSummary]) -> str:
    ours = (os.path.dirname(frame.__code__.co_filename), "<string>", "<frozen importlib")
    own = [entry for entry in frames if not entry.filename.startswith(ours)]
    return "Traceback (most recent call last):\n" + "".join(traceback.format_list(own)) if own else ""


def described(error: BaseException) -> str:
    if isinstance(error, (Mistake, TooLarge)):
        return str(error)
    lines = traceback.format_exception_only(type(error), error)
    return f"it failed\n{users_traceback(traceback.extract_tb(error.__traceback__))}{''.join(lines).rstrip()}"


class Server:
    """`given` are positions that the caller holds as objects."""

    def __init__(self, rules: Rules, given: Sequence[Hashable] = ()) -> None:
        self.rules = rules
        self._given = given
        self._sides = range(1 if rules.is_impartial else 2)
        self.open({})

    def reply(self, request: bytes) -> bytes:
        """What the game's own code raises is left to the caller."""
        name, *arguments = json.loads(request)
        self.rules.call = None
        try:
            answer = getattr(self, name)(*arguments)
        except Unreadable as error:
            return frame({"unreadable": str(error)})
        except TooLarge as error:
            return frame({"too_large": f"{self.place()}{error}"})
        news = self._numbering.news.tobytes()
        del self._numbering.news[:]
        return frame({"answer": answer}, news)

    def place(self) -> str:
        """The call that was made last, to start a message."""
        if self.rules.call is None:
            return ""
        name, argument = self.rules.call
        return f"in {name}{shown(argument)}: " if name == FROM_GRAPH else f"in {name}({shown(argument)}): "

    def label(self, position: Hashable) -> str:
        """The text of a position that will not be read again."""
        text = self.rules.text(position)
        return repr(position) if text is None else text

    def describe(self) -> dict[str, object]:
        has = self.rules.has
        return {
            "about": self.rules.about,
            "defaults": self.rules.defaults,
            "is_impartial": self.rules.is_impartial,
            "is_scored": has("score"),
            "has_sizes": has("positions"),
            "has_graphs": has(FROM_GRAPH),
            "has_neighbours": has(NEIGHBOURS),
            "has_notation": has("read"),
            "has_shortcuts": has("split") or has("standard"),
        }

    def open(self, variant: dict[str, Setting]) -> None:
        """Starts on a variant, and forgets every number."""
        self.rules.choose(variant)
        self._numbering = Numbering(self.rules)
        self._by_text: dict[str, int] = {}

    def read(self, term: Term) -> Listing:
        position, _ = self._position(term)
        is_object = not isinstance(term, str) or term.startswith(OBJECT)
        text = self.label(position) if is_object else self.rules.lasting_text(position)
        return text, self.rules.columns(position)

    def read_ahead(self, terms: list[Term]) -> list[Listing]:
        """It stops before a term that fails."""
        listings = []
        with suppress(Exception):
            for term in terms:
                listings.append(self.read(term))
        return listings

    def positions(self, size: int, most: int) -> list[Listing] | None:
        """Each once, or None if there are more than `most`."""
        found = self.rules.several("positions", size)
        positions = list(islice(found, most + 1))
        if len(positions) > most:
            return None
        numbers = {self._numbering.number(position): position for position in positions}
        listings = []
        for number, position in numbers.items():
            text = self.rules.lasting_text(position)
            self._by_text[text] = number
            listings.append((text, self.rules.columns(position)))
        return sorted(listings, key=lambda it: literals.by_length(it[0])) if isinstance(found, set) else listings

    def neighbours(self, term: Term) -> list[str]:
        found = list(islice(self.rules.several(NEIGHBOURS, self._position(term)[0]), MOST_MOVES + 1))
        if len(found) > MOST_MOVES:
            raise TooLarge(f"it gives more positions than the limit of {MOST_MOVES}")
        return [self.rules.lasting_text(position) for position in found]

    def number(self, terms: list[Term]) -> list[int]:
        """The positions are then expected, in order."""
        numbers = [self._position(term)[1] for term in terms]
        self._numbering.resolve()
        self._numbering.expected = numbers[::-1]
        return numbers

    def moves(self, number: int, side: int, steps_ahead: int, ahead: str) -> None:
        """The news has the moves, and those of what is expected."""
        numbering = self._numbering
        numbering.resolve()
        known = len(numbering.positions)
        numbering.explore(number, [side])
        if ahead == "Nearest":
            numbering.explore_in_order(self._sides, steps_ahead, number + 1)
        elif steps_ahead:
            numbering.expect_from(known)
            numbering.explore_ahead(self._sides, steps_ahead, by_components=ahead == "Components")

    def write(self, numbers: list[int]) -> list[str]:
        return [self.label(self._numbering.positions[number]) for number in numbers]

    def _position(self, term: Term) -> tuple[Hashable, int]:
        if not isinstance(term, str):
            position = self.rules.from_graph(*term)
            return position, self._numbering.number(position)
        if term not in self._by_text:
            self._by_text[term] = self._numbering.number(self._parsed(term))
        number = self._by_text[term]
        return self._numbering.positions[number], number

    def _parsed(self, text: str) -> Any:
        if text.startswith(f"{OBJECT}#"):
            return self._given[int(text[2:])]
        is_literal = text.startswith(OBJECT) or not self.rules.has("read")
        try:
            return literals.read(text.lstrip(OBJECT)) if is_literal else self.rules.read(text)
        except Exception as error:
            raise Unreadable(str(error) if is_literal else self.place() + described(error)) from None
