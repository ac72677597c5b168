"""`info`, `run`, `verify`, `systems`, `kinds`, and what all commands do with bad input."""

import json

import pytest

from game.cli import main

PACK = """\
format = 1
title = "[bold]Two[/bold]"
[[level]]
title = "Push"
solution = "2r"
map = '''
######
#P+ @#
######
'''
[[level]]
title = "Eat"
recording = { steer = "0:r", ticks = 9 }
map = '#P..#'
"""


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {
        "pack.toml": PACK,
        "wrong.toml": PACK.replace('"2r"', '"ru"'),
        "unsolved.toml": "[[level]]\nmap = 'P'",
        "empty.toml": "",
        "malformed.toml": "format = 1\n[[level]\n",
        "stray.toml": "[[level]]\nmap = 'P?'",
        "nobody.toml": "[[level]]\nmap = '#+#'",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")

    def run(line):
        status = main(line.split())
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in line and out else out, err

    return run


def test_info(cli):
    status, info, _ = cli("info pack.toml --json")
    assert (status, info["format"], info["levels"][1]["pace"]) == (0, "native", "realtime")
    assert info["levels"][0] == {
        **{"number": 1, "title": "Push", "pace": "turns", "width": 6, "height": 3},
        **{"counts": {"wall": 14, "player": 1, "crate": 1, "goal": 1}, "error": None},
    }
    assert cli("info pack.toml")[1].startswith("[bold]Two[/bold] (native)\n   1  Push")
    assert "no player" in cli("info nobody.toml --json")[1]["levels"][0]["error"]


def test_run(cli):
    assert cli("run pack.toml --moves rur") == (
        0,
        "######\n# P+@#\n######\nplaying: tick 1, moves 1, pushes 1, score 0, lives 1\n"
        "refused by collision: a wall is in the way\n",
        "",
    )
    state = cli("--json run pack.toml --level 2 --ticks 60 --steer 5:r")[1]
    assert (state["status"], state["tick"], state["score"]) == ("won", 14, 20)
    assert (
        cli("run pack.toml --moves rr --disable countdown,win_check --json")[1]["status"] != "won"
    )


def test_verify(cli):
    status, report, _ = cli("verify pack.toml wrong.toml --json")
    assert (status, [each["ok"] for each in report["levels"]]) == (1, [True, True, False, True])
    assert report["levels"][2].items() >= {"file": "wrong.toml", "number": 1}.items()
    assert "move 2 is refused by collision" in cli("verify wrong.toml")[1]
    assert cli("verify pack.toml")[0] == 0
    assert cli("verify unsolved.toml")[0] == 1


def test_verify_alone_replays_every_shipped_level(cli):
    status, report, _ = cli("verify --json")
    assert status == 0
    assert len(report["levels"]) >= 48 + 5


def test_systems_and_kinds(cli):
    systems = cli("systems --mod bomb --json")[1]["systems"]
    assert all(system["description"] for system in systems)
    assert {"input", "ghost_ai", "bomb"} <= {system["name"] for system in systems}
    kinds = {kind["name"]: kind for kind in cli("kinds --mod bomb --json")[1]["kinds"]}
    assert kinds["bomb"]["components"].keys() >= {"Explosive", "Countdown", "Pushable", "Mass"}
    assert all(kind["description"] for kind in kinds.values())
    assert "Mass(weight=2)" in cli("kinds")[1]
    assert "push_chain" in cli("systems")[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run missing.toml", "missing.toml: cannot read the file: no such file"),
        ("run .", "cannot read the file"),
        ("run empty.toml", "empty.toml: the file is empty"),
        ("run malformed.toml", "malformed.toml:2"),
        ("run stray.toml", "stray.toml:2: level 1: unknown symbol '?'"),
        ("verify nobody.toml", "no player"),
        ("run pack.toml --disable ghost_a", "unknown system 'ghost_a'; the nearest is 'ghost_ai'"),
        ("run pack.toml --level 3", "there is no level 3"),
        ("run pack.toml --level 0", "from 1"),
        ("run pack.toml --moves rx", "'x' at character 2"),
        ("run pack.toml --ticks 5", "use --moves"),
        ("run pack.toml --level 2 --moves r", "use --ticks"),
        ("run pack.toml --level 2 --steer 0:r", "--steer needs --ticks"),
        ("run pack.toml --level 2 --ticks 5 --steer r", "'r' is not steering"),
        ("run pack.toml --move r", "the nearest is '--moves'"),
        ("run pack.toml --mod stiky", "the nearest is 'sticky'"),
        ("run pack.toml --format sokobn", "the nearest is 'sokoban'"),
        ("slove pack.toml", "the nearest is 'solve'"),
        ("run", "required: FILE"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, line, message):
    status, out, err = cli(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
