"""Optimal strategies for Mastermind and Wordle.

Colours are `1` to `9` and then letters; with exactly ten, `0` to `9`.

>>> solve(Game(4, 6, repeats=False)).total
1446
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple

from . import _cluster, _native
from ._errors import NoStrategyError
from ._records import Drawn, StrPath, read

__all__ = [
    "Advice",
    "Game",
    "Score",
    "Strategy",
    "Words",
    "assist",
    "classes",
    "first_guesses",
    "follow",
    "pattern",
    "score",
    "solve",
]


@dataclass(frozen=True)
class Game:
    """Mastermind.

    Attributes:
        pegs: The length of a code.
        colors: The number of colours.
        repeats: A code may use a colour more than once.
        letters: A symbol for each colour, as in `RGBYOP`.
    """

    pegs: int
    colors: int
    _: KW_ONLY
    repeats: bool = True
    letters: str | None = None

    def __post_init__(self) -> None:
        self._rules()

    def _rules(self) -> _native.Mastermind:
        return _native.Mastermind.of_codes(self.pegs, self.colors, self.repeats, self.letters)


@dataclass(frozen=True, init=False)
class Words:
    """Wordle's scoring, on words of any one length and any alphabet.

    Attributes:
        secrets: The words that may be the secret. A repeated word counts once.
        guesses: Further words that may be guessed.
    """

    secrets: tuple[str, ...]
    guesses: tuple[str, ...]

    def __init__(self, secrets: Iterable[str], guesses: Iterable[str] = ()) -> None:
        """Check the words, which may come from any iterables."""
        for name, words in ("secrets", secrets), ("guesses", guesses):
            if isinstance(words, str):
                raise TypeError(f"the {name} are a list of words, not one string")
            object.__setattr__(self, name, tuple(words))
        self._rules()

    def _rules(self) -> _native.Mastermind:
        return _native.Mastermind.of_words(self.secrets, self.guesses)


@dataclass(frozen=True)
class Strategy(Drawn):
    """A way to find every secret of a game.

    Attributes:
        total: The sum of the guesses over all secrets, the last, correct guess included.
        worst: The most guesses that a secret takes.
        secrets: The number of secrets.
        first_guess: The guess that every game starts with.
        optimal: It is proved best for its options. For one that was opened, its file says so.
    """

    total: int
    worst: int
    secrets: int
    first_guess: str
    optimal: bool
    _tree: _native.Strategy = field(repr=False, compare=False)

    @staticmethod
    def open(path: StrPath) -> Strategy:
        """Read a strategy file, and check it as `hissho.verify` does."""
        return _strategy(_native.Strategy.open(path))

    def __reduce__(self) -> tuple[Any, ...]:
        return _parse, (self._tree.file(),)

    def lines(self) -> dict[str, list[str]]:
        """For each secret in dictionary order, the guesses that find it; the last is the secret."""
        return {line[-1]: line for line in self._tree.lines()}

    def save(self, path: StrPath) -> None:
        """Write the strategy file, whole or not at all."""
        _native.save(path, self._tree.file())

    def svg(self) -> str:
        """The tree, as deep as fits a page, as an SVG file."""
        return self._tree.svg()


def _strategy(tree: _native.Strategy) -> Strategy:
    return Strategy(*tree.figures(), tree)


def _parse(file: str) -> Strategy:
    return _strategy(_native.Strategy.parse(file))


def solve(
    game: Game | Words,
    *,
    objective: Literal["total", "worst"] = "total",
    consistent: bool = False,
    max_guesses: int | None = None,
    first_guess: str | None = None,
) -> Strategy:
    """Find a strategy and prove that none is better.

    Args:
        game: The rules.
        objective: What to make least: the sum of the guesses, or the most that a secret takes.
        consistent: Allow only guesses that may be the secret.
        max_guesses: No secret may take more.
        first_guess: Fix the first guess.

    Raises:
        NoStrategyError: None meets the limit on guesses.
        LimitError: It may know `total_at_least` and `total_at_most`, or the same for `worst`.
    """
    return _strategy(game._rules().solve((objective, consistent, max_guesses, first_guess)))


def follow(
    game: Game | Words,
    heuristic: Literal["knuth", "expected-size", "entropy", "most-parts", "first"],
    *,
    consistent: bool = False,
    first_guess: str | None = None,
) -> Strategy:
    """The strategy that a rule of thumb gives. Nothing is proved of it."""
    return _strategy(game._rules().follow(heuristic, ("total", consistent, None, first_guess)))


def first_guesses(
    game: Game | Words,
    guesses: Iterable[str] | None = None,
    *,
    objective: Literal["total", "worst"] = "total",
    consistent: bool = False,
    max_guesses: int | None = None,
    client: _cluster.Client | None = None,
) -> dict[str, Strategy]:
    """The best strategy after each first guess, best first. The options are those of `solve`.

    A guess after which no strategy meets the limit on guesses is left out.

    Args:
        game: The rules.
        guesses: By default one code of each class, or every word that may be guessed.
        client: A Dask cluster to share the guesses out to. The optima are the same.
    """
    if isinstance(guesses, str):
        raise TypeError("the guesses are a list, not one string")
    if guesses is None and isinstance(game, Words):
        guesses = game.secrets + (() if consistent else game.guesses)
    openings = dict.fromkeys(classes(game) if guesses is None else guesses)
    parts = [(game, (objective, consistent, max_guesses, guess)) for guess in openings]
    if client is None:
        found = [_opening(*part) for part in parts]
    else:
        found = [one for _, one in _cluster.spread(client, "first guesses", _opening, parts)]
    ranked = sorted(filter(None, found), key=lambda one: (getattr(one, objective), one.first_guess))
    return {strategy.first_guess: strategy for strategy in ranked}


def _opening(game: Game | Words, options: tuple[str, bool, int | None, str]) -> Strategy | None:
    with suppress(NoStrategyError):
        return _strategy(game._rules().solve(options))
    return None


@dataclass(frozen=True)
class Advice:
    """What to guess next.

    Attributes:
        guess: The guess.
        remaining: The secrets that fit the answers so far, in dictionary order.
        optimal: It is proved that no guess is better.
        solved: The guess has been made already, and was right.
    """

    guess: str
    remaining: tuple[str, ...]
    optimal: bool
    solved: bool


def assist(
    game: Game | Words,
    *clues: str,
    objective: Literal["total", "worst"] = "total",
    consistent: bool = False,
    max_guesses: int | None = None,
    patience: float = 10,
) -> Advice:
    """The best next guess after `clues`, such as `1122=1,0` or `crane=BYBBG`.

    If none is proved best within `patience` seconds, it is the best so far.

    Raises:
        InputError: No secret fits the clues.
    """
    options = objective, consistent, max_guesses, None
    return read(Advice, game._rules().assist(clues, options, patience))


def classes(game: Game | Words, *guesses: str) -> list[str]:
    """The lowest code of each class of guesses that are equivalent after these earlier ones."""
    return game._rules().classes(guesses)


class Score(NamedTuple):
    """The answer to a guess.

    Attributes:
        black: Pegs of the right colour in the right place.
        white: Further pegs of the right colour.
    """

    black: int
    white: int


def score(secret: str, guess: str) -> Score:
    """Score a guess. Any symbols may stand for the colours, in either letter case."""
    return Score(*_native.score(secret, guess))


def pattern(secret: str, guess: str) -> str:
    """Wordle's answer to a guess, with `G`, `Y` or `B` for each letter."""
    return _native.pattern(secret, guess)
