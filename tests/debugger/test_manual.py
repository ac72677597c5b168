"""docs/debugging.md, and the experiments of docs/lesson.md, say what the game does."""

import re
import shlex
from pathlib import Path

import pytest

from game import Game, load
from game.cli import main
from game.play.recording import Recording
from game.play.recording_file import recording_text
from tests.boards import entities, parts, where
from tests.cli.test_diff import LESSON, TEN

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join(
    (DOCS / page).read_text(encoding="utf-8") for page in ("lesson.md", "debugging.md")
)
LETTERS = {"←": "l", "↑": "u", "→": "r", "↓": "d", "Space": "w"}
SEEN = {
    "input": lambda game: (where(game), where(game, "chaser")) == ((1, 2), (11, 1)),
    "movement": lambda game: (where(game), where(game, "chaser")) == ((1, 2), (11, 2)),
    "collision": lambda game: where(game) == (0, 2),
    "ghost_ai": lambda game: where(game, "chaser") == (11, 2),
    "pellet_pickup": lambda game: len(entities(game, "pellet")) == 4,
    "push_chain": lambda game: game.state()["refusal"] is not None,
    "countdown": lambda game: parts(game, "countdown")["Countdown"] == {"moves": 2},
    "fright": lambda game: "Scared" not in parts(game, "chaser"),
    "contact": lambda game: game.state()["status"] == "playing",
    "win_check": lambda game: game.state()["status"] == "playing",
}


@pytest.mark.parametrize("system", TEN)
def test_each_experiment_of_the_lesson_shows_only_with_its_system_off(system):
    keys = re.search(rf"^\| `{system}` \| (.*?) \|", MANUAL, re.MULTILINE)[1].split()
    on, off = (Game(load(LESSON)[0], disabled=names) for names in ([], [system]))
    for game in (on, off):
        game.move("".join(LETTERS[key] for key in keys))
    assert (SEEN[system](on), SEEN[system](off)) == (False, True)


@pytest.mark.parametrize("example", re.findall(r"```console\n\$ chompoban (.*?)```", MANUAL, re.S))
def test_commands_print_what_it_shows(example, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    session = Recording(moves="5r").replay(load(LESSON)[0])
    Path("game.toml").write_text(recording_text(session), encoding="utf-8")
    command, _, shown = example.partition("\n")
    main(shlex.split(command))
    assert shown.replace("...\n", "") in capsys.readouterr().out
