"""Positions of built-in games, of rule files and of Python functions."""

import itertools
from pathlib import Path
from xml.etree import ElementTree

import cgt_census as cgt
import numpy
import polars
import pytest
from cgt_census import Game

RULES = Path(__file__).parents[2] / "rules/examples"
STRIPS = ["".join(letters) for size in range(1, 7) for letters in itertools.product(".TF", repeat=size)]


def toads_and_frogs(strip, player):
    for before, after in [("T.", ".T"), ("TF.", ".FT")] if player == cgt.LEFT else [(".F", "F."), (".TF", "FT.")]:
        for start in range(len(strip)):
            if strip.startswith(before, start):
                yield strip[:start] + after + strip[start + len(before) :]


@pytest.fixture
def small_budget():
    before = cgt.get_budget()
    cgt.set_budget(200_000)
    yield
    cgt.set_budget(before)


def test_a_name_a_rule_file_and_a_function_give_one_table(tmp_path):
    options = {"facts": ["birthday", "played_outcome"], "misere": True}
    by_function = cgt.solve(toads_and_frogs, STRIPS, **options)
    assert by_function["position"].to_list() == STRIPS and "size" not in by_function.columns
    for rules in ["toads-and-frogs", RULES / "toads-and-frogs.toml"]:
        assert cgt.solve(rules, STRIPS, **options).select(by_function.columns).equals(by_function)
    searched = cgt.solve(toads_and_frogs, STRIPS, outcome_only=True, misere=True)
    assert searched.equals(by_function.select("position", "outcome", "misere_outcome"))
    by_function.write_parquet(tmp_path / "strips.parquet")
    assert polars.read_parquet(tmp_path / "strips.parquet").equals(by_function)


def test_values_from_anywhere_work_together():
    assert cgt.value("domineering", "....|....") == Game("Miny(2)")
    assert cgt.value(toads_and_frogs, "T.TF.") - cgt.value("toads-and-frogs", "T.TF.") == 0
    assert (
        cgt.value("heaps", [3, 4, 5]) == Game("*2") == cgt.value("heaps", 2) == cgt.value("heaps", numpy.array([1, 3]))
    )
    assert cgt.value("heaps", 4, variant={"rule": "0.77"}) == Game("*") != cgt.value("heaps", 4)


def test_a_function_may_use_games_itself():
    g = Game("{3||2|1} + ^*")
    assert cgt.value(Game.options, g) == g


def test_play_may_be_long():
    assert cgt.value(lambda heap, _: [heap - 1] if heap else [], 200_001) == Game("*")


def test_positions_that_print_alike_stay_apart():
    def moves(position, player):
        return [0] if position == "1" and player == "L" or position == 1 and player == "Right" else []

    assert cgt.solve(moves, ["1", 1])["value"].to_list() == ["1", "-1"]


def test_positions_that_are_integers_stay_integers():
    table = cgt.solve(lambda heap, _: range(heap), numpy.arange(12))
    assert table.filter(polars.col("position") < 3)["value"].to_list() == ["0", "*", "*2"]


def test_an_empty_list_gives_an_empty_table():
    assert cgt.solve("clobber", []).shape == (0, cgt.solve("clobber", ["xo"]).width)


@pytest.mark.parametrize(
    ("moves", "error", "message"),
    [
        (lambda n, _: [(n + 1) % 3], cgt.InputError, 'moves to "1".*can loop'),
        (lambda n, _: [n + 1], cgt.LimitError, "set_budget"),
        (lambda n, _: itertools.repeat(0), cgt.LimitError, "limit"),
        (lambda n, _: [f"{n}{n}"], cgt.LimitError, "budget"),
        (lambda n, _: "ab", TypeError, "as a list"),
        (lambda n, _: (1, 2), TypeError, "as a list"),
        (lambda n, player: [1] if not n and player in {"L"} else [], TypeError, "cannot hold 'L'"),
        (lambda n, player: {"Right": []}.get(player, []), TypeError, "cannot hold 'Right'"),
        (lambda n, _: None, TypeError, "as a list"),
        (lambda n, _: [[n]], TypeError, "hashable"),
        (lambda n, _: [1 / n], ZeroDivisionError, r"in left\(0\)"),
        (lambda n, player: [] if player == 0 else [], TypeError, "not a number"),
        (lambda n, player: [] if player == numpy.int64(1) else [], TypeError, "not a number"),
        (lambda n, player: [] if player == "blue" else [], cgt.InputError, "not a player"),
        (lambda n, is_left: [] if is_left else [], TypeError, "not a flag"),
    ],
)
def test_a_faulty_function_is_an_exception(moves, error, message, small_budget):
    with pytest.raises(error, match=message):
        cgt.value(moves, 0)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: cgt.value("domineerin", "."), cgt.InputError, 'did you mean "domineering"'),
        (lambda: cgt.value("absent.toml", "."), cgt.InputError, "absent.toml"),
        (lambda: cgt.value("take-ends", "1 2"), cgt.InputError, "scored"),
        (lambda: cgt.value("clobber", "xo", variant={"jump": True}), cgt.InputError, "^variant jump=True: unknown key"),
        (lambda: cgt.value("clobber", ["xo", "ox"]), TypeError, "is a text"),
        (lambda: cgt.value("domineering", "|".join(["......"] * 6)), cgt.LimitError, "set_budget"),
        (lambda: cgt.solve("clobber", "xoxo"), TypeError, "list"),
        (lambda: cgt.solve("clobber", ["xo", "xq"]), cgt.InputError, r"positions\[1\]: character 2"),
        (lambda: cgt.solve("clobber", ["xo"], facts=["birthdy"]), cgt.InputError, '^facts: .*"birthday"'),
        (lambda: cgt.draw("value", "*"), cgt.InputError, "no board"),
        (lambda: cgt.compare("1", "0", misere="dicot"), cgt.InputError, "outside the dicot universe"),
        (lambda: cgt.compare("*", "0", misere="dicots"), cgt.InputError, 'did you mean "dicot"'),
        (lambda: cgt.compare("*", "0", misere="all", scoring="dicot"), cgt.InputError, "not both"),
    ],
)
def test_a_mistake_is_an_exception(call, error, message, small_budget):
    with pytest.raises(error, match=message):
        call()


def test_misere_comparison_takes_a_text_as_written():
    assert cgt.compare("*+*", 0) == "="
    assert cgt.compare("*+*", 0, misere="dicot") == "="
    assert cgt.compare("*+*", 0, misere="all") == "||"
    assert cgt.compare(Game("*+*"), 0, misere="all") == "="


def test_an_exact_float_is_taken_wherever_a_game_is():
    assert cgt.value("value", 2.0**-20) == Game("1/1048576")
    assert cgt.compare(2.0**-20, "1/1048576", misere="all") == "="
    assert cgt.compare(2.0, 1, scoring="dicot") == ">"


def test_a_position_that_cannot_be_compared_is_not_called_unhashable():
    class Incomparable:
        def __hash__(self):
            return 0

        def __eq__(self, other):
            raise TypeError("no equality")

    with pytest.raises(TypeError, match="no equality"):
        cgt.value(lambda position, player: [Incomparable()], 0)


def test_quotients():
    nim = cgt.quotient("heaps", 2)
    assert (nim["verdict"], nim["elements"]) == ("finite", 6)
    assert cgt.quotient(lambda heap, _: range(heap), 2)["elements"] == 6
    assert cgt.quotient("value", "1")["verdict"] == cgt.quotient(lambda n, who: [0] * (n and who == "L"), 1)["verdict"]


def test_a_quotient_that_is_not_settled_warns(small_budget):
    with pytest.warns(UserWarning, match="not settled"):
        assert cgt.quotient("heaps", 60, variant={"rule": "0.07"})["verdict"] == "unknown"


def test_scoring_games():
    row = cgt.solve("take-ends", [[-2, 1, 3, 1, -2]]).row(0, named=True)
    assert (row["score"], row["cancels"]) == (-3, True)
    assert cgt.compare("<1|-1>", 0, scoring="milnor") == "||"
    worse, better = cgt.differences("<1|-1>", 0, scoring="milnor")
    assert worse.g_score < worse.h_score and better.g_score > better.h_score
    beside = cgt.solve("scoring-value", [f"<1|-1> + {worse.context}"]).row(0, named=True)
    assert beside[f"{worse.starter}_score"] == worse.g_score


def test_each_game_with_a_board_draws_its_example(tmp_path):
    drawn = cgt.rulesets().filter(~polars.col("ruleset").is_in(["value", "scoring-value"]))
    assert len(drawn) > 20
    for ruleset, example in drawn.select("ruleset", "example").rows():
        cgt.draw(ruleset, example).save(tmp_path / "picture.svg")
        picture = ElementTree.parse(tmp_path / "picture.svg")
        assert picture.findall("{*}circle") or len(picture.findall("{*}rect")) > 3, ruleset


def test_without_leaves_out_the_doubles_that_would_not_be_exact():
    with pytest.raises(cgt.LimitError, match="without"):
        cgt.solve("push", ["xxxxxxxxxxxxo"])
    table = cgt.solve("push", ["xxxxxxxxxxxxo"], without=["mean", "left_stop", "right_stop"])
    assert "mean" not in table.columns
    assert cgt.Game(table["value"].item()).as_fraction().denominator == 2**78


def test_a_function_may_loop():
    def moves(node):
        return [[], [0, 2], [1, 2], [3]][node]

    table = cgt.solve(moves, range(4), loopy=True)
    assert table.select("outcome", "grundy", "remoteness").rows() == [
        ("RL", "0", 0),
        ("LR", "inf(0)", 1),
        ("DD", "inf()", None),
        ("DD", "inf()", None),
    ]
    with pytest.raises(cgt.InputError, match="loopy=True"):
        cgt.value(moves, 3)
