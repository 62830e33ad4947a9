"""A table in the explorer."""

import contextlib
import json
from collections.abc import Callable

from .. import _native
from .._errors import InputError
from .._limits import limits
from ._probing import Prober, after_moves


def explore(prober: Prober, port: int | None, announce: Callable[[str], object]) -> None:
    if port is not None and not 0 <= port <= 0xFFFF:
        raise InputError(f"a port is from 0 to 65535, not {port}")
    rules = prober.rules

    def probe(names: list[str]) -> str:
        number = after_moves(rules, names)
        svg = None if rules.picture is None else rules.picture(rules.position(number))
        return json.dumps({**prober.describe(number), "svg": svg})

    with limits(progress=False), contextlib.suppress(KeyboardInterrupt):
        _native.explore(rules.name, probe, port, announce)


def print_address(url: str) -> None:
    print(f"The explorer is at {url}\nCtrl-C stops it.", flush=True)
