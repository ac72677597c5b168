"""Effects, counters and actions in the debugger and on the command line."""

from components import Becomes
from game import load
from game.cli import main
from game.debugger.what_if import Difference
from game.play.recording import record
from game.play.recording_file import recording_text
from game.play.verification import fault_of
from systems.helpers.conditions import amount_of
from tests.boards import level_text
from tests.ui.debugger.test_tabs import select
from tests.ui.editor.test_effects_form import FUSE


def edit_row(ui, key_end, text):
    form = ui.screen.panel.tab.form
    [row] = [row for row in form.widgets if getattr(row, "key", ())[-len(key_end) :] == key_end]
    form.focus(row)
    row._edit()
    ui.type(text)
    ui.press("Enter")


def test_further_effects_and_counters_are_edited_and_replayed(ui, debug, tmp_path):
    session = debug("P f+@", kinds=FUSE).session
    world = session.world
    [(fuse, _)] = world.each(Becomes)
    select(ui, 2)
    edit_row(ui, (Becomes, "by", 0), "Block, Player")
    assert world.get(fuse, Becomes).also == (Becomes("floor", "entered", ("Block", "Player")),)
    edit_row(ui, (Becomes, "also"), '{ when = "left" }, { when = "gone", by = ["Block"] }')
    assert [each.when for each in world.get(fuse, Becomes).also] == ["left", "gone"]
    edit_row(ui, (Becomes, "kind", 1), "pellet")
    assert world.get(fuse, Becomes).also[1].kind == "pellet"
    ui.press("Home")
    ui.screen.panel.tab._show_resources()
    ui.wait()
    edit_row(ui, ("a",), "-1")
    assert ui.shows("from 0 to 999,999") and amount_of(world, "a") == 0
    ui.press("Escape")
    edit_row(ui, ("a",), "7")
    assert ui.shows("7 A") and not ui.layout_faults()
    (path := tmp_path / "game.toml").write_text(recording_text(session), encoding="utf-8")
    assert fault_of(load(path)[0]) is None
    assert amount_of(record(session).replay(session.level).world, "a") == 7


def test_an_action_waits_for_a_step_like_a_move(ui, debug):
    play = debug("s +@", kinds='requires = ["swap"]', legend={"s": "swapper"}, pace="turns")
    ui.press("Right", "F5", "X")
    assert play.session.world.tick == 1
    ui.press("F7")
    assert record(play.session).moves == "rx"
    ui.click_text("x")
    ui.press("F8", "F7")
    assert record(play.session).moves == "rxx"


def test_commands_read_lists_of_effects(tmp_path, capsys):
    def output(*arguments):
        main([*map(str, arguments)])
        return capsys.readouterr().out

    (path := tmp_path / "a.toml").write_text(level_text("Pf f+@", FUSE), encoding="utf-8")
    trace = output("run", path, "--moves", "rww", "--trace")
    assert "Counters a 0 -> 1" in trace and 'sheet "", index 0)' in trace
    assert "a is 0 instead of 1" in output("diff", path, "--moves", "r", "--disable", "counting")
    assert 'Becomes(kind="floor", when="entered"' in output("kinds", path)
    output("convert", path, "--out", copy := tmp_path / "b.toml")
    fuses = [load(each)[0].scope.kinds["fuse"].components for each in (path, copy)]
    assert fuses[0] == fuses[1]


def test_a_field_that_only_one_side_uses_is_a_difference():
    difference = Difference(1, "fuse", "Look", {"badge": "a"}, {"frames": 2})
    assert "Look.badge at its default instead of a, and Look.frames 2" in str(difference)
