"""Python mods: finding them, trusting them, and what they can do."""

from dataclasses import dataclass

import esper
import pytest

from game import Game, LevelError, loads
from game.art.appearance import entity_appearance
from game.art.pictures import problem_with
from game.art.sheet import load_sheet
from game.mod import Countdown, Display, Layer, Mass, Player, Scared, Stage, System, Tags
from resources.files import DATA
from tests.boards import level, parts, picture, turns

NEEDS = "requires = [{!r}]\n[[level]]\nmap = 'P'\n"
TELLTALE = "open({!r}, 'w').close()\ndef register(registry): pass\n"


@pytest.mark.parametrize("name", ["sticky", "magnet", "bomb"])
def test_an_example_is_short_and_loads_by_itself(name):
    assert len((DATA / "mods" / f"{name}.py").read_text(encoding="utf-8").splitlines()) < 60
    assert name in loads(NEEDS.format(name))[0].catalogue.kinds


@pytest.mark.parametrize("name", ["mine", "sticky", "mods/mine.py"])
def test_opening_a_level_never_runs_the_users_code(home, name):
    (home / "mods").mkdir(parents=True)
    for file in ("mine.py", "sticky.py"):
        (home / "mods" / file).write_text(TELLTALE.format(str(home / "ran")), encoding="utf-8")
    if name == "sticky":
        loads(NEEDS.format(name))
    else:
        with pytest.raises(LevelError, match=r"--mod mine|never by path"):
            loads(NEEDS.format(name))
    assert not (home / "ran").exists()


@pytest.mark.parametrize("how", ["name", "path", "settings"])
def test_a_mod_that_the_user_chose_meets_a_requirement(home, how):
    file = home / "mods" / "mine.py"
    file.parent.mkdir(parents=True)
    file.write_text(TELLTALE.format(str(home / "ran")), encoding="utf-8")
    if how == "settings":
        (home / "settings.toml").write_text('format = 1\nmods = ["mine"]\n', encoding="utf-8")
    loads(NEEDS.format("mine"), {"name": ["mine"], "path": [file], "settings": []}[how])
    assert (home / "ran").exists()


def test_a_missing_mod_is_named():
    with pytest.raises(LevelError, match=r"<text>:1: requires: .*missing.*'stiky'.*'sticky'"):
        loads(NEEDS.format("stiky"))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\ndef register(:\n", r"bad\.py:2: mod 'bad'"),
        ("x = 1\n1 / 0\n", r"bad\.py:2: mod 'bad' raised ZeroDivisionError"),
        ("import sys\nsys.exit(3)\n", r"bad\.py:2: mod 'bad' raised SystemExit"),
        ("x = 1\n", r"must define register\(registry\)"),
        ("def register():\n    pass\n", r"bad\.py: mod 'bad' raised TypeError"),
        ("def register(r):\n    r.component(int)\n", r"bad\.py:2: .*frozen=True"),
        ("def register(r):\n    r.kind('z', Mas={})\n", r"bad\.py:2: kind\.z\.Mas: .*'Mass'"),
    ],
)
def test_a_mod_that_cannot_load_is_named_with_its_line(tmp_path, source, message):
    (tmp_path / "bad.py").write_text(source, encoding="utf-8")
    with pytest.raises(LevelError, match=message):
        level("P", mods=[tmp_path / "bad.py"])


def mod_with_tag(tag):
    return f"def register(r):\n    r.kind('z', Tags={{'names': ['{tag}']}})\n"


def tags_of_z(path):
    kind = level("P", mods=[path]).catalogue.kinds["z"]
    return kind.components[Tags]["names"]


@pytest.mark.parametrize("tag", ["a\xa0b", "a\fb", "a\u2028b", "a\x85b", "a\u200bb", "e\u0301"])
def test_a_mods_strings_are_as_python_reads_them(tmp_path, tag):
    (path := tmp_path / "mine.py").write_bytes(mod_with_tag(tag).encode())
    assert list(tags_of_z(path)) == [tag]


@pytest.mark.parametrize(
    ("first_line", "encoding"), [("", "utf-8-sig"), ("# coding: koi8-r", "koi8-r")]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_mod_may_name_its_encoding_as_any_python_file(tmp_path, first_line, encoding, line_end):
    path = tmp_path / "mine.py"
    path.write_text(f"{first_line}\n{mod_with_tag('ящик')}", encoding=encoding, newline=line_end)
    assert list(tags_of_z(path)) == ["ящик"]


@pytest.mark.parametrize(
    ("source", "encoding"),
    [
        (mod_with_tag("é"), "utf-16"),
        (mod_with_tag("é"), "cp1252"),
        (mod_with_tag("é").replace("    ", "\xa0" * 4), "utf-8"),
        (f"```python\n{mod_with_tag('é')}```\n", "utf-8"),
    ],
)
def test_a_mod_that_only_the_first_release_could_read_still_runs(tmp_path, source, encoding):
    (path := tmp_path / "mine.py").write_text(source, encoding=encoding)
    assert list(tags_of_z(path)) == ["é"]


def with_system(system):
    return [lambda registry: registry.system(system)]


def test_a_tick_that_raises_is_undone():
    class Faulty(System):
        name = "faulty"

        def process(self):
            raise KeyError("oops")

    game = Game(level("#P+ #", mods=with_system(Faulty)))
    before = game.state()
    with pytest.raises(LevelError, match=r"test_mods\.py:\d+: mod .* raised KeyError"):
        game.move("r")
    assert game.state() == before
    game.set_system("faulty", False)
    assert game.move("r") == 1


def test_a_system_is_an_esper_processor_in_the_games_own_world():
    seen = []

    class Curious(System):
        name = "curious"

        def process(self):
            seen.append((esper.get_processor(Curious) is self, len(esper.get_component(Mass))))

    turns("P ++", "w", mods=with_system(Curious))
    assert seen == [(True, 2)]


def test_before_and_after_order_systems():
    class Early(System):
        name = "early"
        before = ("movement",)

    class Late(System):
        name = "late"
        stages = (Stage.INPUT,)
        after = ("win_check",)

    order = list(level("P", mods=with_system(Early)).catalogue.systems)
    assert order[order.index("movement") - 1] == "early"
    names = list(level("P", mods=with_system(Late)).catalogue.systems)
    assert names == [*level("P").catalogue.systems, "late"]
    Early.after = ("movement",)
    with pytest.raises(LevelError, match="cannot be ordered"):
        level("P", mods=with_system(Early))


def test_a_system_replaces_the_built_in_of_its_name():
    class Porous(System):
        name = "collision"

    assert picture(turns("P# ", "rr", mods=with_system(Porous))) == " #P"


def test_a_component_replaces_the_built_in_of_its_name():
    @dataclass(frozen=True)
    class Mass:
        weight: int = 1
        unit: str = "stone"

    game = turns("PH ", "r", strength=1, mods=[lambda registry: registry.component(Mass)])
    assert parts(game, "heavy")["Mass"] == {"weight": 2, "unit": "stone"}
    assert game.state()["refusal"]["reason"] == "weight 2 is more than strength 1"


def test_undo_knows_a_mods_components_and_entities():
    @dataclass(frozen=True)
    class Trail:
        cells: tuple[int, ...] = ()

    class Dropping(System):
        name = "dropping"

        def react(self, plan):
            world, step = self.world, plan.steps[0]
            if world.has(step.entity, Player):
                trail = world.get(step.entity, Trail) or Trail()
                world.add(step.entity, Trail((*trail.cells, step.origin)))
                world.spawn("goal", step.origin)

    game = turns("P  ", mods=[lambda registry: registry.component(Trail), *with_system(Dropping)])
    before = game.state()
    game.move("rr")
    after = game.state()
    assert (picture(game), parts(game, "player")["Trail"]) == ("@@P", {"cells": [0, 1]})
    game.undo(2)
    assert game.state() == before
    game.move("rr")
    assert game.state() == after


def test_a_component_says_how_it_shows():
    @dataclass(frozen=True)
    class Kite:
        display = Display(Layer.GHOST, "badge_pull")

    @dataclass(frozen=True)
    class Memo:
        display = Display(hidden=True)

    @dataclass(frozen=True)
    class Sign:
        display: str = "a field of the same name"

    mods = [lambda registry: [registry.component(each) for each in (Kite, Memo, Sign)]]
    game = turns("PZ", kinds='[kind.kite]\nsymbol = "Z"\nKite = {}\nSign = {}', mods=mods)
    world = game._session.world
    world.add(2, Memo())
    assert parts(game, "kite").keys() == {"Kite", "Position", "Sign"}
    looks = entity_appearance(world, 2)
    assert (looks.layer, looks.badges) == (Layer.GHOST, ("badge_pull",))
    assert "badge_pull" in problem_with(load_sheet(), looks._replace(badges=("badge_pul",)))


@pytest.mark.parametrize(
    ("line", "message"),
    [("requires = Block", "add a comma"), ("display = Display('BLOCK')", "such as Layer.BLOCK")],
)
def test_a_slip_in_a_components_attributes_is_named(tmp_path, line, message):
    (path := tmp_path / "mine.py").write_text(
        "from dataclasses import dataclass\nfrom game.mod import *\n"
        f"@dataclass(frozen=True)\nclass Mine:\n    {line}\n"
        "def register(registry):\n    registry.component(Mine)\n"
    )
    with pytest.raises(LevelError, match=rf"mine\.py:\d.*{message}"):
        level("P", mods=[path])


def test_a_mutable_field_is_refused():
    @dataclass(frozen=True)
    class Bag:
        items: list[int]

    with pytest.raises(LevelError, match=r"Bag\.items must be immutable"):
        level("P", mods=[lambda registry: registry.component(Bag)])


def test_a_system_moves_things_through_the_pipeline():
    class Gravity(System):
        name = "gravity"

        def process(self):
            for block, _ in self.world.each(Mass):
                self.move(block, "down")

    assert picture(turns("P+-/   /###", "ww", mods=with_system(Gravity))) == "P -/ +/###"


def test_a_system_acts_in_the_very_tick_that_wakes_it():
    class Haunting(System):
        name = "haunting"
        needs = (Mass,)

        def react(self, plan):
            self.world.add(plan.steps[0].entity, Scared())

    class Calming(System):
        name = "calming"
        needs = (Scared,)

        def process(self):
            self.world.award(1)
            self.world.remove(1, Scared)

    game = turns("P  +", "rr", mods=[*with_system(Haunting), *with_system(Calming)])
    assert game.state()["score"] == 2


def test_a_mod_can_leave_a_note_on_a_plan():
    class Noting(System):
        name = "noting"

        def expand(self, plan, step):
            plan.bonus = 7

        def react(self, plan):
            self.world.award(plan.bonus)

    assert turns("P ", "r", mods=with_system(Noting)).state()["score"] == 7


def test_a_veto_that_returns_false_refuses_nothing():
    class Terse(System):
        name = "terse"

        def veto(self, plan, step):
            return self.world.has(step.entity, Mass) and "it is stuck"

    game = turns("P + ", "rr", mods=with_system(Terse))
    assert (picture(game), game.state()["refusal"]["reason"]) == (" P+", "it is stuck")


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda world: world.spawn("crate", 99), "cell 99 is off the board"),
        (lambda world: world.spawn("crate", -1), "cell -1 is off the board"),
        (lambda world: world.place(1, -1), "cell -1 is off the board"),
        (lambda world: world.award(0.5), "TypeError"),
        (lambda world: world.add(1, Countdown(None)), "the mod .* system 'countdown' raised"),
    ],
)
def test_a_mods_slip_is_a_message_and_spoils_nothing(slip, message):
    class Careless(System):
        name = "careless"

        def process(self):
            slip(self.world)

    game = turns("P  ", mods=with_system(Careless))
    before = game.state()
    with pytest.raises(LevelError, match=message):
        game.move("rr")
    game.undo()
    assert game.state() == before


def test_a_value_that_json_cannot_hold_is_shown_as_text():
    @dataclass(frozen=True)
    class Spin:
        turn: complex = 1j

    mods = [lambda registry: registry.component(Spin)]
    game = turns("PZ", kinds='[kind.top]\nsymbol = "Z"\nSpin = {}', mods=mods)
    assert parts(game, "top")["Spin"] == {"turn": "1j"}
