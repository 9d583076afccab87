"""The text of an argument, for the parts of the engine that read only text."""

from cgt_census._native import Game


def spelled(game: object) -> str:
    """Python may print a float with an exponent, or with too few digits to be exact."""
    return str(Game(game) if isinstance(game, float) else game)
