"""Limits and progress, which the extension reads at the start of each long call."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from . import _native
from ._errors import InputError

_PATIENCE = 1.0


@dataclass(frozen=True)
class Progress:
    """How far a call has come.

    Attributes:
        stage: What is being done, for a person.
        done: The steps finished in this stage.
        total: The steps in this stage, where that is known.
        seconds: The time since the call began.
    """

    stage: str
    done: int
    total: int | None
    seconds: float

    def __str__(self) -> str:
        if self.total:
            steps = f": {min(self.done / self.total, 1):.0%}"
        else:
            steps = f": {self.done:,} steps" if self.done else ""
        return f"{self.stage}{steps}, {self.seconds:.0f} s"


@dataclass(frozen=True)
class Settings:
    threads: int | None = None
    memory: int | None = None
    time: float | None = None
    progress: bool | Callable[[Progress], object] | None = None
    encoding: str = "UTF-8"


_DEFAULT = Settings()
settings = ContextVar("hissho.limits", default=_DEFAULT)


@contextmanager
def limits(
    *,
    threads: int | None = None,
    memory: int | str | None = None,
    time: float | str | timedelta | None = None,
    progress: bool | Callable[[Progress], object] | None = None,
    encoding: str | None = None,
) -> Iterator[None]:
    """Set what each call in a `with` block may use. What is left out stays as it was.

    >>> with limits(memory="1M"):
    ...     hissho.shogi.solve("4x4")
    Traceback (most recent call last):
    hissho.MemoryLimitError: not enough memory: ...

    The block affects only its own thread or task.

    Args:
        threads: Worker threads; all cores by default. No exact answer depends on it.
        memory: Bytes, or a size such as "8G"; most of what is free by default.
        time: Seconds for each call, or a time such as "10m"; no limit by default.
        progress: Whether to show progress on standard error once a call passes a second. By default
            it is shown on a terminal and in a notebook. A function is instead called with a
            `Progress` about ten times a second, and an exception from it ends the call.
        encoding: The encoding of text files, such as "shift_jis"; UTF-8 by default.
    """
    if isinstance(time, timedelta):
        time = time.total_seconds()
    given: dict[str, Any] = {
        name: read(str(setting))
        for name, setting, read in [
            ("threads", threads, _native.read_threads),
            ("memory", memory, _native.read_memory),
            ("time", time, _native.read_time),
            ("encoding", encoding, _native.read_encoding),
        ]
        if setting is not None
    }
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise InputError(f"progress is True, False or a function, not {progress!r}")
    outer = settings.get()
    shown = outer.progress if progress is None else progress
    token = settings.set(replace(outer, progress=shown, **given))
    try:
        yield
    finally:
        settings.reset(token)


class Watcher:
    """The limits of one call, and where its progress goes."""

    def __init__(self) -> None:
        self.settings = settings.get()
        self._width = 0

    def show(self, stage: str, done: int, total: int | None, seconds: float) -> None:
        wanted = self.settings.progress
        progress = Progress(stage, done, total, seconds)
        if callable(wanted):
            wanted(progress)
        elif seconds >= _PATIENCE and (_has_audience() if wanted is None else wanted):
            self._write(str(progress))

    def close(self) -> None:
        if self._width:
            self._write("", end="\r")

    def _write(self, line: str, end: str = "") -> None:
        print(f"\r{line:{self._width}}", end=end, file=sys.stderr, flush=True)
        self._width = max(len(line), 1)


def _has_audience() -> bool:
    return sys.stderr is not None and (
        type(sys.stderr).__module__.startswith("ipykernel") or sys.stderr.isatty()
    )
