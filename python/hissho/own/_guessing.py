"""Guessing games."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from .. import _native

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


@dataclass(frozen=True)
class Strategy(Generic[S, G, A]):
    """What to do from some point of a guessing game on. `str` gives the whole tree.

    Attributes:
        guess: The guess to make; None if the game is over.
        found: The secret with which the game ends here, if any: the only one left, or the one that
            the guess names.
        secrets: The number of secrets that it finds.
        total: The sum of the guesses over those secrets.
        worst: The most guesses that a secret takes.
        branches: What follows each answer that the other secrets can give.
    """

    guess: G | None
    found: S | None
    secrets: int
    total: int
    worst: int
    branches: dict[A, Strategy[S, G, A]] = field(repr=False, hash=False)

    def __str__(self) -> str:
        return "\n".join(self._outline("", ""))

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
) -> Strategy[S, G, A]:
    """Find a strategy and prove that none is better.

    Args:
        game: The rules.
        objective: What to make least: the sum of the guesses, or the most that a secret takes.
        max_guesses: No secret may take more.

    Raises:
        NoStrategyError: No guess tells two secrets apart, or none meets the limit on guesses.
        LimitError: It may know `total_at_least` and `total_at_most`, or the same for `worst`.
    """
    if not isinstance(game, GuessingGame):
        raise TypeError(f"expected an instance of GuessingGame, not {game!r}")
    found: Strategy[Any, Any, Any] = _native.strategy(game, objective, max_guesses, Strategy)
    return found
