"""The folder that PyInstaller builds. These tests skip unless CHOMPOBAN_BUILD names it."""

import json
import os
import subprocess
from pathlib import Path

import pytest

BUILD = os.environ.get("CHOMPOBAN_BUILD")
pytestmark = pytest.mark.skipif(not BUILD, reason="CHOMPOBAN_BUILD does not name a built folder")

# A mod runs inside the program, so it can ask for a hint as the window does.
HINT_MOD = """
import colorsys

from game import loads
from game.play.session import Session
from game.solver.hint_client import HintClient

def register(registry):
    client = HintClient()
    client.ask_hint(Session(loads("######\\n#@ $.#\\n######")[0]))
    print("hint:", client.reply.result(120).moves)
    client.close()
"""

SOURCE_MOD = """
from game import loads
from game.debugger.source import path_of
from game.debugger.stepping import refusing_line
from game.play.session import Session
from game.ui.debugger.listing import rows_of

def register(registry):
    session = Session(loads("#####\\n#@$.#\\n#####")[0])
    session.move("l")
    place = refusing_line(session, session.world.refusal)
    print(path_of(place, session.level), place.code, len(rows_of(place.text, 500)) > 20)
"""


@pytest.fixture
def chompoban(tmp_path):
    def run(line):
        command = [Path(BUILD).absolute() / "chompoban", *line.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


def test_it_has_the_shipped_levels(chompoban):
    assert len(json.loads(chompoban("verify --json"))["levels"]) > 50


def test_two_jobs_solve_levels_that_need_a_mod(chompoban, tmp_path):
    top = 'requires = ["sticky"]\nlegend = { s = "sticky" }\n'
    (tmp_path / "two.toml").write_text(top + '[[level]]\nmap = "Ps @"\n' * 2)
    levels = json.loads(chompoban("solve two.toml --jobs 2 --json"))["levels"]
    assert [level["moves"] for level in levels] == ["RR", "RR"]


def test_hints_and_a_players_own_mod(chompoban, tmp_path):
    (tmp_path / "mine.py").write_text(HINT_MOD)
    assert "hint: rR" in chompoban("systems --mod mine.py")


def test_the_debugger_has_the_systems_source(chompoban, tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE_MOD)
    line = 'systems/collision.py return Veto("a wall is in the way", target) True'
    assert line in chompoban("systems --mod mine.py")
