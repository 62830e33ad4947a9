import pickle
from xml.etree import ElementTree

import pytest

import hissho
from hissho import cgt, mastermind, puyo, shogi, value


def test_boards():
    board = cgt.Board("tiles", "B o R L")
    assert (board.position, board.value()) == ("LoRL", 0.5)
    analysis = board.analyze()
    assert analysis.left == (cgt.Move(analysis.left[0].position, value(0), True, True, "b1-a1"),)
    assert analysis.right[0].position.value() == analysis.right[0].value == 1
    assert board.reduce("door").value() == 0.5
    assert cgt.construct(value("{2|^}"), "lattice").value() == value("{2|^}")
    assert len(cgt.find("1/2").position.replace("|", "").replace(".", "")) == 4


def test_census():
    census = cgt.census(5)
    assert census.values == len(census.witnesses) == census.sizes[-1].values
    assert all(cgt.Board("tiles", w.position).value() == value(w.value) for w in census.witnesses)
    pentomino = cgt.census_of_shape("####|#...", green=True)
    assert set(cgt.born_by(2)) <= {value(found.value) for found in pentomino.witnesses}


def test_shogi(tmp_path):
    variant = shogi.Variant.parse("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0")
    summary = shogi.solve(variant, tmp_path / "3x3.table")
    assert (summary.positions, summary.start) == (2838, shogi.Outcome("loss", 4))
    table = pickle.loads(pickle.dumps(shogi.Table(tmp_path / "3x3.table")))
    probe = table.probe()
    line = table.best_line()
    assert (probe.moves[0], len(line)) == (shogi.Move(line[0], summary.start), 4)
    assert len(probe.moves) == variant.perft(1)
    assert sum(table.stats().histogram) == summary.wins + summary.losses
    whole = hissho.verify(tmp_path / "3x3.table")
    assert "2,838" in whole.claim
    assert (whole.statement["kind"], whole.statement["positions"]) == ("shogi-table", 2838)
    sampled = hissho.verify(tmp_path / "3x3.table", sample=10)
    assert sampled.trusted
    assert (whole.complete, sampled.complete) == (True, False)
    assert (sampled.statement["kind"], sampled.statement["positions"]) == ("shogi-sample", 10)


def test_an_inherited_rule_on_repetition_gets_a_note(tmp_path, caplog):
    (tmp_path / "variants.ini").write_text("[odd:chess]\n[same:minishogi]\n")
    assert shogi.Variant(tmp_path / "variants.ini:same").perft(2) == 181
    assert "nFoldValue" in caplog.text


def test_perpetual_check(tmp_path):
    rules = "start = '1k1/3/KSs b - 1'\npromotion_ranks = 0\nperpetual_check = 'loses'"
    summary = shogi.solve(shogi.Variant.parse(rules), tmp_path / "3x3.table")
    assert summary.start == shogi.Outcome("loss", None)
    assert str(summary.start) == "loss by the perpetual-check rule"
    table = shogi.Table(tmp_path / "3x3.table")
    assert table.probe().moves[0] == shogi.Move("2c3b", summary.start)
    stats = table.stats()
    assert sum(stats.histogram) + stats.perpetual_check.positions == summary.wins + summary.losses


def test_puyo(tmp_path):
    proof = puyo.solve(2, 2)
    cycle = puyo.cycle("AB,CD", 2)
    assert (proof.winner, proof.height, cycle.height) == ("player", 3, 9)
    for found, claim in (proof, "at most 3 high"), (cycle, "at most 9 high"):
        found.save(tmp_path / "proof")
        verified = hissho.verify(tmp_path / "proof")
        assert claim in verified.claim
        assert verified.statement["height"] == found.height
    chain = puyo.chain("B.|A.|AB|AB|AB")
    assert (chain.chain, [step.cleared for step in chain.steps]) == (2, [4, 4])
    winners = [cell.winner for cell in puyo.map(1, 3, budget=None).rows[0].cells]
    assert winners == ["player", "adversary", "adversary"]


def test_puyo_puzzle(tmp_path):
    found = puyo.puzzle(".R....|.RR...|.BBR..|.RRBB.", "RR,RB", "clear", output=tmp_path / "out")
    assert (found.count, found.chain) == (3, None)
    assert hissho.verify(tmp_path / "out").statement["solutions"] == ["1N", "5N 54", "6N 54"]
    assert puyo.puzzle(found.solutions[0].url, listed=1).solutions == found.solutions[:1]
    assert "RR at 1N" in found.svg()
    assert "no solution" in puyo.puzzle("R.....", "RG", "clear").svg()


def test_puyo_with_four_colours():
    assert puyo.solve(7, 4, any_height=True).winner == "player"


def test_mastermind(tmp_path):
    game = mastermind.Game(4, 6, repeats=False)
    strategy = mastermind.solve(game)
    assert (strategy.total, strategy.secrets, strategy.optimal) == (1446, 360, True)
    assert sum(map(len, strategy.lines().values())) == 1446
    strategy.save(tmp_path / "strategy")
    assert mastermind.Strategy.open(tmp_path / "strategy").lines() == strategy.lines()
    knuth = mastermind.follow(mastermind.Game(4, 6), "knuth")
    assert (knuth.first_guess, knuth.worst, knuth.optimal) == ("1122", 5, False)
    assert mastermind.assist(mastermind.Game(4, 6, letters="RGBYOP"), "RRGG=0,4").guess == "GGRR"
    assert mastermind.classes(mastermind.Game(3, 3)) == ["111", "112", "123"]
    assert mastermind.score("1234", "1325") == (1, 2)
    assert mastermind.pattern("crane", "caner") == "GYYYY"


def test_a_mastermind_proof_is_complete(tmp_path):
    assert mastermind.solve(mastermind.Game(3, 4), proof=tmp_path / "proof").total == 206
    verified = hissho.verify(tmp_path / "proof")
    assert (verified.complete, verified.statement["least"]) == (True, 206)


def test_first_guesses_of_words():
    game = mastermind.Words(["bat", "cat", "hat", "mat"], ["bch"])
    totals = {guess: found.total for guess, found in mastermind.first_guesses(game).items()}
    assert list(totals.items())[:2] == [("bch", 8), ("bat", 10)]
    assert list(mastermind.first_guesses(game, max_guesses=2)) == ["bch"]
    assert "bch" not in mastermind.first_guesses(game, consistent=True)


def test_reproduce(tmp_path):
    found = hissho.reproduce("mastermind-answers", "green-four-tiles", output=tmp_path / "report")
    assert [finding.verdict for finding in found] == ["differs", "confirmed"]
    assert (tmp_path / "report/index.html").exists()


@pytest.mark.parametrize(
    "make",
    [
        lambda _: cgt.Board("amazons", "x.|.o"),
        lambda _: cgt.census(3),
        lambda _: value("{2|-1}").thermograph(),
        lambda _: puyo.chain("AA|AA"),
        lambda _: puyo.cycle("AB", 2),
        lambda _: puyo.map(1, 2),
        lambda _: mastermind.solve(mastermind.Game(2, 3)),
        lambda table: table.probe(),
        lambda table: table,
    ],
)
def test_results_are_drawn_and_pickle(make, table):
    result = make(table)
    assert len(ElementTree.fromstring(result._repr_svg_())) > 2
    copy = pickle.loads(pickle.dumps(result))
    assert (repr(copy), copy.svg()) == (repr(result), result.svg())


def test_a_value_has_a_tree():
    assert ">{1|0}<" in value("{2||1|0}").svg()


def test_what_is_too_large_to_draw_is_shown_as_text():
    board = cgt.Board("tiles", "o" + "L" * 60_000)
    assert board._repr_svg_() is None
    with pytest.raises(hissho.LimitError):
        board.svg()


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: cgt.Board("tils", "o"), hissho.InputError, "did you mean `tiles`"),
        (lambda: cgt.census(-1), hissho.InputError, "-1 is negative"),
        (lambda: cgt.find("*9", max_tiles=3), hissho.LimitError, "tiles at least 10"),
        (lambda: shogi.solve("4x5x"), hissho.InputError, "unknown variant"),
        (lambda: shogi.solve("minishogi", "absent/table"), hissho.FileError, "cannot write"),
        (lambda: shogi.Table(__file__), hissho.InputError, "not a Hissho table"),
        (lambda: puyo.solve(0, 2), hissho.InputError, "width"),
        (lambda: puyo.map(budget=-1), hissho.InputError, "budget"),
        (lambda: mastermind.Game(7, 6, repeats=False), hissho.InputError, "colours"),
        (lambda: mastermind.follow(mastermind.Game(2, 2), "knut"), hissho.InputError, "`knuth`"),
        (
            lambda: mastermind.solve(mastermind.Game(3, 3), max_guesses=2),
            hissho.NoStrategyError,
            "in 2 guesses",
        ),
        (lambda: hissho.verify("absent"), hissho.FileError, "absent"),
        (lambda: hissho.reproduce("qan"), hissho.InputError, "`quan`"),
    ],
)
def test_errors_are_specific_and_pickle(call, kind, words):
    with pytest.raises(kind, match=words) as caught:
        call()
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), copy.known) == (kind, str(caught.value), caught.value.known)


def test_a_damaged_proof_is_invalid(fixtures, tmp_path):
    damaged = tmp_path / "proof"
    damaged.write_text((fixtures / "player-1.proof").read_text().replace("height: 3", "height: 2"))
    with pytest.raises(hissho.InvalidError):
        hissho.verify(damaged)


def test_values_and_least_heights_have_complete_proofs(tmp_path):
    proof = tmp_path / "proof"

    def proved(*fields):
        verified = hissho.verify(proof)
        assert verified.complete
        return [verified.statement[field] for field in fields]

    assert cgt.Board("tiles", "LoRL").analyze(proof=proof).value == hissho.value("1/2")
    assert proved("value", "outcome", "options") == ["1/2", "L", {"o.RL": "0", "L.oL": "1"}]
    board = cgt.construct("*", proof=proof)
    assert proved("position", "value") == [board.position, "*"]
    puyo.solve(2, 2, proof=proof)
    assert proved("height_at_least", "height") == [3, 3]
    puyo.cycle("AB,CD", 2, proof=proof)
    assert proved("height_at_least", "height") == [9, 9]


def test_a_table_is_checked_in_parts(fixtures, tmp_path):
    table = fixtures / "shogi-1.table"
    receipts = [tmp_path / "1.receipt", tmp_path / "2.receipt"]
    for number, receipt in enumerate(receipts, 1):
        assert not hissho.verify(table, part=(number, 2), output=receipt).complete
    whole = hissho.verify(table, plain=True)
    assert hissho.verify(table, receipts=receipts).statement == whole.statement
    with pytest.raises(hissho.InvalidError, match="do not cover"):
        hissho.verify(table, receipts=receipts[0])
