"""Othello 4x4: the second player wins by 8 discs, 11 to 3.

A position is the discs of the player to move, and those of the other. Each row has a spare bit
after it, so that no line runs on into the next.
"""

from hissho import own

SIDE = 4
STRIDE = SIDE + 1
SQUARES = tuple(STRIDE * y + x for y in range(SIDE) for x in range(SIDE))
DIRECTIONS = tuple(sign * step for step in (1, STRIDE - 1, STRIDE, STRIDE + 1) for sign in (1, -1))


def count(discs):
    total = 0
    for square in SQUARES:
        total += discs >> square & 1
    return total


def flipped(mine, theirs, square):
    discs = 0
    if not (mine | theirs) >> square & 1:
        for direction in DIRECTIONS:
            line = 0
            end = square + direction
            while end >= 0 and theirs >> end & 1:
                line |= 1 << end
                end += direction
            if end >= 0 and mine >> end & 1:
                discs |= line
    return discs


def can_move(mine, theirs):
    discs = 0
    for square in SQUARES:
        discs |= flipped(mine, theirs, square)
    return discs != 0


def moves(position):
    mine, theirs = position
    for square in SQUARES:
        discs = flipped(mine, theirs, square)
        if discs:
            yield theirs ^ discs, mine | discs | 1 << square
    if not can_move(mine, theirs):
        yield theirs, mine


def ending(position):
    mine, theirs = position
    if can_move(mine, theirs) or can_move(theirs, mine):
        return None
    return count(mine) - count(theirs)


def layer(position):
    return count(position[0] | position[1])


CENTRE = STRIDE * (SIDE // 2 - 1) + SIDE // 2 - 1
START = (2 | 1 << STRIDE) << CENTRE, (1 | 2 << STRIDE) << CENTRE
game = own.PackedGame("Othello 4x4", START, moves, ending=ending, layer=layer)

if __name__ == "__main__":
    table = own.solve(game)
    margin = table.score(START)
    winner = "first" if margin > 0 else "second"
    print(f"{len(table):,} positions; the {winner} player wins by {abs(margin)} discs")
