"""Solving a game, and the solution that a `Game` keeps in memory."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, cast, overload

from .. import _native
from .._outcome import Outcome, Summary
from .._records import StrPath, read
from ._engine import AnyGame
from ._game import Game, P
from ._open_spiel import OpenSpielGame
from ._outcomes import Outcomes
from ._packed import N, PackedGame
from ._table import Table, tabulate


def _outcome(result: str, plies: int | None) -> Outcome:
    return Outcome(cast('Literal["win", "loss", "draw"]', result), plies)


class Solution(Outcomes[P]):
    """A mapping from each position that play can reach to its outcome for the player to move.

    Those nearest to the start come first. An ending is a win or loss in 0 plies, or a draw.

    Attributes:
        summary: The counts, and the outcome of the start.
    """

    _game: Game[P]

    def __init__(self, native: _native.Solution) -> None:
        """Use `solve` to make one."""
        self._native = native
        self.summary = read(Summary, native.summary())

    @classmethod
    def _of(cls, game: Game[P]) -> "Solution[P]":
        solution = cls(_native.Solution(game))
        solution._game = game
        return solution

    def __repr__(self) -> str:
        return f"<Solution of {len(self):,} positions; the start is a {self.summary.start}>"

    def __iter__(self) -> Iterator[P]:
        return map(self._native.position, range(len(self)))

    def __getitem__(self, position: P) -> Outcome:
        return _outcome(*self._native.outcome(position))

    def moves(self, position: P) -> list[tuple[P, Outcome]]:
        """The position after each move, best first, with the outcome for the player who moves.

        Its plies include the move.
        """
        return [(after, _outcome(*outcome)) for after, outcome in self._native.moves(position)]

    @cached_property
    def table(self) -> Table[P]:
        """The same outcomes as a table, with its `stats`, `svg` and `play`.

        Making it goes through the moves again, and on other threads than the caller's.
        """
        return tabulate(self._game)

    def save(self, path: StrPath) -> None:
        """Write its `table`, which `Table` opens and `verify` checks."""
        _native.prepare_file(path)
        self.table.save(path)

    def __reduce__(self) -> tuple[Any, ...]:
        """It comes back as its `table`."""
        return self.table.__reduce__()

    def _repr_latex_(self) -> str:
        return self.summary._repr_latex_()


@overload
def solve(game: Game[P]) -> Solution[P]: ...
@overload
def solve(game: PackedGame[N], *, checkpoint: StrPath | None = None) -> Table[N]: ...
@overload
def solve(game: OpenSpielGame, *, checkpoint: StrPath | None = None) -> Table[Any]: ...
def solve(game: AnyGame, *, checkpoint: StrPath | None = None) -> Solution[Any] | Table[Any]:
    """List every position that play can reach from the start, and solve them all.

    Args:
        game: The game. A `Game` gives a `Solution`, and the others a `Table`.
        checkpoint: For a `PackedGame`, keep each finished layer in this file; the same call then
            continues from it.

    Raises:
        LimitError: For a table, the error knows `positions_at_least`.
    """
    if not isinstance(game, Game | PackedGame | OpenSpielGame):
        raise TypeError(f"expected an instance of Game, PackedGame or OpenSpielGame, not {game!r}")
    if isinstance(game, Game) and checkpoint is None:
        return Solution._of(game)
    return tabulate(game, checkpoint)
