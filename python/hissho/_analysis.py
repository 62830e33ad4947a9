"""A position's value and moves, in any ruleset."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from . import _native
from ._value import Value, wrap

P = TypeVar("P")
_Moves: TypeAlias = Iterable[tuple[Any, _native.Form, bool, bool]]


@dataclass(frozen=True)
class Move(Generic[P]):
    """One move and what it leads to.

    Attributes:
        position: The position after it.
        value: That position's value.
        winning: The player who makes it wins.
        best: No other move leads to a value that is better for that player.
        name: As in `b2-d2`, on a built-in board.
    """

    position: P
    value: Value
    winning: bool
    best: bool
    name: str | None = None


@dataclass(frozen=True)
class Analysis(Generic[P]):
    """A position's value and moves. Winning moves come first, and none comes before a better one.

    Attributes:
        value: The canonical value.
        left: Left's moves.
        right: Right's moves.
    """

    value: Value
    left: tuple[Move[P], ...]
    right: tuple[Move[P], ...]


def analysis(
    found: tuple[_native.Form, _Moves, _Moves],
    described: Callable[[Any], tuple[P, str | None]],
) -> Analysis[P]:
    """`described` gives a move's position and name."""

    def moves(side: _Moves) -> Iterable[Move[P]]:
        for move, form, winning, best in side:
            position, name = described(move)
            yield Move(position, wrap(form), winning, best, name)

    form, left, right = found
    return Analysis(wrap(form), tuple(moves(left)), tuple(moves(right)))
