"""Recheck a finite misère quotient from its Parquet tables, without cgt-census.

Run it in the folder that holds data/:  python examples/check_quotient.py [TABLE COLUMN=VALUE ...]
The conditions must pick one row of the table. It takes the generators and their options as they are stored.
docs/quotients.md has the theorem.
"""

import sys
from dataclasses import dataclass
from itertools import product

import pandas as pd

KAYLES = ["data/literature/all_heaps", "rule=0.77"]
WINS = {"Left": "LN", "Right": "RN"}
OPPONENT = {"Left": "Right", "Right": "Left"}


@dataclass
class Certificate:
    outcomes: dict[int, str]
    # For each generator, what adding it makes of each element.
    products: dict[int, dict[int, int]]
    # For each generator and player, the sums of generators that a move can leave.
    options: dict[tuple[int, str], list[list[int]]]

    def add(self, element: int, parts: list[int]) -> int:
        for part in parts:
            element = self.products[part][element]
        return element

    def wins(self, player: str, element: int) -> bool:
        return self.outcomes[element] in WINS[player]

    def reached_by(self, generators: list[int]) -> dict[int, list[int]]:
        """Each element that a sum of these generators has, with one such sum."""
        sums: dict[int, list[int]] = {0: []}
        unvisited = [0]
        for element in unvisited:
            for generator in generators:
                if (larger := self.products[generator][element]) not in sums:
                    sums[larger] = [*sums[element], generator]
                    unvisited.append(larger)
        return sums


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(f"refused: {otherwise}")


def read(table: str, conditions: list[str]) -> Certificate:
    def rows(suffix: str) -> pd.DataFrame:
        frame = pd.read_parquet(table + suffix)
        for column, value in (condition.split("=", 1) for condition in conditions):
            frame = frame[frame[column].astype(str).str.lower() == value.lower()]
        return frame

    require(list(rows("")["verdict"]) == ["finite"], "the conditions must pick one finite quotient")
    elements = rows("_elements")
    certificate = Certificate(dict(zip(elements["element"], elements["outcome"], strict=True)), {}, {})
    for row in rows("_products").to_dict("records"):
        certificate.products.setdefault(row["generator"], {})[row["element"]] = row["product"]
    certificate.options = {key: [] for key in product(certificate.products, WINS)}
    for row in rows("_options").to_dict("records"):
        parts = [int(part) for part in row["parts"].split()]
        require(all(part < row["generator"] for part in parts), "an option is no sum of earlier generators")
        certificate.options[row["generator"], row["player"]].append(parts)
    return certificate


def check_monoid(certificate: Certificate) -> dict[tuple[int, int], int]:
    """Gives the sum of each two elements."""
    elements = certificate.outcomes
    for g, h, element in product(certificate.products, certificate.products, elements):
        require(certificate.add(element, [g, h]) == certificate.add(element, [h, g]), "generators do not commute")
    sums = certificate.reached_by(list(certificate.products))
    require(sums.keys() == elements.keys(), "an element is no sum of generators")
    plus = {(x, y): certificate.add(x, sums[y]) for x, y in product(elements, elements)}
    signatures = {tuple(elements[plus[x, y]] for y in elements) for x in elements}
    require(len(signatures) == len(elements), "no context tells two elements apart")
    return plus


def check_play(certificate: Certificate, plus: dict[tuple[int, int], int], player: str) -> None:
    """The three conditions of the theorem, for one player."""
    image = {generator: products[0] for generator, products in certificate.products.items()}
    options = {g: {certificate.add(0, parts) for parts in certificate.options[g, player]} for g in image}
    good = {
        (generator, rest)
        for generator, rest in product(image, certificate.outcomes)
        if any(not certificate.wins(OPPONENT[player], plus[option, rest]) for option in options[generator])
    }
    ends = certificate.reached_by([generator for generator in image if not options[generator]])
    require(all(certificate.wins(player, end) for end in ends), f"{player} has no move in a claimed loss")
    require(all(certificate.wins(player, plus[image[g], rest]) for g, rest in good), f"{player} wins a claimed loss")

    # Read a claimed win part by part, taking only parts that are not good. Nothing left unread is a counterexample.
    splits: dict[int, list[tuple[int, int]]] = {element: [] for element in certificate.outcomes}
    for generator, others in product(image, certificate.outcomes):
        splits[plus[image[generator], others]].append((generator, others))
    states = [(0, total, True) for total in certificate.outcomes if certificate.wins(player, total)]
    seen = set(states)
    for done, unread, is_first in states:
        for generator, others in splits[unread]:
            if (generator, plus[done, others]) in good or (is_first and not options[generator]):
                continue
            require(others != 0, f"{player} has no good move in a claimed win")
            if (state := (plus[done, image[generator]], others, False)) not in seen:
                seen.add(state)
                states.append(state)


def main(table: str, conditions: list[str]) -> None:
    certificate = read(table, conditions)
    plus = check_monoid(certificate)
    for player in WINS:
        check_play(certificate, plus, player)
    print(f"accepted: a quotient of order {len(certificate.outcomes)}, on {len(certificate.products)} generators")


if __name__ == "__main__":
    arguments = sys.argv[1:] or KAYLES
    main(arguments[0], arguments[1:])
