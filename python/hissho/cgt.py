"""The values of positions in the built-in rulesets, their tables and censuses.

>>> Board("domineering", "...|...").value()
value('{2|-1/2}')
"""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _cluster, _decision, _graphs, _native, operations
from ._analysis import Analysis, Move, analysis
from ._census import Census, census_of
from ._errors import InputError
from ._records import Drawn, StrPath
from ._table import Row, Table
from ._value import Thermograph, Value, ValueLike, restore, value, wrap
from .operations import Count, Decision, Hot, Start, Witness
from .operations import cgt_eval as evaluate
from .operations import cgt_grade as grade
from .operations import cgt_problems as problems

__all__ = [
    "RULESETS",
    "Analysis",
    "Board",
    "Census",
    "Count",
    "Decision",
    "Hot",
    "Move",
    "Row",
    "Start",
    "Table",
    "Thermograph",
    "Witness",
    "born_by",
    "census",
    "census_of_shape",
    "construct",
    "evaluate",
    "find",
    "grade",
    "problems",
    "table",
]

# Pickles then name this module, and the private ones are free to change.
for _pickled in Analysis, Census, Move, Row, Table, Thermograph, restore:
    _pickled.__module__ = __name__

# A value, its board's tiles, that board's place in the search, and the board.
_Sighting: TypeAlias = tuple[str, int, tuple[int, ...], str]

RULESETS: tuple[str, ...] = tuple(_native.rulesets())
"""The names of the built-in rulesets."""


@dataclass(frozen=True)
class Board(Drawn):
    """A position in one of the `RULESETS`.

    Attributes:
        ruleset: Its name.
        position: The rows from the top, a graph or a heap. It is put in plain form.
    """

    ruleset: str
    position: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "position", _native.board(self.ruleset, self.position))

    @classmethod
    def from_graph(cls, ruleset: str, graph: Any, *, ground: Hashable | None = None) -> Board:
        """A position of `col`, `snort` or `hackenbush` on a graph of NetworkX.

        The vertices are numbered in the graph's order. An attribute `player`, of `"left"` or
        `"right"`, reserves a node for that player, or in Hackenbush an edge.

        Args:
            ruleset: Its name.
            graph: An undirected graph. Hackenbush also takes loops and parallel edges.
            ground: In Hackenbush, the node that is the ground. It gets the number 0.
        """
        return cls(ruleset, _graphs.position(ruleset, graph, ground))

    def value(self) -> Value:
        """The canonical value."""
        return wrap(_native.board_value(self.ruleset, self.position))

    def analyze(self, *, proof: StrPath | None = None) -> Analysis[Board]:
        """Evaluate the position and every move in it.

        Args:
            proof: Where to write a proof of all those values, for `verify`.
        """
        found = _native.analyze(self.ruleset, self.position)
        if proof is not None:
            operations.cgt_analyze(self.ruleset, self.position, abridge=80, proof=proof)
        return analysis(found, lambda move: (Board(self.ruleset, move[1]), move[0]))

    def outcome(
        self,
        *,
        first: _decision.Player | None = None,
        misere: bool = False,
        proof: StrPath | None = None,
        checkpoint: StrPath | None = None,
        client: _cluster.Client | None = None,
    ) -> Decision:
        """Find who wins, by a search that needs no value.

        >>> Board("clobber", "xoxox|oxoxo|xoxox|oxoxo").outcome().outcome
        'N'

        Args:
            first: Search only the start of `"left"` or of `"right"`.
            misere: A player who cannot move wins.
            proof: Where to write a proof, for `verify`.
            checkpoint: Keep the progress in this file; the same call then continues from it.
            client: A Dask cluster to share the first moves out to, with no proof or checkpoint.

        Raises:
            LimitError: A limit came first. The message says which first moves are settled.
        """
        if client is None:
            return operations.cgt_outcome(
                self.ruleset,
                self.position,
                first=first,
                misere=misere,
                proof=proof,
                checkpoint=checkpoint,
            )
        if proof is not None or checkpoint is not None:
            raise InputError("a search on a cluster writes no proof and no checkpoint")
        return _decision.decide(client, self.ruleset, self.position, first, misere)

    def reduce(self, to: str) -> Board:
        """The position of `lattice`, `lattice-original` or `door` for one of Turning Tiles."""
        if self.ruleset.strip().lower() != "tiles":
            raise InputError("only a position of Turning Tiles can be reduced")
        return Board(to, operations.cgt_reduce(self.position, to).position)

    def svg(self) -> str:
        """The picture, as an SVG file."""
        return _native.board_picture(self.ruleset, self.position, is_tikz=False)

    def tikz(self) -> str:
        """The picture as a `tikzpicture`, for LaTeX."""
        return _native.board_picture(self.ruleset, self.position, is_tikz=True)


def table(
    ruleset: str,
    positions: Iterable[str | Board] = (),
    *,
    family: str | None = None,
    n: int | Iterable[int] = (),
    m: int | Iterable[int] = (),
) -> Table:
    """The values of some positions, or of a family.

    >>> print(table("snort", family="path", n=range(2, 4)))
    position  outcome  temperature  value
    path(2)   N                  1  +-1
    path(3)   N                  2  +-2

    Args:
        ruleset: Its name.
        positions: The positions, unless there is a family.
        family: `board`, `checkerboard`, `path`, `cycle`, `star`, `wheel`, `complete` or
            `bipartite`; or a pattern, in which `{n}` is that number and `(text)^n` so many copies.
        n: The family's members. On a board, it counts the columns.
        m: A second number, which varies more slowly. On a board, it counts the rows.
    """
    if isinstance(positions, str):
        raise TypeError("a table takes a list of positions")
    found = operations.cgt_table(
        ruleset,
        positions=[_text_of(position, ruleset) for position in positions],
        family=family,
        n=list(n) if isinstance(n, Iterable) else [n],
        m=list(m) if isinstance(m, Iterable) else [m],
    )
    return Table(tuple(Row(row.name, row.position, restore(row.value)) for row in found.rows))


def _text_of(position: str | Board, ruleset: str) -> str:
    if not isinstance(position, Board):
        return position
    if position.ruleset.lower().replace("_", "-") != ruleset.lower().replace("_", "-"):
        raise InputError(f"a board of {position.ruleset} is not one of {ruleset}")
    return position.position


def construct(target: ValueLike, ruleset: str = "tiles", *, proof: StrPath | None = None) -> Board:
    """Build a board of `tiles`, `lattice`, `lattice-original`, `door` or `konane` for this value.

    The construction for Konane is tested but not proved, so evaluate a board that matters.

    Args:
        target: The value.
        ruleset: The game that the board is of.
        proof: Where to write a proof that the board has that value, for `verify`.
    """
    built = operations.cgt_construct(value(target)._form.expression(), ruleset=ruleset, proof=proof)
    return Board(ruleset, built.position)


def find(
    target: ValueLike, *, max_tiles: int | None = None, green: bool = False, ruleset: str = "tiles"
) -> Board:
    """A smallest of the positions of a `census` that has this value.

    Raises:
        LimitError: None has a size of at most `max_tiles`. That is by default 13 tiles, 12 with
            green, or what takes another ruleset some seconds.
    """
    expression = value(target)._form.expression()
    found = operations.cgt_find(expression, max_tiles=max_tiles, green=green, ruleset=ruleset)
    return Board(ruleset, found.position)


def born_by(day: int) -> list[Value]:
    """Every value born by a day up to 3, the earlier ones first."""
    return [restore(notation) for notation in _native.born_by(day)]


def census(
    max_tiles: int,
    *,
    green: bool = False,
    client: _cluster.Client | None = None,
    ruleset: str = "tiles",
) -> Census:
    """The values of all positions up to a size.

    In Turning Tiles those are the connected boards with one token, and each tile more takes 7
    times as long, or 13 times with green.

    >>> census(3, ruleset="snort").hottest[0].value
    '+-2'

    Args:
        max_tiles: The most tiles with the token's; or cells, vertices, edges or counters.
        green: Tiles may be green, as well as blue or red.
        client: A Dask cluster to share the boards of Turning Tiles out to. The result is the same.
        ruleset: Its name.
    """
    name = ruleset.strip().lower()
    if client is None:
        found = operations.cgt_census(max_tiles=max_tiles, green=green, ruleset=ruleset)
        return census_of(found, name)
    if name != "tiles":
        raise InputError("only the census of Turning Tiles is shared out")
    return _shared_census(max_tiles, green, client)


def _shared_census(max_tiles: int, green: bool, client: _cluster.Client) -> Census:
    first: dict[str, tuple[int, tuple[int, ...], str]] = {}
    arguments = (max_tiles, green)
    for found in _cluster.share_out(client, "shares of the census", _census_share, arguments):
        for notation, tiles, order, position in found:
            candidate = tiles, order, position
            first[notation] = min(first.get(notation, candidate), candidate)
    witnesses = [Witness(notation, found[2], found[0]) for notation, found in first.items()]
    witnesses.sort(key=lambda found: (found.tiles, len(found.value), found.value))
    early = set(_native.born_by(3))

    def count(tiles: int) -> Count:
        values = [found.value for found in witnesses if found.tiles <= tiles]
        return Count(tiles, len(values), len(early.intersection(values)))

    sizes = tuple(map(count, range(1, max_tiles + 1)))
    missing = tuple(notation for notation in _native.born_by(2) if notation not in first)
    return Census(len(witnesses), sizes, tuple(witnesses), missing, _hottest(witnesses))


def _hottest(witnesses: list[Witness]) -> tuple[Hot, ...]:
    measured = ((restore(one.value).temperature, one) for one in witnesses)
    hottest = heapq.nlargest(5, measured, key=lambda pair: pair[0])
    return tuple(
        Hot(value=one.value, position=one.position, tiles=one.tiles, temperature=str(temperature))
        for temperature, one in hottest
        if temperature > 0
    )


def census_of_shape(shape: str, *, green: bool = False) -> Census:
    """The values of all boards of one shape, such as `####|#...`.

    The token stands on a tile marked `o`, or on any tile if none is.
    """
    return census_of(operations.cgt_census(shape=shape, green=green), "tiles")


def _census_share(max_tiles: int, green: bool, share: int, shares: int) -> list[_Sighting]:
    found = operations.cgt_census_share(max_tiles, share, shares, green=green).sightings
    return [(one.value, one.tiles, one.order, one.position) for one in found]
