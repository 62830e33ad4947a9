"""The games of OpenSpiel."""

import importlib
from collections.abc import Hashable, Iterator
from typing import Any

from .._errors import InputError
from ._numbering import Digests
from ._rules import Rules


class OpenSpielGame:
    """A game of OpenSpiel for two players, with no chance and nothing hidden.

    Positions are its states. Two are taken to be one if their move number, their player and their
    text are the same. That is exact unless a rule looks further back, as one against repetition
    does. Where such states are seen to differ it is an error, but that test cannot see everything.

    Args:
        game: A `pyspiel.Game`, or its name as in `connect_four(rows=4,columns=4)`.
        merge: With False, states with different histories are always different positions.
    """

    def __init__(self, game: Any, *, merge: bool = True) -> None:
        pyspiel = importlib.import_module("pyspiel")
        try:
            self.game = pyspiel.load_game(game) if isinstance(game, str) else game
        except pyspiel.SpielError as error:
            raise InputError(f"OpenSpiel cannot load {game!r}: {error!s:.200}") from error
        self.merge = merge
        found = self.game.get_type()
        kinds = pyspiel.GameType
        for need, is_met in [
            ("two players", self.game.num_players() == 2),
            ("moves in turn", found.dynamics == kinds.Dynamics.SEQUENTIAL),
            ("no chance", found.chance_mode == kinds.ChanceMode.DETERMINISTIC),
            ("perfect information", found.information == kinds.Information.PERFECT_INFORMATION),
            ("a zero sum", found.utility == kinds.Utility.ZERO_SUM),
        ]:
            if not is_met:
                raise InputError(f"{self.game} cannot be solved: that needs {need}")

    def _rules(self) -> Rules:
        by_state = Digests(_by_text, _require_alike) if self.merge else Digests(_by_history)
        return Rules(
            str(self.game) + ("" if self.merge else " by histories"),
            self.game.new_initial_state(),
            by_state,
            _moves,
            _ending,
            layer=lambda state: int(state.move_number()),
            player=_player,
            move_name=_merged_move_name if self.merge else _move_name,
            show=str,
        )


def _by_text(state: Any) -> Hashable:
    return state.move_number(), _player(state), str(state)


def _by_history(state: Any) -> Hashable:
    return tuple(state.history())


def _require_alike(one: Any, other: Any) -> None:
    if (one.legal_actions(), one.returns()) != (other.legal_actions(), other.returns()):
        raise InputError(
            f"the states after the actions {one.history()} and {other.history()} look the same "
            "but are not; use merge=False"
        )


def _moves(state: Any) -> Iterator[Any]:
    return map(state.child, state.legal_actions())


def _player(state: Any) -> int:
    """Nobody is to move once the game is over, so its score is given for player 0."""
    return 0 if state.is_terminal() else int(state.current_player())


def _ending(state: Any) -> Any:
    if not state.is_terminal():
        return None
    score = state.returns()[0]
    # Any other number is refused by name.
    return int(score) if score.is_integer() else score


def _move_name(state: Any, after: Any) -> str:
    return str(state.action_to_string(after.history()[-1]))


def _merged_move_name(state: Any, after: Any) -> str:
    """`after` may have come about by another history."""
    child = next(child for child in _moves(state) if _by_text(child) == _by_text(after))
    return _move_name(state, child)
