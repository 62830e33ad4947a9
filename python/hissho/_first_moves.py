"""Shares the first moves of a shogi search out on a Dask cluster."""

import time
from contextlib import closing
from dataclasses import replace
from typing import Any

from . import _cluster, operations
from ._errors import LimitError, MemoryLimitError, TimeLimitError
from ._limits import settings
from .operations import SearchAnswer

# Each round has a time limit, so that a move that is never decided cannot hold a worker for good.
_FIRST_ROUND = 1.0
_GROWTH = 4


def search(client: _cluster.Client, rules: str, sfen: str, checks_only: bool) -> SearchAnswer:
    """Search the position after each first move, in ever longer rounds."""
    listed = operations.shogi_first_moves(sfen, rules=rules, checks_only=checks_only)
    plain_sfen = listed.sfen
    may_win = {move: move in listed.attacks for move in listed.moves}
    if not may_win:
        return operations.shogi_search(sfen, rules=rules, checks_only=checks_only)

    started = time.monotonic()
    limit = settings.get().time
    # What the position after each move is for the opponent, or why that cannot be decided.
    settled: dict[str, SearchAnswer | LimitError] = {}
    seconds = _FIRST_ROUND
    is_endless = False
    while due := _still_open(may_win, settled):
        parts = [(rules, f"{plain_sfen} moves {move}", checks_only, seconds) for move in due]
        left = None if limit is None else max(limit - (time.monotonic() - started), 0)
        token = settings.set(replace(settings.get(), time=left))
        try:
            sweep: Any = _cluster.spread(client, "first moves", _search_for, parts)
            with closing(sweep):
                for place, found in sweep:
                    move = due[place]
                    if isinstance(found, SearchAnswer) and found.plies_at_most is None:
                        is_endless = True
                        break
                    if found is not None:
                        settled[move] = found
                    if may_win[move] and isinstance(found, SearchAnswer) and found.result == "loss":
                        return _answer(plain_sfen, move, found)
        except TimeLimitError:
            reason = f"the time limit of {limit:g}s was reached"
            raise TimeLimitError(f"{reason}; {_in_words(may_win, settled)}") from None
        finally:
            settings.reset(token)
        if is_endless:
            # Where perpetual check decides, only one table of all moves tells which makes progress.
            return operations.shogi_search(sfen, rules=rules, checks_only=checks_only)
        seconds *= _GROWTH

    replies = {move: one for move, one in settled.items() if isinstance(one, SearchAnswer)}
    if len(replies) == len(may_win) and all(one.result == "win" for one in replies.values()):
        move = max(may_win, key=lambda move: replies[move].plies_at_most or 0)
        return _answer(plain_sfen, move, replies[move])
    for found in settled.values():
        if isinstance(found, LimitError) and not str(found).startswith("neither side"):
            raise found
    ending = " by checks alone" if checks_only else ": the position is a draw"
    raise LimitError(f"neither side can force a win{ending}")


def _search_for(
    rules: str, sfen: str, checks_only: bool, seconds: float
) -> SearchAnswer | LimitError | None:
    """None if that is not long enough."""
    token = settings.set(replace(settings.get(), time=seconds))
    try:
        return operations.shogi_search(sfen, rules=rules, checks_only=checks_only)
    except TimeLimitError:
        return None
    except MemoryLimitError:
        raise
    except LimitError as undecided:
        return undecided
    finally:
        settings.reset(token)


def _result(found: object) -> str | None:
    return found.result if isinstance(found, SearchAnswer) else None


def _still_open(may_win: dict[str, bool], settled: dict[str, Any]) -> list[str]:
    """Once some move is known not to lose, only those that may win still matter."""
    may_be_lost = all(_result(found) == "win" for found in settled.values())
    return [move for move in may_win if move not in settled and (may_be_lost or may_win[move])]


def _answer(sfen: str, move: str, reply: SearchAnswer) -> SearchAnswer:
    is_win = reply.result == "loss"
    return SearchAnswer(
        result="win" if is_win else "loss",
        move=move if is_win else None,
        plies_at_most=(reply.plies_at_most or 0) + 1,
        variation=(move, *reply.variation),
        sfen=sfen,
    )


def _in_words(may_win: dict[str, bool], settled: dict[str, Any]) -> str:
    losing = [move for move in may_win if _result(settled.get(move)) == "win"]
    if not losing:
        return "no first move is known to win or to lose"
    others = [move for move in may_win if move not in losing]
    return f"first moves that lose: {' '.join(losing)}; the others: {' '.join(others)}"
