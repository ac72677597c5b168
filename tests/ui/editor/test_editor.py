import random
from dataclasses import dataclass
from typing import Literal
from unittest import mock

import pytest
from PIL import Image

from game import load
from game.editor.painting import stack_at
from game.play.verification import fault_of

ROOM = """format = 1
# Mine.
[[level]]
title = "Room"
map = '''
#######
#P    #
#     #
#######
'''
"""


def centre(editor, x, y):
    return editor.work.board.camera.cell_centre(y * editor.work.document.page.width + x)


def choose(ui, name):
    ui.type(name)
    ui.press("Enter")


def test_a_level_is_drawn_played_and_saved_with_real_input(ui, edit):
    editor, real = edit(ROOM), ui.real
    real.drag(centre(editor, 1, 2), centre(editor, 5, 2))
    real.click(*centre(editor, 5, 2), button="right")
    real.press("K")
    real.type("cart")
    real.click_text("+ Add a component")
    real.type("glides")
    real.press("Enter", "Ctrl+Enter")
    real.click(*centre(editor, 2, 1))
    real.press("/")
    real.type("goal")
    real.press("Enter", "Right", "Right", "Right", "Space", "Ctrl+Down", "Ctrl+Z")
    ui.wait(0.3)
    assert ui.shows("No faults found")
    real.press("F5", "Right")
    ui.wait_until(lambda: ui.screen is editor)
    real.press("Ctrl+S")
    (level,) = load(editor.work.file.path)
    assert level.draft.rows == ("#######", "#PC  @#", "##### #", "#######")
    assert (level.draft.solutions, fault_of(level)) == (("r",), None)
    assert "# Mine.\n" in editor.work.file.path.read_text()


def test_the_keyboard_alone_draws_lines_boxes_and_numbers(ui, edit):
    editor = edit()
    ui.hold("Space")
    ui.press("Right", "Right")
    ui.release("Space")
    ui.press("Tab", "Right", "Right", "Enter", "R", "Down", "Space", "Down", "Left", "Space")
    ui.press("Delete", "B", "4", "Down", "Space")
    assert editor.work.document.page.rows[4:8] == (
        "# P  ###  #",
        "#     ++  #",
        "#      +  #",
        "#     4   #",
    )
    ui.press("Z", "Z", "Z", "Z")
    assert not editor.work.file.is_modified


def test_dragging_an_edge_resizes_the_board(ui, edit):
    editor = edit(ROOM)
    area, size = editor.work.board.camera.board_rect(), editor.work.board.camera.cell_size
    ui.real.drag((area.right + 3, area.y), (area.right + 3 + size, area.y))
    assert editor.work.document.page.rows[1] == "#P     #"
    ui.press("F4", "Ctrl+U")
    choose(ui, "600")
    assert ui.shows("from 1 to 512")
    ui.press("Ctrl+U")
    choose(ui, "4")
    assert editor.work.document.page.rows[1] == "#P #"


def test_the_solve_button_stores_a_solution_which_an_edit_makes_stale(ui, edit):
    editor = edit(ROOM.replace("#P    #", "#P+  @#"))
    ui.click_text("Solve")
    assert ui.shows("Solving")
    ui.wait_until(lambda: not editor.work.solver.is_busy)
    assert editor.work.document.page.table["solution"].lower() == "rrr"
    ui.click(*centre(editor, 4, 1))
    ui.wait(0.3)
    assert ui.shows("The stored solution no longer holds")


def test_a_won_real_time_test_play_is_stored(ui, edit):
    editor = edit(ROOM.replace("#P    #", "#P..  #"))
    ui.press("F5")
    ui.hold("Right")
    ui.wait_until(lambda: ui.screen is editor)
    ui.release("Right")
    ui.press("Ctrl+S")
    (level,) = load(editor.work.file.path)
    assert level.draft.recording["ending"]["status"] == "won"
    assert fault_of(level) is None


def test_settings_apply_at_once_and_a_bad_value_is_refused_in_place(ui, edit):
    editor = edit(ROOM.replace("map =", "strenght = 1\nmap ="))
    ui.press("F3")
    assert ui.shows("the nearest is 'strength'")
    ui.press("Enter")
    rows = {getattr(row, "text", None): row for row in ui.screen.form.widgets}
    for name, keys in (("Difficulty", "25"), ("Strength", "12"), ("Top left", "2, -3")):
        ui.screen.form.focus(rows[name])
        ui.type(keys)
    assert "<= 21" in rows["Difficulty"].error
    ui.screen.form.focus(rows["Wrap"])
    ui.press("Right", "Escape")
    expected = {"title": "Room", "strength": 12, "corners": {"top_left": [2, -3]}}
    assert editor.work.document.page.table == {**expected, "wrap": True}
    ui.press("Z", "Z", "Z")
    assert editor.work.document.page.table == {"title": "Room"}


def test_a_mods_component_gets_its_rows_unaided(ui, edit):
    @dataclass(frozen=True)
    class Hums:
        """Makes a noise."""

        pitch: int
        mood: Literal["calm", "cross"] = "calm"

    def humming(registry):
        registry.component(Hums)

    with mock.patch.object(type(ui.services.library), "mods", [humming]):
        editor = edit(ROOM)
    ui.press("K")
    ui.type("drone")
    ui.click_text("+ Add a component")
    choose(ui, "noise")
    ui.press("Ctrl+Enter")
    assert ui.shows("needs a value for 'pitch'")
    ui.type("x")
    assert ui.shows("expected a whole number")
    ui.press("Backspace")
    ui.type("440")
    ui.press("Down", "Left", "Ctrl+Enter", "Space")
    assert stack_at(editor.work.document, editor.work.board.cursor) == ("drone",)
    assert editor.work.document.contents.head["kind"]["drone"]["Hums"] == {
        "pitch": 440,
        "mood": "cross",
    }


def test_levels_are_added_copied_and_deleted(ui, edit):
    editor = edit(ROOM)
    ui.press("L", "C", "N", "Up", "Up", "Delete", "Enter", "PageDown")
    assert ui.shows("2 / 2")
    assert [page.title for page in editor.work.document.contents.pages] == ["Room (copy)", ""]


def test_unsaved_work_is_never_dropped_unasked(ui, edit, home):
    editor = edit()
    ui.press("Space")
    for drop in (lambda: ui.press("Escape"), lambda: ui.press("Ctrl+N"), ui.window.on_close):
        drop()
        assert ui.shows("Save changes?")
        ui.press("Escape")
        assert ui.screen is editor and editor.work.file.is_modified
    with mock.patch("pyglet.app.exit") as quit:
        ui.press("F5")
        ui.window.on_close()
        ui.press("Enter", "Ctrl+U")
        quit.assert_not_called()
        choose(ui, "mine")
        quit.assert_called_once()
    assert load(home / "levels" / "mine.toml")[0].counts["wall"] == 37


def test_a_failed_save_keeps_the_editor_open(ui, edit, home):
    editor = edit()
    home.mkdir(exist_ok=True)
    (home / "levels").write_text("a file, where the folder should be")
    ui.press("Space", "Escape", "Enter", "Enter")
    assert ui.shows("cannot write the file")
    ui.press("Escape")
    assert ui.screen is editor and editor.work.file.is_modified


def test_saving_in_another_folder_names_the_picture_that_stays_behind(ui, edit, tmp_path):
    Image.new("RGB", (16, 16)).save(tmp_path / "barrels.png")
    edit(f"{ROOM}[level.kind.barrel]\nLook = {{ sheet = 'barrels.png' }}\n")
    ui.press("Ctrl+S")
    assert not ui.shows("barrels.png")
    ui.press("Ctrl+Shift+S", "Ctrl+U")
    choose(ui, "elsewhere/moved")
    assert ui.shows("barrels.png")


def test_a_picture_outside_the_folder_is_named(ui, edit):
    edit(f"{ROOM}[level.kind.barrel]\nLook = {{ sheet = '../barrels.png' }}\n")
    assert ui.shows("outside its pack's folder")


def test_an_empty_list_is_not_shown_as_the_inherited_one(ui, edit):
    edit(f"{ROOM}[kind.plain]\nextends = 'red_crate'\nTags = {{ names = [] }}\n")
    ui.press("Shift+K", "Enter")
    rows = {getattr(row, "text", None): row for row in ui.screen.form.widgets}
    assert rows["  names"].value == ","


def test_a_file_that_changes_on_disk_is_followed_until_there_is_work_to_lose(ui, edit):
    editor = edit(ROOM)
    editor.work.file.path.write_text(ROOM.replace("Room", "Theirs"))
    ui.wait(1.1)
    assert editor.work.document.page.title == "Theirs"
    ui.press("Space")
    editor.work.file.path.write_text(ROOM)
    ui.wait(1.1)
    ui.press("Ctrl+S")
    assert ui.shows("Another program has changed")
    ui.click_text("Replace that file")
    assert load(editor.work.file.path)[0].title == "Theirs"


def test_typing_replaces_the_suggested_name_and_a_bad_one_can_be_mended(ui, edit, home):
    edit()
    ui.press("Ctrl+S")
    choose(ui, "con")
    assert ui.shows("Windows keeps the name 'con'")
    choose(ui, "e")
    assert [path.name for path in (home / "levels").iterdir()] == ["cone.toml"]


def test_a_path_in_quotes_opens(ui, edit):
    editor = edit()
    ui.press("Ctrl+O")
    choose(ui, "Another file")
    ui.copy(f'"{ui.write(ROOM)}"')
    ui.press("Ctrl+V", "Enter")
    assert editor.work.document.page.title == "Room"


def test_rewriting_a_file_as_utf8_is_asked_about(ui, edit):
    editor = edit(f"```\n{ROOM}```\n")
    ui.press("Space", "Ctrl+S")
    assert editor.work.file.path.read_text().startswith("```")
    assert ui.layout_faults() == []
    ui.click_text("Rewrite it")
    assert load(editor.work.file.path)[0].counts["wall"] == 19


def test_a_crash_rescues_the_work(ui, edit, home):
    editor = edit(ROOM)
    ui.press("Space")
    assert "rescued" in editor.salvage()
    assert load(next((home / "levels").iterdir()))[0].counts["wall"] == 19


@pytest.mark.parametrize("size", [(800, 600), (1280, 720), (3840, 2160)])
def test_every_screen_fits(ui, edit, size):
    ui.resize(*size)
    editor = edit(ROOM.replace("Room", "Очень длинное название " * 9).replace("#P  ", "#P#."))
    ui.wait(0.3)
    assert ui.layout_faults() == []
    for key in ("F3", "F4", "F8", "F10", "K", "L", "/", "Ctrl+O", "Ctrl+Shift+S"):
        ui.press(key)
        assert ui.screen is not editor
        assert ui.layout_faults() == [], key
        ui.press("Escape")


def test_random_input_raises_nothing_and_can_all_be_undone(ui, edit):
    dice, editor = random.Random(3), edit(ROOM)
    keys = "Up Down Left Right Space Enter Delete Tab Z Y B E F R I X K L N C 3 ] F3 F4 F8"
    keys += " Shift+K PageUp Ctrl+Left Ctrl+Shift+Down Ctrl+Enter Escape Escape"
    document, first = editor.work.document, editor.work.document.contents
    editor.work.file_dialogs.when_safe = lambda then: None  # Escape must not leave.
    boards = set()
    for step in range(250):
        boards.add(document.page.rows)
        if step % 12 == 0:
            ui.app.back(to=editor)
        if dice.random() < 0.1:
            ui.click(dice.randrange(1280), dice.randrange(40, 680), dice.choice(["left", "right"]))
        else:
            ui.press(dice.choice(keys.split()))
    assert len(boards) > 5
    while document.undo():
        pass
    assert document.contents == first
