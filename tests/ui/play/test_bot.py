"""A bot in the window, with the debugger."""

import os

import pytest

from game.bot import Bot
from game.ui.shell.destinations import WatchBot
from tests.boards import level_text
from tests.ui.samples import level, pack

PACES = {"turns": level_text("#P    + @#"), "realtime": level_text("#P.......#")}
RIGHT = "def play(game):\n    return 'r'\n"
both_paces = pytest.mark.parametrize("pace", PACES)


def watch(ui, pace, code=RIGHT):
    file = ui.services.library.open(ui.write(PACES[pace]))
    ui.app.push(WatchBot(file, 0, Bot(ui.write(code, ".py"))))
    return ui.screen


@both_paces
def test_a_bot_wins_and_earns_nothing(ui, pace):
    play = watch(ui, pace)
    ui.wait(2.5)
    assert (play.game.status, ui.shows("Cleared!")) == ("won", True)
    assert ui.services.progress.summaries() == {}


@both_paces
@pytest.mark.parametrize("debugged", [False, True])
def test_it_can_be_paused_stepped_and_rewound(ui, pace, debugged):
    play = watch(ui, pace)
    world = play.session.world
    ui.wait(0.5)
    ui.press(*(("F1", "F5") if debugged else ("Space",)))
    tick = world.tick
    ui.wait(0.5)
    ui.press(*["F7" if debugged else "Right"] * 2)
    assert world.tick == tick + 2 > 2
    ui.press("F6" if debugged else "Left")
    ui.wait(0.5)
    assert world.tick < tick + 2
    ui.press("F5" if debugged else "Space")
    ui.wait(2.5)
    assert play.game.status == "won"


@both_paces
def test_a_step_by_system_plays_the_bots_move(ui, pace):
    play = watch(ui, pace)
    play.timestep.paused = True
    ui.press("F1", "F8")
    assert play.session.unfinished
    ui.press("F7")
    assert (play.session.world.tick, play.session.world.tally.moves) == (1, 1)


def test_a_rewind_drops_the_plan(ui):
    code = "def play(game):\n    return 'r' * (7 - game.find('Player')[0][0])"
    play = watch(ui, "turns", code)
    ui.wait(0.7)
    ui.press("Left", "Left")
    play.session.set_system("win_check", False)
    ui.press("Space")
    ui.wait(2.5)
    assert play.session.world.tick == 6
    assert ui.shows("gave up")


@both_paces
def test_a_bot_that_raises_pauses_at_its_line_and_a_mended_one_goes_on(ui, pace):
    play = watch(
        ui, pace, "def play(game):\n    assert game.find('Player')[0][0] < 3\n    return 'r'"
    )
    ui.wait(1)
    assert (play.timestep.paused, ui.shows(".py:2: the bot raised AssertionError")) == (True, True)
    file = play.game.controller.bot.path
    file.write_text(RIGHT, encoding="utf-8")
    os.utime(file, (1, 1))
    ui.wait()
    assert not play.game.problem
    ui.press("Space")
    ui.wait(2.5)
    assert play.game.status == "won"


@pytest.mark.parametrize("keys", [(), ("F1", "1")])
def test_page_down_gives_the_bot_the_next_level_even_from_the_debuggers_panel(ui, keys):
    file = ui.services.library.open(ui.write(pack(level("P +@"), level("P  +@"))))
    ui.app.push(WatchBot(file, 0, Bot(ui.write(RIGHT, ".py"))))
    ui.press(*keys, "PageDown")
    ui.wait(2.5)
    assert (ui.screen.session.level.number, ui.screen.game.status) == (2, "won")
