"""Tables, searches and checks of users' games: compiled, as plain Python, and from classes."""

import dataclasses
import importlib.util
import inspect
import io
import json
import os
import pickle
import runpy
import subprocess
import sys

import pytest

import hissho
from hissho import own
from hissho.own import PackedGame


@pytest.fixture
def example(root):
    return lambda name: runpy.run_path(str(root / f"python/examples/{name}.py"))["game"]


def take(heap):
    for count in (1, 2):
        if count <= heap:
            yield heap - count


TAKE = PackedGame("take", 10, take, compiled=False)


class Words(own.Game):
    """Strike out one letter, or a pair of vowels. A set's order differs from process to process."""

    def start(self):
        return frozenset("abeico")

    def moves(self, letters):
        vowels = letters & set("aeio")
        singles = [letters - {one} for one in letters]
        return singles + [letters - {one, other} for one in vowels for other in vowels]

    def passed(self, letters):
        return letters

    def move_name(self, letters, after):
        return "".join(sorted(letters - after))


def command(*words, seed="0"):
    environment = {**os.environ, "PYTHONHASHSEED": seed}
    line = [sys.executable, "-m", "hissho", "--json", "own", *map(str, words)]
    done = subprocess.run(line, capture_output=True, text=True, env=environment)
    return done.returncode, json.loads(done.stdout or "null"), done.stderr


def test_connect_four(example, tmp_path):
    game = example("connect_four")(5, 4)
    table = own.solve(game)
    assert (len(table), table.summary.start.result) == (3_945_711, "draw")

    small = example("connect_four")(4, 3)
    plain = dataclasses.replace(small, compiled=False, symmetries=None, layer=None)
    compiled = own.solve(small)
    expected = own.solve(plain)
    assert (compiled.summary, len(compiled)) == (expected.summary, 12_031)
    assert all(compiled[position] == expected[position] for position in list(expected)[::7])
    compiled.save(tmp_path / "table")
    assert own.verify(small, tmp_path / "table").statement["positions"] == 12_031


def test_a_search_has_its_proof(example, tmp_path):
    game = example("connect_four")(4, 4)
    found = own.search(game, proof=tmp_path / "proof")
    assert (found.result, found.score) == ("draw", 0)
    assert found.move in game.moves(game.start)
    assert "the player to move draws" in own.verify(game, tmp_path / "proof").claim


def test_othello(example, tmp_path):
    game = example("othello")
    table = own.solve(game)
    assert table.score(game.start) == -8
    line = table.best_line(game.start)
    assert game.ending(line[-1]) in (8, -8)
    # Plain Python is slow, so it searches from where each player has made a best move.
    assert own.search(dataclasses.replace(game, compiled=False), line[1], margin=True).score == -8


def test_morris_with_three_men(example):
    """Without its symmetries and its layers, the solver takes another path to the same counts."""
    game = example("morris")(3)
    table = own.solve(game)
    assert (
        table.summary == own.solve(dataclasses.replace(game, symmetries=None, layer=None)).summary
    )
    assert table.summary.draws > 0


def test_without_numba_the_same_functions_run(monkeypatch, caplog):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert str(own.solve(PackedGame("take", 10, take)).summary.start) == "win in 7 plies"
    assert "without Numba" in caplog.text


def test_an_error_in_compiled_rules_reaches_the_user():
    def moves(heap):
        # It is deeper than the positions that are tried beforehand.
        yield heap + 1 + 0 // (heap - 5000)

    with pytest.raises(ZeroDivisionError) as caught:
        own.solve(PackedGame("faulty", 0, moves))
    assert caught.traceback[-1].name == "moves"


def test_rules_that_compile_to_something_else_are_refused():
    def wraps(heap):
        yield (heap * 3**39 + 1) % 1009

    def uses_a_file(heap):
        yield len(open(str(heap)).read()) if heap else 0  # noqa: SIM115

    with pytest.raises(hissho.InputError, match="passes 63 bits"):
        own.solve(PackedGame("wraps", 7, wraps))
    with pytest.raises(hissho.InputError, match="compiled=False"):
        own.solve(PackedGame("file", 0, uses_a_file))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"start": -1}, "from 0 to 2"),
        ({"moves": lambda heap: [1 << 63]}, "takes a pair"),
        ({"moves": lambda heap: [(1, 2)]}, "must be an integer"),
        ({"ending": lambda heap: "win"}, "the ending of 10 is 'win'"),
        ({"ending": lambda heap: heap == 0}, "the ending of 10 is False"),
        ({"ending": lambda heap: 1001}, "to 1,000"),
        ({"layer": lambda heap: heap}, "lower layer"),
        ({"player": lambda heap: 2}, "the player of"),
        ({"symmetries": lambda heap: [heap, heap ^ 1]}, "given as an image"),
        ({"symmetries": lambda heap: []}, "include the position itself"),
    ],
)
def test_rules_that_break_a_promise(changes, words):
    with pytest.raises(hissho.InputError, match=words):
        own.solve(dataclasses.replace(TAKE, **changes))


def test_a_limit_says_how_far_it_got_and_a_checkpoint_is_for_one_game(tmp_path):
    endless = PackedGame("endless", 0, lambda n: [2 * n + 1, 2 * n + 2], compiled=False)
    with pytest.raises(hissho.TimeLimitError) as caught, hissho.limits(time="1s"):
        own.solve(endless)
    assert "positions_at_least" in caught.value.known
    first = own.solve(TAKE, checkpoint=tmp_path / "checkpoint")
    assert own.solve(TAKE, checkpoint=tmp_path / "checkpoint") == first
    with pytest.raises(hissho.InputError, match="other rules"):
        own.solve(dataclasses.replace(TAKE, moves=range), checkpoint=tmp_path / "checkpoint")


def test_a_table_is_saved_pickled_and_drawn(tmp_path):
    table = own.solve(TAKE)
    table.save(tmp_path / "table")
    assert own.Table(TAKE, tmp_path / "table") == table == pickle.loads(pickle.dumps(table))
    assert 11 not in table
    assert "ten" not in table
    assert table.moves(4)[0][0] == 3
    stats = table.stats()
    assert (stats.longest_wins, stats.full_zugzwangs) == (own.Examples(1, (10,)), None)
    assert stats.scores == {-1: 4, 1: 7}
    assert "plies to the end" in table.svg()

    misere = dataclasses.replace(TAKE, ending=lambda heap: None if heap else 1)
    with pytest.raises(hissho.InputError, match="does not fit these rules"):
        own.Table(misere, tmp_path / "table")[0]
    with pytest.raises(hissho.InvalidError, match="0 is listed as a loss"):
        own.verify(misere, tmp_path / "table")


def test_the_solution_of_a_class_is_a_table_too(tmp_path):
    solution = own.solve(Words())
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert solution.table.summary == solution.summary
    lost = sum(1 for outcome in solution.values() if outcome.result == "loss" and outcome.plies)
    solution.save(tmp_path / "table")
    assert own.Table(Words(), tmp_path / "table").stats().full_zugzwangs.count == lost > 0


def test_positions_need_a_text_that_tells_them_apart(tmp_path):
    class Vague:
        def __repr__(self):
            return "vague"

    @dataclasses.dataclass
    class Two(own.Game):
        first: object
        second: object

        def start(self):
            return self.first

        def moves(self, position):
            return [self.second]

    for kind, words in (object, "needs a __repr__"), (Vague, "both written vague"):
        with pytest.raises(hissho.InputError, match=words):
            own.solve(Two(kind(), kind())).save(tmp_path / "table")


def test_play_at_the_terminal(monkeypatch, capsys):
    named = dataclasses.replace(TAKE, start=4, move_name=lambda heap, after: "ab"[heap - after - 1])
    monkeypatch.setattr(sys, "stdin", io.StringIO("c\nhint\nA\nundo\nb\n"))
    own.solve(named).play()
    printed = capsys.readouterr().out
    for words in "'c' is no move", "a: win in 3 plies", "Hissho plays b.\n\n0\nYou lose.":
        assert words in printed


def test_a_referee_s_commands(tmp_path):
    rules = tmp_path / "rules.py"
    table = tmp_path / "table"
    proof = tmp_path / "proof"
    rules.write_text(f"from hissho import own\n{inspect.getsource(Words)}game = Words")
    assert command("solve", rules, "-o", table)[1]["positions"] == 64
    assert command("verify", rules, table, seed="1")[1]["complete"]
    assert command("probe", rules, table, "AE", "io", "b", seed="2")[1]["moves"][0]["name"] == "c"
    assert command("stats", rules, table, "--svg", tmp_path / "svg")[1]["full_zugzwangs"]["count"]
    assert command("search", rules, "ae", "io", "b", "--proof", proof)[1]["move"] == "c"
    assert "wins" in command("verify", rules, proof, seed="3")[1]["claim"]
    assert command("solve", rules, "-o", rules)[0] == 2
    assert command("probe", rules, table, "z")[1]["error"]["kind"] == "input"
    table.write_bytes(table.read_bytes()[:-9])
    assert command("verify", rules, table)[0] == 1


def test_open_spiel(tmp_path):
    tic_tac_toe = own.OpenSpielGame("tic_tac_toe")
    table = own.solve(tic_tac_toe)
    assert (len(table), table.summary.start.result) == (5478, "draw")
    assert table[tic_tac_toe.game.new_initial_state().child(4).child(1)].result == "win"

    # Who completes a box moves again.
    for name in (
        "dots_and_boxes(num_rows=1,num_cols=2)",
        "nim(pile_sizes=1;2;3)",
        "hex(board_size=2)",
    ):
        game = own.OpenSpielGame(name)
        start = game.game.new_initial_state()
        expected = minimax(start)
        assert own.solve(game).score(start) == own.search(game, margin=True).score == expected
    by_histories = own.OpenSpielGame("hex(board_size=2)", merge=False)
    own.solve(by_histories).save(tmp_path / "table")
    assert own.verify(by_histories, tmp_path / "table").statement["score"] == 1
    for name, need in ("pig", "no chance"), ("phantom_ttt", "perfect information"):
        with pytest.raises(hissho.InputError, match=need):
            own.OpenSpielGame(name)


def minimax(state):
    if state.is_terminal():
        return state.returns()[0]
    best = min if state.current_player() else max
    return best(minimax(state.child(action)) for action in state.legal_actions())
