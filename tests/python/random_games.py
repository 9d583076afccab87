"""Seeded random queries on games, each with its answer, which is worked out row by row with `Game`.

Every relation has the games `g` and `h` and the integer `n`, so that any of them can be built on any other.
An expression is a pair: its SQL, and a function of a row. A row maps `a.g` and the like to cells.
"""

import operator
import random
from collections import Counter
from fractions import Fraction

from cgt_census import Game

COLUMNS = ["g", "h", "n"]
STORED = ["value", "negative", "doubled", "reduced", "atomic_weight"]
SPELLINGS = ["0", "{|}", "{0|0}", "*+*2", "{0|*}", "v", "0.5", "{1|-1}", "{0|1}", "-1", "{1|0}", "1+*"]
NUMBERS = ["0", "1", "-1", "0.5", "-0.25", "1/2", "2e0"]
TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
MOST_PAIRS = 2000


def unless_null(function, *operands):
    def compute(row):
        cells = [operand[1](row) for operand in operands]
        return None if any(cell is None for cell in cells) else function(*cells)

    return compute


def all_of(*truths):
    return False if False in truths else None if None in truths else True


def any_of(*truths):
    return True if True in truths else None if None in truths else False


def named(alias, cells):
    return {f"{alias}.{column}": cell for column, cell in zip(COLUMNS, cells, strict=True)}


class Queries:
    def __init__(self, seed, stored_rows):
        self.rng = random.Random(seed)
        self.stored_rows = stored_rows

    def column(self, aliases, columns):
        name = f"{self.rng.choice(aliases)}.{self.rng.choice(columns)}"
        return name, lambda row: row[name]

    def constant(self):
        if self.rng.random() < 0.6:
            text = self.rng.choice(SPELLINGS)
            return f"'{text}'", lambda _: Game(text)
        number = self.rng.choice(NUMBERS)
        return number, lambda _: Game(Fraction(number))

    def game(self, aliases, depth=1):
        kind = self.rng.choice(["column"] * 4 + ["negative", "add", "coalesce", "case"]) if depth else "column"
        if kind == "column":
            return self.column(aliases, "gh")
        g, h = self.game(aliases, depth - 1), self.operand(aliases, depth - 1)
        if kind == "negative":
            return f"game_negative({g[0]})", unless_null(operator.neg, g)
        if kind == "add":
            return f"game_add({g[0]}, {h[0]})", unless_null(operator.add, g, h)
        if kind == "coalesce":
            return f"COALESCE({g[0]}, {h[0]})", lambda row: (h if g[1](row) is None else g)[1](row)
        test = self.condition(aliases, 0)
        return f"CASE WHEN {test[0]} THEN {g[0]} ELSE {h[0]} END", lambda row: (g if test[1](row) else h)[1](row)

    def operand(self, aliases, depth):
        draw = self.rng.random()
        if draw < 0.15:
            number = self.column(aliases, "n")
            return number[0], unless_null(Game, number)
        return self.constant() if draw < 0.6 else self.game(aliases, depth)

    def condition(self, aliases, depth=1):
        kinds = ["test"] * 5 + ["between", "in", "compare", "fact", "cast"] + ["and", "or", "or", "not"] * depth
        kind = self.rng.choice(kinds)
        if kind in ("and", "or", "not"):
            p, q = self.condition(aliases, depth - 1), self.condition(aliases, depth - 1)
            if kind == "not":
                return f"NOT ({p[0]})", unless_null(operator.not_, p)
            combine = all_of if kind == "and" else any_of
            return f"({p[0]} {kind} {q[0]})", lambda row: combine(p[1](row), q[1](row))
        g, x, y = self.game(aliases, depth), self.operand(aliases, depth), self.operand(aliases, 0)
        if kind == "between":
            ends = unless_null(operator.ge, g, x), unless_null(operator.le, g, y)
            return f"{g[0]} BETWEEN {x[0]} AND {y[0]}", lambda row: all_of(*(end(row) for end in ends))
        if kind == "in":
            matches = unless_null(operator.eq, g, x), unless_null(operator.eq, g, y)
            return f"{g[0]} IN ({x[0]}, {y[0]})", lambda row: any_of(*(match(row) for match in matches))
        if kind == "compare":
            return f"game_compare({g[0]}, {x[0]}) <> '||'", unless_null(lambda a, b: a <= b or a >= b, g, x)
        if kind == "fact":
            return f"game_temperature({g[0]}) >= 0", unless_null(lambda a: a.temperature >= 0, g)
        if kind == "cast":
            is_positive = unless_null(lambda a: a > 0 if a.is_number else None, g)
            return f"TRY_CAST({g[0]} AS DOUBLE) > 0", is_positive
        symbol = self.rng.choice(list(TESTS))
        left, right = self.rng.sample([g, x], 2)
        return f"{left[0]} {symbol} {right[0]}", unless_null(TESTS[symbol], left, right)

    def selected(self, aliases, rest, rows):
        items = [self.game(aliases), self.game(aliases), self.column(aliases, "n")]
        listed = ", ".join(f"{item[0]} AS {column}" for item, column in zip(items, COLUMNS, strict=True))
        return f"SELECT {listed} {rest}", [tuple(item[1](row) for item in items) for row in rows]

    def stored(self):
        g, h = self.rng.sample(STORED, 2)
        rows = [(row[g], row[h], row["size"]) for row in self.stored_rows]
        return f"SELECT {g} AS g, {h} AS h, size AS n FROM games", rows

    def relation(self, depth):
        """A query's SQL, and its rows."""
        if depth == 0:
            return self.stored()
        sql, rows = self.relation(depth - 1)
        other = self.relation(self.rng.randrange(depth))
        makers = [self.filtered, self.grouped, self.combined, self.looked_up]
        if len(rows) * len(other[1]) <= MOST_PAIRS:
            makers += [self.joined, self.joined]
        return self.rng.choice(makers)((sql, rows), other)

    def filtered(self, one, _):
        test = self.condition("a")
        rows = [row for row in (named("a", cells) for cells in one[1]) if test[1](row)]
        sql, rows = self.selected("a", f"FROM t AS a WHERE {test[0]}", rows)
        return f"WITH t AS ({one[0]}) {sql}", rows

    def joined(self, one, other):
        test = self.condition("ab")
        pairs = (named("a", left) | named("b", right) for left in one[1] for right in other[1])
        return self.selected("ab", f"FROM ({one[0]}) a JOIN ({other[0]}) b ON {test[0]}", filter(test[1], pairs))

    def grouped(self, one, _):
        key, test, least = self.game("a"), self.condition("a"), self.constant()
        counts = Counter()
        for row in (named("a", cells) for cells in one[1]):
            counts[key[1](row)] += bool(test[1](row))
        rows = [(g, -g, n) for g, n in counts.items() if g is not None and not g < least[1](None)]
        sql = f"""SELECT {key[0]} AS g, game_negative({key[0]}) AS h, COUNT(*) FILTER (WHERE {test[0]}) AS n
            FROM ({one[0]}) a GROUP BY 1, 2"""
        return f"SELECT * FROM ({sql}) WHERE NOT g < {least[0]}", rows

    def combined(self, one, other):
        word, combine = self.rng.choice([("UNION", set.union), ("EXCEPT", set.difference)])
        return f"FROM ({one[0]}) {word} FROM ({other[0]})", list(combine(set(one[1]), set(other[1])))

    def looked_up(self, one, other):
        sought, test = self.game("a"), self.condition("b")
        members = {cells[0] for cells in other[1] if test[1](named("b", cells))} - {None}
        rows = [named("a", cells) for cells in one[1]]
        inner = f"FROM ({other[0]}) b WHERE {test[0]}"
        if self.rng.random() < 0.5:
            condition, is_wanted = f"{sought[0]} IN (SELECT b.g {inner})", True
        else:
            condition, is_wanted = f"NOT EXISTS (SELECT 1 {inner} AND b.g = {sought[0]})", False
        kept = [row for row in rows if (sought[1](row) in members) == is_wanted]
        return self.selected("a", f"FROM ({one[0]}) a WHERE {condition}", kept)


def query(seed, stored_rows):
    """The SQL, its rows in any order, and whether it sorts them by `g`."""
    queries = Queries(seed, stored_rows)
    sql, rows = queries.relation(queries.rng.choice([1, 2, 2, 3]))
    is_sorted = queries.rng.random() < 0.4
    return sql + " ORDER BY g" * is_sorted, rows, is_sorted
