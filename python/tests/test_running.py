"""Limits, progress, Ctrl-C, the GIL and the command."""

import json
import signal
import subprocess
import sys
import threading
from datetime import timedelta

import pytest

import hissho
from hissho import cgt, mastermind, own, puyo, shogi

PATIENCE = 120


def endless():
    """No one has settled this game."""
    puyo.solve(4, 5)


class Enough(Exception):
    pass


@pytest.mark.parametrize("time", [0.05, "50ms", timedelta(milliseconds=50)])
def test_a_time_limit_gives_bounds_and_ends_with_its_block(time):
    expected = pytest.raises(hissho.TimeLimitError)
    with hissho.limits(time=time), hissho.limits(threads=1), expected as caught:
        endless()
    assert caught.value.known["height_at_least"] >= 1
    assert hissho._limits.settings.get().time is None


def test_a_long_calculation_keeps_to_the_limits_too():
    with hissho.limits(time=0.05), pytest.raises(hissho.TimeLimitError):
        hissho.value('domineering("' + "|".join(["." * 9] * 9) + '")')
    with hissho.limits(memory=1 << 20), pytest.raises(hissho.MemoryLimitError):
        shogi.solve("4x4")


@pytest.mark.parametrize(
    "limit", [{"threads": 0}, {"memory": "lots"}, {"time": -1}, {"progress": "yes"}]
)
def test_a_bad_limit_is_refused(limit):
    with pytest.raises(hissho.InputError, match=next(iter(limit))), hissho.limits(**limit):
        pass


class Counting(own.Game):
    def start(self):
        return 0

    def moves(self, position):
        return [position + 1]


@pytest.mark.parametrize(
    "call",
    [
        endless,
        lambda: cgt.census(16),
        lambda: mastermind.solve(mastermind.Game(5, 8)),
        lambda: shogi.Variant("minishogi").perft(20),
        lambda: own.solve(Counting()),
    ],
)
def test_progress_is_reported_and_can_end_a_call(call):
    def show(progress):
        if progress.stage:
            raise Enough(progress)

    with hissho.limits(progress=show, time=PATIENCE), pytest.raises(Enough) as caught:
        call()
    assert str(caught.value).startswith(caught.value.args[0].stage)


@pytest.mark.parametrize("progress", [True, None])
def test_progress_is_shown_on_request_and_then_erased(progress, capsys, monkeypatch):
    def show_and_stop(watcher, *figures, show=hissho._limits.Watcher.show):
        show(watcher, "busy", 1, 4, 2.0)
        raise Enough

    monkeypatch.setattr(hissho._limits.Watcher, "show", show_and_stop)
    with hissho.limits(progress=progress), pytest.raises(Enough):
        endless()
    assert capsys.readouterr().err == ("\rbusy: 25%, 2 s\r" + " " * 14 + "\r" if progress else "")


def test_a_long_call_releases_the_gil():
    has_begun = threading.Event()
    has_run = threading.Event()
    other = threading.Thread(target=lambda: has_begun.wait(PATIENCE) and has_run.set())

    def show(_):
        if has_run.is_set():
            raise Enough
        has_begun.set()

    # With so long an interval, only a call that gives up the GIL lets the other thread run.
    interval = sys.getswitchinterval()
    other.start()
    sys.setswitchinterval(10 * PATIENCE)
    try:
        with hissho.limits(progress=show, time=PATIENCE), pytest.raises(Enough):
            endless()
    finally:
        sys.setswitchinterval(interval)
        other.join()


INTERRUPTED = """
import itertools, signal, hissho

class Stuck(hissho.own.ImpartialRuleset):
    def moves(self, position):
        return itertools.repeat(position) if position else announce(None) or spin()

def spin():
    while True:
        pass

def announce(_, once=[print]):
    if once:
        once.pop()("running", flush=True)

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    with hissho.limits(progress=announce):
        {call}
except KeyboardInterrupt:
    print(hissho.value("* + *"))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a Unix signal")
@pytest.mark.parametrize(
    "call",
    [
        "hissho.puyo.solve(4, 5)",
        "hissho.own.Evaluator(Stuck()).value(0)",
        "hissho.own.Evaluator(Stuck()).value(1)",
    ],
)
def test_ctrl_c_ends_a_call_but_not_the_process(call):
    script = [sys.executable, "-c", INTERRUPTED.format(call=call)]
    with subprocess.Popen(script, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "running\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=PATIENCE)[0] == "0\n"
        finally:
            child.kill()


@pytest.mark.parametrize(
    ("arguments", "status", "key"),
    [(["cgt", "eval", "-1/2"], 0, "value"), (["cgt", "evl"], 2, "error")],
)
def test_the_command(arguments, status, key):
    command = [sys.executable, "-m", "hissho", "--json", *arguments]
    ended = subprocess.run(command, capture_output=True, timeout=PATIENCE, check=False)
    assert (ended.returncode, list(json.loads(ended.stdout))) == (status, [key])
