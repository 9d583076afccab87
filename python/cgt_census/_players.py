"""The two players."""

from enum import StrEnum


class Player(StrEnum):
    """Left or Right, as a game's function is given it.

    A test that could never be true would silently make a different game. So `player == "Left"` and `player == "L"`
    work as `player == "left"` does, and taking a player for a number or a flag is an error.
    """

    LEFT = "left"
    RIGHT = "right"

    @property
    def opponent(self) -> "Player":
        """The other player."""
        return RIGHT if self is LEFT else LEFT

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            raise TypeError("a player is not a number; compare it with cgt_census.LEFT or cgt_census.RIGHT")
        return isinstance(other, str) and other.upper() in (self.name, self.name[0])

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return str.__hash__(self)

    def __bool__(self) -> bool:
        raise TypeError("a player is not a flag; compare it with cgt_census.LEFT or cgt_census.RIGHT")


LEFT = Player.LEFT
RIGHT = Player.RIGHT
