"""Long calls let other threads run, and stop on Ctrl-C."""

import _thread
import os
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import moonring
from moonring import game, maze, xor


def hard_level():
    """26 kinds of key, eight of each, on open floor: far too many orders to try."""
    cells = list(("0" + "abcdefghijklmnopqrstuvwxyz" * 8).ljust(200 * 200, "."))
    random.Random(1).shuffle(cells)
    return maze.read(["".join(cells[at : at + 200]) for at in range(0, len(cells), 200)])


def large_matrix():
    chance = random.Random(1)
    return xor.Matrix([chance.getrandbits(30_000) for _ in range(30_000)])


LONG_CALLS = {
    "solve": (hard_level, maze.solve),
    "audit": (hard_level, maze.audit),
    "solve_many": (lambda: [hard_level()] * 3, maze.solve_many),
    "oracle": (hard_level, lambda level, **limits: maze.Oracle(level, **limits).steps_left()),
    "period": (
        lambda: "officers",
        lambda rules, **limits: game.period(rules, max_heap=10**9, **limits),
    ),
    "custom": (
        lambda: game.Custom(lambda n: [n + 1]),
        lambda own, **limits: own.grundy(0, **limits),
    ),
    "inverse": (large_matrix, xor.inverse),
}


@pytest.fixture(autouse=True)
def _heeding_ctrl_c():
    """A script that starts the tests in the background leaves SIGINT ignored."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.parametrize("name", LONG_CALLS)
def test_another_thread_runs_and_interrupts(name):
    prepare, call = LONG_CALLS[name]
    argument, interrupter = prepare(), threading.Timer(0.1, _thread.interrupt_main)
    started = time.monotonic()
    interrupter.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call(argument, time_limit=30, jobs=2)
    finally:
        interrupter.cancel()
    assert time.monotonic() - started < 15


def test_progress_comes_on_the_calling_thread_and_may_stop_the_work():
    reports = []

    def progress(done, total, unit):
        reports.append((threading.current_thread(), done, unit))
        if len(reports) == 2:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        game.period("officers", max_heap=10**9, progress=progress, time_limit=30)
    assert {(thread, unit) for thread, _, unit in reports} == {
        (threading.current_thread(), "heaps")
    }


def test_limits():
    solution = maze.solve(hard_level(), time_limit=0.05)
    assert (solution.status, solution.reason) == ("unknown", "time")
    with pytest.raises(moonring.Exhausted) as raised:
        xor.rank(np.ones((3000, 3000), bool), memory_limit=0.5)
    assert raised.value.reason == "memory"


def test_threads_share_an_oracle():
    level = maze.generate(41, 41, 4, seed=1)
    oracle = maze.Oracle(level)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(oracle.steps_left, [None] * 20)) == {level.steps}


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_the_command_dies_of_ctrl_c():
    line = [sys.executable, "-m", "moonring", "game", "values", "nim", "--up-to", str(10**15)]
    with subprocess.Popen(
        line,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stdout.read(1)
            process.send_signal(signal.SIGINT)
            assert process.wait(15) == -signal.SIGINT
        finally:
            process.kill()
