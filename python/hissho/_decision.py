"""Shares the first moves of a search for the winner out on a Dask cluster."""

import time
from contextlib import closing
from typing import Any, Literal, TypeAlias

from . import _cluster, operations
from ._errors import MemoryLimitError, TimeLimitError
from .operations import Decision, Start

Player: TypeAlias = Literal["left", "right"]

# By whether Left wins by starting, and whether Right does.
_OUTCOMES: dict[tuple[bool, bool], Literal["L", "R", "N", "P"]] = {
    (True, True): "N",
    (True, False): "L",
    (False, True): "R",
    (False, False): "P",
}


def decide(
    client: _cluster.Client, ruleset: str, position: str, first: Player | None, misere: bool
) -> Decision:
    """Search the position after each first move, the likeliest to win first, until one wins."""
    players: list[Player] = ["left", "right"] if first is None else [first]
    starts: dict[Player, Start] = {}
    losing: dict[Player, list[str]] = {player: [] for player in players}
    started = time.monotonic()
    for player in players:
        moves = operations.cgt_first_moves(ruleset, position, first=player, misere=misere).moves
        opponent = "right" if player == "left" else "left"
        parts = [(ruleset, move.position, opponent, misere) for move in moves]
        start = Start(wins=misere and not moves, move=None, position=None)
        sweep: Any = _cluster.spread(
            client, f"first moves of {player.title()}", _wins, parts, started
        )
        try:
            with closing(sweep):
                for place, opponent_wins in sweep:
                    if not opponent_wins:
                        start = Start(
                            wins=True, move=moves[place].move, position=moves[place].position
                        )
                        break
                    losing[player].append(moves[place].move)
        except (TimeLimitError, MemoryLimitError) as stop:
            raise type(stop)("; ".join([str(stop), *_in_words(starts, losing)])) from None
        starts[player] = start
    left = starts.get("left")
    right = starts.get("right")
    outcome = _OUTCOMES[left.wins, right.wins] if left and right else None
    return Decision(outcome=outcome, left=left, right=right, position=position, misere=misere)


def _wins(ruleset: str, position: str, player: Player, misere: bool) -> bool:
    found = operations.cgt_outcome(ruleset, position, first=player, misere=misere)
    start = found.left or found.right
    return start is not None and start.wins


def _in_words(starts: dict[Player, Start], losing: dict[Player, list[str]]) -> list[str]:
    words = []
    for player, moves in losing.items():
        if player in starts:
            words.append(
                f"{player.title()} {'wins' if starts[player].wins else 'loses'} by starting"
            )
        elif moves:
            words.append(f"{player.title()} loses with {' '.join(moves)}")
    return words
