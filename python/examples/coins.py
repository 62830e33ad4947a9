"""One of twelve coins is too heavy or too light. Three weighings tell which, and how."""

from itertools import combinations, product

from hissho import own

COINS = "ABCDEFGHIJKL"


class Coins(own.GuessingGame):
    def secrets(self):
        return product(COINS, ["heavy", "light"])

    def guesses(self):
        for size in range(1, len(COINS) // 2 + 1):
            for left in combinations(COINS, size):
                rest = [coin for coin in COINS if coin > left[0] and coin not in left]
                yield from (("".join(left), "".join(right)) for right in combinations(rest, size))

    def answer(self, secret, pans):
        (coin, fault), (left, right) = secret, pans
        if coin not in left and coin not in right:
            return "level"
        return "left down" if (coin in left) == (fault == "heavy") else "right down"


strategy = own.strategy(Coins(), objective="worst")
print(strategy)
assert (strategy.worst, len(strategy.guess[0])) == (3, 4)
