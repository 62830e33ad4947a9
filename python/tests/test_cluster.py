"""The sweeps on a local Dask cluster, against the same calls in one process."""

import asyncio
import time

import pytest
from distributed import Client, LocalCluster, Worker

import hissho
from hissho import cgt, mastermind, puyo, shogi

# Dask's own warnings are not ours to fix.
pytestmark = pytest.mark.filterwarnings("default")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    cluster = LocalCluster(
        host="127.0.0.1",
        processes=True,
        # The scheduler serves HTTP even with no dashboard; `None` would do so on every interface.
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        n_workers=2,
        threads_per_worker=2,
        local_directory=tmp_path_factory.mktemp("dask"),
    )
    with cluster, Client(cluster, timeout=120) as client:
        yield client


@pytest.mark.parametrize(("tiles", "green"), [(1, False), (8, False), (6, True)])
def test_census(client, tiles, green):
    assert cgt.census(tiles, green=green, client=client) == cgt.census(tiles, green=green)


@pytest.mark.parametrize("options", [{}, {"objective": "worst"}, {"max_guesses": 4}])
def test_first_guesses(client, options):
    game = mastermind.Game(4, 4)
    objective = options.get("objective", "total")

    def ranking(client):
        sweep = mastermind.first_guesses(game, **options, client=client)
        return [(guess, getattr(found, objective), found.optimal) for guess, found in sweep.items()]

    spread = ranking(client)
    assert spread == ranking(None)
    assert spread[0][1] == getattr(mastermind.solve(game, **options), objective)


def verdict(variant, sfen, **options):
    try:
        found = shogi.search(variant, sfen, **options)
    except hissho.LimitError as undecided:
        return str(undecided)
    assert (found.move is None) == (found.result == "loss" or not found.variation)
    assert len(found.variation) <= found.plies_at_most
    end = shogi.search(variant, f"{found.sfen} moves {' '.join(found.variation)}", checks_only=True)
    assert end.plies_at_most == 0
    return found.result


@pytest.mark.parametrize(
    ("variant", "sfen", "checks_only", "expected"),
    [
        ("4x4", "1g2/gs1K/2S1/k3 w -", False, "win"),
        ("minishogi", "1bsgk/2p2/4R/GK1S1/3B1 w PR", False, "loss"),
        ("dobutsu", "1le/3/+cLE/+cG1 b G", False, "loss"),
        ("minishogi", "4k/5/4P/5/5 b G", True, "win"),
        ("minishogi", "4k/5/4P/5/5 b G moves G*1b", True, "loss"),
        ("minishogi", "4k/5/5/5/R4 b -", True, "neither side can force a win by checks alone"),
        ("minishogi", "4k/5/5/5/K4 b -", False, "neither side can force a win: the position is a"),
    ],
)
def test_shogi_search(client, variant, sfen, checks_only, expected):
    spread = verdict(variant, sfen, checks_only=checks_only, client=client)
    assert spread == verdict(variant, sfen, checks_only=checks_only)
    assert spread.startswith(expected)


def test_a_shogi_search_that_perpetual_check_decides(client):
    rules = "start = '3/K2/Ssk b - 1'\npromotion_ranks = 0\nperpetual_check = 'loses'"
    variant = shogi.Variant.parse(rules)
    spread = shogi.search(variant, "startpos", client=client)
    assert (spread.result, spread.plies_at_most) == ("win", None)
    assert spread == shogi.search(variant, "startpos")


def test_a_time_limit_ends_a_shogi_search(client):
    with (
        hissho.limits(time=0.3),
        pytest.raises(hissho.TimeLimitError, match=r"0\.3s .* first move"),
    ):
        shogi.search("minishogi", "startpos", client=client)


def winners(found):
    return [[cell.winner for cell in row.cells] for row in found.rows]


def test_map(client, tmp_path):
    spread = puyo.map(3, 2, budget=None, folder=tmp_path, client=client)
    assert winners(spread) == winners(puyo.map(3, 2, budget=None))
    assert winners(spread) == winners(puyo.map(3, 2, budget=0, folder=tmp_path))
    assert all(cell.winner for row in spread.rows for cell in row.cells)
    for proof in {cell.proof for row in spread.rows for cell in row.cells}:
        assert hissho.verify(tmp_path / proof).claim


def test_a_time_limit_leaves_a_map_open(client):
    with hissho.limits(time=0.2):
        assert None in winners(puyo.map(4, 5, budget=None, client=client))[3]


def test_an_error_on_a_worker_keeps_its_class(client):
    with pytest.raises(hissho.InputError, match="most tiles"):
        cgt.census(0, client=client)
    with hissho.limits(time=0.1), pytest.raises(hissho.TimeLimitError):
        cgt.census(16, client=client)


def test_an_interrupted_sweep_frees_the_workers(client):
    def interrupt_once_running(_):
        if all(client.run(lambda dask_worker: dask_worker.state.executing_count).values()):
            raise KeyboardInterrupt

    with hissho.limits(progress=interrupt_once_running), pytest.raises(KeyboardInterrupt):
        mastermind.first_guesses(mastermind.Game(5, 7), client=client)
    with hissho.limits(time=120):
        assert cgt.census(3, client=client).values == cgt.census(3).values


def test_waiting_leaves_no_tasks_in_the_caller(client):
    async def count_tasks():
        return len(asyncio.all_tasks())

    counts = []

    def watch(_):
        counts.append(client.sync(count_tasks))
        if len(counts) == 30:
            raise KeyboardInterrupt

    with hissho.limits(progress=watch), pytest.raises(KeyboardInterrupt):
        cgt.census(16, client=client)
    # With a task left behind for each share at each refresh, there would be 100 more.
    assert counts[-1] < counts[4] + 20


def test_a_worker_that_joins_gets_a_share_of_the_census(client, tmp_path):
    totals = []
    joined = []

    # The new worker is in this process, as the others would go on counting while one started.
    async def join():
        place = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "dashboard": False}
        return await Worker(client.scheduler.address, nthreads=2, local_directory=tmp_path, **place)

    def grow_until_all_work(progress):
        if not joined:
            joined.append(client.sync(join))
        totals.append(progress.total)
        busy = client.run(lambda dask_worker: dask_worker.state.executing_count)
        if progress.total > totals[0] and list(busy.values()) == [2, 2, 2]:
            raise KeyboardInterrupt

    with hissho.limits(progress=grow_until_all_work, time=120), pytest.raises(KeyboardInterrupt):
        cgt.census(16, client=client)
    [worker] = joined
    # A worker that is closed no longer hears that its parts are cancelled.
    while worker.state.executing_count:
        time.sleep(0.01)
    client.sync(worker.close)
    assert (totals[0], totals[-1]) == (4, 6)


@pytest.mark.parametrize(
    ("ruleset", "position"),
    [
        ("domineering", "....|....|...."),
        ("clobber", "xoxo|oxox"),
        ("nogo", "...|..."),
        ("cram", "."),
    ],
)
@pytest.mark.parametrize("misere", [False, True])
def test_who_wins(client, ruleset, position, misere):
    board = cgt.Board(ruleset, position)
    spread = board.outcome(misere=misere, client=client)
    assert spread.outcome == board.outcome(misere=misere).outcome
    if spread.left.move is not None:
        assert not cgt.Board(ruleset, spread.left.position).outcome(misere=misere).right.wins
    alone = board.outcome(first="right", misere=misere, client=client)
    assert (alone.outcome, alone.left, alone.right.wins) == (None, None, spread.right.wins)


def test_a_time_limit_ends_a_search_for_the_winner(client):
    with hissho.limits(time=0.3), pytest.raises(hissho.TimeLimitError):
        cgt.Board("clobber", "|".join(["xoxoxoxo", "oxoxoxox"] * 4)).outcome(client=client)
