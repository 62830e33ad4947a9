"""The table of a solved game, which can be saved, opened, checked and shown."""

from __future__ import annotations

import json
import tempfile
import weakref
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from .. import _native
from .._checking import Verified
from .._errors import InputError
from .._outcome import Outcome, Summary
from .._records import Drawn, StrPath, read
from ._engine import AnyGame, Engine
from ._explorer import explore, print_address
from ._numbering import Digests
from ._outcomes import Outcomes
from ._packed import PackedGame
from ._probing import Prober, outcome_of
from ._terminal import play

P = TypeVar("P")


@dataclass(frozen=True)
class Examples(Generic[P]):
    """The positions of some kind.

    Attributes:
        count: How many there are.
        examples: Up to five of them.
    """

    count: int
    examples: tuple[P, ...]


@dataclass(frozen=True)
class Stats(Generic[P]):
    """What a table holds. The zugzwangs are None unless the game has `passed`.

    Attributes:
        histogram: How many positions have each outcome.
        scores: How many have each score.
        longest_wins: The positions whose win takes the most plies.
        full_zugzwangs: The positions that the player to move loses, whoever that is.
        half_zugzwangs: The positions that are lost, but drawn with the other player to move.
    """

    histogram: dict[Outcome, int]
    scores: dict[int, int]
    longest_wins: Examples[P]
    full_zugzwangs: Examples[P] | None
    half_zugzwangs: Examples[P] | None


class Table(Drawn, Outcomes[P]):
    """A mapping from each position that play can reach to its outcome for the player to move.

    It reads its file as it is asked. Each answer is compared with those after the position's
    moves, so a table that does not fit the rules is soon an error. It pickles if its game does.

    Args:
        game: The game, with the name and the start for which the file was saved.
        path: A file that `save` wrote.

    Attributes:
        summary: The counts, and the outcome of the start.
    """

    def __init__(self, game: AnyGame, path: StrPath) -> None:
        engine = Engine(game)
        self._fill(game, engine, _native.PackedTable.open(engine.native, path))

    def _fill(self, game: AnyGame, engine: Engine, native: _native.PackedTable) -> None:
        self._game = game
        self._engine = engine
        self._rules = engine.rules
        self._native = native
        self._prober = Prober(engine.rules, native)
        self.summary = read(Summary, native.summary())

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} positions; the start is a {self.summary.start}>"

    def __iter__(self) -> Iterator[P]:
        return map(self._rules.position, self._rules.reachable())

    def __getitem__(self, position: P) -> Outcome:
        return outcome_of(*self._probe(position)[0])

    def __reduce__(self) -> tuple[Any, ...]:
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "table"))
            return _from_bytes, (self._game, path.read_bytes())

    def _probe(
        self, position: P
    ) -> tuple[tuple[int, int | None], list[tuple[int, tuple[int, int | None]]]]:
        try:
            number = self._rules.numbering.number(position)
        except InputError as error:
            raise KeyError(position) from error
        found = self._native.probe(number)
        if found is None:
            raise KeyError(position)
        return found

    def score(self, position: P) -> int:
        """The final score of the player to move, with best play."""
        return self._probe(position)[0][0]

    def moves(self, position: P) -> list[tuple[P, Outcome]]:
        """The position after each move, best first, with the outcome for the player who moves.

        A greater score comes before fewer plies. The plies include the move.
        """
        moves = self._probe(position)[1]
        return [(self._rules.position(after), outcome_of(*rating)) for after, rating in moves]

    def save(self, path: StrPath) -> None:
        """Write the table, whole or not at all. It holds only numbers and the game's name."""
        self._native.save(path)

    def stats(self) -> Stats[P]:
        """Read the whole table."""
        self._engine.compile(is_for_solver=False)
        if isinstance(self._rules.numbering, Digests):
            # One walk finds every position, or each number would take its own.
            for _ in self._rules.reachable():
                pass
        longest, full, half = (
            Examples(count, tuple(map(self._rules.position, examples)))
            for count, examples in self._native.stats()
        )
        histogram: dict[Outcome, int] = {}
        scores: dict[int, int] = {}
        for (score, plies), count in self._native.histogram():
            outcome = outcome_of(score, plies)
            histogram[outcome] = histogram.get(outcome, 0) + count
            scores[score] = scores.get(score, 0) + count
        if self._rules.passed is None:
            return Stats(histogram, scores, longest, None, None)
        return Stats(histogram, scores, longest, full, half)

    def svg(self) -> str:
        """The won and the lost positions by their distance to the end, as an SVG file."""
        return self._native.picture(False)

    def tikz(self) -> str:
        """The picture of `svg`, for LaTeX."""
        return self._native.picture(True)

    def play(self, *, first: bool = True) -> None:
        """Play against the table at the terminal, moving `first` or second."""
        play(self._prober, first)

    def explore(self, *, port: int | None = None) -> None:
        """Serve the explorer with this table, to this machine alone, until Ctrl-C.

        Args:
            port: By default 4649, or another if that is taken; 0 lets the system choose.
        """
        explore(self._prober, port, print_address)


def _from_bytes(game: AnyGame, content: bytes) -> Table[Any]:
    folder = tempfile.TemporaryDirectory()
    path = Path(folder.name, "table")
    path.write_bytes(content)
    table: Table[Any] = Table(game, path)
    weakref.finalize(table, folder.cleanup)
    return table


def tabulate(game: AnyGame, checkpoint: StrPath | None = None) -> Table[Any]:
    if checkpoint is not None and not isinstance(game, PackedGame):
        raise InputError("only a PackedGame takes a checkpoint")
    engine = Engine(game)
    engine.compile(is_for_solver=True)
    table: Table[Any] = Table.__new__(Table)
    table._fill(game, engine, _native.PackedTable.solve(engine.native, checkpoint))
    return table


def verify(game: AnyGame, path: StrPath) -> Verified:
    """Check a saved table or proof against the rules, with none of the solver's code.

    Raises:
        InvalidError: The file is damaged, wrong or for another game.
    """
    engine = Engine(game)
    engine.compile(is_for_solver=False)
    found = json.loads(_native.packed_verify(engine.native, path))
    return Verified(
        found["claim"], (*found["trusted"],), None, found["statement"], found["complete"]
    )
