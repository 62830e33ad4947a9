"""Requests on their way to the library as JSON, and its answers on their way back."""

import json
import math
import numbers
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields, is_dataclass
from datetime import timedelta
from functools import cache
from types import NoneType
from typing import Any, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from . import _native
from ._errors import LimitError

T = TypeVar("T")

StrPath: TypeAlias = str | os.PathLike[str]
Time: TypeAlias = float | str | timedelta


@dataclass(frozen=True)
class Answer:
    """What any answer may have beside its own fields.

    Attributes:
        picture: The text of its picture, if one was asked for.
        file: The text of its proof or strategy, if that was asked for.
    """

    picture: str | None = field(default=None, kw_only=True, repr=False, compare=False)
    file: str | None = field(default=None, kw_only=True, repr=False, compare=False)


def call(kind: type[T], name: str, request: dict[str, Any]) -> T:
    """Answer a request of the operation with this name."""
    return read(kind, _native.call(name, encode(request)))


def encode(request: dict[str, Any]) -> str:
    """The fields that are given, as JSON."""
    return json.dumps({name: _plain(value) for name, value in given(**request).items()})


def given(**arguments: Any) -> dict[str, Any]:
    """The arguments that are not None, so that the others keep the library's defaults."""
    return {name: value for name, value in arguments.items() if value is not None}


def _plain(value: object) -> object:
    if isinstance(value, bool):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, numbers.Real):
        # JSON has no infinity.
        return math.copysign(1e300, value) if math.isinf(value) else float(value)
    if isinstance(value, str | os.PathLike):
        text = os.fspath(value)
        # Python holds the bytes of a path that is not Unicode as lone surrogates.
        is_unicode = not any("\udc80" <= symbol <= "\udcff" for symbol in text)
        return text if is_unicode else list(os.fsencode(text))
    if isinstance(value, Iterable):
        return [_plain(item) for item in value]
    raise TypeError(f"Hissho takes no {type(value).__name__}, such as {value!r}")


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
    if NoneType in get_args(kind):
        inner = _reader(get_args(kind)[0])
        return lambda found: None if found is None else inner(found)
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        names = [one.name for one in fields(kind)]
        # Each field's reader is looked up late, as a tree has fields of its own kind.
        return lambda found: kind(
            **{name: _reader(hints[name])(found[name]) for name in names if name in found}
        )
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
