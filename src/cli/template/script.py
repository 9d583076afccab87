"""A game for cgt-census. As it stands, it is Kayles: knock down one pin, or two that are neighbours."""

# Wherever a ruleset is named, give the path of this file. Only `moves` is needed.
# A position is anything hashable. Here it is the length of each row of pins, as in (5, 3).
Rows = tuple[int, ...]


def moves(rows: Rows, most: int = 2) -> list[Rows]:
    """The positions that a player can move to. A keyword with a default is a key of the variant.

    If the players' moves differ, write the two functions `left` and `right` in place of this one.
    """
    options = []
    for place, row in enumerate(rows):
        others = rows[:place] + rows[place + 1 :]
        for taken in range(1, min(most, row) + 1):
            for before in range((row - taken) // 2 + 1):
                after = (*others, before, row - taken - before)
                options.append(tuple(sorted(length for length in after if length)))
    return options


def positions(size: int) -> list[Rows]:
    """All the positions of a size, for a table that has `size`."""
    return [(size,)]


def split(rows: Rows) -> list[Rows]:
    """The independent parts of a position. This only makes solving faster."""
    return [(row,) for row in rows]


def columns(rows: Rows) -> dict[str, int]:
    """Further columns of a table: whole numbers, booleans or texts."""
    return {"pins": sum(rows)}


# A script may also have:
#   standard(position)           the chosen one among its equal images, such as a row and its reverse
#   score(position)              Left's margin when play ends there, which makes it a scoring game
#   read(text), write(position)  a notation of its own, in place of Python's literals
#   from_graph(order, edges)     the position on a graph, so that graphs can be listed
#   neighbours(position)         the positions that a small change gives, so that a search can climb
