"""The values of positions in the built-in rulesets, and the boards of Turning Tiles.

>>> Board("domineering", "...|...").value()
value('{2|-1/2}')
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias

from . import _cluster, _decision, _native, operations
from ._analysis import Analysis, Move, analysis
from ._errors import InputError
from ._records import Drawn, StrPath
from ._value import Thermograph, Value, ValueLike, restore, value, wrap
from .operations import Count, Decision, Start, Witness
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
    "Move",
    "Start",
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
]

# Pickles then name this module, and the private ones are free to change.
for _pickled in Analysis, Move, Thermograph, restore:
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
        position: The rows from the top. It is put in plain form, with `|` between them.
    """

    ruleset: str
    position: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "position", _native.board(self.ruleset, self.position))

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
        return _native.board_svg(self.ruleset, self.position)


def construct(target: ValueLike, ruleset: str = "tiles", *, proof: StrPath | None = None) -> Board:
    """Build a board of `tiles`, `lattice`, `lattice-original` or `door` with exactly this value.

    Args:
        target: The value.
        ruleset: The game that the board is of.
        proof: Where to write a proof that the board has that value, for `verify`.
    """
    built = operations.cgt_construct(value(target)._form.expression(), ruleset=ruleset, proof=proof)
    return Board(ruleset, built.position)


def find(target: ValueLike, *, max_tiles: int | None = None, green: bool = False) -> Board:
    """A smallest board of Turning Tiles with one token and this value.

    Raises:
        LimitError: None has at most `max_tiles` tiles, with the token's. That is by default 13,
            or 12 with green.
    """
    found = operations.cgt_find(value(target)._form.expression(), max_tiles=max_tiles, green=green)
    return Board("tiles", found.position)


def born_by(day: int) -> list[Value]:
    """Every value born by a day up to 3, the earlier ones first."""
    return [restore(notation) for notation in _native.born_by(day)]


@dataclass(frozen=True)
class Census(Drawn):
    """The values of some boards of Turning Tiles.

    Attributes:
        values: How many different ones there are.
        sizes: How that number grows with the boards.
        witnesses: A smallest board for each value, smallest first.
    """

    values: int
    sizes: tuple[Count, ...]
    witnesses: tuple[Witness, ...] = field(repr=False)

    def svg(self) -> str:
        """A sheet of up to 2,000 witnesses, as an SVG file."""
        return _native.sheet_svg([(found.position, found.value) for found in self.witnesses])


def census(max_tiles: int, *, green: bool = False, client: _cluster.Client | None = None) -> Census:
    """The values of all connected boards with one token and at most so many tiles.

    Each tile more takes 7 times as long, or 13 times with green.

    Args:
        max_tiles: The token's tile counts.
        green: Tiles may be green, as well as blue or red.
        client: A Dask cluster to share the boards out to. The result is the same.
    """
    if client is None:
        return _census(operations.cgt_census(max_tiles=max_tiles, green=green))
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

    return Census(len(witnesses), tuple(map(count, range(1, max_tiles + 1))), tuple(witnesses))


def census_of_shape(shape: str, *, green: bool = False) -> Census:
    """The values of all boards of one shape, such as `####|#...`.

    The token stands on a tile marked `o`, or on any tile if none is.
    """
    return _census(operations.cgt_census(shape=shape, green=green))


def _census(found: operations.Census) -> Census:
    return Census(found.values, found.sizes, found.witnesses)


def _census_share(max_tiles: int, green: bool, share: int, shares: int) -> list[_Sighting]:
    found = operations.cgt_census_share(max_tiles, share, shares, green=green).sightings
    return [(one.value, one.tiles, one.order, one.position) for one in found]
