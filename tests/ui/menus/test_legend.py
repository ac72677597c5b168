"""The form that asks what a file's unknown symbols are."""

import shlex

from game import load
from game.cli import main
from game.levels.identity import level_key
from game.ui.menus.legend import LegendScreen
from game.ui.play.level import LevelScreen

NUMBERS = """\
MAZE = [
    [11, 11, 11, 11, 11, 11],
    [11, 2, 2, 2, 2, 11],
    [11, 2, 11, 11, 2, 11],
    [11, 2, 2, 2, 3, 11],
    [11, 11, 11, 11, 11, 11],
]
"""
LETTERS = "#######\n#&  $.#\n#######\n"


def dropped(ui, text, suffix=".txt"):
    ui.app.dropped([path := ui.write(text, suffix)])
    ui.wait()
    assert isinstance(ui.screen, LegendScreen)
    return path


def answer(ui, *names):
    for name in names:
        ui.press("Enter")
        ui.click_text(name)


def test_each_answer_changes_the_board_and_then_it_plays(ui):
    dropped(ui, NUMBERS, ".py")
    assert ui.shows("symbols to explain: 11 2 3") and not ui.layout_faults()
    pictures = [ui.screenshot().crop((600, 100, 1200, 550)).tobytes()]
    for name in ("Wall", "Pellet", "Power pellet"):
        answer(ui, name)
        pictures.append(ui.screenshot().crop((600, 100, 1200, 550)).tobytes())
    assert len(set(pictures)) == 4
    assert ui.shows("6 x 5, in real time")
    ui.press("Enter")
    assert isinstance(ui.screen, LevelScreen)
    assert ui.screen.game.session.level.counts["pellet"] == 9


def test_nothing_plays_until_the_board_is_whole(ui):
    dropped(ui, LETTERS)
    ui.click_text("Play")
    assert isinstance(ui.screen, LegendScreen)
    ui.click_text("&")
    ui.click_text("Floor")
    assert ui.shows("no player")
    ui.click_text("Play")
    assert isinstance(ui.screen, LegendScreen)


def test_the_answers_can_be_kept_as_a_pack_or_copied_as_a_flag(ui, home, tmp_path):
    path = dropped(ui, LETTERS)
    ui.press("Right", "Right", "Right")
    ui.click_text("Copy as --legend")
    flag = shlex.split(ui.window.get_clipboard_text())
    assert main(["convert", str(path), *flag, "--out", str(tmp_path / "by-flag.toml")]) == 0
    ui.click_text("Keep in your levels")
    assert isinstance(ui.screen, LevelScreen)
    (kept,) = (home / "levels").iterdir()
    assert level_key(load(kept)[0]) == level_key(load(tmp_path / "by-flag.toml")[0])
    assert path.read_text(encoding="utf-8") == LETTERS


def test_a_collection_with_one_odd_board_asks_only_when_that_is_chosen(ui):
    ui.app.dropped([ui.write("#####\n#@$.#\n#####\n\n" + LETTERS, ".txt")])
    ui.wait()
    assert not isinstance(ui.screen, LegendScreen)
    ui.press("PageDown", "Enter")
    answer(ui, "Player")
    ui.click_text("Play")
    assert ui.screen.game.session.level.number == 2


def test_symbols_that_the_font_lacks_are_named_and_can_all_be_answered(ui):
    dropped(ui, "🧱🧱🧱🧱🧱\n🧱🙂📦🎯🧱\n🧱🧱🧱🧱🧱\n")
    assert ui.shows("brick") and ui.shows("package")
    answer(ui, "Wall", "Player", "Crate", "Goal")
    ui.press("Enter", "Right")
    assert ui.screen.game.status == "won"


def test_with_no_display_the_symbol_is_an_error(tmp_path, monkeypatch, capsys):
    (path := tmp_path / "letters.txt").write_text(LETTERS, encoding="utf-8")
    monkeypatch.setattr("game.ui.launch._has_display", lambda: False)
    assert main([str(path)]) == 2
    assert "unknown symbol '&'" in capsys.readouterr().err
