"""A combination that can never fire gets a warning that says why."""

import re
from pathlib import Path

import pytest

import systems
from game import load
from game.cli import main
from game.editor.checks import findings
from game.levels.lint import warnings
from game.levels.load import shipped_files
from resources.events import BUILT_IN_EVENTS
from tests import recipes
from tests.boards import level, level_text
from tests.systems import test_effects


def warned(table, **options):
    return warnings(level("Pa", kinds=f'[kind.odd]\nsymbol = "a"\n{table}', **options))


@pytest.mark.parametrize(
    ("table", "why"),
    [
        ('extends = "pit"\nBecomes = { when = "entered" }', "Absorbs removes both first"),
        ('extends = "pellet"\nEnds = { when = "entered" }', "eats it first"),
        ('Solid = {}\nEnds = { when = "entered" }', "nothing can enter a Solid"),
        ('Admits = { never = ["Block"] }\nEnds = { when = "left", by = ["Block"] }', "lets none"),
        ('Ends = { when = "bumped" }', "it stops nothing"),
        ("Ends = {}", "nothing moves it"),
        ('Ends = { when = "timer" }', "it has no Timer"),
        ("Timer = {}", 'no effect of this kind has when = "timer"'),
        ('extends = "crate"\nBecomes = { when = "spent" }', "it has no Countdown"),
        ('Ends = { when = "signal", signal = "pelet" }', "the nearest is 'pellet'"),
        ('Ends = { when = "entered", signal = "won" }', "`signal` is ignored"),
        ('Ends = { when = "lined_up", at_least = 3 }', "what it lines up with"),
        ('Sends = { when = "left", signal = "boom" }', "what it sends is `name`"),
        ('Ends = { when = "signal" }', "say which"),
        ('Ends = { when = "left", at_least = 2 }', "`at_least` is ignored"),
        ('Ends = { when = "beside", at_least = 5 }', "only four cells"),
        ('Ends = { when = "left", only_if = "no odd" }', "is a kind, which is not counted"),
        ("Pushes = {}", "can push"),
        ("Pathfinds = {}", "add Hunts"),
        ('Becomes = { when = "gone" }', "Use Spawns"),
        ('Ends = { when = "always", by = ["Player"] }', "`by` is ignored"),
        ('Changes = { when = "always" }', "there is no other"),
        ('Spawns = { when = "left" }', "without a `kind`"),
        ('Solid = {}\nSpawns = { kind = "ghost", when = "always" }', "has no room"),
        ('Ends = [{ when = "left" }, { when = "left", only_if = "scor" }]', "nearest is 'score'"),
    ],
)
def test_a_part_that_can_never_act_is_named_with_the_reason(table, why):
    (warning,) = warned(table)
    assert "kind.odd." in warning
    assert why in warning


def test_an_effect_on_the_walls_is_named():
    kinds = '[kind.wall]\nextends = "wall"\nBecomes = { when = "bumped" }'
    assert "walls are terrain" in warnings(level("P#", kinds=kinds))[0]


def test_a_warning_has_its_line():
    assert re.search(r":4: kind\.odd\.Timer: ", warned("Timer = {}")[0])


def test_a_win_that_counts_nothing_is_named():
    assert "unknown counter or tag 'gems'" in warned("", win=["no gems"])[0]


def test_a_python_mod_may_do_what_data_cannot():
    assert warned('Ends = { when = "signal", signal = "exploded" }', mods=["bomb"]) == []


def test_nothing_that_works_is_warned_of():
    for file in shipped_files():
        assert [each for shipped in load(file) for each in warnings(shipped)] == []
    assert warnings(recipes.level("P" + "".join(recipes.LEGEND))) == []
    for name in ("TURRET", "BARRELS", "PAINT", "STOPWATCH", "TIMED_DOOR", "FIRE"):
        kinds = getattr(test_effects, name)
        symbols = "".join(re.findall(r'symbol = "(.)"', kinds))
        assert warnings(level("P" + symbols, kinds=kinds)) == []


def test_the_list_of_events_has_all_that_the_systems_emit():
    files = Path(systems.__file__).parent.rglob("*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    assert set(re.findall(r'emit\("(\w+)"', source)) - {"pressed_in_freeze"} <= BUILT_IN_EVENTS


def test_the_commands_and_the_editor_pass_it_on(tmp_path, capsys):
    text = level_text("Pa", '[kind.odd]\nsymbol = "a"\nTimer = {}')
    (tmp_path / "odd.toml").write_text(text, encoding="utf-8")
    assert main(["run", str(tmp_path / "odd.toml")]) == 0
    assert "warning: " in capsys.readouterr().err
    assert "no effect of this kind" in findings(*load(tmp_path / "odd.toml"))[0].text
