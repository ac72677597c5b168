"""The title, the browser, arcade mode, mods and settings."""

import pytest

from game import loads
from game.ui.shell.destinations import PlayArcade
from tests.ui.samples import PUZZLE, ROOM, keys, level, pack


def visit(ui, *texts):
    for text in texts:
        ui.click_text(text)


def drop(ui, text):
    ui.window.on_file_drop(0, 0, [str(ui.write(text))])
    ui.wait()


def own_file(home, folder, name, text):
    (home / folder).mkdir(parents=True, exist_ok=True)
    (home / folder / name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize("way_back", ["Escape", "Pad B", None])
@pytest.mark.parametrize(
    "page", ["Campaign", "Rush", "Levels", "Classic", "Mods", "Settings", "Help"]
)
def test_every_page_has_a_way_back(ui, page, way_back):
    visit(ui, page)
    assert ui.screen.title == page
    ui.press(way_back) if way_back else visit(ui, "◀ Back")
    assert len(ui.app.screens) == 1


def test_the_autopilot_plays_behind_the_title(ui):
    ui.wait(3)
    assert ui.screen._attract.session.world.tally.score > 0


def test_the_browser_opens_on_the_extras_however_many_files_come_before_them(ui, home):
    (home / "levels").mkdir(parents=True)
    for number in range(60):
        (home / "levels" / f"{number}.txt").touch()
    visit(ui, "Levels")
    assert {"Extras", "Lesson", "Mods", "Recipes"} <= set(ui.texts())


def test_the_next_level_after_one_file_of_extras_is_in_the_next(ui):
    library = ui.services.library
    first, second = map(library.read, library.extras()[:2])
    last = len(first.levels) - 1
    assert library.neighbour(first, last, 1) == (second, 0)
    assert library.neighbour(second, 0, -1) == (first, last)
    assert library.neighbour(first, 0, -1) is None


def test_the_browser_shows_marks_bests_and_why_a_level_is_broken(ui):
    drop(ui, pack(level(ROOM, par=3), level("#@+#", "Nobody")))
    ui.press("Enter", *keys("rrr"))
    ui.wait(2)
    ui.press("Escape")
    ui.wait_until(lambda: "1/2" in ui.texts())  # Counting is spread over frames.
    assert {"✓ Solved", "★ Par met"} <= set(ui.texts())
    assert ui.shows("Best moves 3")
    ui.press("Right")
    assert ui.shows("has no player")
    ui.press("Enter")
    assert ui.screen.title == "Levels"


def test_opened_files_and_the_own_folder_are_listed_next_time(ui, home):
    own_file(home, "levels", "mine.xsb", "#####\n#@$.#\n#####\n")
    own_file(home, "levels", "notes.txt", "Not a level")
    drop(ui, PUZZLE)
    ui.relaunch()
    visit(ui, "Levels")
    ui.draw()
    ui.window.on_mouse_scroll(100, 360, 0, 20)
    assert ui.shows("Opened level-1")
    visit(ui, "notes")
    assert ui.shows("notes.txt")
    visit(ui, "mine")
    ui.press("Enter")
    assert ui.screen.session.level.rules.strength == 1


def test_a_bad_file_dropped_on_a_game_leaves_it_running(ui):
    play = ui.play(PUZZLE)
    drop(ui, "")
    assert ui.screen is play
    assert ui.shows("the file is empty")


def test_a_path_that_is_typed_wrongly_is_refused_in_place(ui):
    visit(ui, "Levels", "Add your own", "Type a file's path")
    ui.type("nowhere.xsb")
    ui.press("Enter")
    assert ui.shows("nowhere.xsb:")
    ui.press("Ctrl+U")
    ui.copy(str(ui.write(PUZZLE)))
    ui.press("Ctrl+V", "Enter")
    assert ui.screen.session.level.title == "Sample"


def test_of_a_thousand_levels_only_those_in_view_are_drawn(ui, monkeypatch):
    from game.ui.menus import cards

    drawn, thumbnail = [], cards.thumbnail
    monkeypatch.setattr(cards, "thumbnail", lambda *a: drawn.append(a[0].number) or thumbnail(*a))
    drop(ui, "".join(f"; Room {n}\n\n#####\n#@$.#\n#####\n\n" for n in range(1, 1001)))
    ui.press("End")
    ui.wait_until(lambda: ui.shows("Room 1000") and 1000 in drawn)
    assert min(drawn) > 950
    ui.press("Enter")
    assert ui.screen.session.level.number == 1000


@pytest.mark.parametrize(("easy", "lives"), [(False, 3), (True, 5)])
def test_arcade_mode_carries_score_and_lives_and_enters_the_top_ten(ui, easy, lives):
    ui.services.preferences.change(easy_arcade=easy, arcade_name="Ada", reduced_motion=True)
    visit(ui, "Classic")
    mazes = loads(pack(level("#####/#P..#/#####"), level("######/#P.G.#/######", "Doom")))
    ui.app.push(PlayArcade(mazes))
    play = ui.screen
    ui.press("Right")
    ui.wait_until(lambda: play.session.level.title == "Doom")
    world = play.session.world
    assert (world.tally.score, world.tally.lives, world.rules.difficulty) == (20, lives, 2)
    assert world.rules.easy == easy
    ui.press("Z", "R")
    ui.wait_until(lambda: ui.wait(3) or ui.shows("Game over"))
    assert ui.shows("Number 1 in the top ten")
    ui.press("Escape")
    assert [(row.name, row.score) for row in ui.services.progress.top_ten(easy)] == [("Ada", 20)]
    assert ui.services.progress.top_ten(not easy) == []
    assert ui.texts().count("Ada") == 2


def test_arcade_mode_starts_on_a_shipped_maze_and_a_game_given_up_keeps_its_score(ui):
    visit(ui, "Classic", "Start")
    world = ui.screen.session.world
    ui.press("Left")
    ui.wait(1)
    ui.press("Escape")
    visit(ui, "End game")
    assert [row.score for row in ui.services.progress.top_ten()] == [world.tally.score]


def test_a_mod_is_enabled_for_good_and_a_broken_one_says_why(ui, home):
    own_file(home, "mods", "cart.toml", '[kind.cart]\nextends = "crate"\nsymbol = "C"\n')
    own_file(home, "mods", "typo.toml", '[kind.oops]\nextends = "crat"\n')
    visit(ui, "Mods", "cart", "typo")
    assert ui.shows("'crate'")
    ui.relaunch()
    assert ui.services.settings.mods == ("cart",)
    assert ui.play(pack(level("#PC@#"))).session.level.counts["cart"] == 1


def test_the_mods_menu_runs_no_code(ui, home):
    own_file(home, "mods", "loud.py", '"""Makes a noise."""\nraise SystemExit\n')
    visit(ui, "Mods")
    assert ui.shows("Makes a noise.")


def test_an_enabled_mod_that_has_broken_or_gone_does_not_stop_play(ui, home):
    own_file(home, "mods", "bad.py", "def register(")
    ui.services.preferences.change(mods=["bad", "sticky", "gone"])
    play = ui.play(PUZZLE)
    assert [mod.name for mod in play.session.level.loaded_pack.mods] == ["sticky"]
    assert ui.shows("'bad' is left out") and ui.shows("'gone' is left out")


def test_settings_take_effect_and_persist(ui):
    visit(ui, "Settings")
    ui.press("Left", "Left")
    visit(ui, "Reduced motion")
    ui.press("T", "M")
    ui.relaunch()
    view, sound = ui.play(PUZZLE).game.view, ui.services.sound
    assert (view.reduced_motion, view.sheet.name) == (True, "high-contrast")
    assert (sound.volume, sound.muted) == (0.6, True)
    ui.press("T")
    assert view.sheet.name == "default"


def test_a_missing_sheet_falls_back_with_a_message(ui):
    play = ui.play(pack(level(ROOM, sheet='"defualt"')))
    ui.wait()
    assert (play.game.view.sheet.name, ui.shows("unknown tile sheet")) == ("default", True)


def test_a_key_is_rebound_for_good_and_reset(ui):
    visit(ui, "Settings", "Controls", "Up", "Add a key")
    ui.press("Z")
    assert ui.shows("Z no longer means: Undo")
    ui.relaunch()
    play = ui.play(PUZZLE)
    ui.press("Z")
    assert (play.session.world.tick, ui.shows("Bksp Undo")) == (1, True)
    ui.press("Escape")
    visit(ui, "Settings", "Controls")
    ui.press("Up", "Enter")
    visit(ui, "Reset")
    assert ui.services.settings.keys == {}


def test_full_screen_comes_and_goes_and_the_size_is_remembered(ui):
    ui.wait()
    ui.resize(900, 700)
    ui.wait(1)
    ui.press("F11")
    assert ui.window.fullscreen
    ui.wait(1)
    ui.press("F11")
    assert (ui.window.fullscreen, ui.services.settings.window_size) == (False, (900, 700))
    assert ui.shows("Campaign")
