"""The number by which the engine and the files know each position."""

import dataclasses
import hashlib
import numbers
import operator
from collections.abc import Callable, Hashable
from enum import Enum
from fractions import Fraction
from typing import Any

from .._errors import InputError

WORD = 64


class Packing:
    """A position that is an integer is its own number. A pair has a word for each."""

    def __init__(self, is_pair: bool) -> None:
        self.is_wide = is_pair

    def number(self, position: Any) -> int:
        try:
            high, low = (
                map(operator.index, position) if self.is_wide else (0, operator.index(position))
            )
        except (TypeError, ValueError):
            high = low = -1
        if (high | low) >> (WORD - 1):
            form = "a pair of integers" if self.is_wide else "an integer"
            raise InputError(
                f"{position!r:.120} is no position: like the start, it must be {form} from 0 to "
                "2**63 - 1" + ("" if self.is_wide else "; a larger game takes a pair of them")
            )
        return high << WORD | low

    def position(self, number: int) -> Any:
        return divmod(number, 1 << WORD) if self.is_wide else number


class Digests:
    """Any other position is numbered by a hash of its text, which is the same in every process.

    `identity` gives what tells positions apart, and `on_merge` hears of two that have the same.
    """

    is_wide = True

    def __init__(
        self,
        identity: Callable[[Any], Hashable],
        on_merge: Callable[[Any, Any], None] | None = None,
    ) -> None:
        self._identity = identity
        self._on_merge = on_merge
        self._numbers: dict[Hashable, int] = {}
        self._positions: dict[int, Any] = {}

    def number(self, position: Any) -> int:
        identity = self._identity(position)
        number = self._numbers.get(identity)
        if number is not None:
            if self._on_merge is not None:
                self._on_merge(self._positions[number], position)
            return number
        text = _text(identity)
        digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16)
        number = int.from_bytes(digest.digest(), "big")
        if self._identity(self._positions.setdefault(number, position)) != identity:
            raise InputError(f"two different positions are both written {text:.120}")
        self._numbers[identity] = number
        return number

    def position(self, number: int) -> Any:
        """Raises `KeyError` for a number that no position has been given yet."""
        return self._positions[number]


def _text(item: object) -> str:
    """One text for equal items, whatever order a set has in this process."""
    if isinstance(item, numbers.Integral):
        return str(int(item))
    if isinstance(item, Fraction | float):
        return str(int(item)) if item % 1 == 0 else repr(item)
    if isinstance(item, tuple):
        return f"({','.join(map(_text, item))})"
    if isinstance(item, frozenset):
        return f"{{{','.join(sorted(map(_text, item)))}}}"
    if isinstance(item, Enum):
        return f"{type(item).__name__}.{item.name}"
    if dataclasses.is_dataclass(item):
        compared = (getattr(item, one.name) for one in dataclasses.fields(item) if one.compare)
        return type(item).__name__ + _text(tuple(compared))
    if type(item).__repr__ is object.__repr__:
        raise InputError(f"a table needs a __repr__ that tells each {type(item).__name__} apart")
    return repr(item)
