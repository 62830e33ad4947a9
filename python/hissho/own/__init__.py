"""Hissho's engines for a game of your own.

=================================  =============  ==========================================
Subclass                           Pass it to     To get
=================================  =============  ==========================================
`Ruleset` or `ImpartialRuleset`    `Evaluator`    values and best moves
`Game`                             `solve`        win, loss or draw with distances
`PackedGame` (an instance)         `solve`        the same at native speed, with scores
`OpenSpielGame` (an instance)      `solve`        the same for a game of OpenSpiel
any of those three                 `search`       who wins one position, with a proof
`GuessingGame`                     `strategy`     an optimal strategy
=================================  =============  ==========================================

Positions, secrets, guesses and answers may be any hashable objects. Your methods run only on the
calling thread, except for a `Table`, `search` and `verify`, and an exception in one reaches you
unchanged. A game that is infinite ends at the limit on memory or time.
"""

from ..shogi import Outcome, Summary
from ._game import Game
from ._guessing import GuessingGame, Strategy, strategy
from ._open_spiel import OpenSpielGame
from ._packed import PackedGame
from ._ruleset import Evaluator, ImpartialRuleset, Ruleset
from ._search import Decision, search
from ._solution import Solution, solve
from ._table import Examples, Stats, Table, verify

__all__ = [
    "Decision",
    "Evaluator",
    "Examples",
    "Game",
    "GuessingGame",
    "ImpartialRuleset",
    "OpenSpielGame",
    "Outcome",
    "PackedGame",
    "Ruleset",
    "Solution",
    "Stats",
    "Strategy",
    "Summary",
    "Table",
    "search",
    "solve",
    "strategy",
    "verify",
]

# Pickles and tracebacks then name the public module. These two belong to `shogi`.
for _name in set(__all__) - {"Outcome", "Summary"}:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
