"""The source pane, the Step and Break tabs, and spawning, in the window."""

import pytest

from components import Countdown
from game.art import palette
from game.bot import Bot
from game.debugger.breakpoints import OnChange, OnEvent, OnRefusal
from game.mod import System
from game.play.recording_file import recording_text
from game.play.session import Session
from game.ui.debugger.listing import rows_of
from game.ui.shell.app import App
from game.ui.shell.destinations import Playtest, WatchBot
from game.ui.shell.library import Options
from systems.collision import CollisionSystem
from tests.boards import level, level_text
from tests.debugger.test_source import MOD
from tests.ui.debugger.test_lesson import do
from tests.ui.debugger.test_tabs import marked, select


def lit(ui):
    pane = ui.screen.panel.state.source
    return pane.place.code if pane.is_open else None


def stop_at(ui, *breakpoints):
    for each in breakpoints:
        ui.screen.panel.state.stops.toggle(each)


def test_a_selected_system_shows_its_source_until_the_pane_is_closed(ui, debug):
    debug("P+  @")
    ui.press("1", "Down")
    assert (lit(ui), ui.shows("systems/movement.py:")) == ("class MovementSystem(System):", True)
    assert not ui.shows("_start_strides")
    ui.press("Tab", "Tab", "Shift+PageDown")
    assert not ui.shows("MovementSystem (System):")
    ui.press("F10", "1", "Down")
    assert lit(ui) is None
    ui.press("F10")
    assert lit(ui) == "class PushChainSystem(System):"


def test_long_lines_wrap_and_lose_nothing():
    text = 'x = "' + "é long " * 30 + '"\n\n\tif y:  # ' + "z" * 200
    rows = rows_of(text, 200)
    shown = "".join(run for row in rows for _, run, _ in row.runs)
    assert shown.replace(" ", "") == "".join(text.split())
    assert (sorted({row.line for row in rows}), len(rows) > 8) == ([1, 2, 3], True)


def test_a_system_with_no_source_says_so(ui):
    names = {"System": System, "__name__": "typed_in"}
    exec("class Typed(System):\n    name = 'typed'", names)
    ui.app.push(Playtest(Session(level("P @", [lambda reg: reg.system(names["Typed"])]))))
    ui.press("F1")
    ui.click_text("typed")
    assert ui.shows("There is no source to show for Typed")


def test_a_mods_error_opens_its_traceback_even_in_a_debugger_opened_later(ui):
    mod = ui.write(MOD, ".py")
    ui.relaunch(Options(mods=[str(mod)]))
    ui.play(level_text("P @"))
    ui.press("Right", "F1")
    assert ui.shows("ZeroDivisionError: division by zero")
    assert lit(ui).startswith("return 1 /")
    ui.press("Shift+Tab", "Left")
    assert lit(ui) == "return reason(step)"
    mod.write_text(MOD.replace("return reason(step)", "return None"), encoding="utf-8")
    ui.wait(0.5)
    assert (lit(ui), ui.shows("ZeroDivisionError")) == ("return None", False)


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [
        ("def register(registry):", "def register(registry)", "def register(registry)"),
        ("registry.system(Fussy)", "registry.system(Fusy)", "registry.system(Fusy)"),
        ('"not down"', "not_down", "return Veto(not_down, step.origin)"),
    ],
)
def test_a_save_that_cannot_be_loaded_shows_its_line(ui, right, wrong, line):
    mod = ui.write("def register(registry): pass", ".py")
    ui.relaunch(Options(mods=[str(mod)], debug=True))
    ui.play(level_text("P @/   "))
    ui.press("Down")
    mod.write_text(MOD.replace(right, wrong), encoding="utf-8")
    ui.wait(0.5)
    assert (ui.shows("the last good version"), lit(ui)) == (True, line)


def test_an_error_of_ours_has_a_traceback_too(ui, debug, monkeypatch):
    monkeypatch.setattr(CollisionSystem, "veto", lambda self, plan, step: plan.nothing)
    play = debug("P  @")
    ui.app.recover = lambda error: App.recover(ui.app, error)
    ui.window._dispatch(lambda app: ui.press("Right"))
    ui.app.back(to=play)
    ui.wait()
    assert "plan.nothing" in lit(ui)


def test_a_bots_error_has_a_traceback_too(ui):
    bot = Bot(ui.write("def play(game):\n    return {}['way']\n", ".py"))
    ui.app.push(WatchBot(ui.services.library.open(ui.write(level_text("P @"))), 0, bot))
    ui.press("F1")
    ui.wait(1)
    assert (lit(ui), ui.shows("KeyError: 'way'")) == ("return {}['way']", True)


def test_the_plan_grows_on_the_board_and_shrinks_again(ui, debug):
    world = debug("P+2 @").session.world
    ui.services.preferences.change(reduced_motion=True)
    ui.press("F5", "Right")
    framed = []
    for words in ("plan", "brings crate", "brings countdown"):
        do(ui, f"F9 as far as `{words}`")
        ui.draw()
        framed.append(marked(ui, palette.WHITE) | marked(ui, palette.ACCENT))
    assert framed == [{0}, {0, 1}, {0, 1, 2}]
    ui.press("2")
    do(ui, "F9 as far as `commit`")
    assert (world.cells[1], world.get(3, Countdown).moves) == (1, 2)
    assert ui.shows("x, y 1, 0 movement @1"), "The inspector stays, and follows"
    ui.press("Shift+F9")
    assert world.cells[1] == 0
    ui.press("F1")
    assert (world.tick, world.tally.pushes) == (0, 0)


def test_the_board_scrolls_to_a_mover_that_is_out_of_sight(ui, debug):
    play = debug("P #" + " " * 150 + "C .", pace="turns")
    ui.press("F5", "Right")
    do(ui, "F9 as far as `chaser`")
    ui.wait(2)
    assert list(play.panel.state.in_view([2])) == [(2, 153)]


def test_idle_calls_can_be_hidden_and_are_then_stepped_over(ui, debug):
    session = debug("P+  @").session
    ui.press("Right", "7")
    assert ui.shows("veto collision: player 1")
    ui.click_text("Hide idle")
    assert not ui.shows("veto")
    ui.press("F6", "F9")
    stepper = ui.screen.panel.state.time.stepper
    while session.unfinished:
        assert not stepper.log.entries[stepper.cursor].is_idle
        ui.press("F9")
    assert (session.world.tick, session.length) == (1, 1)


def test_a_win_seen_from_inside_its_tick_stores_nothing(ui, debug):
    play = debug("P+@")
    ui.press("F5", "Right")
    do(ui, "F9 as far as `win_check`")
    assert (play.session.world.tally.status, play.game.status) == ("won", "playing")
    ui.press("F9")
    assert play.level.saver.own_wins()[0].recording.moves.lower() == "r"


@pytest.mark.parametrize("is_replay", [False, True])
def test_fast_real_time_stops_at_the_very_tick(ui, debug, is_replay):
    game = Session(level("P     . #.", pace="realtime"))
    game.steer("right")
    while not game.world.tally.score:
        game.tick()
    eaten = game.world.tick
    game.run(100)
    if is_replay:
        ui.play(recording_text(game))
        ui.press("F1")
    else:
        debug("P     . #.", pace="realtime")
    ui.press("F5", "Home", *["F4"] * 4)
    stop_at(ui, OnEvent("pellet"))
    ui.hold("F5" if is_replay else "D")
    ui.press(*["F5"] * (not is_replay))
    ui.wait(1)
    assert (ui.screen.session.world.tick, ui.shows(f"Stopped at tick {eaten}")) == (eaten, True)


def test_a_walk_and_its_redo_stop_at_a_breakpoint(ui, debug):
    play = debug("P  .    #.", pace="turns")
    play.game.controller.walk("rrrrrr")
    ui.wait(1)
    stop_at(ui, OnEvent("pellet"))
    ui.press("Z", "Y", "Y", "Y")
    assert ui.shows("Stopped at tick 3. event pellet")
    ui.press("F5", "Home")
    play.game.controller.walk("rrrrrr")
    ui.wait(1)
    assert (play.session.world.tick, play.session.length) == (3, 3)


def test_a_search_finds_refused_turns_and_the_other_tabs_explain_them(ui, debug):
    session = debug("P1  @").session
    ui.press("Right", "Right", "Up", "Left", "8")
    ui.click_text("+ a system refuses the player…")
    ui.press("Enter")
    assert ui.screen.panel.state.stops.breakpoints == [OnRefusal()]
    for words in ("the board ends here", "no moves left", "No breakpoint was met before"):
        ui.press("Shift+F6")
        ui.wait_until(lambda words=words: ui.shows(words), timeout=10)
    ui.press("4")
    assert (ui.shows("Show the line: countdown.py"), session.length) == (True, 2)


def test_a_long_search_goes_on_over_frames_and_can_be_given_up(ui, debug):
    session = debug("P #.").session
    session.run(20_000)
    stop_at(ui, OnChange("Pellet"))
    ui.press("Shift+F6")
    assert ui.shows("Searching the timeline")
    ui.press("Escape")
    assert (ui.screen.panel.is_busy, session.world.tick > 20_000) == (False, True)


def test_the_inspector_sets_a_breakpoint_which_outlasts_a_restart(ui, debug):
    play = debug("P 2  @")
    select(ui, 2)
    ui.click(ui.find("○")[0], ui.find("Countdown")[1])
    ui.press("Right", "R", "Right", "Right")
    assert ui.shows("Stopped at tick 2. countdown 2: Countdown moves 2 -> 1")
    ui.press("F1")
    assert play.session.runner is play.session.simulation


def test_spawning_and_deleting_are_marked_on_the_timeline_and_undone_by_it(ui, debug):
    play = debug("P   #@")
    world = play.session.world
    ui.press("Right")
    select(ui, 4)
    ui.click_text("Spawn")
    assert ui.shows("There is a wall at 4, 0")
    select(ui, 3)
    for action in ("Click **Spawn**", "type `heavy`", "Enter"):
        do(ui, action)
    assert (ui.shows("heavy 3"), world.cells[3], play.session.assisted) == (True, 3, True)
    ui.press("Left")
    ui.click_text("Delete")
    alive = []
    for _ in range(3):
        alive.append(3 in world.cells)
        ui.press("F6")
    assert alive == [False, True, False]


def test_a_deleted_player_was_not_caught(ui, debug):
    debug("P   #@")
    select(ui, 0)
    ui.click_text("Delete")
    ui.press("F7")
    assert ui.shows("The player is gone.") and not ui.shows("Caught!")
