"""Games whose positions are packed into integers."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

N = TypeVar("N", int, tuple[int, int])


@dataclass(frozen=True, eq=False)
class PackedGame(Generic[N]):
    """A finite game for two players, as plain functions on integers. Endless play scores 0.

    A position is an integer from 0 to 2**63 - 1, or a pair of them. It must tell whose turn it is,
    unless that makes no difference. If Numba is installed, it compiles the rules and the functions
    that they call, and they then run on all threads.

    >>> from hissho import own
    >>> def moves(heap):
    ...     for side in (1, 2, 3):
    ...         if side * side <= heap:
    ...             yield heap - side * side
    >>> print(own.solve(PackedGame("squares", 10, moves, compiled=False))[10])
    loss in 4 plies

    Attributes:
        name: Names the rules, with their sizes. A file opens only for a game with the same name.
        start: Where play begins.
        moves: Yields the position after each move. A player who has none loses, by 1.
        ending: If the game is over, the score of the player whose turn it would be: 1, 0 or -1 for
            a win, a draw or a loss, or any margin up to 1,000. Otherwise None.
        layer: How far the game has come, such as the stones that are placed. No move may lower it.
            A move that raises it is not stored, and finished layers go to disk.
        symmetries: Yields the position's image under each symmetry, the position itself included.
        player: Who is to move, 0 or 1, in a game where a player may move twice in a row.
        passed: The same position with the other player to move, for finding the zugzwangs.
        move_name: Names the move from one position to another. This and the next two stay Python.
        show: A position as text.
        picture: A position as an SVG file, for the explorer.
        compiled: With False, the rules run as Python even if Numba is there.
    """

    name: str
    start: N
    moves: Callable[[N], Iterable[N]]
    _: KW_ONLY
    ending: Callable[[N], int | None] | None = None
    layer: Callable[[N], int] | None = None
    symmetries: Callable[[N], Iterable[N]] | None = None
    player: Callable[[N], int] | None = None
    passed: Callable[[N], N] | None = None
    move_name: Callable[[N, N], str] | None = None
    show: Callable[[N], str] | None = None
    picture: Callable[[N], str] | None = None
    compiled: bool = True
