"""Partizan and impartial rulesets."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from threading import RLock
from typing import Any, Generic, Literal, TypeVar

from .. import _native, operations
from .._analysis import Analysis, analysis
from .._census import Census, census_of
from .._records import read
from .._table import Row, Table
from .._value import Value, ValueLike, value, wrap

P = TypeVar("P", bound=Hashable)


class _Splitting(ABC, Generic[P]):
    def parts(self, position: P) -> Iterable[P]:
        """Independent positions whose sum is `position`; by default, only itself.

        Splitting, dropping what is dead and choosing one of several symmetric forms all save work.
        """
        return (position,)


class Ruleset(_Splitting[P]):
    """A game in which the player who cannot move loses, and no position can recur.

    >>> class Heap(Ruleset[int]):
    ...     def moves(self, heap, player):
    ...         taken = 1 if player == "left" else 2
    ...         return [heap - taken] if heap >= taken else []
    >>> Evaluator(Heap()).value(2)
    value('{1|0}')
    """

    @abstractmethod
    def moves(self, position: P, player: Literal["left", "right"], /) -> Iterable[P]:
        """The positions to which `player` can move."""


class ImpartialRuleset(_Splitting[P]):
    """A `Ruleset` in which both players always have the same moves."""

    @abstractmethod
    def moves(self, position: P, /) -> Iterable[P]:
        """The positions to which either player can move."""


class Evaluator(Generic[P]):
    """A ruleset with the values of the positions that it has met. The rules must not change."""

    def __init__(self, ruleset: Ruleset[P] | ImpartialRuleset[P]) -> None:
        """It knows no position yet."""
        if not isinstance(ruleset, Ruleset | ImpartialRuleset):
            raise TypeError(f"expected an instance of Ruleset or ImpartialRuleset, not {ruleset!r}")
        self._native = _native.Evaluator(isinstance(ruleset, ImpartialRuleset))
        self._ruleset = ruleset
        self._turn = RLock()

    def value(self, position: P) -> Value:
        """The canonical value of a position.

        Raises:
            LoopError: A position can recur. The error has the cycle.
        """
        with self._turn:
            return wrap(self._native.value(self._ruleset, position))

    def analyze(self, position: P) -> Analysis[P]:
        """Evaluate a position and every move in it. It fails as `value` does."""
        with self._turn:
            found = self._native.analyze(self._ruleset, position)
        return analysis(found, lambda after: (after, None))

    def table(self, positions: Iterable[P], *, name: Callable[[P], str] = str) -> Table:
        """The values of some positions, each in a row with its `name`."""
        return Table(tuple(Row(name(one), one, self.value(one)) for one in positions))

    def census(self, positions: Iterable[P], *, size: Callable[[Any], int] = len) -> Census:
        """Which values some positions have. A witness is the `repr` of the first of the smallest.

        Args:
            positions: All that are to be counted, in any order.
            size: How large a position is. For heaps that are numbers, give `int`.
        """
        with self._turn:
            found = self._native.census(self._ruleset, ((size(one), one) for one in positions))
        return census_of(read(operations.Census, found), None)

    def find(self, target: ValueLike, positions: Iterable[P]) -> P | None:
        """The first of `positions` that has this value. If they have no end, set `limits`."""
        with self._turn:
            found: list[P] = self._native.find(self._ruleset, value(target)._form, positions)
        return found[0] if found else None
