"""Guessing games."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, TypeVar

from .. import _native, operations
from .._errors import InputError
from .._records import StrPath

S = TypeVar("S", bound=Hashable)
G = TypeVar("G", bound=Hashable)
A = TypeVar("A", bound=Hashable)


class GuessingGame(ABC, Generic[S, G, A]):
    """A game of finding a secret from the answers to guesses.

    It ends once the answers leave only one secret, unless there are winning guesses.

    >>> class Below(GuessingGame[int, int, bool]):
    ...     def secrets(self):
    ...         return range(16)
    ...     guesses = secrets
    ...     def answer(self, secret, guess):
    ...         return secret < guess
    >>> strategy(Below())
    Strategy(guess=8, found=None, secrets=16, total=64, worst=4)
    """

    @abstractmethod
    def secrets(self) -> Iterable[S]:
        """All secrets. A repeated one counts once."""

    @abstractmethod
    def guesses(self) -> Iterable[G]:
        """All guesses, which need not be of the same kind as secrets."""

    @abstractmethod
    def answer(self, secret: S, guess: G, /) -> A:
        """The answer to `guess` when this is the secret."""

    def winning_guess(self, secret: S, /) -> G | None:
        """For a game that, like Mastermind, goes on until the secret is named: the guess that does.

        Each secret needs its own, which may be made whether or not it is among the guesses.
        """
        return None

    def secret_weight(self, secret: S, /) -> int:
        """How often the secret counts in a total. The weights add up to at most 10**13."""
        return 1

    def symmetric_secrets(self, secret: S, /) -> Iterable[S]:
        """The image of the secret under each of up to 128 symmetries, always in the same order.

        Their products need not be listed. They only save time, and a false one is an error.
        """
        return ()


@dataclass(frozen=True)
class Strategy(Generic[S, G, A]):
    """What to do from some point of a guessing game on. `str` gives the whole tree.

    Attributes:
        guess: The guess to make; None if the game is over.
        found: The secret with which the game ends here, if any: the only one left, or the one that
            the guess names.
        secrets: The number of secrets that it finds.
        total: The sum of the guesses over those secrets, each by its weight.
        worst: The most guesses that a secret takes.
        branches: What follows each answer that the other secrets can give.
        weight: The sum of the weights of the secrets that it finds.
    """

    guess: G | None
    found: S | None
    secrets: int
    total: int
    worst: int
    branches: dict[A, Strategy[S, G, A]] = field(repr=False, hash=False)
    weight: int = field(default=0, repr=False, compare=False)
    _file: str | None = field(default=None, repr=False, compare=False)
    _fault: str = field(default="only a whole strategy has a file", repr=False, compare=False)

    def __str__(self) -> str:
        return "\n".join(self._outline("", ""))

    def save(self, path: StrPath) -> None:
        """Write a strategy file for `hissho.verify`, with each thing named by its `repr`."""
        _native.save(path, self._text())

    def svg(self, depth: int | None = None) -> str:
        """The tree, as deep as fits a page or to `depth` guesses, as an SVG file."""
        return self._exported(picture="svg", depth=depth).picture or ""

    def tikz(self, depth: int | None = None) -> str:
        """The tree of `svg`, as a TikZ picture."""
        return self._exported(picture="tikz", depth=depth).picture or ""

    def dot(self, depth: int | None = None) -> str:
        """A Graphviz graph of all guesses, or of the first `depth` of each game."""
        return self._exported(dot=True, depth=depth).dot or ""

    def knuth(self) -> str:
        """The notation of Knuth's "The Computer as Master Mind"."""
        return self._exported(knuth=True).knuth or ""

    def _text(self) -> str:
        if self._file is None:
            raise InputError(self._fault)
        return self._file

    def _exported(self, **forms: Any) -> operations.Exported:
        return operations.mastermind_export(text=self._text(), **forms)

    def _outline(self, answer: str, indent: str) -> Iterator[str]:
        step = f"guess {self.guess!r}" if self.worst else f"it is {self.found!r}"
        yield indent + answer + step
        for told, branch in self.branches.items():
            yield from branch._outline(f"{told!r}: ", indent + "  ")


def strategy(
    game: GuessingGame[S, G, A],
    *,
    objective: Literal["total", "worst"] = "total",
    max_guesses: int | None = None,
    proof: StrPath | None = None,
) -> Strategy[S, G, A]:
    """Find a strategy and prove that none is better.

    Args:
        game: The rules.
        objective: What to make least: the sum of the guesses, or the most that a secret takes.
        max_guesses: No secret may take more.
        proof: Write a proof of the whole answer to this file, for `hissho.verify`. It has the
            game's table of answers, and holds for that table.

    Raises:
        NoStrategyError: No guess tells two secrets apart, or none meets the limit on guesses.
        LimitError: It may know `total_at_least` and `total_at_most`, or the same for `worst`.
    """
    if not isinstance(game, GuessingGame):
        raise TypeError(f"expected an instance of GuessingGame, not {game!r}")
    built, file, fault = _native.strategy(game, objective, max_guesses, proof, Strategy)
    found: Strategy[S, G, A] = built
    return replace(found, _file=file, _fault=fault)
