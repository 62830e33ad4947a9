"""Game values."""

from __future__ import annotations

import numbers
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from . import _native
from ._errors import InputError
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
    return wrap(_native.value(expression, []))


def wrap(form: _native.Form) -> Value:
    wrapped = object.__new__(Value)
    wrapped._form = form
    return wrapped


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

    def _forms(self, others: Iterable[ValueLike]) -> list[_native.Form]:
        return [self._form, *(value(other)._form for other in others)]

    def _game(self, expression: str, *others: ValueLike) -> Value:
        """In `expression`, this value is `a`, and the others are `b` and `c`."""
        return wrap(_native.value(expression, self._forms(others)))

    def _answer(self, expression: str, *others: ValueLike) -> Any:
        return _native.calculate(expression, self._forms(others))

    def _number(self, expression: str) -> Fraction:
        number = self._game(expression).number
        assert number is not None
        return number

    def _holds(self, relation: str, other: Value | Number) -> bool:
        if not _is_operand(other):
            return NotImplemented  # type: ignore[no-any-return]
        return bool(self._answer(f"a {relation} b", other))

    def __add__(self, other: Value | Number) -> Value:
        return self._game("a + b", other) if _is_operand(other) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Value | Number) -> Value:
        return self._game("a - b", other) if _is_operand(other) else NotImplemented

    def __rsub__(self, other: Number) -> Value:
        return self._game("b - a", other) if _is_operand(other) else NotImplemented

    def __mul__(self, times: int) -> Value:
        is_whole = isinstance(times, numbers.Integral)
        return self._game("b * a", times) if is_whole else NotImplemented

    __rmul__ = __mul__

    def __neg__(self) -> Value:
        return self._game("-a")

    def __pos__(self) -> Value:
        return self

    def __lt__(self, other: Value | Number) -> bool:
        return self._holds("<", other)

    def __le__(self, other: Value | Number) -> bool:
        return self._holds("<=", other)

    def __gt__(self, other: Value | Number) -> bool:
        return self._holds(">", other)

    def __ge__(self, other: Value | Number) -> bool:
        return self._holds(">=", other)

    def is_confused_with(self, other: ValueLike) -> bool:
        """Whether neither is at most the other, so that who starts wins their difference."""
        return self._holds("<>", value(other))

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
        return value, (self._form.statements(),)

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
        return tuple(map(wrap, self._answer("left_options(a)")))

    @property
    def right(self) -> tuple[Value, ...]:
        """Right's options in canonical form."""
        return tuple(map(wrap, self._answer("right_options(a)")))

    @property
    def outcome(self) -> Literal["L", "R", "N", "P"]:
        """Who wins: Left, Right, the next player or the previous one."""
        outcome: Literal["L", "R", "N", "P"] = self._answer("outcome(a)")
        return outcome

    @property
    def left_stop(self) -> Fraction:
        """The number reached when Left starts."""
        return self._number("left_stop(a)")

    @property
    def right_stop(self) -> Fraction:
        """The number reached when Right starts."""
        return self._number("right_stop(a)")

    @property
    def mean(self) -> Fraction:
        """The average worth of many copies."""
        return self._number("mean(a)")

    @property
    def temperature(self) -> Fraction:
        """How urgent it is to move; below 0 for a number."""
        return self._number("temperature(a)")

    @property
    def birthday(self) -> int:
        """The height of the canonical form."""
        return int(self._number("birthday(a)"))

    def atomic_weight(self) -> Value | None:
        """How many ups it is worth, if it has an atomic weight, as every all-small game does."""
        try:
            return self._game("atomic_weight(a)")
        except InputError:
            return None

    def cool(self, tax: ValueLike) -> Value:
        """The game with each move taxed by a number, 0 or more."""
        return self._game("cool(a, b)", tax)

    def heat(self, reward: ValueLike) -> Value:
        """The game with each move rewarded by a game."""
        return self._game("heat(a, b)", reward)

    def reduced(self) -> Value:
        """The simplest game that is infinitesimally close to it."""
        return self._game("reduced(a)")

    def thermograph(self) -> Thermograph:
        """How the stops change as every move is taxed by a rising temperature."""
        left, right = (
            tuple((Fraction(*stop), Fraction(*tax)) for stop, tax in wall)
            for wall in self._form.walls()
        )
        return Thermograph(self.mean, self.temperature, left, right, self)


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
