"""Seeded random joins of the tables `games` and `stalks`, with themselves and each other."""

import random

# Each table's columns that nearly identify a row, its numbers, and conditions on one row.
TABLES = {
    "games": (
        ["value", "negative", "doubled"],
        ["size", "ordinal", "birthday", "ups_low", "mean", "temperature"],
        ["{0}.outcome = 'L'", "{0}.all_small", "NOT {0}.is_number", "{0}.value = {0}.negative", "{0}.mean > 0"],
    ),
    "stalks": (
        ["value", "numeral", "ordinal_sum"],
        ["size", "ordinal"],
        ["{0}.position LIKE 'B%'", "{0}.numeral IS NULL", "{0}.green = true", "{0}.ordinal % 2 = 0"],
    ),
}


class Joins:
    """Makes up one query. Its tables are called `a`, `b`, `c` and so on."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.tables = {}

    def source(self):
        alias, table = chr(ord("a") + len(self.tables)), self.rng.choice(["games", "games", "stalks"])
        self.tables[alias] = table
        if self.rng.random() < 0.15:
            return alias, f"(SELECT * FROM {table} WHERE {self.filter(alias).replace(alias + '.', '')}) AS {alias}"
        return alias, f"{table} AS {alias}"

    def key(self, alias):
        return f"{alias}.{self.rng.choice(TABLES[self.tables[alias]][0])}"

    def number(self, alias):
        return f"{alias}.{self.rng.choice(TABLES[self.tables[alias]][1])}"

    def filter(self, alias):
        if self.rng.random() < 0.5:
            return self.rng.choice(TABLES[self.tables[alias]][2]).format(alias)
        test = self.rng.choice(["= 2", "<= 2", "<> 3", "> 0", "IS NULL", "IS NOT NULL", "IN (1, 3)"])
        return f"{self.number(alias)} {test}"

    def equality(self, column, one, other):
        return " = ".join(self.rng.sample([column(one), column(other)], 2))

    def condition(self, aliases):
        one, other = self.rng.choice(aliases), self.rng.choice(aliases)
        return self.rng.choice(
            [
                self.filter(one),
                self.filter(one),
                self.filter(other),
                self.equality(self.key, one, other),
                f"{self.number(one)} {self.rng.choice(['=', '<', '>=', '<>', '= 1 +'])} {self.number(other)}",
                f"({self.filter(one)} OR {self.filter(other)})",
            ]
        )

    def joined(self, count):
        """A FROM clause, the conditions that its commas need, and its tables."""
        alias, text = self.source()
        aliases, conditions = [alias], []
        for step in range(count):
            alias, source = self.source()
            on = [self.equality(self.key, self.rng.choice(aliases), alias)]
            kind = self.rng.choice(["INNER"] * 4 + ["LEFT", "LEFT", "RIGHT", "FULL", "USING", "USING", "COMMA"])
            if kind == "USING" and step == 0:
                shared = self.rng.choice(["value", "value, size", "size, ordinal", "ordinal"])
                text += f" {self.rng.choice(['INNER', 'LEFT'])} JOIN {source} USING ({shared})"
            elif kind == "COMMA" and step == count - 1:
                text += f", {source}"
                conditions += on
            elif kind in ("LEFT", "RIGHT", "FULL"):
                if self.rng.random() < 0.3:
                    on.append(self.equality(self.number, self.rng.choice(aliases), alias))
                # The dialect has no filter in the ON of an outer join, so these are to be refused.
                if self.rng.random() < 0.1:
                    on.append(self.filter(self.rng.choice([*aliases, alias])))
                text += f" {kind} JOIN {source} ON {' AND '.join(on)}"
            else:
                on += [self.condition([*aliases, alias]) for _ in range(self.rng.randrange(3))]
                text += f" JOIN {source} ON {' AND '.join(self.rng.sample(on, len(on)))}"
            aliases.append(alias)
        return text, conditions, aliases

    def subquery(self, outer):
        text, conditions, inner = self.joined(self.rng.choice([0, 0, 1]))
        conditions += [self.filter(self.rng.choice(inner)) for _ in range(self.rng.randrange(2))]
        column = self.rng.choice([self.key, self.key, self.number])
        negation, outside, inside = self.rng.choice(["", "NOT "]), self.rng.choice(outer), self.rng.choice(inner)
        if self.rng.random() < 0.5:
            return f"{column(outside)} {negation}IN (SELECT {column(inside)} FROM {text}{where(conditions)})"
        conditions.append(self.equality(column, outside, inside))
        if self.rng.random() < 0.3:
            conditions.append(self.equality(self.number, self.rng.choice(outer), inside))
        return f"{negation}EXISTS (SELECT 1 FROM {text}{where(conditions)})"

    def query(self):
        text, conditions, aliases = self.joined(self.rng.choice([1, 1, 2]))
        conditions += [self.condition(aliases) for _ in range(self.rng.randrange(3))]
        if self.rng.random() < 0.4:
            conditions.append(self.subquery(aliases))
        rows = f"FROM {text}{where(conditions)}"
        x, y = self.rng.choice(aliases), aliases[-1]
        return self.rng.choice(
            [
                f"SELECT COUNT(*) {rows}",
                f"SELECT COUNT(*), COUNT({self.key(x)}) AS m, SUM({self.number(y)}) AS n {rows}",
                f"SELECT {x}.size AS i, {y}.size AS j, COUNT(DISTINCT {self.key(y)}) AS n {rows} GROUP BY ALL",
                f"SELECT a.value, {y}.value, {y}.size, {self.number(x)} AS n {rows}",
                f"SELECT DISTINCT {self.number(x)} AS i, {self.number(y)} AS j {rows}",
                f"WITH t AS (SELECT {y}.* {rows}) SELECT size, COUNT(*) FROM t GROUP BY size",
            ]
        )


def where(conditions):
    return f" WHERE {' AND '.join(conditions)}" if conditions else ""


def query(seed):
    return Joins(seed).query()
