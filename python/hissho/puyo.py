"""Who wins single-player Puyo Puyo: can the player keep the board low for ever?

A field is its rows from the top, with a letter for each colour and `.` for empty.

>>> solve(2, 5, lookahead=1).winner
'adversary'
"""

from __future__ import annotations

import dataclasses
import math
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from . import _cluster, _native, operations
from ._errors import InputError
from ._limits import settings
from ._records import Drawn, StrPath
from .operations import MapCell as Cell
from .operations import MapRow as Row
from .operations import PuzzleSolution as Solution
from .operations import Round as Step

__all__ = [
    "Cell",
    "Chain",
    "Cycle",
    "Map",
    "Proof",
    "Puzzle",
    "Row",
    "Solution",
    "Step",
    "Turn",
    "chain",
    "cycle",
    "map",
    "puzzle",
    "solve",
]


@dataclass(frozen=True)
class Proof:
    """The winner's strategy.

    Attributes:
        winner: "player" or "adversary".
        height: The player can keep every column this low for ever; None if the adversary wins.
        height_is_bound: The height was not shown to be the least.
        method: The options under which it was found, for a person.
    """

    winner: Literal["player", "adversary"]
    height: int | None
    height_is_bound: bool
    method: str
    _file: str = dataclasses.field(repr=False)

    def save(self, path: StrPath) -> None:
        """Write the proof file, whole or not at all."""
        _native.save(path, self._file)


def solve(
    width: int,
    colors: int,
    *,
    lookahead: int = 0,
    doubles: bool = True,
    any_height: bool = False,
    proof: StrPath | None = None,
) -> Proof:
    """Prove who wins.

    Args:
        width: The number of columns.
        colors: The number of colours.
        lookahead: The pairs that the player sees beyond the falling one.
        doubles: Pairs of one colour may be dealt.
        any_height: Accept a win for the player without proof that its height is the least.
        proof: Where to write the strategy with a proof of the least height, for `verify`.

    Raises:
        LimitError: Many games are open, and the search then goes on until it meets a limit. The
            error knows `height_at_least`.
    """
    found = operations.puyo_solve(
        width,
        colors,
        lookahead=lookahead,
        no_doubles=not doubles,
        any_height=any_height,
        proof=proof,
        with_file=True,
    )
    is_bound = found.height_at_most is not None
    height = found.height_at_most if is_bound else found.height
    return Proof(found.verdict, height, is_bound, found.method, found.file or "")


@dataclass(frozen=True)
class Turn:
    """One placement of a `Cycle`.

    Attributes:
        pair: The pair, as the input spells it.
        placement: `4c` is upright in column `c` and `4c + 2` is flat on `c` and `c + 1`, counting
            from 0, with the first colour below or on the left. Adding 1 turns the pair round.
        field: The settled field after it.
    """

    pair: str
    placement: int
    field: str


@dataclass(frozen=True)
class Cycle(Drawn):
    """A way to place a periodic input for ever.

    Attributes:
        height: The highest settled column. It is the least only if it equals `height_at_least`.
        height_at_least: No play keeps to a lower height than this.
        lead_in: The turns from the empty board.
        loop: The turns that then repeat.
    """

    height: int
    height_at_least: int
    lead_in: tuple[Turn, ...]
    loop: tuple[Turn, ...]
    _file: str = dataclasses.field(repr=False)

    def save(self, path: StrPath) -> None:
        """Write the proof file, whole or not at all."""
        _native.save(path, self._file)

    def svg(self) -> str:
        """The fields of the loop, as an SVG file."""
        panels = [("", self.loop[-1].field), *((turn.pair, turn.field) for turn in self.loop)]
        return _native.fields_svg(panels, False)


def cycle(pairs: str, width: int, *, proof: StrPath | None = None) -> Cycle:
    """Find a loop for `pairs`, such as `AB,CD`, dealt round and round.

    Args:
        pairs: The pairs of one period.
        width: The number of columns.
        proof: Where to write the loop with a proof of the least height, for `verify`.

    Raises:
        LimitError: None was found. The error knows `height_at_least`.
    """
    found = operations.puyo_cycle(pairs, width=width, proof=proof, with_file=True)
    turns = tuple(Turn(turn.pair, turn.placement, turn.field) for turn in found.turns)
    start = len(found.lead_in)
    return Cycle(
        found.height, found.height_at_least, turns[:start], turns[start:], found.file or ""
    )


@dataclass(frozen=True)
class Chain(Drawn):
    """How a field settled.

    Attributes:
        chain: The number of rounds in which something vanished.
        settled: The field at the end.
        score: The points of Puyo Puyo Tsu, without the bonus for an empty field.
        real: It is the real game's field.
        steps: Every round.
        notes: What a URL has that was not played.
    """

    chain: int
    settled: str
    score: int
    real: bool
    steps: tuple[Step, ...]
    notes: tuple[str, ...] = dataclasses.field(default=(), repr=False, compare=False)

    def svg(self) -> str:
        """Each round, as an SVG file."""
        panels = [(f"round {s.round}\n+{s.score:,}", s.field) for s in self.steps if s.field]
        return _native.fields_svg([*panels, ("settled", self.settled)], self.real)


def chain(field: str, *, real: bool = False) -> Chain:
    """Let a field settle.

    Args:
        field: Its rows, or the URL of an online simulator.
        real: Use the real game's field: 6 by 13 with the top row hidden, and `#` for nuisance.
    """
    found = operations.puyo_chain(field, real=real)
    return Chain(found.chain, found.settled, found.score, found.real, found.steps, found.notes)


@dataclass(frozen=True)
class Puzzle(Drawn):
    """The solutions of a puzzle.

    Attributes:
        count: How many there are; 0 if it is shown that there is none.
        chain: Where the longest chain was sought, its length.
        solutions: The first few, each with its `moves`, its `url` and its `turns`.
        field: The field, in plain form.
    """

    count: int
    chain: int | None
    solutions: tuple[Solution, ...]
    field: str

    def svg(self) -> str:
        """The first solution, pair by pair, or else the field, as an SVG file."""
        if not self.solutions:
            return _native.fields_svg([("no solution", self.field)], True)
        turns = self.solutions[0].turns
        panels = [(f"{turn.pair} at {turn.place}", turn.landed) for turn in turns]
        return _native.fields_svg([*panels, ("solved", turns[-1].settled)], True)


def puzzle(
    field: str,
    pairs: str | None = None,
    goal: str | None = None,
    *,
    listed: int = 10,
    output: StrPath | None = None,
) -> Puzzle:
    """Find every way to place `pairs` on the real game's field so that they meet `goal`.

    >>> puzzle(".R..R.|.R.#R.|.R##R.|.YY##.", "RY,RY", "chain:3").solutions[0].moves
    '4S 3N'

    Args:
        field: Its rows of 6, with `#` for nuisance, or a puzzle's URL.
        pairs: As in `RG,BY`; by default those of the URL.
        goal: Such as `longest`, `clear`, `clear:R` or `chain:3+`; by default that of the URL.
        listed: How many solutions to list. All are counted.
        output: Where to write the listed solutions, for `verify`.
    """
    found = operations.puyo_puzzle(field, pairs=pairs, goal=goal, list=listed, output=output)
    return Puzzle(int(found.count), found.chain, found.solutions, found.field)


@dataclass(frozen=True)
class Map(Drawn):
    """Who wins each width and number of colours.

    Attributes:
        lookahead: The lookahead.
        rows: One for each width, from 1.
        skipped: Why each file that could not be used was passed over.
    """

    lookahead: int
    rows: tuple[Row, ...]
    skipped: tuple[str, ...]
    _svg: str = dataclasses.field(repr=False, compare=False)

    def svg(self) -> str:
        """The picture, as an SVG file."""
        return self._svg


def map(
    widths: int = 7,
    colors: int | None = None,
    *,
    lookahead: int = 0,
    budget: float | None = 60,
    folder: StrPath | None = None,
    client: _cluster.Client | None = None,
) -> Map:
    """Settle as many games as possible, by proofs and by monotonicity.

    Args:
        widths: The greatest width.
        colors: The most colours; by default, as many as the thesis needs at the greatest width.
        lookahead: The pairs that the player sees beyond the falling one.
        budget: The seconds to search for. A time limit ends the search too, and is no error. With
            neither, it goes on until every open game has run out of memory.
        folder: Proofs are kept here, and those that are here already are used without being
            verified. The workers of a cluster need not see it.
        client: A Dask cluster, on which the widths are searched side by side.
    """

    if budget is not None and not budget >= 0:
        raise InputError(f"the budget is 0 seconds or more, not {budget}")

    def survey(folder: StrPath | None, budget: float | None, proofs: list[str]) -> Map:
        found = operations.puyo_map(
            widths=widths,
            colors=colors,
            lookahead=lookahead,
            think=math.inf if budget is None else budget,
            folder=folder,
            proofs=proofs,
            picture="svg",
        )
        return Map(found.lookahead, found.rows, found.skipped, found.picture or "")

    if client is None:
        return survey(folder, budget, [])
    seconds = min(math.inf if one is None else one for one in (budget, settings.get().time))
    # Running out of time is no error here, so the deadline takes the place of the time limit.
    token = settings.set(dataclasses.replace(settings.get(), time=None))
    try:
        with tempfile.TemporaryDirectory() as spare:
            kept = spare if folder is None else folder
            return _map_on(client, lambda proofs: survey(kept, 0, proofs), time.time() + seconds)
    finally:
        settings.reset(token)


def _map_on(client: _cluster.Client, keep: Callable[[list[str]], Map], deadline: float) -> Map:
    """Between ever longer rounds, each width learns what the proofs of the others settle."""
    known = keep([])
    seconds = 0.25
    hopeless = set[Row]()
    while (left := deadline - time.time()) > 0:
        rows = [row for row in known.rows if row not in hopeless and _open_colors(row)]
        if not rows:
            break
        turns = math.ceil(len(rows) / _cluster.slots(client))
        budget = min(seconds, left / turns)
        parts = [(row.width, _open_colors(row), known.lookahead, budget) for row in rows]
        for place, (proofs, is_hopeless) in _cluster.spread(client, "widths", _map_row, parts):
            known = keep(proofs) if proofs else known
            if is_hopeless and not proofs:
                hopeless.add(rows[place])
        seconds *= 4
    return known


def _open_colors(row: Row) -> list[int]:
    return [cell.colors for cell in row.cells if cell.winner is None]


def _map_row(
    width: int, colors: list[int], lookahead: int, budget: float
) -> tuple[list[str], bool]:
    found = operations.puyo_map_row(width, colors[0], colors[-1], budget, lookahead=lookahead)
    return list(found.proofs), found.exhausted
