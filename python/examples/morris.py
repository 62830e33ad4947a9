"""Six men's morris without flying: `python morris.py [MEN]`.

Brian Liou's solved-games finds a draw, and 42,372,745 positions that play reaches.

A position has 16 bits for White's men and 16 for Black's, then whose turn it is, then the number of
men that have been placed. Each byte is one ring of the board, clockwise from a corner.
"""

import sys

from hissho import own

BOARD, TURN, PLACED = 0xFFFF, 32, 33
MILLS = tuple(side << ring for side in (0x07, 0x1C, 0x70, 0xC1) for ring in (0, 8))
NEIGHBOURS = tuple(
    1 << (point & 8 | point + 1 & 7) | 1 << (point & 8 | point - 1 & 7) | point % 2 << (point ^ 8)
    for point in range(16)
)


def count(men):
    total = 0
    while men:
        men &= men - 1
        total += 1
    return total


def in_mills(men):
    found = 0
    for mill in MILLS:
        if men & mill == mill:
            found |= mill
    return found


def symmetries(position):
    rest, men = position >> TURN << TURN, position & 0xFFFFFFFF
    for _ in range(2):
        for _ in range(4):
            yield rest | men
            yield rest | (men & 0x00FF00FF) << 8 | men >> 8 & 0x00FF00FF
            men = (men & 0x3F3F3F3F) << 2 | men >> 6 & 0x03030303
        mirrored = 0
        for point in range(8):
            mirrored |= (men >> point & 0x01010101) << (-point & 7)
        men = mirrored


def layer(position):
    """The men that have been placed, and those that have been taken."""
    return 2 * (position >> PLACED) - count(position & 0xFFFFFFFF)


def game(men=6):
    def moves(position):
        side = 16 * (position >> TURN & 1)
        mine, theirs = position >> side & BOARD, position >> 16 - side & BOARD
        empty = BOARD ^ mine ^ theirs
        is_placing = position >> PLACED < 2 * men
        if not is_placing and count(mine) < 3:
            return
        targets = theirs & ~in_mills(theirs) or theirs
        for source in range(1 if is_placing else 16):
            man = 0 if is_placing else mine & 1 << source
            points = empty if is_placing else empty & NEIGHBOURS[source] if man else 0
            while points:
                point = points & -points
                points ^= point
                after = (position ^ (man | point) << side ^ 1 << TURN) + (is_placing << PLACED)
                taken = targets if in_mills(mine ^ man | point) & point else 0
                if not taken:
                    yield after
                while taken:
                    target = taken & -taken
                    taken ^= target
                    yield after ^ target << 16 - side

    def passed(position):
        return position ^ 1 << TURN

    name = f"Morris on two rings with {men} men"
    return own.PackedGame(name, 0, moves, layer=layer, symmetries=symmetries, passed=passed)


if __name__ == "__main__":
    summary = own.solve(game(*map(int, sys.argv[1:]))).summary
    print(f"{summary.positions:,} positions; the start is a {summary.start}")
