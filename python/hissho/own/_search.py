"""Who wins one position, in a game that is too large for a table."""

from dataclasses import dataclass
from typing import Any, Literal

from .. import _native
from .._records import StrPath
from ._engine import AnyGame, Engine


@dataclass(frozen=True)
class Decision:
    """What a search has proved, for the player to move.

    Attributes:
        result: "win", "loss" or "draw".
        score: The exact score, for a draw or if the margin was sought.
        move: The position after a move that keeps the result, and the score if there is one. None
            if the game is over, or for a loss whose margin was not sought.
    """

    result: Literal["win", "loss", "draw"]
    score: int | None
    move: Any


def search(
    game: AnyGame, position: Any = None, *, margin: bool = False, proof: StrPath | None = None
) -> Decision:
    """Find who wins, and visit only the positions which that takes. Put likely moves first.

    Args:
        game: The game.
        position: By default the start.
        margin: Go on until the score is exact.
        proof: Where to write the strategies that prove it, for `verify`.
    """
    if proof is not None:
        _native.prepare_file(proof)
    engine = Engine(game)
    rules = engine.rules
    number = rules.start if position is None else rules.numbering.number(position)
    engine.compile(is_for_solver=True)
    engine.compile(is_for_solver=False)
    least, most, after = _native.packed_search(engine.native, number, margin, proof)
    score = least if least == most else None
    move = None if after is None else rules.position(after)
    if score == 0:
        return Decision("draw", score, move)
    return Decision("win" if least is not None and least > 0 else "loss", score, move)
