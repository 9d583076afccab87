"""Each fact of a value becomes an attribute of `Game`."""

from cgt_census._native import Game, fact, facts_of_values


def add_attributes() -> None:
    for name, meaning in facts_of_values():
        # The thermograph has a class of its own.
        if not hasattr(Game, name):
            setattr(Game, name, _attribute(name, meaning))


def _attribute(name: str, meaning: str) -> property:
    def find(game: Game) -> object:
        return fact(game, name)

    return property(find, doc=meaning.replace("Null", "None"))
