"""Tic-tac-toe: play reaches 5,478 positions, and the start is a draw."""

from hissho import own

LINES = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]


class TicTacToe(own.Game):
    """A position is the squares of the player to move, and those of the other."""

    def start(self):
        return frozenset(), frozenset()

    def moves(self, position):
        mine, theirs = position
        return [(theirs, mine | {square}) for square in set(range(9)) - mine - theirs]

    def ending(self, position):
        mine, theirs = position
        if any(line <= theirs for line in LINES):
            return "loss"
        return "draw" if len(mine | theirs) == 9 else None


solution = own.solve(TicTacToe())
print(len(solution), "positions; the start is a", solution.summary.start)
assert (len(solution), solution.summary.start.result) == (5478, "draw")
print("An edge in reply to the centre:", solution[frozenset({4}), frozenset({1})])
