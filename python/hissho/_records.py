"""Turns the library's JSON into dataclasses."""

import json
import os
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from ._errors import LimitError

T = TypeVar("T")

StrPath = str | os.PathLike[str]


def read(kind: type[T], text: str) -> T:
    """Read a JSON object as a `kind`, which may have fewer fields."""
    any_kind: Any = kind
    record: T = _reader(any_kind)(json.loads(text))
    return record


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    if get_origin(kind) is tuple:
        item = _reader(get_args(kind)[0])
        return lambda found: tuple(map(item, found))
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        readers = {field.name: _reader(hints[field.name]) for field in fields(kind)}
        return lambda found: kind(**{name: read(found[name]) for name, read in readers.items()})
    return lambda found: found


class Drawn:
    """A result that Jupyter shows as a picture, unless it is too large to draw."""

    def svg(self) -> str:
        """The picture, as an SVG file."""
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except LimitError:
            return None
