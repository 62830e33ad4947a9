"""Finite games with repetition."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import Generic, Literal, TypeVar

P = TypeVar("P", bound=Hashable)


class Game(ABC, Generic[P]):
    """A finite game for two players who move in turn. Endless play is a draw.

    A position must tell whose turn it is, unless that makes no difference. A subclass may also have
    the methods `passed`, `move_name`, `show` and `picture`, as in `PackedGame`.

    >>> from hissho.own import solve
    >>> class Squares(Game[int]):
    ...     def start(self):
    ...         return 10
    ...     def moves(self, heap):
    ...         return [heap - side * side for side in (1, 2, 3) if side * side <= heap]
    >>> print(solve(Squares())[10])
    loss in 4 plies
    """

    @abstractmethod
    def start(self) -> P:
        """Where play begins."""

    @abstractmethod
    def moves(self, position: P, /) -> Iterable[P]:
        """The positions after each move, in which it is the other player's turn.

        A player who has none loses. It is not asked where there is an `ending`.
        """

    def ending(self, position: P, /) -> Literal["win", "loss", "draw"] | None:
        """If the game is over, how it ended for the player whose turn it would be."""
        return None
