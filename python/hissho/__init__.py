"""Hissho solves games exactly and proves its answers.

>>> import hissho
>>> print(hissho.value("{1|0}") + hissho.value("^*"))
{1^*|^*}

`cgt`, `heaps`, `shogi`, `puyo` and `mastermind` are the engines, and `own` runs them on a game of
yours. `operations` has every command, with all its options. Every long call releases the GIL, shows
its progress, stops on Ctrl-C and keeps to `limits`.
"""

from . import cgt, heaps, mastermind, operations, own, puyo, shogi
from ._checking import Finding, Verified, reproduce, verify
from ._errors import (
    Error,
    FileError,
    InputError,
    InvalidError,
    LimitError,
    LoopError,
    MemoryLimitError,
    NoStrategyError,
    TimeLimitError,
)
from ._limits import Progress, limits
from ._native import __version__ as __version__
from ._value import Value, value

__all__ = [
    "Error",
    "FileError",
    "Finding",
    "InputError",
    "InvalidError",
    "LimitError",
    "LoopError",
    "MemoryLimitError",
    "NoStrategyError",
    "Progress",
    "TimeLimitError",
    "Value",
    "Verified",
    "cgt",
    "heaps",
    "limits",
    "mastermind",
    "operations",
    "own",
    "puyo",
    "reproduce",
    "shogi",
    "value",
    "verify",
]

# Pickles and tracebacks then name the public module, and the private ones are free to change.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
