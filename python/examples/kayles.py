"""Kayles: knock down one pin, or two that stand side by side.

Guy and Smith, "The G-values of various games", found that from 71 pins on the values repeat with
period 12.
"""

from hissho import own


class Kayles(own.ImpartialRuleset):
    """A position is the lengths of the rows of pins."""

    def moves(self, rows):
        for place, row in enumerate(rows):
            for standing in range(max(row - 2, 0), row):
                for left in range(standing // 2 + 1):
                    yield (*rows[:place], left, standing - left, *rows[place + 1 :])

    def parts(self, rows):
        return [(row,) for row in rows]


kayles = own.Evaluator(Kayles())
values = [kayles.value((pins,)).nimber for pins in range(72, 96)]
print("72 to 83 pins:", values[:12])
assert values == [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7] * 2

best = kayles.analyze((1, 11)).left[0]
print("From rows of 1 and 11, move to", best.position)
assert best.winning
