"""Hands a game of any kind to the engine."""

import importlib.util
import logging
from typing import Any, TypeAlias

from .. import _native
from .._errors import InputError
from ._game import Game
from ._numbering import Digests, Packing
from ._open_spiel import OpenSpielGame
from ._packed import PackedGame
from ._rules import Rules

AnyGame: TypeAlias = Game[Any] | PackedGame[Any] | OpenSpielGame

_SCORES = {"win": 1, "draw": 0, "loss": -1, None: None}
_OPTIONAL = ("passed", "move_name", "show", "picture")


def _rules_of_packed(game: PackedGame[Any]) -> Rules:
    names = ("ending", "layer", "symmetries", "player", *_OPTIONAL)
    hooks = {name: getattr(game, name) for name in names}
    return Rules(game.name, game.start, Packing(isinstance(game.start, tuple)), game.moves, **hooks)


def _rules_of_class(game: Game[Any]) -> Rules:
    def ending(position: Any) -> int | None:
        result = game.ending(position)
        if result not in tuple(_SCORES):
            raise InputError(
                f"the ending of {position!r} is {result!r}, "
                "but must be 'win', 'loss', 'draw' or None"
            )
        return _SCORES[result]

    hooks = {name: hook for name in _OPTIONAL if callable(hook := getattr(game, name, None))}
    numbering = Digests(lambda position: position)
    return Rules(type(game).__name__, game.start(), numbering, game.moves, ending, **hooks)


class Engine:
    """A game's rules in both forms: for Python's own questions, and for the native code."""

    def __init__(self, game: AnyGame) -> None:
        if isinstance(game, PackedGame):
            self.rules = _rules_of_packed(game)
        elif isinstance(game, Game):
            self.rules = _rules_of_class(game)
        elif isinstance(game, OpenSpielGame):
            self.rules = game._rules()
        else:
            raise TypeError(f"expected a Game, a PackedGame or an OpenSpielGame, not {game!r}")
        self.native = _native.PackedRules(self.rules)
        self._may_compile = isinstance(game, PackedGame) and game.compiled
        self._compiled: set[bool] = set()

    def compile(self, *, is_for_solver: bool) -> None:
        """Have the native code call compiled rules, if they agree with Python on a sample."""
        if not self._may_compile or is_for_solver in self._compiled:
            return
        if importlib.util.find_spec("numba") is None:
            logging.getLogger("hissho").warning("note: without Numba, the rules run as slow Python")
            self._may_compile = False
            return
        from ._compiler import compile_rules

        expected = _native.PackedRules(self.rules).fingerprint()
        address = compile_rules(self.rules, is_for_solver)
        trial = _native.PackedRules(self.rules)
        trial.use_compiled(address, is_for_solver)
        if trial.fingerprint() != expected:
            raise InputError(
                "the compiled rules differ from the same functions in Python; "
                "most likely a number in them passes 63 bits"
            )
        self.native.use_compiled(address, is_for_solver)
        self._compiled.add(is_for_solver)
