"""Connect Four on a small board: `python connect_four.py WIDTH HEIGHT`.

5x4 has 3,945,711 positions and is a draw. 6x4 has 94,910,577, and the second player wins.
"""

import sys

from hissho import own


def game(width=5, height=4):
    # Each column has a bit for each row, which is 1 for the first player's stones and 0 for the
    # second's, and a 1 on top of its stones. Above all columns is the number of stones.
    stride = height + 1
    column = (1 << stride) - 1
    floor = sum(1 << stride * x for x in range(width))
    cells = floor * (column >> 1)
    counter = stride * width
    centre_first = tuple(sorted(range(width), key=lambda x: abs(2 * x + 1 - width)))

    def layer(position):
        return position >> counter

    def filled(position):
        stones = 0
        for _ in range(height):
            stones |= (position | stones) >> 1 & cells
        return stones

    def moves(position):
        free = filled(position) + floor & cells
        # The 1 on top moves up, and the first player also leaves a 1 where it was.
        step = 2 - layer(position) % 2
        for x in centre_first:
            cell = free & column << stride * x
            if cell:
                yield position + step * cell + (1 << counter)

    def ending(position):
        movers = position if layer(position) % 2 else ~position
        stones = filled(position) & movers
        for direction in (1, stride - 1, stride, stride + 1):
            pairs = stones & stones >> direction
            if pairs & pairs >> 2 * direction:
                return -1
        return 0 if layer(position) == width * height else None

    def symmetries(position):
        yield position
        image = layer(position)
        for x in range(width):
            image = image << stride | position >> stride * x & column
        yield image

    def move_name(position, after):
        return str((filled(position) ^ filled(after)).bit_length() // stride + 1)

    def show(position):
        def symbol(bit):
            return "ox"[position >> bit & 1] if filled(position) >> bit & 1 else "."

        rows = [" ".join(symbol(stride * x + y) for x in range(width)) for y in range(height)]
        return "\n".join(reversed(rows))

    hooks = {"ending": ending, "layer": layer, "symmetries": symmetries}
    name = f"Connect Four {width}x{height}"
    return own.PackedGame(name, floor, moves, **hooks, move_name=move_name, show=show)


if __name__ == "__main__":
    summary = own.solve(game(*map(int, sys.argv[1:]))).summary
    verdicts = {"win": "the first player wins", "loss": "the second player wins", "draw": "a draw"}
    print(f"{summary.positions:,} positions; {verdicts[summary.start.result]}")
