"""What a player of other Sokoban programs looks for: history, dragging, targets and solutions."""

from itertools import pairwise

import pytest

from game import load, loads
from game.ui.input.actions import Action, Bindings, keyboard
from game.ui.shell.destinations import Browse
from tests.ui.samples import keys, level, pack

ROOM = "#########\n#       #\n#@ $  . #\n#       #\n#########\n"  # Won by "rRRR".
GAMES = "\nSolution\nudrRRR\n\nSolution\nrRRR\n\nSaved game\nrR*Rl\n"
THREE = "".join(f"{'#' * n}\n#{'@$.#'.rjust(n - 1)}\n{'#' * n}\n\n" for n in (5, 6, 7))


def play(ui, text):
    ui.open(ui.write(text, ".sok"))
    ui.wait(0.2)
    return ui.screen


def browse(ui, text):
    ui.app.go(Browse(ui.services.library.open(ui.write(text, ".sok"))))
    ui.draw()
    ui.wait(0.2)
    return ui.screen


def drag(ui, *points):
    ui.draw()
    ui.window.on_mouse_press(*points[0], 1, 0)
    for (x0, y0), (x, y) in pairwise(points):
        ui.window.on_mouse_drag(x, y, x - x0, y - y0, 1, 0)
        ui.wait()
        ui.draw()
    ui.window.on_mouse_release(*points[-1], 1, 0)
    ui.wait(0.5)


def at(ui, x, y):
    ui.draw()
    return ui.screen.game.view.camera.cell_centre(ui.screen.session.world.grid.cell(x, y))


def along(ui, share):
    ui.draw()
    track = ui.services.canvas.rect(ui.screen.history_bar.track)
    if track.height > track.width:
        return track.x, track.top - track.height * share
    return track.left + track.width * share, track.y


def test_undo_and_redo_go_a_push_at_a_time_or_to_either_end(ui):
    world = play(ui, ROOM).session.world
    ui.press(*keys("rrudrud"))
    ticks = []
    for key in ["Shift+Z"] * 3 + ["Shift+Y"] * 3 + ["Home", "End"]:
        ui.press(key)
        ticks.append(world.tick)
    assert ticks == [4, 1, 0, 2, 5, 7, 0, 7]


@pytest.mark.parametrize("more_rows", [0, 15])
@pytest.mark.parametrize("size", [(1280, 720), (800, 600)])
def test_the_slider_covers_undone_moves_of_a_long_game(ui, size, more_rows):
    ui.resize(*size)
    screen = play(ui, ROOM.replace("#@", "#       #\n" * more_rows + "#@"))
    screen.game.controller.walk("ud" * 500)
    screen.game.controller.finish_walk()
    ui.press("Home")
    drag(ui, along(ui, 0.1), along(ui, 0.9), along(ui, 0.5))
    assert screen.session.world.tick == pytest.approx(500, abs=5)
    assert max(screen.history_bar.track[2:]) > 250
    assert ui.shows("/1000") and ui.layout_faults() == []
    drag(ui, along(ui, 0.5), along(ui, 1.05))
    assert screen.session.world.tick == screen.session.length == 1000


def test_a_crate_is_dragged_as_one_move_and_a_refusal_says_why(ui):
    screen = play(ui, ROOM)
    world, corner = screen.session.world, at(ui, 0, 0)
    drag(ui, at(ui, 3, 2), at(ui, 4, 2), at(ui, 5, 1))
    assert (world.tally.pushes, at(ui, 0, 0)) == (3, corner)
    tick = world.tick
    drag(ui, at(ui, 5, 1), at(ui, 5, 2))
    assert ui.shows("The wall leaves you no room to push it down") and world.tick == tick
    ui.press("Z")
    assert world.tick == 0 and not ui.shows("no room")
    ui.click(*at(ui, 3, 2))
    ui.click(*at(ui, 0, 2))
    assert ui.shows("A wall is there")


def test_a_crate_that_gets_part_of_the_way_shows_how_far(ui):
    screen = play(ui, "########\n#@$  $ #\n#..#####\n####\n")
    drag(ui, at(ui, 2, 1), at(ui, 6, 1))
    assert ui.shows("From the dot, the marked crate is in the way.")
    assert screen.session.world.grid.xy(screen.game.mouse.obstacle.reached) == (4, 1)


def test_the_files_best_is_the_target_and_each_solution_can_be_watched(ui):
    browse(ui, ROOM + GAMES)
    assert ui.shows("Target 4/3") and ui.shows("Not solved yet")
    ui.press("Enter")
    ui.wait(0.2)
    assert "4/3" in ui.texts()
    ui.press(*keys("udrrrr"))
    ui.wait(2)
    assert ui.shows("Target 4/3: moves +2")
    ui.click_text("Watch a solution")
    assert ui.texts().count("6 moves, 3 pushes") == 2 and ui.layout_faults() == []
    ui.click_text("4 moves, 3 pushes")
    assert ui.screen.session.length == 4
    drag(ui, along(ui, 0), along(ui, 0.5))
    ui.wait(1)
    assert ui.screen.session.world.tick == 2


def test_a_saved_game_is_continued_where_it_was_left(ui):
    browse(ui, ROOM + GAMES)
    assert ui.shows("Has a saved game")
    ui.press("Enter")
    ui.wait(0.2)
    screen = ui.screen
    ui.press("Up", "Escape")
    ui.click_text("Continue a saved game")
    assert ui.shows("4 moves, 2 pushes") and not ui.shows("Fails")
    assert ui.shows("Continue saved game 3")
    ui.press("Enter")
    assert (ui.screen, screen.session.world.tick, screen.session.length) == (screen, 2, 4)
    ui.press("Home", "Z")
    assert screen.session.length == 1  # The game that it replaced.
    ui.press("Y", "Y", "Y", "Y", "Right")
    assert screen.level.saver.best_length == 4


def test_a_saved_game_is_no_solution_in_a_copy_or_in_the_editor(ui):
    play(ui, ROOM + GAMES)
    ui.press("Escape")
    ui.click_text("Copy")
    ui.click_text("The level as TOML")
    (copied,) = loads(ui.services.paste())
    ui.click_text("Edit this level")
    for draft in (copied.draft, ui.screen.work.document.level().draft):
        assert draft.solutions == ("udrRRR", "rRRR") and "Saved game: rRRl" in draft.notes


def test_a_files_solutions_become_records_only_when_the_player_says_so(ui):
    screen = play(ui, ROOM + GAMES)
    assert ui.shows("Ctrl+I imports")
    ui.press("Ctrl+I")
    ui.wait_until(lambda: ui.shows("1 solution for 1 level would become"))
    ui.press("Enter")
    assert not screen.level.saver.summary.solved
    ui.press("Ctrl+I")
    ui.wait_until(lambda: ui.shows("They are mine"))
    ui.click_text("They are mine")
    assert ui.texts().count("4/3") == 2


def test_export_replaces_no_file(ui, home):
    screen = play(ui, THREE)
    ui.press("Ctrl+E")
    ui.wait_until(lambda: ui.shows("There is nothing to export"))
    ui.press("Right")
    ui.wait(2)
    ui.press("Escape")
    taken = home / "solutions" / screen.level.file.path.name
    taken.parent.mkdir(parents=True)
    taken.write_text("mine")
    for typed in (taken.name, ""):
        ui.click_text("Export…")
        ui.wait_until(lambda: ui.shows("Export to"))
        ui.type(typed)
        ui.press("Enter")
        assert ui.shows("That file exists" if typed else "3 levels, 1 solved")
        ui.press("Escape")
    assert taken.read_text() == "mine"
    written = load(taken.with_stem(f"{taken.stem} 2"))
    assert [each.draft.solutions for each in written] == [("R",), (), ()]


def test_go_to_a_level_the_next_unsolved_and_the_filter(ui):
    screen = play(ui, THREE)
    ui.press("Ctrl+G", "9", "Enter")
    assert ui.shows("from 1 to 3")
    ui.press("Backspace", "2", "Enter")
    assert screen.level.index == 1
    ui.press("Right", "PageUp", "Ctrl+N")
    assert screen.level.index == 2
    ui.press("Ctrl+N")
    assert screen.level.index == 0
    ui.app.go(Browse(screen.level.file, 1))
    ui.press("Ctrl+F")
    assert "Level 1" in ui.texts() and "Level 2" not in ui.texts()
    ui.press("Enter")
    assert ui.screen.level.index == 2
    ui.relaunch()
    browse(ui, THREE)
    assert "Level 2" not in ui.texts()
    ui.press("P")
    ui.click_text("Hide or show solved")
    assert "Level 2" in ui.texts()


def test_a_shipped_level_shows_its_par_and_no_target(ui):
    ui.click_text("Begin")
    ui.press("Enter")
    ui.wait(0.5)
    assert ui.shows("Par") and not ui.shows("Target")
    ui.press("Ctrl+G")
    ui.type("2")
    ui.press("Enter")
    assert ui.screen.level.stop.number == 2


def test_new_keys_give_way_to_those_that_the_player_has_stored(monkeypatch):
    bindings = Bindings({"hint": ["Ctrl+G", "Home"], "up": ["Z"], "undo": ["U"]})
    assert bindings.actions("Ctrl+G") == bindings.actions("Home") == {Action.HINT}
    assert bindings.actions("Shift+Z") == {Action.UP}
    assert bindings.changes().keys() == {"hint", "up", "undo"}
    monkeypatch.setattr(keyboard, "is_azerty", True)
    assert Bindings({}).actions("Shift+Z") == {Action.UP}
    assert Action.UNDO_PUSH in Bindings({}).actions("Shift+W")


@pytest.mark.parametrize("owner", ["undo", "redo", "bookmark"])
def test_no_new_default_takes_a_key_from_the_settings_of_a_release(owner):
    new = "UNDO_PUSH REDO_PUSH UNDO_ALL REDO_ALL GO_TO NEXT_UNSOLVED FILTER EXPORT IMPORT"
    for key in (key for name in new.split() for key in Action[name].default_keys):
        bindings = Bindings({owner: [key]})
        assert bindings.actions(key) == {Action[owner.upper()]}
        assert bindings.changes() == {owner: [key]}


def test_a_mod_keeps_a_key_that_it_asks_for(ui, home):
    (home / "mods").mkdir(parents=True)
    code = "def register(registry):\n    registry.action('hop', letter='x', key='Home')\n"
    (home / "mods" / "hop.py").write_text(code)
    ui.services.library.enable(["hop"])
    screen = ui.play(pack(level("#P +@#")))
    ui.press("Right", "Home")
    assert screen.session.world.tick == 2
