"""Which values occur among some positions."""

from dataclasses import dataclass, field

from . import _native, operations
from ._errors import LimitError
from ._records import Drawn
from .operations import Count, Hot, Witness


@dataclass(frozen=True)
class Census(Drawn):
    """The values of some positions. A position's size is called its `tiles`, in any ruleset.

    Attributes:
        values: How many different ones there are.
        sizes: How that number grows with the positions.
        witnesses: A smallest position for each value, smallest first.
        missing: Those of the 22 values born by day 2 that do not occur.
        hottest: Up to five witnesses with the highest temperatures, hottest first.
        ruleset: The built-in ruleset, or None for one of your own.
    """

    values: int
    sizes: tuple[Count, ...]
    witnesses: tuple[Witness, ...] = field(repr=False)
    # These two follow from the witnesses, and older pickles lack them.
    missing: tuple[str, ...] = field(default=(), repr=False, compare=False)
    hottest: tuple[Hot, ...] = field(default=(), repr=False, compare=False)
    ruleset: str | None = field(default="tiles", repr=False)

    def svg(self) -> str:
        """A sheet of up to 2,000 witnesses, as an SVG file."""
        if self.ruleset is None:
            raise LimitError("Hissho cannot draw the positions of a game of your own")
        boards = [(found.position, found.value) for found in self.witnesses]
        return _native.sheet_svg(self.ruleset, boards)


def census_of(found: operations.Census, ruleset: str | None) -> Census:
    return Census(found.values, found.sizes, found.witnesses, found.missing, found.hottest, ruleset)
