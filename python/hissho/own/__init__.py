"""Hissho's engines for a game of your own.

=================================  =============  ==========================================
Subclass                           Pass it to     To get
=================================  =============  ==========================================
`Ruleset` or `ImpartialRuleset`    `Evaluator`    values and best moves
`Game`                             `solve`        win, loss or draw with distances
`GuessingGame`                     `strategy`     an optimal strategy
=================================  =============  ==========================================

Positions, secrets, guesses and answers may be any hashable objects. Your methods run only on the
calling thread, and an exception in one reaches you unchanged. A game that is infinite ends at the
limit on memory or time.
"""

from ..shogi import Outcome, Summary
from ._game import Game, Solution, solve
from ._guessing import GuessingGame, Strategy, strategy
from ._ruleset import Evaluator, ImpartialRuleset, Ruleset

__all__ = [
    "Evaluator",
    "Game",
    "GuessingGame",
    "ImpartialRuleset",
    "Outcome",
    "Ruleset",
    "Solution",
    "Strategy",
    "Summary",
    "solve",
    "strategy",
]

for _class in Evaluator, Game, GuessingGame, ImpartialRuleset, Ruleset, Solution, Strategy:
    _class.__module__ = __name__
