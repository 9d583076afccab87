"""The two players."""

from enum import Enum
from numbers import Number

from cgt_census.errors import InputError

ADVICE = "compare it with cgt_census.LEFT or cgt_census.RIGHT"


class Player(Enum):
    """Left or Right, as a game's function is given it.

    A test that could never be true would silently make a different game. So `player == "left"`, `player == "Left"`
    and `player == "L"` all work, and comparing a player with another text, or taking it for a number or a flag, is an
    error. A set or a dict cannot be checked in this way, and must hold `LEFT` and `RIGHT` themselves.
    """

    LEFT = "left"
    RIGHT = "right"

    @property
    def opponent(self) -> "Player":
        """The other player."""
        return RIGHT if self is LEFT else LEFT

    def __str__(self) -> str:
        return self.name.lower()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Player):
            return self is other
        if isinstance(other, Number):
            raise TypeError(f"a player is not a number; {ADVICE}")
        return isinstance(other, str) and self is named(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __bool__(self) -> bool:
        raise TypeError(f"a player is not a flag; {ADVICE}")


LEFT = Player.LEFT
RIGHT = Player.RIGHT


def named(name: Player | str) -> Player:
    for player in Player:
        if str(name).upper() in (player.name, player.name[0]):
            return player
    raise InputError(f"{name!r} is not a player; the players are cgt_census.LEFT and cgt_census.RIGHT")
