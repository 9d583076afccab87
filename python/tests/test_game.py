"""`Game`, against reference values and against the command."""

import copy
import csv
import json
import pickle
import random
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import cgt_census as cgt
import numpy
import pandas
import pytest
from cgt_census import Game

DAY_THREE = list(csv.DictReader((Path(__file__).parents[2] / "data/reference/day_three.csv").read_text().splitlines()))


def plainly_at_most(g, h):
    return not any(plainly_at_most(h, left) for left in g.left_options) and not any(
        plainly_at_most(right, g) for right in h.right_options
    )


def test_facts_are_those_of_the_reference():
    assert len({Game(row["value_plain"]) for row in DAY_THREE}) == 1474
    for row in DAY_THREE:
        g = Game(row["value_plain"])
        for name in ["temperature", "mean", "left_stop", "right_stop"]:
            assert type(getattr(g, name)) is Fraction
            assert getattr(g, name) == Fraction(row[name])
        assert g.birthday == int(row["birthday"])
        assert g.reduced == Game(row["reduced_plain"])


def test_every_fact_of_a_value_is_an_attribute_that_agrees_with_its_column():
    names = cgt.facts().filter(needs="the value")["fact"].to_list()
    assert len(names) > 20
    for row in cgt.solve("value", ["{3||2|1}", "^*", "-3/4", "*2", "{1*|-1}"], facts=names).to_dicts():
        g = Game(row["position"])
        for name in set(names) - {"thermograph"}:
            found = getattr(g, name)
            assert (str(found) if isinstance(found, Game) else found) == row[name], name
            assert getattr(Game, name).__doc__
        walls = {"left": g.thermograph.left, "right": g.thermograph.right}
        assert {side: list(map(list, wall)) for side, wall in walls.items()} == json.loads(row["thermograph"])


def test_operators_follow_the_definitions():
    chance = random.Random(1)
    for _ in range(300):
        g, h = (Game(row["value_plain"]) for row in chance.sample(DAY_THREE, 2))
        below, above = plainly_at_most(g, h), plainly_at_most(h, g)
        assert [g <= h, g >= h, g < h, g > h, g == h, g != h] == [below, above, below, above, False, True]
        assert g.compare(h) == ("<" if below else ">" if above else "||")
        sides = [[o + h for o in g.options(player)] + [g + o for o in h.options(player)] for player in cgt.Player]
        assert g + h == Game.from_options(*sides)
        assert g - h == g + -h
        assert g <= g and not g < g


def test_numbers_mix_with_games():
    half = Game("1/2")
    for number in [Fraction(1, 2), 0.5, Decimal("0.5"), numpy.float64(0.5)]:
        assert half == number and hash(half) == hash(number)
        assert number + half == 1 and half - number == 0 and half <= number
    assert {Game(-1): "found"}[-1] == "found"
    assert 1 - Game("^") == Game("1v")
    assert 3 * Game("^*") == Game("^3*") == Game("v*") * numpy.int64(-3)
    assert sum([Game("*"), Game("*2")]) == Game("*3")
    assert half.as_fraction() == Fraction(1, 2) and float(half) == 0.5
    assert not Game("{*|*}") and Game("*")
    assert half != Fraction(1, 3) and half != "1/2" and Game("*") != 0
    assert Game(Fraction(1, 2**40)) == 2.0**-40 == Game(2.0**-40)
    assert int(Game(-3)) == -3


def test_a_column_of_games_adds_up_in_pandas():
    assert pandas.Series(["-5/2", "4"]).map(Game).sum() == Fraction(3, 2)


def test_cooling_and_heating():
    g = Game("{3||2|1}")
    assert g.cool(1) == g.mean == Fraction(9, 4)
    assert g.cool(Fraction(1, 2)) == g.cool("1/2") == Game("cool({3||2|1}, 1/2)") == Game("{5/2|2*}")
    assert Game("*").heat(1) == Game("+-1")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Game("{1|"), cgt.InputError, "character"),
        (lambda: Game(""), ValueError, "character 1"),
        (lambda: Game("{" * 100_000), cgt.InputError, "1000"),
        (lambda: Game(Fraction(1, 3)), cgt.InputError, "power of two"),
        (lambda: Game(0.1), cgt.InputError, "rounded"),
        (lambda: Game(float("nan")), cgt.InputError, "rational"),
        (lambda: Game(2.0**70), cgt.LimitError, "overflow"),
        (lambda: Game(2.0**-95), cgt.LimitError, "overflow"),
        (lambda: Game("*41").stop_count, cgt.LimitError, "stop_count: overflow"),
        (lambda: Game(2**63), cgt.LimitError, "overflow"),
        (lambda: Game(10**200), OverflowError, "overflow"),
        (lambda: Game(2**62) + 2**62, cgt.LimitError, "overflow"),
        (lambda: int(Game("1/2")), cgt.InputError, "not an integer"),
        (lambda: Game(None), TypeError, "NoneType"),
        (lambda: Game("*") + "*", TypeError, "operand|concatenate"),
        (lambda: Game("*") * Game("*"), TypeError, "operand"),
        (lambda: Game("*") * 0.5, TypeError, "operand"),
        (lambda: Game("*") < "0", TypeError, "not supported"),
        (lambda: Game("*").cool(-1), cgt.InputError, "more than -1"),
        (lambda: Game("*").cool("*"), cgt.InputError, "not a number"),
        (lambda: Game("*").as_fraction(), cgt.InputError, "not a number"),
        (lambda: Game("*").options("up"), cgt.InputError, "not a player"),
        (lambda: Game.from_options("12", []), TypeError, "list"),
        (lambda: Game.from_options(b"12", []), TypeError, "list"),
        (lambda: Game._restore([([5], [])]), cgt.InputError, "damaged"),
        (lambda: cgt.set_budget(-1), cgt.InputError, "budget"),
    ],
)
def test_a_mistake_is_an_exception(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_pickle_means_the_same_in_another_process():
    games = [Game(row["value_plain"]) for row in DAY_THREE[::-7]] + [Game("73/16v900000*8")]
    script = "import pickle, sys; print(*pickle.load(sys.stdin.buffer))"
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(games))
    assert printed.decode().split() == list(map(str, games))
    assert copy.deepcopy(games) == games


def test_a_pickle_holds_the_largest_games():
    finest = Game(Fraction(2**125 - 1, 2**62))
    for g in [Game("^") * (2**31 - 1), Game("*1000000000 + *73741823"), finest, -finest + Game("v*2")]:
        assert pickle.loads(pickle.dumps(g)) == g
    assert cgt.value("value", "^1000000000 + ^1000000000") == 2_000_000_000 * Game("^")


def test_a_stored_pickle_still_opens():
    stored = (
        b"c__builtin__\ngetattr\np0\n(ccgt_census\nGame\np1\nV_restore\np2\ntp3\nRp4\n"
        b"((lp5\nV3\np6\naV2\np7\naV1\np8\na((lp9\nI1\na(lp10\nI2\natp11\n"
        b"a((lp12\nI0\na(lp13\nI3\natp14\natp15\nRp16\n."
    )
    assert pickle.loads(stored) == Game("{3||2|1}")


def test_a_game_that_is_too_long_to_print_still_works():
    g = Game("*")
    for height in range(1, 1500):
        g = Game.from_options([g + 1], [-height])
    assert "too long" in repr(g) and g._repr_latex_() is None
    with pytest.raises(cgt.LimitError, match="too large to print"):
        str(g)
    assert pickle.loads(pickle.dumps(g)) == g


def test_a_game_shows_as_mathematics():
    g = Game("{1/2*|v}")
    assert repr(g) == "Game('{1/2*|v}')" and f"{g:>9}" == " {1/2*|v}"
    assert g._repr_latex_() == r"$\{\frac{1}{2}{\ast} \mid {\downarrow}\}$" == f"${g.latex()}$"


def test_thermographs_that_agree_above_zero_are_drawn_apart():
    def lines(game):
        figure = ElementTree.fromstring(Game(game).thermograph._repr_svg_())
        return [line.get("points") for line in figure.iter("{http://www.w3.org/2000/svg}polyline")]

    assert Game("{1|0}").thermograph.right == Game("{1|*}").thermograph.right == [(0, 0), (0.5, 0.5)]
    assert lines("{1|0}") != lines("{1|*}")
    assert "NaN" not in Game(2**62).thermograph.svg


def test_loopy_games_add_compare_and_pickle():
    over, on = cgt.Game("over"), cgt.Game("on")
    assert 0 < over < Fraction(1, 1024) < on
    assert over + 2 == cgt.Game.from_options([2], ["2over"]) == 2 * cgt.Game("1over")
    difference = over - over
    assert (str(difference), difference.kind, difference.outcome) == ("over & under", "sided", "DD")
    assert (difference.onside, difference.offside) == (over.upsum(-over), over.downsum("under")) == (over, -over)
    assert (over.degree, over.outcome, over.left_options, over.right_options) == (over, "L", [0], [over])
    assert pickle.loads(pickle.dumps(difference)) == difference
    assert len({on, cgt.Game("{on|}"), over}) == 2
    assert cgt.Game("2over & v[on]").latex() == r"2\mathbf{over} \mathbin{\&} {\downarrow}_{[\mathbf{on}]}"


@pytest.mark.parametrize("fact", ["temperature", "mean", "birthday", "left_stop", "thermograph", "atomic_weight"])
def test_a_fact_of_short_games_is_refused_of_a_loopy_one(fact):
    with pytest.raises(cgt.InputError, match="only for short games"):
        getattr(cgt.Game("over"), fact)
