import random
from dataclasses import dataclass

import pytest
from PIL import ImageChops

from components import Glides, Mass, Pushable
from game.art import palette
from game.play.session import Session
from game.ui.shell.destinations import Playtest
from tests.boards import level
from tests.mazes import lattice


def marked(ui, colour):
    """The cells that have a frame of this colour."""
    view, picture = ui.screen.game.view, ui.screenshot()
    corners = {cell: view.camera.cell_rect(cell).top_left for cell in view.camera.visible_cells()}
    return {
        cell
        for cell, (x, y) in corners.items()
        if picture.getpixel((x + 1, picture.height - y + 1)) == colour[:3]
    }


def way_down_to(ui, system):
    """The keys that lead there from the top of the Systems tab."""
    return ["Down"] * [each and each.name for each in ui.screen.panel.tab._rows].index(system)


def select(ui, cell):
    ui.click(*ui.screen.game.view.camera.cell_centre(cell))


def edit(ui, field, text):
    x, y = ui.find(f" {field}")
    ui.click(x + 150, y)
    ui.type(text)
    ui.press("Enter")


def test_a_system_shows_its_facts_and_its_entities(ui, debug):
    world = debug("P+3  @").session.world
    ui.press("Right")
    ui.click_text("push_chain")
    assert world.is_on("push_chain"), "A click on the name only selects"
    for words in ("Pushes the whole line", "Reads", "Pushable, Mass", "4 entities", " ms"):
        assert ui.shows(words)
    texts = ui.texts()
    assert float(texts[texts.index("push_chain") + 2]) > 0
    assert marked(ui, palette.INFO) == {2, 3}
    ui.click(ui.find("push_chain")[0] - 80, ui.find("push_chain")[1])
    assert not world.is_on("push_chain")


def test_systems_are_listed_in_order_with_a_mods_and_idle_ones_on_request(ui, debug):
    ui.resize(800, 600)
    names = list(debug("P+@", kinds='requires = ["bomb"]').session.world.catalogue.systems)
    assert "bomb" in names
    listed = [text for text in ui.texts() if text in names][1:]  # The first stage is input too.
    assert listed == [name for name in names if name in listed]
    assert "bomb" in listed and "beams" not in listed
    ui.click_text(f"Show {len(names) - len(listed)} idle systems")
    assert [each.name for each in ui.screen.panel.tab._rows[:-1]] == names


def test_letters_steer_the_game_while_the_panel_has_the_arrows(ui, debug):
    world = debug("P  /  @").session.world
    ui.press("Tab", "Down", "D")
    assert (world.cells[1], world.tick) == (1, 1)
    ui.press("Escape", "Down")
    assert world.cells[1] == 4


@pytest.mark.parametrize(
    ("text", "cause"), [("-1", ">= 0"), ("sad", "expected a whole number"), ("10000", "<= 9999")]
)
def test_a_bad_edit_is_refused_in_place(ui, debug, text, cause):
    play = debug("P+  @")
    select(ui, 1)
    edit(ui, "weight", text)
    assert ui.shows(cause)
    assert (play.session.assisted, play.session.world.tick, ui.layout_faults()) == (False, 0, [])
    ui.press("Ctrl+U")
    ui.type("7")
    ui.press("Enter")
    assert play.session.world.get(2, Mass).weight == 7
    assert ui.shows("debugger @0")


def test_the_keyboard_alone_picks_a_cell_adds_and_removes(ui, debug):
    world = debug("P+   #@").session.world
    ui.press("2", "Enter", "Right", "Enter")
    assert ui.shows("crate 2")
    ui.press("Down", "Down", "Enter")
    ui.draw()
    picker = ui.screen.panel.tab._picker
    row, column = divmod(picker._offered.index("Glides"), 3)
    ui.press(*["Down"] * row, *["Right"] * column, "Enter", "D")
    assert world.cells[2] == 4
    for _ in range(20):
        ui.press("Down")
        if ui.shows("The player can push it"):
            break
    ui.press("Right", "Enter")
    assert not world.has(2, Pushable)


def test_the_mouse_alone_adds_and_a_needed_component_stays(ui, debug):
    world = debug("P+  @").session.world
    select(ui, 1)
    ui.click_text("Add a component")
    ui.click_text("Glides")
    assert world.has(2, Glides)
    ui.click(ui.find("✗")[0], ui.find("Block")[1])
    assert ui.shows("Pushable needs Block")


def test_typing_narrows_the_component_list_and_is_no_game_key(ui, debug):
    play = debug("P+   #@")
    select(ui, 1)
    ui.click_text("Add a component")
    ui.type("dhmtpb")
    assert ui.shows("none. Backspace")
    ui.press(*["Backspace"] * 7)
    ui.type("glid")
    assert (ui.screen, play.session.world.tick, ui.services.settings.mute) == (play, 0, False)
    ui.press("Enter")
    assert play.session.world.has(2, Glides)


def test_no_letter_reaches_the_game_while_a_cell_is_picked(ui, debug):
    play = debug("P+   #@")
    ui.press("D", "2", "Enter", "Z", "R", "M")
    assert ui.shows("Move the yellow frame")
    assert (ui.screen.session, play.session.world.tick) == (play.session, 1)
    assert not ui.services.settings.mute


def test_a_mods_component_asks_for_the_values_that_it_lacks(ui):
    @dataclass(frozen=True)
    class Charge:
        volts: int

    session = Session(level("P+ @", [lambda registry: registry.component(Charge)]))
    ui.app.push(Playtest(session))
    ui.press("F1", "2")
    for text in ("Add a component", "Charge"):
        ui.click_text(text)
    ui.type("12")
    ui.press("Enter")
    assert session.world.get(1, Charge) == Charge(12)


def test_an_edit_outlasts_the_game_running_on(ui, debug):
    play = debug("P o  #G ", pace="realtime")
    select(ui, play.session.world.cells[3])
    ui.press("Right")
    x, y = ui.find(" speed")
    ui.click(x + 150, y)
    ui.type("5")
    ui.wait(1)
    assert ui.shows("Scared")
    ui.type("0")
    ui.press("Enter")
    assert play.session.history.interventions[play.session.world.tick - 1][0].values == {
        "speed": 50
    }


def test_what_is_gone_says_who_took_it(ui, debug):
    world = debug("P ..", pace="turns").session.world
    select(ui, 2)
    ui.press("Right", "Right", "Left")
    assert ui.shows("Entity 2 does not exist")
    ui.click_text("pellet_pickup @2")
    assert world.tick == 2
    ui.click_text("Resources")
    assert ui.shows("score 10 pellet_pickup @2")


def test_finding_by_components(ui, debug):
    debug("P+3+ @")
    for text in ("Find", "Pushable", "Countdown", "Countdown"):
        ui.click_text(text)
    assert ui.shows("2 with Pushable, no Countdown")
    assert marked(ui, palette.GOOD) == {1, 3}
    ui.press("3", *["Down"] * 5, "Enter")
    assert ui.shows("Cell 3, 0")


@pytest.mark.parametrize("pace", ["turns", "realtime"])
def test_why_not_marks_the_line_and_the_culprit(ui, debug, pace):
    world = debug("P++| @", pace=pace).session.world
    ui.press("6")
    ui.hold("D")
    ui.wait(0.1)
    ui.release("D")
    ui.wait(2)
    assert ui.shows("Refused by push_chain: this block cannot move right")
    assert (marked(ui, palette.WHITE), marked(ui, palette.BAD)) == ({1, 2}, {3})
    ui.click_text("Why not")
    assert ui.shows("crate 3 would move vertical 4 the culprit")
    ui.click_text("Switch push_chain off")
    assert not world.is_on("push_chain")


def test_what_if_finds_the_tick_and_goes_there(ui, debug):
    session = debug("P +   @").session
    ui.press("Right", "Right", "Right", "5")
    ui.click_text("collision")
    ui.wait_until(lambda: ui.shows("nothing differs up to tick 3"))
    ui.press("Up", "Enter")
    ui.wait_until(lambda: ui.shows("Without push_chain, at tick 2"))
    ui.press("Enter")
    assert (session.world.tick, session.length) == (2, 3)
    assert marked(ui, palette.WARNING) == {2, 3}
    ui.press("A")
    assert not ui.shows("Without push_chain"), "It was about another game"


def test_each_overlay_draws_on_the_board_and_changes_nothing(ui, debug):
    ui.services.preferences.change(reduced_motion=True)
    play = debug("#######/#Po   #/# ### #/#    C#/#######", pace="turns")
    ui.press("Right", "6")
    ui.wait(3)
    board = (0, 0, int(play.game.view.camera.rect.right), ui.window.height)
    for _ in range(5):
        before = ui.screenshot().crop(board)
        play.panel.tab.form.focused.activate()
        play.panel.update(0)
        assert ImageChops.difference(before, ui.screenshot().crop(board)).getbbox()
        ui.press("Down")
    assert (play.session.world.tick, play.session.assisted) == (1, False)


@pytest.mark.parametrize("size", [(800, 600), (1048, 600), (1920, 1080), (3840, 2160)])
def test_every_tab_fits_beside_the_whole_board(ui, debug, size):
    ui.resize(*size)
    play = debug(lattice(28, 31, "CAFY"), difficulty=1)
    for key in "12345678":
        ui.press(key)
        assert ui.layout_faults() == []
    panel = play.panel.canvas_for(ui.services.canvas).rect(play.panel._box)
    assert play.game.view.camera.rect.right <= panel.left
    assert len(list(play.game.view.camera.visible_cells())) == 28 * 31


@pytest.mark.parametrize("pace", ["turns", "realtime"])
def test_random_keys_and_clicks_break_nothing(ui, debug, pace):
    ui.resize(800, 600)
    play = debug("#########/#P.o+3 @#/# #O# #B#/#.  C G #/#########", pace=pace, lives=99)
    keys = [*"12345678WASDZYR[]", *(f"F{n}" for n in range(3, 11)), "Tab", "Home", "End"]
    keys += ["F9", "F9", "Shift+F9", "Shift+F6", "Shift+F7"]
    keys += ["Up", "Down", "Down", "Left", "Right", "Enter", "Enter"] * 2
    draw = random.Random(pace)
    for step in range(400):
        if draw.random() < 0.12:
            ui.click(draw.randrange(200, 800), draw.randrange(250, 575))
        else:
            ui.press(draw.choice(keys))
        if step % 20 == 0:
            ui.draw()
        ui.app.back(to=play)
    assert play.panel is not None


def test_between_redraws_the_panel_shows_its_last_picture(ui, debug):
    debug("P #.")
    panel = (720, 0, 1280, 720)
    drawn = ui.screenshot().crop(panel)
    ui.wait()
    assert ImageChops.difference(drawn, ui.screenshot().crop(panel)).getbbox() is None
    ui.wait(0.2)
    assert ImageChops.difference(drawn, ui.screenshot().crop(panel)).getbbox()
