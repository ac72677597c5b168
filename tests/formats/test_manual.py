"""The manual's examples work, and its tables are complete."""

import re
from dataclasses import fields
from pathlib import Path

from game import Game, loads
from game.saves.settings import Settings, SettingsStore
from resources.rules import Rules

DOCS = Path(__file__).parents[2] / "docs"
LEVELS, SAVES = ((DOCS / name).read_text(encoding="utf-8") for name in ("levels.md", "saves.md"))


def examples(page):
    return re.findall(r"```toml\n(.*?)```", page, re.DOTALL)


def test_the_example_levels_play():
    (puzzle,), rings = map(loads, examples(LEVELS))
    game = Game(puzzle)
    game.move(puzzle.draft.solutions[0])
    assert game.state()["status"] == "won"
    assert [(ring.error, ring.width) for ring in rings] == [(None, 7), (None, 7)]


def test_the_example_settings_load(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text(examples(SAVES)[0], encoding="utf-8")
    assert SettingsStore(path).current == Settings(
        ("sticky",), volume=40, keys={"undo": ("Z", "Ctrl+Z")}
    )


def test_every_setting_has_a_row():
    for page, settings in ((LEVELS, Rules), (SAVES, Settings)):
        assert [each.name for each in fields(settings) if f"\n| `{each.name}` |" not in page] == []
