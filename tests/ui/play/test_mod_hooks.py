"""What mods add to play: actions, the HUD's figures, reasons, warnings and safe clicks."""

import pytest

from game.editor.wins import stored_length
from game.levels.sokoban_export import to_sokoban
from game.play.recording import Recording
from game.play.session import Session
from game.solver.hint_server import HintServer, Question
from game.solver.paths import reach_of, walk_to
from game.ui.input.actions import Bindings
from game.ui.input.mod_keys import mod_keys
from game.ui.play.stats import Stats
from resources.catalogue import Action
from tests import recipes
from tests.boards import level, level_text

RUNAWAY = """
[kind.echo]
symbol = "e"
Sends = [{ name = "a", when = "entered" }, { name = "a", when = "signal", signal = "a" }]
"""


def text_of(board, *mods, kinds="", **settings):
    legend = {symbol: kind for mod in mods for symbol, kind in recipes.RECIPES.get(mod, {}).items()}
    legend |= {"s": "swapper"} if "swap" in mods else {}
    return level_text(board, f"requires = {list(mods)}\n{kinds}", legend, **settings)


def swapping(ui, pace="turns", **settings):
    return ui.play(text_of("######/#@s +#/######", "swap", pace=pace, **settings))


def player_x(screen):
    return screen.session.world.grid.xy(screen.game.view._sprites.cell_of(player(screen)))[0]


def player(screen):
    return screen.game.view._sprites.player()


def figures(session):
    return {stat.name: stat.value for stat in Stats(session).stats()}


@pytest.mark.parametrize("key", ["X", "Shift+X", "Pad RS"])
def test_an_action_is_played_shown_and_undone(ui, key):
    screen = swapping(ui)
    assert ui.shows("X Swap") and ui.shows("Swaps 2") and not ui.shows("already means")
    ui.press("Right", key)
    assert player_x(screen) == 4 and figures(screen.session)["Swaps"] == "1"
    ui.press("Ctrl+C")
    assert ui.services.paste() == "rx"
    ui.press("Z")
    assert player_x(screen) == 3 and figures(screen.session)["Swaps"] == "2"
    ui.click_text("Swap")
    assert player_x(screen) == 4
    ui.press("Escape")
    ui.click_text("Help")
    assert ui.shows("Swap X Pad RS")


def test_a_held_key_acts_once(ui):
    screen = swapping(ui)
    ui.hold("X")
    ui.wait(1)
    assert screen.session.world.tick == 1


def test_an_action_in_real_time(ui):
    screen = swapping(ui, "realtime")
    ui.hold("Right")
    ui.wait(0.5)
    ui.release("Right")
    ui.press("X")
    assert figures(screen.session)["Swaps"] == "1"
    ui.press("Z")
    assert figures(screen.session)["Swaps"] == "2"


def test_a_win_with_an_action_is_pasted_kept_and_watched(ui):
    screen = swapping(ui)
    ui.copy("R x 2l")
    ui.press("Ctrl+V")
    ui.wait(3)
    assert ui.shows("Cleared!") and screen.level.saver.best_length == 4
    ui.click_text("Watch a solution")
    ui.click_text("Your fewest moves")
    ui.wait(2)
    assert ui.screen is not screen and ui.screen.session.world.tally.status == "won"


def test_a_stored_solution_with_an_action_serves_hints_the_editor_and_exports():
    board, stored = "######/#@s +#/######", {"pace": "turns", "solution": "rx2l"}
    puzzle = level(board, ["swap"], legend={"s": "swapper"}, **stored)
    hints = [HintServer(puzzle).answer(Question("hint", Recording(moves=m))) for m in ("", "rx")]
    assert [hint.moves for hint in hints] == ["rx", "L"]
    assert stored_length(puzzle) == 4
    plain = level("#####/#P+@#/#####", ["swap"], pace="turns", solution="xr")
    assert "Solution" not in to_sokoban(plain)


def test_a_hint_shows_its_action(ui):
    swapping(ui)
    ui.press("Right", "H")
    ui.wait_until(lambda: ui.shows("Swap with X, or press H"))


def test_a_hint_shows_its_waits(ui):
    screen = ui.play(text_of("######/#P!+@#/######", "spikes", pace="turns", solution="wwrr"))
    assert ui.shows("Space Wait")
    ui.press("H")
    ui.wait_until(lambda: ui.shows("Wait 2 with Space"))
    assert list(screen._hints.stops()) == [(7, "w", 2)]
    ui.press("Space")
    assert ui.shows("Wait 1 with Space")


@pytest.mark.parametrize(
    ("key", "button", "given", "said"),
    [
        ("tab", "ls", ("Tab", "Pad LS"), []),
        ("Z", "RS", ("X", "Pad RS"), ["Z already means Undo, so Dash is on X."]),
        ("C", "x", ("C", "Pad RS"), ["Pad X already means Undo, so Dash is on Pad RS."]),
        ("Any", "LS", ("X", "Pad LS"), ["There is no key 'Any', so Dash is on X."]),
    ],
)
def test_a_key_that_cannot_be_had_gives_way_to_a_free_one(key, button, given, said):
    [dash] = mod_keys([Action("dash", "x", key, button)], Bindings({}))
    assert (dash.key, dash.button) == given and list(dash.problems) == said


def test_actions_share_out_the_keys_that_the_player_leaves():
    actions = [Action(letter, letter, "X", "RS") for letter in "abc"]
    keys = mod_keys(actions, Bindings({"hint": ["C"]}))
    assert [key[2:4] for key in keys] == [("X", "Pad RS"), ("V", "Pad LS"), ("E", "")]
    assert keys[2].problems[1] == "Pad RS already means A, so C has no button."


def test_the_hud_shows_counters_gifts_and_what_the_win_wants():
    win = ["no gem", "keys >= 2", "score > 9"]
    session = Session(recipes.level("Pkjl  k/g g g", pace="turns", win=win))
    for letter in "rrr":
        session.move(letter)
    shown = figures(session)
    assert (shown["Keys"], shown["Gem"], shown["Score"]) == ("1 / 2", "3 left", "0 / 10")
    assert shown["Speed"] in ("8 turns", "9 turns") and "Lever" not in shown


def test_a_gift_counts_seconds_in_real_time():
    session = Session(recipes.level("#Pj#.", pace="realtime"))
    session.steer("right")
    session.run(100)
    assert figures(session)["Speed"] == "4 s"


def test_a_loss_shows_its_reason_as_text(ui):
    kinds = '[kind.trap]\nsymbol = "e"\nEnds = { when = "entered", reason = "{0} %s\\n<b>" }'
    ui.play(text_of("Pe+@", kinds=kinds, pace="turns"))
    ui.press("Right")
    ui.wait(3)
    assert ui.shows("Lost! {0} %s <b>")


def test_a_lost_life_shows_its_reason(ui):
    screen = ui.play(text_of("#P!#.", "spikes", pace="realtime"))
    ui.press("Right")
    ui.wait(0.5)
    assert screen.session.world.tally.status == "playing" and ui.shows("Spiked")


@pytest.mark.parametrize("pace", ["turns", "realtime"])
def test_effects_that_never_end_are_named_and_lose_nothing(ui, pace):
    screen = ui.play(text_of("# Pe#+@", kinds=RUNAWAY, pace=pace))
    ui.press("Right")
    ui.wait(0.5)
    assert ui.shows("echo") and ui.shows("was undone") and player_x(screen) == 2
    ui.press("Left")
    ui.wait(0.5)
    assert not ui.shows("was undone") and player_x(screen) == 1


def test_a_part_that_can_never_act_is_warned_of(ui):
    kinds = '[kind.dud]\nsymbol = "e"\nBecomes = { when = "timer" }'
    ui.play(text_of("Pe+@", kinds=kinds, pace="turns"))
    assert ui.shows("kind.dud.Becomes")


def test_a_click_waits_for_spikes_to_sink():
    session = Session(recipes.level("#######/#P!`x`#/#######", pace="turns", win=["no Player"]))
    moves = walk_to(session, session.world.grid.cell(5, 1))
    assert "w" in moves and all(map(session.move, moves))
    assert session.world.tally.status == "playing"


def test_a_click_spends_no_action():
    puzzle = level("######/#s+``#/####@#", ["swap"], legend={"s": "swapper"}, pace="turns")
    assert walk_to(Session(puzzle), puzzle.width + 2) is None


def test_clicks_and_the_camera_follow_the_player_and_not_the_twin(ui):
    screen = ui.play(text_of("######/#W   #/######/# P+ #/####@#", "twins", pace="turns"))
    session, cell = screen.session, screen.session.world.grid.cell
    assert player_x(screen) == 2
    assert walk_to(session, cell(1, 3)) == "l"
    assert reach_of(session, cell(3, 3)).moves_to(cell(4, 3)) == "r"


@pytest.mark.parametrize("thing", ["x", "W", "N"])
def test_a_click_crosses_a_large_room_in_which_each_step_changes_something(thing, monkeypatch):
    rows = ["P", *[""] * 8, f"#{thing}#" if thing == "N" else f" {thing}", "", "        +", "", "@"]
    session = Session(recipes.level("/".join(row.ljust(20) for row in rows), pace="turns"))
    cell, steps, step = session.world.grid.cell, [], session.simulation.step
    monkeypatch.setattr(session.simulation, "step", lambda *a: steps.append(a) or step(*a))
    assert len(walk_to(session, cell(18, 2), seconds=60)) == 20
    assert len(steps) < 300
