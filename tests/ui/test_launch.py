"""Bad input is refused before any window opens."""

import pytest

from game.cli import main
from tests.ui.samples import ROOM, level, pack


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.toml", "missing.toml"),
        ("two.toml --level 3", "there is no level 3"),
        ("two.toml --level 2", "no player"),
        ("two.toml --disable ghost_al", "'ghost_ai'"),
        ("--disable ghost_al", "'ghost_ai'"),
        ("--mod stiky", "'sticky'"),
        ("edit two.toml --mod stiky", "'sticky'"),
        ("cut.toml", "cut off"),
    ],
)
def test_bad_input_needs_no_window(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("game.ui.launch._open_window", pytest.fail)
    (tmp_path / "two.toml").write_text(pack(level(ROOM), level("#+@#")))
    (tmp_path / "cut.toml").write_text(pack(level(ROOM)) + '[recording]\nmoves = "r"\n')
    assert main(arguments.split()) == 2
    assert cause in capsys.readouterr().err
