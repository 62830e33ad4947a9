"""Optimal strategies for Mastermind and Wordle.

Colours are `1` to `9` and then letters; with exactly ten, `0` to `9`.

>>> solve(Game(4, 6, repeats=False)).total
1446
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple

from . import _cluster, _native, operations
from ._errors import InputError, NoStrategyError
from ._records import Drawn, StrPath, Time, encode, given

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
    "openers",
    "pattern",
    "review",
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
        black_only: An answer is the number of black pegs alone.
    """

    pegs: int
    colors: int
    _: KW_ONLY
    repeats: bool = True
    letters: str | None = None
    black_only: bool = field(default=False, repr=False)

    def __post_init__(self) -> None:
        _native.check_game(encode(self._fields()))

    def _fields(self) -> dict[str, Any]:
        return {
            "pegs": self.pegs,
            "colors": self.colors,
            "no_repeats": not self.repeats,
            "letters": self.letters,
            "black_only": self.black_only,
        }


@dataclass(frozen=True, init=False)
class Words:
    """Wordle's scoring, on words of any one length and any alphabet.

    Attributes:
        secrets: The words that may be the secret. A repeated word counts once.
        guesses: Further words that may be guessed.
        as_stored: Each stored character is a letter: no accents or Korean jamo are composed.
        weights: How often each of `secrets` counts in a total, if not once.
    """

    secrets: tuple[str, ...]
    guesses: tuple[str, ...]
    as_stored: bool = field(default=False, repr=False)
    weights: tuple[int, ...] | None = field(default=None, repr=False)

    def __init__(
        self,
        secrets: Iterable[str],
        guesses: Iterable[str] = (),
        *,
        as_stored: bool = False,
        weights: Mapping[str, int] | Iterable[int] | None = None,
    ) -> None:
        """Check the words, which may come from any iterables. Weights go by word, or in order."""
        for name, words in ("secrets", secrets), ("guesses", guesses):
            if isinstance(words, str):
                raise TypeError(f"the {name} are a list of words, not one string")
            object.__setattr__(self, name, tuple(words))
        object.__setattr__(self, "as_stored", as_stored)
        if isinstance(weights, Mapping):
            weights = _in_order(weights, self.secrets)
        object.__setattr__(self, "weights", None if weights is None else tuple(weights))
        _native.check_game(encode(self._fields()))

    def _fields(self) -> dict[str, Any]:
        return {
            "words": self.secrets,
            "guesses": self.guesses,
            "as_stored": self.as_stored,
            "weights": self.weights,
        }


def _in_order(weights: Mapping[str, int], secrets: Iterable[str]) -> list[int]:
    """The weight of each secret. A repeated one has it only the first time, as they add up."""
    seen: set[str] = set()
    ordered = []
    for secret in secrets:
        if secret not in weights:
            raise InputError(f"`{secret}` has no weight")
        ordered.append(0 if secret in seen else weights[secret])
        seen.add(secret)
    return ordered


@dataclass(frozen=True)
class Strategy(Drawn):
    """A way to find every secret of a game.

    Attributes:
        total: The sum of the guesses over all secrets, the last, correct guess included.
            Where secrets have weights, each counts that often.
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
    _file: str = field(repr=False, compare=False)

    @staticmethod
    def open(path: StrPath) -> Strategy:
        """Read a strategy file, and check it as `hissho.verify` does."""
        return _strategy(operations.mastermind_export(strategy=path, with_file=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return _parse, (self._file,)

    def lines(self) -> dict[str, list[str]]:
        """For each secret in dictionary order, the guesses that find it; the last is the secret."""
        lines = operations.mastermind_export(text=self._file, lines=True).lines
        return {line[-1]: list(line) for line in lines or ()}

    def save(self, path: StrPath) -> None:
        """Write the strategy file, whole or not at all."""
        _native.save(path, self._file)

    def svg(self) -> str:
        """The tree, as deep as fits a page, as an SVG file."""
        return operations.mastermind_export(text=self._file, picture="svg").picture or ""


def _strategy(found: operations.FoundStrategy | operations.Exported) -> Strategy:
    figures = found.total, found.worst, found.secrets, found.first_guess, found.optimal
    return Strategy(*figures, found.file or "")


def _parse(file: str) -> Strategy:
    return _strategy(operations.mastermind_export(text=file, with_file=True))


def _solve(game: Game | Words, **options: Any) -> Strategy:
    return _strategy(operations.mastermind_solve(**game._fields(), **options, with_file=True))


def solve(
    game: Game | Words,
    *,
    objective: Literal["total", "worst"] = "total",
    consistent: bool = False,
    hard: bool = False,
    max_guesses: int | None = None,
    first_guess: str | None = None,
    checkpoint: StrPath | None = None,
    proof: StrPath | None = None,
) -> Strategy:
    """Find a strategy and prove that none is better.

    Args:
        game: The rules.
        objective: What to make least: the sum of the guesses, or the most that a secret takes.
        consistent: Allow only guesses that may be the secret.
        hard: Wordle's hard mode: a guess keeps every green in its place, and has each letter at
            least as often as any earlier answer showed it.
        max_guesses: No secret may take more.
        first_guess: Fix the first guess.
        checkpoint: Keep the progress in this file; the same call then continues from it.
        proof: Write a proof of the whole answer to this file, for `hissho.verify`: that no strategy
            is better, or that there is none.

    Raises:
        NoStrategyError: None meets the limit on guesses.
        LimitError: It may know `total_at_least` and `total_at_most`, or the same for `worst`.
    """
    return _solve(
        game,
        objective=objective,
        consistent=consistent,
        hard=hard,
        max_guesses=max_guesses,
        first=first_guess,
        checkpoint=checkpoint,
        **given(proof=proof),
    )


def follow(
    game: Game | Words,
    heuristic: Literal["knuth", "expected-size", "entropy", "most-parts", "first"],
    *,
    consistent: bool = False,
    hard: bool = False,
    first_guess: str | None = None,
) -> Strategy:
    """The strategy that a rule of thumb gives. Nothing is proved of it."""
    return _solve(game, heuristic=heuristic, consistent=consistent, hard=hard, first=first_guess)


def openers(
    game: Game | Words,
    top: int | None = None,
    *,
    consistent: bool = False,
    hard: bool = False,
    max_guesses: int | None = None,
    checkpoint: StrPath | None = None,
) -> dict[str, int]:
    """The `top` first guesses, by default 10, with their least totals. The best comes first.

    All others are only proved to be no better, which is far quicker than `first_guesses`. The
    options are those of `solve`.

    >>> openers(Game(4, 6), 1)
    {'1123': 5625}
    """
    ranking = operations.mastermind_openers(
        **game._fields(),
        **given(top=top),
        consistent=consistent,
        hard=hard,
        max_guesses=max_guesses,
        checkpoint=checkpoint,
    )
    return {opener.guess: opener.total for opener in ranking.openers}


def first_guesses(
    game: Game | Words,
    guesses: Iterable[str] | None = None,
    *,
    objective: Literal["total", "worst"] = "total",
    consistent: bool = False,
    hard: bool = False,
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
    options = {
        "objective": objective,
        "consistent": consistent,
        "hard": hard,
        "max_guesses": max_guesses,
    }
    parts = [(game, guess, options) for guess in openings]
    if client is None:
        found = [_opening(*part) for part in parts]
    else:
        found = [one for _, one in _cluster.spread(client, "first guesses", _opening, parts)]
    ranked = sorted(filter(None, found), key=lambda one: (getattr(one, objective), one.first_guess))
    return {strategy.first_guess: strategy for strategy in ranked}


def _opening(game: Game | Words, guess: str, options: dict[str, Any]) -> Strategy | None:
    with suppress(NoStrategyError):
        return _solve(game, first=guess, **options)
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
    hard: bool = False,
    max_guesses: int | None = None,
    patience: Time | None = None,
) -> Advice:
    """The best next guess after `clues`, such as `1122=1,0` or `crane=BYBBG`.

    If none is proved best within `patience` seconds, by default 5, it is the best so far.

    Raises:
        InputError: No secret fits the clues.
    """
    advice = operations.mastermind_assist(
        **game._fields(),
        **given(think=patience),
        clues=clues,
        objective=objective,
        consistent=consistent,
        hard=hard,
        max_guesses=max_guesses,
        list=True,
        review=False,
    )
    return Advice(advice.guess, advice.secrets or (), advice.optimal, advice.solved)


def review(
    game: Game | Words,
    *clues: str,
    objective: Literal["total", "worst"] = "total",
    consistent: bool = False,
    hard: bool = False,
    max_guesses: int | None = None,
    patience: Time | None = None,
) -> list[operations.ReviewedGuess]:
    """What each of `clues` cost against the best guess in its place.

    They share `patience` seconds, by default 5. A figure that is not proved by then is None.

    >>> [turn.cost for turn in review(Game(2, 2), "11=0,0", "22=2,0")]
    [0, 0]
    """
    reviewed = operations.mastermind_assist(
        **game._fields(),
        **given(think=patience),
        clues=clues,
        objective=objective,
        consistent=consistent,
        hard=hard,
        max_guesses=max_guesses,
        review=True,
    )
    return list(reviewed.review or ())


def classes(game: Game | Words, *guesses: str) -> list[str]:
    """The lowest code of each class of guesses that are equivalent after these earlier ones."""
    return list(operations.mastermind_classes(**game._fields(), earlier=guesses).representatives)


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
