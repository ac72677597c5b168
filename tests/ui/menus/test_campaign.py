"""The journey: Continue, the map, the worlds' cards and the ending."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.levels.campaign import all_stops, worlds
from game.saves.settings import SettingsStore
from game.ui.menus.last_scene import LENGTH
from game.ui.shell import destinations as to
from tests.campaigns import own_campaign
from tests.ui.samples import keys

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "format-1"


@pytest.fixture
def stops(ui, tmp_path):
    with own_campaign(tmp_path / "data") as stops:
        ui.relaunch()
        yield stops


def win(ui, moves="rrr"):
    ui.press(*keys(moves))
    ui.wait(2)


def play(ui, stop):
    ui.app.go(to.PlayLevel(*ui.services.library.locate(stop)))


def open_map(ui, stop=None):
    ui.app.go(to.WorldMap(stop))
    ui.wait(0.2)
    ui.draw()
    return ui.screen


def test_the_whole_way_from_the_title_to_the_end(ui, stops):
    assert ui.shows("Begin: The Pantry 1/3")
    seen = []
    for _ in range(7):
        ui.press("Enter")
        if is_card := ui.shows("Hello"):
            seen.append(ui.screen.world.theme)
        if not is_card:
            seen.append(ui.screen.session.level.title)
            assert ui.shows(stops[seen[-1]].place)
            win(ui)
    assert seen == ["pantry", "A", "B", "C", "keep", "D", "E"]
    ui.click_text("The End")
    assert ui.screen.is_busy and not ui.shows("In all")
    ui.wait(LENGTH + 0.1)
    assert not ui.screen.is_busy
    assert ui.shows("In all ✓ 5/8 ★ 5") and ui.shows("3 levels to solve, 3 stars to earn.")
    ui.press("Enter")
    assert ui.screen.session.level.title == "b"


def test_continue_resumes_the_level_and_the_position_in_it(ui, stops):
    play(ui, stops["D"])
    ui.press("Right")
    ui.relaunch()
    ui.click_text("Continue: The Keep 1/2")
    assert (ui.screen.session.level.title, ui.screen.session.world.tick) == ("D", 1)
    win(ui, "rr")
    ui.go_home()
    assert ui.shows("Continue: The Keep 2/2")
    play(ui, stops["A"])
    win(ui)
    ui.press("Z")
    ui.go_home()
    assert ui.shows("Continue: The Pantry 1/3")
    play(ui, stops["E"])
    win(ui)
    ui.relaunch()
    ui.click_text("Continue: The End")
    ui.press("Escape")
    assert ui.shows("In all"), "A key skips the scene, and does nothing else"


def test_a_win_offers_the_side_levels_which_lead_back_to_the_path(ui, stops):
    play(ui, stops["B"])
    for title in "bc":
        win(ui)
        ui.click_text(f"Side level: {title}")
    assert ui.shows("The Pantry 2b/3")
    win(ui)
    ui.click_text("Back to the path")
    assert ui.screen.session.level.title == "C"


def test_paging_follows_the_path_and_the_end_must_be_won(ui, stops):
    play(ui, stops["B"])
    ui.press("PageDown", "PageDown")
    assert ui.shows("Hello keep.")
    ui.press("PageDown", "PageDown", "PageDown")
    assert ui.shows("This is the last level.")
    ui.press("PageUp", "PageUp")
    assert ui.screen.session.level.title == "C"


def test_the_map_takes_keys_and_a_gamepad_and_locks_nothing(ui, stops):
    screen = open_map(ui)
    for key, title in (
        *(("Right", "B"), ("PageDown", "C"), ("Pad RB", "D"), ("Left", "C"), ("Home", "A")),
        *(("Tab", "D"), ("End", "E"), ("Pad LT", "A"), ("2", "E")),
    ):
        ui.press(key)
        ui.draw()
        assert screen.stop == stops[title], key
    assert ui.shows("Set piece")
    ui.press("Pad A")
    assert ui.shows("Hello keep.")
    ui.press("Pad A")
    win(ui)
    ui.click_text("Map")
    ui.wait(0.2)
    assert ui.shows("The Keep 1/3 ★1") and ui.shows("Best moves 3")


def test_the_map_takes_the_mouse(ui, stops):
    screen = open_map(ui)
    ui.click_text("The Keep")
    assert screen.stop == stops["D"]
    ui.window.on_mouse_scroll(300, 300, 0, 1)
    ui.draw()
    (x, y), canvas = screen.trail.places[stops["c"]], ui.services.canvas
    spot = canvas.rect(screen._map._replace(y=screen._map.y + y, x=x, width=1, height=1)).center
    ui.window.on_mouse_motion(*spot, 0, 0)
    assert ui.shows("The Pantry 2b/3 Side level")
    ui.click(*spot)
    ui.click(*spot)
    assert ui.screen.session.level.title == "c"


def test_the_token_walks_and_then_the_map_rests(ui, stops):
    screen = open_map(ui)
    ui.press("End")
    on_the_way = ui.screenshot()
    assert screen.is_busy
    ui.wait(0.6)
    there = ui.screenshot()
    ui.wait(3)
    assert on_the_way != there == ui.screenshot() and not screen.is_busy


def test_a_missing_level_says_so_and_is_passed_over(ui, stops):
    file = stops["B"].file
    file.write_text(file.read_text().replace('"B"', '"Renamed"'))
    open_map(ui, stops["B"])
    assert ui.shows("there is no level called 'B'")
    play(ui, stops["A"])
    ui.press("PageDown")
    assert ui.screen.session.level.title == "C"


def test_released_records_show_on_the_map(ui, home, tmp_path):
    folder = tmp_path / "data"
    with own_campaign(folder, {"pantry": "A B C"}) as stops:
        released = (FORMAT_1 / "pack.toml").read_text(encoding="utf-8")
        stops["A"].file.write_text(released, encoding="utf-8")
        levels = ui.services.library.open(stops["A"].file).levels
    world = folder / "worlds" / "1.toml"
    with own_campaign(folder, {"pantry": "A B"}):
        text = world.read_text().replace('"A"', f'"{levels[0].title}"')
        world.write_text(text.replace('"B"', f'"{levels[1].title}"'), encoding="utf-8")
        worlds.cache_clear()
        home.mkdir(exist_ok=True)
        shutil.copy(FORMAT_1 / "progress.sqlite3", home)
        ui.relaunch()
        open_map(ui, all_stops()[0])
        assert ui.shows("2/2 ★1") and ui.shows("★ Par met") and ui.shows("Best moves 2")
        ui.press("PageDown")
        assert ui.shows("● No rewind") and ui.shows("Score 80")


def test_every_shipped_stop_is_named_in_full(ui, monkeypatch):
    monkeypatch.setattr(ui, "draw", lambda: None)
    screen = open_map(ui)
    for stop in all_stops():
        screen.stop = stop
        assert {stop.title, stop.place} <= set(ui.texts())
        ui.services.canvas.flush()


LAUNCH = """
import sys
from game.cli import main
from game.ui.shell.window import GameWindow

def run_app(window, app, warm_up):
    window.attach(app)
    window.show_picture()
    print(sum(bool(file.levels) for file in app.services.library._files.values()))
    print([name for name in sys.modules if name.endswith(("world_map", "trail", "ending"))])

GameWindow.run_app = run_app
main(sys.argv[1:])
"""


@pytest.mark.parametrize("files", [0, 1])
def test_a_launch_reads_no_other_level_file_and_imports_no_map(display, files):
    SettingsStore().update(window_size=(800, 600))
    command = [sys.executable, "-c", LAUNCH, *[all_stops()[0].file][:files]]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.stdout.splitlines() == [str(files), "[]"], done.stderr
