"""Hard mode, weights, black pegs alone, and the same for a guessing game of one's own."""

import pickle
from pathlib import Path

import pytest

import hissho
from hissho import mastermind, own

WORDS = ["bumpy", "dumpy", "jumpy", "lumpy"]


def test_hard_mode_forbids_a_test_that_drops_the_greens() -> None:
    game = mastermind.Words([*WORDS, "mumpy"], ["jibed", "jobld"])
    assert mastermind.assist(game, "mumpy=BGGGG").guess in game.guesses
    assert mastermind.assist(game, "mumpy=BGGGG", hard=True).guess in WORDS
    assert mastermind.solve(game, first_guess="mumpy").total == 13
    assert mastermind.solve(game, first_guess="mumpy", hard=True).total == 15
    assert mastermind.follow(game, "entropy", first_guess="mumpy", hard=True).total == 15
    assert mastermind.openers(game, 9, hard=True)["mumpy"] == 15
    first, second = mastermind.review(game, "mumpy=BGGGG", "jibed=BBBBB", hard=True)
    assert (first.played, second.fault) == (15, "it breaks hard mode")


def test_weights_go_by_word_or_in_order() -> None:
    counts = dict(zip(WORDS, [1, 1, 5 * 10**9, 1], strict=True))
    for weights in counts, counts.values():
        best = pickle.loads(
            pickle.dumps(mastermind.solve(mastermind.Words(WORDS, weights=weights)))
        )
        assert (best.first_guess, best.total) == ("jumpy", 5 * 10**9 + 9)
    for wrong in {"bumpy": 1}, [1, 2], [1, 1, 1, -1], [1, 1, 1, 0.5], [1, 1, 1, 10**30]:
        with pytest.raises(hissho.InputError):
            mastermind.Words(WORDS, weights=wrong)


def test_black_pegs_alone_have_a_proof(tmp_path: Path) -> None:
    game = mastermind.Game(3, 3, black_only=True)
    assert mastermind.solve(game, proof=tmp_path / "proof").total == 95
    assert "black pegs only" in hissho.verify(tmp_path / "proof").claim


class Ring(own.GuessingGame[int, int, bool]):
    """Is the secret in the half of a ring of eight that starts here?"""

    def secrets(self) -> range:
        return range(8)

    guesses = secrets

    def answer(self, secret: int, guess: int) -> bool:
        return (secret - guess) % 8 < 4

    def secret_weight(self, secret: int) -> int:
        return 20 if secret % 4 == 0 else 1

    def symmetric_secrets(self, secret: int) -> list[int]:
        return [(secret + 4) % 8, -secret % 8]


def test_an_own_game_is_weighted_proved_saved_and_exported(tmp_path: Path) -> None:
    best = own.strategy(Ring(), proof=tmp_path / "proof")
    assert (best.total, best.weight) == (2 * 40 + 2 * (3 + 4 + 4), 46)
    assert hissho.verify(tmp_path / "proof").complete
    pickle.loads(pickle.dumps(best)).save(tmp_path / "saved")
    assert mastermind.Strategy.open(tmp_path / "saved").total == best.total
    assert "<svg" in best.svg()
    assert "tikzpicture" in best.tikz()
    assert best.dot(1).count("label") == 1
    assert best.knuth().startswith("8(")
    with pytest.raises(hissho.InputError, match="whole strategy"):
        best.branches[True].save(tmp_path / "branch")


def test_a_wrong_weight_or_symmetry_is_refused() -> None:
    class Fractional(Ring):
        def secret_weight(self, secret: int) -> float:  # type: ignore[override]
            return 0.5

    class Turning(Ring):
        def symmetric_secrets(self, secret: int) -> list[int]:
            return [(secret + 1) % 8]

    with pytest.raises(hissho.InputError, match="not a whole number"):
        own.strategy(Fractional())
    with pytest.raises(hissho.InputError, match="differ in weight"):
        own.strategy(Turning())
