"""The code on the page about programs runs, and prints what the page shows."""

import re
import shlex
from pathlib import Path

import pytest

from game import Game, load
from game.cli import main

PAGE = (Path(__file__).parents[2] / "docs" / "programs.md").read_text(encoding="utf-8")


def blocks(label):
    return re.findall(rf"^```{label}\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)


FILES = dict(blocks(r"python file=(\S+)"))


@pytest.mark.parametrize("program", blocks("python run"), ids=lambda text: text.partition("\n")[0])
def test_a_program_runs(program):
    exec(program, {})


@pytest.mark.parametrize("session", blocks("console"), ids=lambda text: text.partition("\n")[0])
def test_a_command_prints_what_the_page_shows(session, tmp_path, monkeypatch, capsys):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    command, _, shown = session.removeprefix("$ chompoban ").partition("\n")
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out.endswith(shown.removeprefix("...\n"))


@pytest.mark.parametrize("name", ["First Push", "Your Move"])
def test_the_search_wins_within_par(name):
    exec(FILES["search.py"], names := {})
    (level,) = load(name)
    game = Game(level)
    assert game.move(names["play"](game)) <= level.rules.par
    assert game.status == "won"
