"""Take-and-break games, such as Kayles and Grundy's game.

>>> kayles = Game("0.77")
>>> kayles.values(5)
array('I', [0, 1, 2, 3, 1, 4])
>>> kayles.period().period
12
"""

from array import array
from dataclasses import dataclass

from . import _native, operations
from ._records import StrPath
from ._value import Value, value
from .operations import Genus, HeapMove, Heaps

__all__ = ["Game", "Genus", "HeapMove", "Heaps"]


@dataclass(frozen=True)
class Game:
    """A game in which a move takes tokens from one heap, and may break the rest into parts.

    Attributes:
        code: A code such as `0.77`, a name such as `grundy`, or `subtraction:2,3,7`. It is put in
            plain form.
    """

    code: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "code", operations.cgt_heaps(self.code, to=0).code)

    def values(self, to: int, *, checkpoint: StrPath | None = None) -> "array[int]":
        """The nim-values of heaps 0 to `to`. `numpy.asarray` takes them without a copy.

        Args:
            to: The last heap.
            checkpoint: Keep the progress in this file; a later call then continues from it.
        """
        return array("I", _native.nim_values(self.code, to, checkpoint))

    def period(self, *, proof: StrPath | None = None, checkpoint: StrPath | None = None) -> Heaps:
        """Compute nim-values until their `period` and `preperiod` are proved.

        Args:
            proof: Where to write a proof of them, for `verify`.
            checkpoint: Keep the progress in this file; the same call then continues from it.

        Raises:
            LimitError: A limit came first. The message says how many heaps were covered.
        """
        return operations.cgt_heaps(self.code, proof=proof, checkpoint=checkpoint)

    def value(self, *heaps: int) -> Value:
        """The value of a sum of heaps, which adds to that of any other game."""
        return value(f"*{self.play(*heaps).value}")

    def play(self, *heaps: int, misere: bool = False) -> Heaps:
        """The `outcome` and the `winning_moves` of a sum of heaps; in misère play, its `genus` too.

        >>> Game("nim").play(1, 2, 4).winning_moves
        (HeapMove(heap=4, take=1, leaves=(3,)),)
        """
        position = ",".join(str(heap) for heap in heaps) or "0"
        return operations.cgt_heaps(self.code, position=position, misere=misere)

    def genera(self, to: int) -> tuple[Genus, ...]:
        """The genus of each heap from 0 to `to`."""
        return operations.cgt_heaps(self.code, to=to, misere=True).genera

    def svg(self, to: int | None = None) -> str:
        """A plot of the values up to `to`, or else of two whole periods, as an SVG file."""
        return operations.cgt_heaps(self.code, to=to, picture="svg").picture or ""
