"""Positions with their values, as text, CSV and LaTeX."""

from dataclasses import dataclass

from . import _native
from ._value import Value


@dataclass(frozen=True)
class Row:
    """One position of a table.

    Attributes:
        name: What the table calls it, such as `2x3` or `path(5)`.
        position: The position; in a built-in ruleset, its text.
        value: Its value, which has its `outcome` and `temperature`.
    """

    name: str
    position: object
    value: Value


@dataclass(frozen=True)
class Table:
    """Positions with their values, outcomes and temperatures. `str` sets them in columns.

    Attributes:
        rows: One for each position, in the order in which they were given.
    """

    rows: tuple[Row, ...]

    def _written(self, form: str) -> str:
        return _native.table_text([(row.name, row.value._form) for row in self.rows], form)

    def __str__(self) -> str:
        return self._written("text").rstrip("\n")

    def csv(self) -> str:
        """CSV with a header line, and every value whole."""
        return self._written("csv")

    def latex(self) -> str:
        r"""LaTeX for `\input`, which needs no package."""
        return self._written("latex")
