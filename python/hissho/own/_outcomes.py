"""What a solution in memory and a table in a file have in common."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TypeVar

from .._outcome import Outcome, Summary

P = TypeVar("P")


class Outcomes(Mapping[P, Outcome]):
    """A mapping from each position that play can reach to its outcome for the player to move."""

    summary: Summary

    def __len__(self) -> int:
        return self.summary.positions

    @abstractmethod
    def moves(self, position: P) -> list[tuple[P, Outcome]]:
        """The position after each move, best first, with the outcome for the player who moves."""

    def best_line(self, position: P) -> list[P]:
        """The positions of best play, from the one after `position` to the end. A draw has none."""
        line = []
        for _ in range(self[position].plies or 0):
            position = self.moves(position)[0][0]
            line.append(position)
        return line
