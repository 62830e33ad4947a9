import copy
import itertools
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import hissho
from hissho import Value, cgt, value


@pytest.fixture(scope="module")
def day_3():
    return cgt.born_by(3)


def doubling(levels):
    """A value whose text doubles in length with each level."""
    game = value("{1|0}")
    for level in range(levels):
        game = Value([game + 2 * level + 3], [game])
    return game


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (lambda: value("{1|0}") + value("^*"), "{1^*|^*}"),
        (lambda: 1 - value("{1|0}"), "{1|0}"),
        (lambda: value("*") - Fraction(1, 2), "-1/2*"),
        (lambda: -value("1^"), "-1v"),
        (lambda: 3 * value("^*"), "^3*"),
        (lambda: value("{1|0}") * -2, "-1"),
        (lambda: sum([value("*2"), value("*3")]), "*"),
        (lambda: Value([0, "*"], [value(0)]), "^*"),
        (lambda: Value(), "0"),
        (lambda: value("{3|-1}").cool(1), "{2|0}"),
        (lambda: value("*").heat(1), "+-1"),
        (lambda: value("{1^|*}").reduced(), "{1|0}"),
        (lambda: value("^^*").atomic_weight(), "2"),
        (lambda: value("1").atomic_weight(), "None"),
        (lambda: f"{value('*2'):>4}", "  *2"),
    ],
)
def test_arithmetic(found, expected):
    assert str(found()) == expected


def test_properties():
    game = value("{3|{1|0}}")
    assert (game.left, game.right) == ((3,), (value("{1|0}"),))
    assert (game.left_stop, game.right_stop, game.birthday, game.outcome) == (3, 1, 4, "L")
    assert (game.mean, game.temperature) == (Fraction(7, 4), Fraction(5, 4))
    assert (game.number, game.nimber, value("*7").nimber, value(0).nimber) == (None, None, 7, 0)
    assert game.thermograph().left_wall == ((3, 0), (Fraction(7, 4), Fraction(5, 4)))


def test_order_is_partial():
    star = value("*")
    up = value("^")
    assert 0 < up < Fraction(1, 1024)
    assert not any([star <= 0, star >= 0, star == 0, star < up])
    assert star.is_confused_with(0)
    assert not up.is_confused_with(0)
    assert star
    assert not star + star


def test_numbers_equal_and_hash_as_python_numbers():
    assert {value("{1|}"), value("{0|1}")} == {2, Fraction(1, 2)} == {2.0, 0.5}
    assert value("1/2") != Fraction(1, 3)
    assert value("1") != "1"


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: value("*") + 0.1,
        lambda: value("*") < "1",
        lambda: value("*") * value("*"),
        lambda: value(0.5),
        lambda: Value("{1|0}"),
    ],
)
def test_other_types_are_refused(misuse):
    with pytest.raises(TypeError):
        misuse()


@pytest.mark.parametrize("text", ["", "{1|", "1/3", Fraction(1, 3), "1 < 2", "{1,2}", "a"])
def test_what_is_no_game_is_refused(text):
    with pytest.raises(hissho.InputError):
        value(text)


def test_an_error_points_at_the_place():
    with pytest.raises(ValueError, match=r"\n  1 \+ tils\(2\)\n      \^$"):
        value("1 + tils(2)")


def test_values_are_distinct_and_read_back(day_3):
    assert len(set(day_3)) == 1474
    for game in day_3:
        assert value(str(game)) == eval(repr(game)) == pickle.loads(pickle.dumps(game)) == game


def test_equality_and_hash_do_not_depend_on_how_a_value_was_made(day_3):
    picks = random.Random(1)
    for _ in range(200):
        a, b, c = picks.sample(day_3, 3)
        one = (a + b) + c
        other = (c + a) + b
        assert (one, hash(one), one - c) == (other, hash(other), b + a)
        assert Value(reversed(one.left), one.right) == one
        assert (a == b) == (a <= b <= a)


def test_a_stored_pickle_still_loads():
    stored = b"chissho\nvalue\n(Vg0:=0;g1:=1;{g1|g0}\ntR."
    assert pickle.loads(stored) == value("{1|0}")
    assert b"chissho.cgt\nrestore\n" in pickle.dumps(value("{1|0}"), protocol=0)


def test_a_value_too_long_to_print_still_pickles_and_shows():
    game = doubling(28)
    assert copy.deepcopy(game) == game
    assert repr(game).endswith("...')")
    assert game._repr_latex_() is None
    with hissho.limits(memory="1G"), pytest.raises(hissho.MemoryLimitError):
        str(game)


def test_threads_share_values(day_3):
    pairs = list(itertools.pairwise(day_3[:400]))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(sum, pairs)) == [a + b for a, b in pairs]


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("{2||1|-1/2}", r"\{2\mathrel{\vert\vert}1\mathrel{\vert}-\tfrac{1}{2}\}"),
        ("1^^*2", r"1{\Uparrow}{\ast}2"),
        ("v<2>", r"{\downarrow}^{2}"),
        ("^[3]*", r"{\uparrow}^{[3]}{\ast}"),
        ("+-1", r"{\pm}1"),
        ("Tiny(2)", r"\mathrm{Tiny}(2)"),
    ],
)
def test_latex(text, latex):
    assert value(text)._repr_latex_() == f"${latex}$"
