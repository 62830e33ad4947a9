"""A table's positions and moves by their names, for the terminal and the explorer."""

from dataclasses import dataclass
from typing import Any

from .. import _native
from .._errors import InputError
from .._outcome import Outcome
from ._rules import Rules


def outcome_of(score: int, plies: int | None) -> Outcome:
    return Outcome("win" if score > 0 else "loss" if score < 0 else "draw", plies)


@dataclass(frozen=True)
class Rated:
    """A position, or the one that a named move leads to."""

    name: str
    number: int
    score: int
    plies: int | None

    def __str__(self) -> str:
        margin = f", with a score of {self.score}" if abs(self.score) > 1 else ""
        return f"{outcome_of(self.score, self.plies)}{margin}"


@dataclass(frozen=True)
class Prober:
    rules: Rules
    table: _native.PackedTable

    def probe(self, number: int) -> tuple[Rated, list[Rated]]:
        """A position that play reaches, and its moves, best first."""
        found = self.table.probe(number)
        if found is None:
            raise InputError(
                f"the table does not fit these rules: it lacks {self.rules.in_message(number)}"
            )
        rating, moves = found
        names = {after: name for name, after in self.rules.named_moves(number).items()}
        rated = {after: Rated(names[after], after, *value) for after, value in moves}
        return Rated("", number, *rating), list(rated.values())

    def describe(self, number: int) -> dict[str, Any]:
        """A position and its moves, for JSON."""
        position, moves = self.probe(number)
        listed = [{"name": move.name, "score": move.score, "plies": move.plies} for move in moves]
        text = self.rules.text(number)
        return {"text": text, "score": position.score, "plies": position.plies, "moves": listed}


def after_move(rules: Rules, number: int, name: str) -> int:
    """Letter case matters only where two names differ in nothing else."""
    named = rules.named_moves(number)
    if name in named:
        return named[name]
    alike = [after for other, after in named.items() if other.casefold() == name.casefold()]
    if len(alike) == 1:
        return alike[0]
    choices = f"choose from {', '.join(named)}" if named else "the game is over"
    raise InputError(f"{name!r:.80} is no move: {choices}")


def after_moves(rules: Rules, names: list[str]) -> int:
    number = rules.start
    for name in names:
        number = after_move(rules, number, name)
    return number
