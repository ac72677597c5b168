"""`--bot` without a window."""

import json
import sys
from functools import partial

import esper
import pytest

from game.cli import main
from tests.boards import level_text

PUZZLE = level_text("#P + @#/#     #")
MAZE = level_text("#P...#")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])
    monkeypatch.setattr("game.bot.PATIENCE", {"turns": 50, "realtime": 120})

    def run(level, code, *flags, encoding="utf-8"):
        (tmp_path / "level.toml").write_text(level, encoding="utf-8")
        (tmp_path / "bot.py").write_text(code, encoding=encoding)
        status = main(["run", "level.toml", "--bot", "bot.py", *flags])
        assert esper.current_world == "default"
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("level", [PUZZLE, MAZE], ids=["turns", "realtime"])
@pytest.mark.parametrize("answer", ["'r'", "'R'", "'right'"])
def test_a_bot_wins_in_either_pace(run, level, answer):
    status, out, err = run(level, f"def play(game): return {answer}")
    assert (status, out.splitlines()[-1][:4], err) == (0, "won:", "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_plan_is_played_out_however_the_file_was_saved(run, encoding):
    code = "plans = iter(['d', 'u3r'])  # é\r\ndef play(game): return next(plans)"
    assert "won: tick 5" in run(PUZZLE, code, encoding=encoding)[1]


@pytest.mark.parametrize("level", [PUZZLE, MAZE], ids=["turns", "realtime"])
def test_a_bot_cannot_change_the_game(run, level):
    meddler = """
def play(game):
    print("thinking")
    game.set_system("movement", False)
    game.undo(2)
    game.move("d") if game.find("crate") else (game.steer("l"), game.tick(9))
    return "r"
"""
    assert run(level, meddler, "--json")[1] == run(level, "play = lambda _: 'r'", "--json")[1]


def test_a_bot_sees_the_game_as_it_is(run):
    """Its copy holds the same key, so it can play on to what will really happen."""
    code = "import json\ndef play(g):\n    g.tick(9); print(json.dumps(g.state()))\n    return 'r'"
    run = partial(run, level_text("#P...#", coast=False), code, "--json", "--ticks")
    seen = run("2")[2].splitlines()[-1]
    assert json.loads(seen) == json.loads(run("10")[1])


@pytest.mark.parametrize(
    ("level", "code", "message"),
    [
        (
            PUZZLE,
            "def play(game):\n    f()\ndef f():\n    1 / 0",
            "4: the bot raised ZeroDivisionE",
        ),
        (MAZE, "\ndef play(game):\n    game.find('x')", "3: the bot raised InputError: unknown"),
        (MAZE, "import sys\ndef play(game):\n    sys.exit()", "3: the bot raised SystemExit\n"),
        (PUZZLE, "\nimport nothing_here", "2: the bot raised ModuleNotFoundError"),
        (PUZZLE, "\ndef play(game)\n", "2: the bot is not valid Python: expected ':'"),
        (PUZZLE, "\ndef play(): pass", "2: the bot raised TypeError"),
        (PUZZLE, "def bot(game): pass", " a bot must define play(game)"),
        (PUZZLE, "def play(game): return ['r']", "1: the bot's play() returned ['r']; it must be"),
        (PUZZLE, "def play(game): return 'north'", "1: the bot's play() returned 'north'"),
        (MAZE, "def play(game): return 'rr'", "1: the bot's play() returned 'rr'; it must be one"),
        (
            PUZZLE,
            "def play(game): return 'ru'",
            "1: the bot's move 2, 'u', is refused by collision",
        ),
    ],
)
def test_a_broken_bot_is_named_with_its_line(run, level, code, message):
    status, out, err = run(level, code)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"chompoban: bot.py:{message}")


def test_a_bot_that_never_answers_is_stopped_where_it_is(run):
    code = "def play(game):\n    while True: game.copy().move('r')"
    status, _, err = run(PUZZLE, code, "--time", "0.2")
    assert status == 2
    assert "bot.py:2: the bot was stopped here, with no answer after 0.2 s" in err


@pytest.mark.parametrize(
    ("level", "answer", "message"),
    [
        (PUZZLE, "None", "gave up"),
        (PUZZLE, "'du'", "nowhere new in 50 moves"),
        (MAZE, "None", "nowhere new in 2 seconds"),
    ],
)
def test_a_bot_that_gets_nowhere_is_stopped(run, level, answer, message):
    status, out, err = run(level, f"def play(game): return {answer}")
    assert (status, "playing: tick" in out, message in err) == (1, True, True)


def test_a_bot_imports_a_file_beside_it_and_takes_a_mods_action(run, tmp_path):
    (tmp_path / "bot_helper.py").write_text("MOVE = 'x'", encoding="utf-8")
    code = "from bot_helper import MOVE\ndef play(game): return MOVE"
    for pace in ("turns", "realtime"):
        level = level_text("+Z @", pace=pace, legend={"Z": "swapper"})
        assert run(level, code, "--mod", "swap", "--ticks", "1")[1].startswith("Z+ @")


def test_a_bot_takes_no_other_input_and_needs_a_level(run, capsys):
    assert "leave out --moves" in run(PUZZLE, "", "--moves", "r")[2]
    assert main(["--bot", "bot.py"]) == main(["crates", "--bot", "missing.py"]) == 2
    needs, missing = capsys.readouterr().err.splitlines()
    assert ("needs a level" in needs, "missing.py: cannot read" in missing) == (True, True)
