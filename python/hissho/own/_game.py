"""Finite games with repetition."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Generic, Literal, TypeVar, cast

from .. import _native
from .._outcome import Outcome, Summary
from .._records import read

P = TypeVar("P", bound=Hashable)


class Game(ABC, Generic[P]):
    """A finite game for two players who move in turn. Endless play is a draw.

    A position must tell whose turn it is, unless that makes no difference.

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


def _outcome(result: str, plies: int | None) -> Outcome:
    return Outcome(cast('Literal["win", "loss", "draw"]', result), plies)


class Solution(Mapping[P, Outcome]):
    """A mapping from each position that play can reach to its outcome for the player to move.

    Those nearest to the start come first. An ending is a win or loss in 0 plies, or a draw.

    Attributes:
        summary: The counts, and the outcome of the start.
    """

    def __init__(self, native: _native.Solution) -> None:
        """Use `solve` to make one."""
        self._native = native
        self.summary = read(Summary, native.summary())

    def __repr__(self) -> str:
        return f"<Solution of {len(self):,} positions; the start is a {self.summary.start}>"

    def __len__(self) -> int:
        return self.summary.positions

    def __iter__(self) -> Iterator[P]:
        return map(self._native.position, range(len(self)))

    def __getitem__(self, position: P) -> Outcome:
        return _outcome(*self._native.outcome(position))

    def moves(self, position: P) -> list[tuple[P, Outcome]]:
        """The position after each move, best first, with the outcome for the player who moves.

        Its plies include the move.
        """
        return [(after, _outcome(*outcome)) for after, outcome in self._native.moves(position)]

    def best_line(self, position: P) -> list[P]:
        """The positions of best play, from the one after `position` to the end. A draw has none."""
        line = []
        for _ in range(self[position].plies or 0):
            position = self.moves(position)[0][0]
            line.append(position)
        return line

    def _repr_latex_(self) -> str:
        return self.summary._repr_latex_()


def solve(game: Game[P]) -> Solution[P]:
    """List every position that play can reach from the start, and solve them all."""
    if not isinstance(game, Game):
        raise TypeError(f"expected an instance of Game, not {game!r}")
    return Solution(_native.Solution(game))
