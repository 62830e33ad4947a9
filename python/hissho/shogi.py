"""Win, loss or draw, with distances, for every position of a small shogi variant.

>>> variant = Variant.parse("start = '1sk/3/KS1 b - 1'\\npromotion_ranks = 0")
>>> print(solve(variant).start)
loss in 4 plies
"""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import Any

from . import _cluster, _first_moves, _native, operations
from ._errors import InputError
from ._outcome import Outcome, Summary
from ._records import Drawn, StrPath, read
from .operations import Examples as Finding
from .operations import SearchAnswer

__all__ = [
    "Finding",
    "Move",
    "Outcome",
    "Probe",
    "Review",
    "ReviewedMove",
    "SearchAnswer",
    "Stats",
    "Summary",
    "Table",
    "UsiEngine",
    "Variant",
    "read_record",
    "search",
    "solve",
]

Outcome.__module__ = Summary.__module__ = __name__


class Variant:
    """The rules of a variant."""

    def __init__(self, name: StrPath) -> None:
        """A built-in variant, such as `4x4`, `dobutsu` or `kyoto`, or else a variant file."""
        self._rules = _native.load_variant(name)

    @classmethod
    def parse(cls, toml: str, *, section: str | None = None) -> Variant:
        """Read the text of a variant file, or of a variants.ini and one `section` of it."""
        variant = object.__new__(cls)
        variant._rules = _native.parse_variant(toml, section)
        return variant

    def perft(self, depth: int, sfen: str = "startpos") -> int:
        """The number of move sequences of exactly `depth` plies."""
        return operations.shogi_perft(depth, rules=self._rules, sfen=sfen).nodes

    def size(self, *, exact: bool = False) -> operations.SizeAnswer:
        """The positions, memory, disk and time to solve it. `exact` counts even at length."""
        return operations.shogi_size(rules=self._rules, exact=exact)


def read_record(path: StrPath) -> str:
    """The text of a file that holds a position or a game, to give wherever an SFEN is taken.

    Unless its first line declares an encoding, a `.kif` file is Shift_JIS and a `.kifu` file UTF-8.
    """
    return _native.read_record(path)


def solve(
    variant: Variant | StrPath, output: StrPath | None = None, *, checkpoint: StrPath | None = None
) -> Summary:
    """Solve every position by retrograde analysis.

    Counts are of legal positions with the first player to move, reachable or not.

    Args:
        variant: The rules, or the name or file that `Variant` takes.
        output: Where to write the table, whole or not at all.
        checkpoint: Keep the progress in this file; the same call then continues from it.
    """
    rules = variant if isinstance(variant, Variant) else Variant(variant)
    found = operations.shogi_solve(rules=rules._rules, output=output, checkpoint=checkpoint)
    start = Outcome(found.start.result, found.start.plies)
    return Summary(found.positions, found.wins, found.losses, found.draws, found.longest, start)


def search(
    variant: Variant | StrPath,
    sfen: str,
    *,
    checks_only: bool = False,
    proof: StrPath | None = None,
    checkpoint: StrPath | None = None,
    client: _cluster.Client | None = None,
) -> SearchAnswer:
    """Prove a win or a loss from one position, without a table.

    >>> search("minishogi", "4k/5/4P/5/5 b G", checks_only=True).move
    'G*1b'

    Args:
        variant: The rules, or the name or file that `Variant` takes.
        sfen: An SFEN or `startpos`, which may go on with `moves ...`.
        checks_only: The winner gives check with every move, and need not have a king.
        proof: Where to write a proof, for `verify`.
        checkpoint: Keep the progress in this file; the same call then continues from it.
        client: A Dask cluster to share the first moves out to. It writes no proof or checkpoint.

    Raises:
        LimitError: Neither side can force a win, or a limit came first. The message says which.
    """
    rules = (variant if isinstance(variant, Variant) else Variant(variant))._rules
    if client is None:
        return operations.shogi_search(
            sfen, rules=rules, checks_only=checks_only, proof=proof, checkpoint=checkpoint
        )
    if proof is not None or checkpoint is not None:
        raise InputError("a search on a cluster writes no proof and no checkpoint")
    return _first_moves.search(client, rules, sfen, checks_only)


@dataclass(frozen=True)
class Move:
    """A legal move.

    Attributes:
        usi: The move in USI notation.
        outcome: The outcome for the player who makes it. Its plies include the move.
    """

    usi: str
    outcome: Outcome


@dataclass(frozen=True)
class Probe(Drawn):
    """What a table says of one position.

    Attributes:
        sfen: The position, as plain SFEN.
        outcome: The outcome for the player to move.
        moves: Every legal move, best first.
    """

    sfen: str
    outcome: Outcome
    moves: tuple[Move, ...]
    _svg: str = field(repr=False, compare=False)

    def svg(self) -> str:
        """The position, as an SVG file."""
        return self._svg


@dataclass(frozen=True)
class ReviewedMove:
    """A move of a `Review`.

    Attributes:
        number: Its place in the record, from 1.
        player: Who made it: `sente` or `gote`.
        sfen: The position in which it was made.
        usi: The move in USI notation, or `resign`.
        outcome: The outcome for the player who made it. Its plies include the move.
        better: The best move, if the one that was made is a mistake: it gave up a win or a draw.
    """

    number: int
    player: str
    sfen: str
    usi: str
    outcome: Outcome
    better: Move | None


@dataclass(frozen=True)
class Review:
    """What a table says of each move of a game.

    Attributes:
        sfen: The first position.
        outcome: Its outcome, for the player to move in it.
        moves: The moves in order, and then the resignation if there was one.
        thrown_away: The number of the last mistake, after which the result did not change.
        perpetual_checker: Who has lost at the end by perpetual check, if that loses.
        kif: The game as KIF, with each outcome and each better move in a comment.
    """

    sfen: str
    outcome: Outcome
    moves: tuple[ReviewedMove, ...]
    thrown_away: int | None
    perpetual_checker: str | None
    kif: str = field(repr=False)


def _reviewed(found: operations.ReviewedMove) -> ReviewedMove:
    better = None
    if found.better is not None:
        better = Move(found.better.move, Outcome(found.better.result, found.better.plies))
    outcome = Outcome(found.result, found.plies)
    return ReviewedMove(found.number, found.player, found.sfen, found.move, outcome, better)


@dataclass(frozen=True)
class Stats:
    """What a table holds.

    Attributes:
        histogram: Positions by their plies to the end: losses at even places and wins at odd ones.
        draws: Drawn positions.
        longest_wins: The positions whose win takes the most plies.
        full_zugzwangs: Mutual zugzwangs that the player to move loses, whoever that is.
        half_zugzwangs: Those that the player to move loses, and are drawn with the other to move.
        perpetual_check: The wins and losses that only the rule on perpetual check decides, if the
            variant has that rule. They are not in the histogram.
    """

    histogram: tuple[int, ...]
    draws: int
    longest_wins: Finding
    full_zugzwangs: Finding
    half_zugzwangs: Finding
    perpetual_check: operations.Counts | None = None


class Table(Drawn):
    """A table file, open for probing. A damaged block raises `InvalidError` when it is needed.

    A position is an SFEN, a FEN or `startpos`, which may go on with `moves ...`, or else the text
    of a record in KIF, BOD or CSA.
    """

    def __init__(self, path: StrPath) -> None:
        """Open a file that `solve` wrote."""
        self._native = _native.Table(path)
        self._path = os.path.abspath(path)

    def __repr__(self) -> str:
        return f"Table({self._path!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._path,)

    def probe(self, sfen: str = "startpos") -> Probe:
        """Look up a position and each move in it."""
        text, svg = self._native.probe(sfen)
        found = read(operations.ProbeAnswer, text)
        moves = tuple(Move(one.move, Outcome(one.result, one.plies)) for one in found.moves)
        return Probe(found.sfen, Outcome(found.result, found.plies), moves, svg)

    def best_line(self, sfen: str = "startpos") -> list[str]:
        """Best play to the end, in USI notation. A result without a distance has no line."""
        return self._native.best_line(sfen)

    def best_line_kif(self, sfen: str = "startpos") -> str:
        """The position and its best line as KIF, which declares that it is UTF-8."""
        return self._native.best_line_kif(sfen)

    def review(self, record: str) -> Review:
        """Judge each move of a game: the text of KIF or CSA, or moves in USI notation."""
        text, kif = self._native.review(record)
        found = read(operations.Review, text)
        moves = tuple(_reviewed(one) for one in found.moves)
        outcome = Outcome(found.result, found.plies)
        return Review(found.sfen, outcome, moves, found.thrown_away, found.perpetual_checker, kif)

    def stats(self) -> Stats:
        """Read the whole table."""
        return read(Stats, self._native.stats())

    def svg(self) -> str:
        """The positions by their distance to the end, as an SVG file.

        These are the counts that the file states; `stats` compares them with its entries.
        """
        return self._native.svg()


class UsiEngine:
    """A table as an engine of USI, the protocol between shogi programs and engines."""

    def __init__(self, table: Table) -> None:
        """An engine that is at the variant's start."""
        self._native = _native.UsiEngine(table._native)

    def respond(self, command: str) -> list[str]:
        """The lines that answer one command. A bad one is answered with an `info string`."""
        return self._native.respond(command)
