import json
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import game
from game.cli import main
from tests.solver.tools import ENDLESS

RAISING_MOD = """
from game.mod import System

class Faulty(System):
    "Raises."
    name = "faulty"
    def process(self):
        raise KeyError("oops")

def register(registry):
    registry.system(Faulty)
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs process groups and a terminal")


@pytest.fixture
def pack(tmp_path):
    def write(*boards):
        maps = (board.replace("/", "\n").replace(" ", "_") for board in boards)
        levels = "".join(f"[[level]]\nmap = '''\n{rows}\n'''\n" for rows in maps)
        path = tmp_path / "pack.toml"
        path.write_text(f'format = 1\nlegend = {{ _ = "floor", H = "heavy" }}\n{levels}')
        return str(path)

    return write


def solve(capsys, *args):
    status = main(["solve", *args, "--json"])
    output = capsys.readouterr()
    assert output.err == ""
    levels = json.loads(output.out)["levels"]
    return status, [(level["number"], level["result"], level["moves"]) for level in levels]


def start(*args, **options):
    command = [sys.executable, "-m", "game", "solve", *args]
    root = Path(game.__file__).parent.parent
    return subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True, **options)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_every_level_gets_a_result_in_order(pack, capsys, jobs):
    others = set(multiprocessing.active_children())
    file = pack("P+@", "P+#@", "P.", "+@", "P +@")
    assert solve(capsys, file, "--jobs", jobs) == (
        1,
        [
            (1, "solved", "R"),
            (2, "unsolvable", None),
            (3, "gave_up", None),
            (4, "gave_up", None),
            (5, "solved", "rR"),
        ],
    )
    assert set(multiprocessing.active_children()) <= others


def test_flags(pack, capsys):
    file = pack("P1 @", ENDLESS)
    assert solve(capsys, file, "--level", "1", "--disable", "countdown") == (
        0,
        [(1, "solved", "RR")],
    )
    slow = ("--level", "2", "--time", "0.05", "--optimal", "moves")
    assert solve(capsys, file, *slow) == (1, [(2, "gave_up", None)])


def test_text_output(pack, capsys):
    assert main(["solve", pack("P +@", "P.")]) == 1
    heading, moves, skipped, summary = capsys.readouterr().out.splitlines()
    assert "solved (moves 2, pushes 1" in heading
    assert (moves, summary) == ("rR", "1 of 2 solved")
    assert "skipped" in skipped


@pytest.mark.parametrize(
    ("board", "flags", "cause"),
    [("P.", [], "real time"), ("+@", [], "no player"), ("P+@", ["--disable", "inpt"], "'input'")],
)
def test_bad_input(pack, capsys, board, flags, cause):
    assert main(["solve", pack(board), *flags]) == 2
    assert cause in capsys.readouterr().err


def test_a_mod_that_raises_in_another_process_is_named(pack, capsys, tmp_path):
    (mod := tmp_path / "faulty.py").write_text(RAISING_MOD)
    assert main(["solve", pack("P+@", "P+@"), "--mod", str(mod), "--jobs", "2"]) == 2
    assert "faulty.py:8" in capsys.readouterr().err


def test_a_worker_that_dies_is_reported_and_the_rest_are_solved(pack, capsys, tmp_path):
    fatal = 'if self.world.grid.width == 4: __import__("os")._exit(7)'
    (mod := tmp_path / "fatal.py").write_text(RAISING_MOD.replace('raise KeyError("oops")', fatal))
    command = ["solve", pack("P +@", "P+@", "P+@"), "--mod", str(mod), "--jobs", "2"]
    cause = "the worker process stopped unexpectedly (exit status 7)"
    assert main(command) == 1
    assert f"failed: {cause}" in capsys.readouterr().out
    main([*command, "--json"])
    levels = json.loads(capsys.readouterr().out)["levels"]
    assert [(each["moves"], each["error"]) for each in levels] == [
        (None, cause),
        *[("R", None)] * 2,
    ]


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize(("send", "number"), [("killpg", signal.SIGINT), ("kill", signal.SIGTERM)])
def test_ctrl_c_or_sigterm_ends_it_cleanly(pack, jobs, send, number):
    flags = ("--time", "60", "--optimal", "moves", "--jobs", jobs)
    with start(
        pack("P+@", ENDLESS, ENDLESS),
        *flags,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert "solved" in process.stdout.readline()
        getattr(os, send)(process.pid, number)
        # The pipes close only when the last process that shares them has ended.
        rest, errors = process.stdout.read(), process.stderr.read()
    assert (process.returncode, errors) == (128 + number, "")
    assert "of 3 solved" in rest


def test_a_fault_in_clearing_up_after_a_signal_is_not_shown(pack, capsys, monkeypatch):
    def stopped_mid_change(*_, **__):
        try:
            signal.raise_signal(signal.SIGTERM)
        finally:
            raise KeyError("half undone")

    monkeypatch.setattr("game.solver.batch.solve", stopped_mid_change)
    assert solve(capsys, pack("P+@")) == (128 + signal.SIGTERM, [])


@posix_only
def test_progress_is_shown_on_a_terminal_and_kept_out_of_the_json(pack):
    ours, theirs = os.openpty()
    terminal = os.environ | {"TERM": "xterm"}
    with start(pack("P+@"), "--json", stderr=theirs, env=terminal) as process:
        assert json.load(process.stdout)["levels"][0]["moves"] == "R"
    assert b"positions" in os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)


@posix_only
def test_the_bar_keeps_its_own_escapes_and_lets_no_others_by(pack, tmp_path):
    noisy = RAISING_MOD.replace('raise KeyError("oops")', r'print("said\x1b[45m\x9b\u202e")')
    (mod := tmp_path / "noisy.py").write_text(noisy)
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "game", "solve", pack("P+@"), "--mod", mod]
    terminal = os.environ | {"TERM": "xterm"}
    subprocess.run(command, stdout=theirs, stderr=theirs, env=terminal, check=True)
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours)
    os.close(theirs)
    assert "said\r\n" in shown
    assert "\x1b[?25l" in shown  # The bar hides the cursor.
    assert not any(code in shown for code in ("\x1b[45m", "\x9b", "\u202e"))
