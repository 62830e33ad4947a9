"""Win, loss or draw."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Outcome:
    """The result of best play for the player to move. The winner hurries and the loser delays.

    Attributes:
        result: "win", "loss" or "draw".
        plies: The moves of both players until the end; None for a draw, and for a result that
            only shogi's rule on perpetual check decides.
    """

    result: Literal["win", "loss", "draw"]
    plies: int | None = None

    def __str__(self) -> str:
        if self.result == "draw":
            return self.result
        if self.plies is None:
            return f"{self.result} by the perpetual-check rule"
        return f"{self.result} in {self.plies:,} {'ply' if self.plies == 1 else 'plies'}"


@dataclass(frozen=True)
class Summary:
    """What solving a game found. Wins and losses are those of the player to move.

    Attributes:
        positions: All positions.
        wins: Those won.
        losses: Those lost.
        draws: The rest.
        longest: The most plies of any won or lost position.
        start: The outcome of the starting position.
    """

    positions: int
    wins: int
    losses: int
    draws: int
    longest: int
    start: Outcome

    def _repr_latex_(self) -> str:
        counts = [(name, getattr(self, name)) for name in ("positions", "wins", "losses", "draws")]
        rows = [(name, f"{count:,}") for name, count in counts]
        rows += [("most plies", f"{self.longest:,}"), ("start", str(self.start))]
        body = r" \\ ".join(rf"\text{{{name}}} & \text{{{text}}}" for name, text in rows)
        return rf"$\begin{{array}}{{lr}} {body} \end{{array}}$"
