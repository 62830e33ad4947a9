"""Any game as the engine asks for it: a list of numbers for each question about a position."""

import itertools
import numbers
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from .._errors import InputError
from ._numbering import WORD, Digests, Packing

MOST_MOVES = 1_000_000
LARGEST_SCORE = 1000
LAYERS = 1 << 32


class Hook(IntEnum):
    """As in `packed_rules.rs`."""

    MOVES = 0
    ENDING = 1
    LAYER = 2
    SYMMETRIES = 3
    PLAYER = 4
    PASSED = 5


@dataclass
class Rules:
    """The functions are those of `PackedGame`, on the game's own positions."""

    name: str
    first: Any
    numbering: Packing | Digests
    moves: Callable[[Any], Iterable[Any]]
    ending: Callable[[Any], int | None] | None = None
    layer: Callable[[Any], int] | None = None
    symmetries: Callable[[Any], Iterable[Any]] | None = None
    player: Callable[[Any], int] | None = None
    passed: Callable[[Any], Any] | None = None
    move_name: Callable[[Any, Any], str] | None = None
    show: Callable[[Any], str] | None = None
    picture: Callable[[Any], str] | None = None

    def __post_init__(self) -> None:
        self.start = self.numbering.number(self.first)
        self.is_wide = self.numbering.is_wide
        # The engine holds only the addresses of these.
        self.compiled_code: list[object] = []

    def ask(self, hook: int, number: int) -> list[int]:
        position = self.position(number)
        match hook:
            case Hook.MOVES:
                return self._numbers(self.moves(position), position)
            case Hook.ENDING if self.ending is not None:
                score = self.ending(position)
                if score is None:
                    return []
                scores = range(-LARGEST_SCORE, LARGEST_SCORE + 1)
                return [self._within(scores, score, "ending", position) % (1 << WORD)]
            case Hook.LAYER if self.layer is not None:
                return [self._within(range(LAYERS), self.layer(position), "layer", position)]
            case Hook.SYMMETRIES if self.symmetries is not None:
                return self._numbers(self.symmetries(position), position)
            case Hook.SYMMETRIES:
                return [number]
            case Hook.PLAYER if self.player is not None:
                return [self._within(range(2), self.player(position), "player", position)]
            case Hook.PASSED if self.passed is not None:
                return [self.numbering.number(self.passed(position))]
        return []

    def _numbers(self, positions: Iterable[Any], source: Any) -> list[int]:
        found = list(map(self.numbering.number, itertools.islice(positions, MOST_MOVES + 1)))
        if len(found) > MOST_MOVES:
            raise InputError(f"{source!r:.120} has over {MOST_MOVES:,} moves or images")
        return found

    @staticmethod
    def _within(allowed: range, answer: object, what: str, position: Any) -> int:
        # True or False as an ending would pass for a win or a draw, which is seldom meant.
        is_truth = what == "ending" and isinstance(answer, bool)
        if not isinstance(answer, numbers.Integral) or is_truth or int(answer) not in allowed:
            raise InputError(
                f"the {what} of {position!r:.120} is {answer!r:.120}, but must be an integer "
                f"from {allowed[0]:,} to {allowed[-1]:,}"
            )
        return int(answer)

    def position(self, number: int) -> Any:
        try:
            return self.numbering.position(number)
        except KeyError:
            # A hash cannot be turned back, so play goes on until it comes up.
            for found in self.reachable():
                if found == number:
                    return self.numbering.position(number)
        raise InputError("the file has a position that these rules do not reach")

    def after_moves(self, number: int) -> list[int]:
        return [] if self.ask(Hook.ENDING, number) else self.ask(Hook.MOVES, number)

    def reachable(self) -> Iterator[int]:
        """Every position that play reaches, and its images, those nearest to the start first."""
        pending = deque(dict.fromkeys([self.start, *self.ask(Hook.SYMMETRIES, self.start)]))
        seen = set(pending)
        while pending:
            yield (number := pending.popleft())
            for after in self.after_moves(number):
                if after not in seen:
                    seen.add(after)
                    pending.append(after)

    def text(self, number: int) -> str:
        return str((self.show or repr)(self.position(number)))

    def in_message(self, number: int) -> str:
        return f"{self.text(number):.120}".strip().replace("\n", "|")

    def named_moves(self, number: int) -> dict[str, int]:
        """Without `move_name`, the moves are numbered from 1. A name that repeats gets a number."""
        named: dict[str, int] = {}
        for place, after in enumerate(dict.fromkeys(self.after_moves(number)), 1):
            name = str(place)
            if self.move_name is not None:
                name = str(self.move_name(self.position(number), self.position(after)))
            while name in named:
                name = f"{name} ({place})"
            named[name] = after
        return named
