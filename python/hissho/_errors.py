"""The exceptions."""

from typing import Any


class Error(Exception):
    """Why there is no exact answer.

    Attributes:
        known: The bounds that were proved before the work stopped, such as `total_at_least`.
    """

    def __init__(self, message: str, known: dict[str, int] | None = None) -> None:
        super().__init__(message)
        self.known = known or {}

    def __str__(self) -> str:
        bounds = [f"{name.replace('_', ' ')} {bound:,}" for name, bound in self.known.items()]
        return str(self.args[0]) + (f" (known so far: {', '.join(bounds)})" if bounds else "")


class InputError(Error, ValueError):
    """The input is wrong, or is a file of no known kind."""


class LoopError(InputError):
    """A position of a ruleset can recur.

    Attributes:
        cycle: Each position has a move to the next, or to a sum with the next as a part, and the
            last has one to the first.
    """

    def __init__(self, message: str, cycle: tuple[Any, ...] = ()) -> None:
        super().__init__(message)
        self.cycle = cycle


class FileError(Error, OSError):
    """A file could not be read or written."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.args, self.__dict__


class InvalidError(Error):
    """A table, proof or strategy is damaged or wrong."""


class NoStrategyError(Error):
    """It is proved that no strategy exists within the rules asked for."""


class LimitError(Error):
    """The work passes a limit, which the message names."""


class MemoryLimitError(LimitError):
    """The work does not fit in the memory limit."""


class TimeLimitError(LimitError):
    """The time limit passed."""


_BY_KIND = {
    "input": InputError,
    "io": FileError,
    "invalid": InvalidError,
    "no-strategy": NoStrategyError,
    "memory": MemoryLimitError,
    "time": TimeLimitError,
    "limit": LimitError,
}


def kind_of(error: Error) -> str:
    """Its kind as `--json` names it."""
    return next((kind for kind, found in _BY_KIND.items() if isinstance(error, found)), "input")


def exception(
    kind: str, message: str, known: list[tuple[str, int]], place: tuple[str, str] | None
) -> Error:
    """Make the exception for an error of the library. `place` is the input, cut at the fault."""
    if place is not None:
        before = place[0].rpartition("\n")[2][-40:]
        after = place[1].partition("\n")[0][:40]
        message += f"\n  {before}{after}\n  {' ' * len(before)}^"
    return _BY_KIND.get(kind, Error)(message, dict(known))
