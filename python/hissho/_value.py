"""Game values."""

from __future__ import annotations

import numbers
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, TypeAlias, cast

from . import _native
from ._latex import latex
from ._records import Drawn

_LONGEST_SHOWN = 1000

Number: TypeAlias = int | Fraction
ValueLike: TypeAlias = "Value | Number | str"


def value(expression: ValueLike) -> Value:
    """The value of an expression in the calculator's language, or of a number.

    >>> value("{1|0} + {1|0}")
    value('1')
    >>> value('tiles("LoRL")') == Fraction(1, 2)
    True

    Raises:
        InputError: The text is wrong, or its result is no game.
    """
    if isinstance(expression, Value):
        return expression
    if isinstance(expression, numbers.Rational):
        expression = f"{int(expression.numerator)}/{int(expression.denominator)}"
    if not isinstance(expression, str):
        raise TypeError(f"a value is made from text, an int or a Fraction, not {expression!r}")
    return wrap(_native.value(expression, is_by_person=True))


def restore(expression: str) -> Value:
    """The value of text that Hissho wrote, which needs no note on how it is read."""
    return wrap(_native.value(expression, is_by_person=False))


def wrap(form: _native.Form) -> Value:
    wrapped = object.__new__(Value)
    wrapped._form = form
    return wrapped


def _number(form: _native.Form) -> Fraction:
    ratio = form.ratio()
    assert ratio is not None
    return Fraction(*ratio)


def _is_operand(other: object) -> bool:
    return isinstance(other, Value | numbers.Rational)


class Value:
    """The canonical value of a short game. It is immutable, and any thread may use it.

    `+`, `-` and multiples by an `int` are those of games. Comparisons follow the partial order of
    games, so `<=` and `>=` may both be false. A value that is a number equals, and hashes as, that
    `int` or `Fraction`. `str` gives the usual notation, which `value` reads back.
    """

    __slots__ = ("_form",)
    _form: _native.Form

    def __init__(self, left: Iterable[ValueLike] = (), right: Iterable[ValueLike] = ()) -> None:
        """The game with these options for Left and Right.

        >>> Value([0], ["*"])
        value('^')
        """
        if isinstance(left, str) or isinstance(right, str):
            raise TypeError("Value takes two lists of options; hissho.value reads text")
        self._form = _native.game(*([value(one)._form for one in side] for side in (left, right)))

    def _compares(self, other: Value | Number, *orders: int) -> bool:
        """`orders` has -1 for less, 0 for equal and 1 for greater."""
        if not _is_operand(other):
            return NotImplemented  # type: ignore[no-any-return]
        return self._form.compare(value(other)._form) in orders

    def __add__(self, other: Value | Number) -> Value:
        return wrap(self._form.add(value(other)._form)) if _is_operand(other) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Value | Number) -> Value:
        if not _is_operand(other):
            return NotImplemented
        return wrap(self._form.subtract(value(other)._form))

    def __rsub__(self, other: Number) -> Value:
        return value(other) - self if _is_operand(other) else NotImplemented

    def __mul__(self, times: int) -> Value:
        if not isinstance(times, numbers.Integral):
            return NotImplemented
        # As a value, a number that is out of range is refused by name.
        return wrap(self._form.multiply(int(_number(value(times)._form))))

    __rmul__ = __mul__

    def __neg__(self) -> Value:
        return wrap(self._form.multiply(-1))

    def __pos__(self) -> Value:
        return self

    def __lt__(self, other: Value | Number) -> bool:
        return self._compares(other, -1)

    def __le__(self, other: Value | Number) -> bool:
        return self._compares(other, -1, 0)

    def __gt__(self, other: Value | Number) -> bool:
        return self._compares(other, 1)

    def __ge__(self, other: Value | Number) -> bool:
        return self._compares(other, 1, 0)

    def is_confused_with(self, other: ValueLike) -> bool:
        """Whether neither is at most the other, so that who starts wins their difference."""
        return self._form.compare(value(other)._form) is None

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._form == other._form
        return self.number == other if isinstance(other, numbers.Number) else NotImplemented

    def __hash__(self) -> int:
        number = self.number
        return hash(self._form if number is None else number)

    def __bool__(self) -> bool:
        return self.number != 0

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (self._form.expression(),)

    def __str__(self) -> str:
        return self._form.text(None)

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)

    def __repr__(self) -> str:
        return f"value({self._form.text(_LONGEST_SHOWN)!r})"

    def _repr_latex_(self) -> str | None:
        text = self._form.text(_LONGEST_SHOWN)
        return None if text.endswith("...") else f"${latex(text)}$"

    def latex(self) -> str:
        """The usual notation, for LaTeX's math mode with `amsmath`."""
        return latex(str(self))

    def svg(self) -> str:
        """The tree of the canonical form, as deep as fits a page, as an SVG file."""
        return self._form.tree_svg()

    def tikz(self) -> str:
        """That tree as a `tikzpicture`, for LaTeX."""
        return self._form.tree_tikz()

    @property
    def number(self) -> Fraction | None:
        """The number that it equals, if it is one."""
        ratio = self._form.ratio()
        return None if ratio is None else Fraction(*ratio)

    @property
    def nimber(self) -> int | None:
        """The size of the Nim heap that it equals, if it equals one."""
        return self._form.nimber()

    @property
    def left(self) -> tuple[Value, ...]:
        """Left's options in canonical form."""
        return tuple(map(wrap, self._form.options(is_left=True)))

    @property
    def right(self) -> tuple[Value, ...]:
        """Right's options in canonical form."""
        return tuple(map(wrap, self._form.options(is_left=False)))

    @property
    def outcome(self) -> Literal["L", "R", "N", "P"]:
        """Who wins: Left, Right, the next player or the previous one."""
        return cast('Literal["L", "R", "N", "P"]', self._form.outcome())

    @property
    def left_stop(self) -> Fraction:
        """The number reached when Left starts."""
        return _number(self._form.stop(is_left=True))

    @property
    def right_stop(self) -> Fraction:
        """The number reached when Right starts."""
        return _number(self._form.stop(is_left=False))

    @property
    def mean(self) -> Fraction:
        """The average worth of many copies."""
        return self.thermograph().mean

    @property
    def temperature(self) -> Fraction:
        """How urgent it is to move; below 0 for a number."""
        return self.thermograph().temperature

    @property
    def birthday(self) -> int:
        """The height of the canonical form."""
        return self._form.birthday()

    def atomic_weight(self) -> Value | None:
        """How many ups it is worth, if it has an atomic weight, as every all-small game does."""
        weight = self._form.atomic_weight()
        return None if weight is None else wrap(weight)

    def cool(self, tax: ValueLike) -> Value:
        """The game with each move taxed by a number above -1."""
        return wrap(self._form.cool(value(tax)._form))

    def heat(self, reward: ValueLike) -> Value:
        """The game with each move rewarded by a game."""
        return wrap(self._form.heat(value(reward)._form))

    def reduced(self) -> Value:
        """The simplest game that is infinitesimally close to it."""
        return wrap(self._form.reduced())

    def thermograph(self) -> Thermograph:
        """How the stops change as every move is taxed by a rising temperature."""
        mean, temperature, *walls = self._form.thermograph()
        left, right = (tuple((_number(stop), _number(tax)) for stop, tax in wall) for wall in walls)
        return Thermograph(_number(mean), _number(temperature), left, right, self)


@dataclass(frozen=True)
class Thermograph(Drawn):
    """How a game's stops change as every move is taxed by a rising temperature.

    Attributes:
        mean: Where the stops meet.
        temperature: The tax at which neither player wants to move.
        left_wall: Its corners as (stop, temperature), from 0 up to where it joins the mast.
        right_wall: The same for Right.
    """

    mean: Fraction
    temperature: Fraction
    left_wall: tuple[tuple[Fraction, Fraction], ...]
    right_wall: tuple[tuple[Fraction, Fraction], ...]
    _value: Value = field(repr=False, compare=False)

    def svg(self) -> str:
        """The picture, as an SVG file."""
        return self._value._form.thermograph_svg()

    def tikz(self) -> str:
        """The picture as a `tikzpicture`, for LaTeX."""
        return self._value._form.thermograph_tikz()
