"""Composing effects, and setting `win`, in the editor."""

from components import Becomes, Counts, Look
from game import load
from game.editor.composing import Composition
from game.editor.effect_lists import EffectList
from game.editor.opening import open_document
from game.editor.painting import stack_at
from game.ui.widgets.base import read
from game.ui.widgets.text_field import TextField
from tests.boards import level_text
from tests.editor.desk import document_of, put

FUSE = """
[kind.fuse]
symbol = "f"
Timer = { turns = 3 }
Becomes = [{ kind = "crate", when = "timer" }, { when = "entered", by = ["Player"] }]

[[kind.fuse.Counts]] # Kept as it is.
counter = "a"
when = "entered"

[[kind.fuse.Counts]]
counter = "b"
when = "timer"
"""


def labels(ui):
    rows = (row for row in ui.screen.form.widgets if row.focusable)
    return [name_of(row) for row in rows]


def name_of(row):
    field = getattr(row, "_field", None)
    text = field.label if field else getattr(row, "label", None) or getattr(row, "text", "")
    return read(text).strip()


def go_to(ui, label, nth=0):
    form = ui.screen.form
    form.focus([row for row in form.widgets if row.focusable and name_of(row) == label][nth])
    return form.focused


def fill(ui, label, text, nth=0):
    row = go_to(ui, label, nth)
    assert isinstance(row, TextField)
    ui.press("End", *["Backspace"] * len(row.value))
    ui.type(text)


def pick(ui, label, choice, nth=0):
    go_to(ui, label, nth)
    ui.press("Enter")
    ui.type(choice)
    ui.press("Enter")


def open_kind(ui, name):
    ui.press("Shift+K")
    ui.type(name)
    ui.press("Enter")


def saved(ui, tmp_path):
    ui.press("Ctrl+S")
    return load(tmp_path / "level-1.toml")[0]


def test_lists_of_effects_open_change_and_save_whole(ui, edit, tmp_path):
    edit(level_text("Pf+@", FUSE))
    open_kind(ui, "fuse")
    assert {"Becomes 1", "Becomes 2", "Counts 2"} <= set(labels(ui)) and "also" not in labels(ui)
    fill(ui, "only_if", "a > 1", nth=1)
    go_to(ui, "+ Another Counts")
    ui.press("Enter")
    pick(ui, "when", "gone", nth=4)
    fill(ui, "badge", "TNT")
    fill(ui, "frames", "2")
    assert not ui.layout_faults()
    ui.press("Ctrl+Enter")
    fuse = saved(ui, tmp_path).scope.kinds["fuse"]
    second = Becomes("floor", "entered", ("Player",), only_if="a > 1")
    assert fuse.get(Becomes) == Becomes("crate", "timer", also=(second,))
    assert fuse.get(Counts).also == (Counts("timer", counter="b"), Counts("gone"))
    assert fuse.get(Look) == Look(badge="TNT", frames=2)


def test_trigger_fields_and_warnings_follow_when(ui, edit):
    edit(level_text("Pf+@", '[kind.fuse]\nsymbol = "f"\nSpawns = { kind = "pellet" }'))
    open_kind(ui, "fuse")
    assert ui.shows("nothing moves it")
    for when, shown in {
        "timer": [],
        "signal": ["by", "signal"],
        "beside": ["by", "at_least"],
        "around": ["by", "at_least"],
    }.items():
        pick(ui, "when", when)
        assert [each for each in labels(ui) if each in ("by", "signal", "at_least")] == shown
        assert ui.shows("it has no Timer") == (when == "timer")
    assert not ui.shows("never fires")


def test_a_mistake_shows_under_the_effect_that_has_it(ui, edit):
    edit(level_text("Pf+@", FUSE))
    open_kind(ui, "fuse")
    fill(ui, "only_if", "a >", nth=1)
    rows = ui.screen.form.widgets
    at_fault = [row for row in rows if "is not a condition" in read(getattr(row, "text", ""))]
    assert at_fault == [rows[ui.screen.form.index + 1]]


def test_inherited_effects_are_spelt_out_only_when_a_later_one_changes(tmp_path):
    kind = Composition(document_of(tmp_path, "Pf+@", kinds=FUSE), parent="fuse")
    effects = EffectList(kind, "Becomes")
    effects.set(0, "kind", "pellet")
    assert kind.table["Becomes"] == {"kind": "pellet"} and len(effects) == 2
    before = kind.preview().get(Becomes)
    effects.add()
    effects.remove(2)
    assert kind.preview().get(Becomes) == before
    effects.remove(0)
    assert kind.preview().get(Becomes) == Becomes("floor", "entered", ("Player",))
    effects.remove(0)
    assert not kind.preview().has(Becomes)


def test_taking_a_stray_key_out_of_a_list_keeps_the_list(tmp_path):
    kinds = '[level.kind.fuse]\nBecomes = [{ when = "timer" }, { wen = "left", kind = "crate" }]'
    (path := tmp_path / "a.toml").write_text(level_text("P+@") + kinds, encoding="utf-8")
    kind = Composition(open_document(path).document, "fuse")
    kind.set("Becomes", "wen", value=None)
    assert kind.table["Becomes"] == [{"when": "timer"}, {"kind": "crate"}]


def test_a_recipe_is_required_and_its_count_wins(ui, edit, tmp_path):
    edit(level_text("P+@."))
    ui.press("F3")
    go_to(ui, "Mod: gems")
    ui.press("Enter")
    fill(ui, "Win counts", "gem")
    assert ui.shows("Say how many")
    fill(ui, "Win counts", "no gem, score >= 3")
    go_to(ui, "Win")
    ui.press("Enter", "Escape")
    level = saved(ui, tmp_path)
    assert set(level.rules.win) == {"no gem", "score >= 3", "goals"} and "gem" in level.scope.kinds


def test_a_mods_condition_is_offered(ui, edit, tmp_path, home):
    (home / "mods").mkdir(parents=True, exist_ok=True)
    code = "def register(registry):\n    registry.win('tidy', lambda world: True)\n"
    (home / "mods" / "neat.py").write_text(code, encoding="utf-8")
    ui.services.preferences.change(mods=("neat",))
    edit(level_text("P+@"))
    ui.press("F3")
    go_to(ui, "Win: tidy")
    ui.press("Enter")
    assert ui.screen._document.level().rules.win == ("goals", "tidy")


def test_painting_twins_leaves_the_player_and_moving_it_leaves_them(tmp_path):
    document = document_of(tmp_path, "P   +@", mods=["twins"])
    put(document, (1, 0), "twin")
    put(document, (2, 0), "twin")
    assert stack_at(document, (0, 0)) == ("player",)
    put(document, (3, 0), "player")
    assert [stack_at(document, (x, 0)) for x in range(4)] == [(), ("twin",), ("twin",), ("player",)]
