import dataclasses
import enum
import gc
import itertools
import pickle
import threading
import traceback
import weakref
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import hissho
from hissho import cgt, mastermind, own, value


def make(base, **methods):
    """An instance of a subclass with these functions as its methods."""
    return type("Mine", (base,), {name: staticmethod(one) for name, one in methods.items()})()


def nim():
    return make(own.ImpartialRuleset, moves=range)


class Domineering(own.Ruleset):
    def moves(self, empty, player):
        down, across = (1, 0) if player == "left" else (0, 1)
        dominoes = [{(row, column), (row + down, column + across)} for row, column in empty]
        return [empty - domino for domino in dominoes if domino <= empty]


def test_a_partizan_ruleset_agrees_with_the_built_in_one():
    mine = own.Evaluator(Domineering()).analyze(frozenset(itertools.product(range(3), range(4))))
    built_in = cgt.Board("domineering", "....|....|....").analyze()

    def ranks(moves):
        return sorted((str(move.value), move.winning, move.best) for move in moves)

    assert mine.value == built_in.value == value("-3/2")
    assert (ranks(mine.left), ranks(mine.right)) == (ranks(built_in.left), ranks(built_in.right))


def test_a_loop_is_reported_with_its_cycle():
    ruleset = make(own.ImpartialRuleset, moves=lambda word: [word[1:] + word[0]])
    with pytest.raises(hissho.LoopError, match="'abc' -> 'bca' -> 'cab' -> 'abc'") as caught:
        own.Evaluator(ruleset).value("abc")
    assert pickle.loads(pickle.dumps(caught.value)).cycle == ("abc", "bca", "cab")


def test_depth_is_not_limited_by_python():
    ruleset = make(own.Ruleset, moves=lambda n, player: [n - 1] if n and player == "right" else [])
    assert own.Evaluator(ruleset).value(20_000) == -20_000


def test_positions_with_equal_hashes_stay_apart():
    assert hash(-1) == hash(-2)
    ruleset = make(own.ImpartialRuleset, moves=lambda n: range(n + 1, 1))
    assert own.Evaluator(ruleset).value(-3).nimber == 3


def test_threads_share_an_evaluator_and_run_the_rules_themselves():
    callers = set()

    def moves(heap):
        callers.add(threading.current_thread().name)
        return range(heap)

    ruleset = make(own.ImpartialRuleset, moves=moves)
    with ThreadPoolExecutor(4, "caller") as pool:
        values = list(pool.map(own.Evaluator(ruleset).value, range(60)))
    assert [found.nimber for found in values] == list(range(60))
    assert all(name.startswith("caller") for name in callers)


def test_a_ruleset_that_owns_its_evaluator_is_collected():
    ruleset = nim()
    ruleset.evaluator = own.Evaluator(ruleset)
    ruleset.evaluator.value(3)
    alive = weakref.ref(ruleset)
    del ruleset
    gc.collect()
    assert alive() is None


def test_a_game_with_repetition_and_every_kind_of_ending():
    moves = {"start": ["loop", "slow", "fast"], "loop": ["loop", "won"], "fast": ["won"]}
    moves |= {"slow": ["on"], "on": ["tied", "stuck"], "stuck": []}
    endings = {"won": "win", "tied": "draw"}
    solution = own.solve(make(own.Game, start=lambda: "start", moves=moves.get, ending=endings.get))
    assert {position: str(outcome) for position, outcome in solution.items()} == {
        "start": "win in 2 plies",
        "loop": "draw",
        "slow": "loss in 2 plies",
        "fast": "loss in 1 ply",
        "won": "win in 0 plies",
        "on": "win in 1 ply",
        "tied": "draw",
        "stuck": "loss in 0 plies",
    }
    assert solution.summary == own.Summary(8, 3, 3, 2, 2, own.Outcome("win", 2))
    assert [after for after, _ in solution.moves("start")] == ["fast", "slow", "loop"]
    assert (solution.best_line("start"), solution.best_line("loop")) == (["fast", "won"], [])
    assert ("else", "where") not in solution
    assert r"\text{start} & \text{win in 2 plies}" in solution._repr_latex_()
    with pytest.raises(KeyError, match="'else', 'where'"):
        solution.moves(("else", "where"))


def test_mastermind_as_an_own_game_has_the_same_total():
    codes = ["".join(code) for code in itertools.product("1234", repeat=3)]
    rules = {"secrets": codes.copy, "guesses": codes.copy, "answer": mastermind.score}
    named = own.strategy(make(own.GuessingGame, **rules, winning_guess=str))
    assert named.total == mastermind.solve(mastermind.Game(3, 4)).total
    assert named.found == named.guess
    assert pickle.loads(pickle.dumps(named)) == named

    deduced = own.strategy(make(own.GuessingGame, **rules))
    assert deduced.total < named.total
    for secret in codes:
        step = deduced
        while step.guess is not None:
            step = step.branches[mastermind.score(secret, step.guess)]
        assert step.found == secret


def parity(**methods):
    rules = {"secrets": lambda: range(3), "guesses": lambda: [2, 3], "answer": int.__mod__}
    return make(own.GuessingGame, **rules | methods)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: own.strategy(parity(guesses=lambda: [2])), hissho.NoStrategyError, "0 and 2"),
        (lambda: own.strategy(parity(), max_guesses=0), hissho.NoStrategyError, "0 guesses"),
        (lambda: own.strategy(parity(), objective="mean"), hissho.InputError, "`total` or `worst`"),
        (lambda: own.strategy(parity(winning_guess=lambda _: 1)), hissho.InputError, "the same"),
        (lambda: own.strategy(parity(winning_guess={0: 1}.get)), hissho.InputError, "only one"),
        (lambda: own.strategy(parity(answer=lambda *_: [])), TypeError, "unhashable"),
        (lambda: own.solve(make(own.Game, start=int, moves=id)), TypeError, "not iterable"),
        (lambda: own.solve(make(own.Game, start=int, moves=id, ending=str)), ValueError, "'win'"),
        (lambda: own.Evaluator(Domineering), TypeError, "an instance"),
    ],
)
def test_a_faulty_game_is_refused(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


class Surprise(BaseException):
    pass


def fail(*_):
    raise Surprise("mine", 7) from KeyError("cause")


def fail_late(*_):
    yield 1
    fail()


class Incomparable:
    def __hash__(self):
        return 0

    __eq__ = fail


@pytest.mark.parametrize(
    "call",
    [
        lambda: own.Evaluator(make(own.Ruleset, moves=fail)).value(0),
        lambda: own.Evaluator(make(own.ImpartialRuleset, moves=fail_late)).analyze(0),
        lambda: own.Evaluator(make(own.ImpartialRuleset, moves=range, parts=fail)).value(0),
        lambda: own.solve(make(own.Game, start=fail, moves=range)),
        lambda: own.solve(make(own.Game, start=int, moves=fail_late)),
        lambda: own.solve(make(own.Game, start=int, moves=range, ending=fail)),
        lambda: own.solve(make(own.Game, start=Incomparable, moves=lambda _: [Incomparable()])),
        lambda: own.strategy(parity(secrets=fail)),
        lambda: own.strategy(parity(guesses=fail_late)),
        lambda: own.strategy(parity(answer=fail)),
        lambda: own.strategy(parity(winning_guess=fail)),
    ],
)
def test_an_exception_in_a_callback_arrives_intact(call, capfd):
    with pytest.raises(Surprise) as caught:
        call()
    assert (caught.value.args, type(caught.value.__cause__)) == (("mine", 7), KeyError)
    assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "fail"
    assert capfd.readouterr().err == ""


def test_an_exception_leaves_no_wrong_value_behind():
    faults = [Surprise()]

    def moves(heap):
        if heap == 2 and faults:
            raise faults.pop()
        return range(heap)

    evaluator = own.Evaluator(make(own.ImpartialRuleset, moves=moves))
    with pytest.raises(Surprise):
        evaluator.value(5)
    assert evaluator.value(5).nimber == 5


def swelling(position):
    return [(position[0] + 1, "x" * 100_000 + str(position[0]))]


@pytest.mark.parametrize(
    "call",
    [
        lambda: own.Evaluator(make(own.ImpartialRuleset, moves=itertools.count)).value(1),
        lambda: own.solve(make(own.Game, start=lambda: (0, ""), moves=swelling)),
        lambda: own.strategy(parity(guesses=lambda: itertools.count(1))),
    ],
)
def test_an_infinite_game_stops_at_the_time_limit(call):
    with hissho.limits(time=0.05), pytest.raises(hissho.TimeLimitError):
        call()


def test_an_infinite_game_stops_at_the_memory_limit_however_large_its_positions():
    asked = itertools.count()

    def moves(position):
        next(asked)
        return swelling(position)

    game = make(own.Game, start=lambda: (0, ""), moves=moves)
    with hissho.limits(memory="20M"), pytest.raises(hissho.MemoryLimitError):
        own.solve(game)
    assert next(asked) < 20_000


class Turn(enum.Enum):
    FIRST = 1


@dataclasses.dataclass(frozen=True)
class Board:
    width: int


class Counters(own.Game):
    """Take one or two counters. A position has each kind of item that a table can number."""

    def start(self):
        return 4, frozenset({"a", "b"}), Fraction(1, 2), Turn.FIRST, Board(2)

    def moves(self, position):
        heap, *others = position
        return [(left, *others) for left in range(max(heap - 2, 0), heap)]


def test_a_stored_table_of_a_class_still_finds_its_positions(fixtures):
    game = Counters()
    table = own.Table(game, fixtures / "python-class-1.table")
    assert table[game.start()] == own.Outcome("win", 3)
    assert dict(table) == dict(own.solve(game))
