"""A mod that had a name before the game did keeps it, and neither acts on the other's."""

from dataclasses import dataclass, make_dataclass

import pytest

import components
from game.mod import Becomes, Gate, Look, Stage, System, Timer
from game.solver.solve import solve
from systems.schedule import BUILT_IN, ORIGINAL
from tests import recipes
from tests.boards import level, parts, picture, turns

LATER_COMPONENTS = sorted({each.__name__ for each in components.ALL} - components.ORIGINAL)
LATER_SYSTEMS = sorted({each.name for each in BUILT_IN} - ORIGINAL)
EVERY_RECIPE = "Pjk d x b /W s+cw  : /L m e= gg /p  22 N l[/u # z  .E]"


def wearing_out(component_name, system_name):
    """A mod whose crate counts its moves, and stops after two."""
    worn = make_dataclass(component_name, [("wear", int, 0)], frozen=True)

    class Wear(System):
        name = system_name
        needs = (worn,)

        def veto(self, plan, step):
            found = self.world.get(step.entity, worn)
            return "worn out" if found and found.wear == 2 else None

        def react(self, plan):
            for step in plan.steps:
                if found := self.world.get(step.entity, worn):
                    self.world.set(step.entity, worn, wear=found.wear + 1)

    def register(registry):
        registry.component(worn)
        registry.system(Wear)
        registry.kind("old", extends="crate", symbol="Q", **{component_name: {}})

    return register


@pytest.mark.parametrize("name", LATER_COMPONENTS)
def test_a_mods_component_with_a_later_built_ins_name(name):
    game = turns("PQ%   ", "rrr", mods=[wearing_out(name, "wear")])
    assert picture(game) == "  PQ"
    assert parts(game, "old")[name] == {"wear": 2}
    assert game.state()["refusal"]["reason"] == "worn out"


@pytest.mark.parametrize("name", LATER_SYSTEMS)
def test_a_mods_system_with_a_later_built_ins_name(name):
    mods = [wearing_out("Worn", name)]
    assert turns("PQ    ", "rrr", mods=mods).state()["refusal"]["system"] == name
    assert picture(turns("PQ%   ", "rrr", mods=mods, disabled=[name])) == "  XPQ"
    order = list(level("P", mods=mods).catalogue.systems)
    assert order[order.index("contact") - 1] == name


def test_the_recipes_work_beside_namesakes():
    def board(mod):
        game = recipes.turns(EVERY_RECIPE + "/Q", "rrrrwlwwrw", mods=[mod], disabled=["contact"])
        return picture(game), game.state()["tick"]

    expected = board(wearing_out("Worn", "wear"))
    assert expected[1] > 5
    for number, component in enumerate(LATER_COMPONENTS):
        system = LATER_SYSTEMS[number % len(LATER_SYSTEMS)]
        assert board(wearing_out(component, system)) == expected, (component, system)


def test_the_solver_sees_a_built_in_that_has_lost_its_name():
    patrolled = recipes.level("P#p+ @#", mods=[wearing_out("Moves", "motion")], pace="turns")
    assert solve(patrolled, 10).moves == "ww"


def test_a_subclass_replaces_a_later_built_in():
    @dataclass(frozen=True)
    class Slow(Timer):
        turns: int = 3

    Slow.__name__ = "Timer"
    kinds = '[kind.fuse]\nsymbol = "f"\nTimer = {}\nBecomes = { when = "timer" }'
    mods = [lambda registry: registry.component(Slow)]
    assert [picture(turns("Pf", "w" * n, kinds=kinds, mods=mods)) for n in (2, 3)] == ["Pf", "P"]


@pytest.mark.parametrize("original", [Becomes, Gate, Look])
def test_a_replacement_need_not_have_the_fields_that_came_later(original):
    first = [(name, original.__dataclass_fields__[name]) for name in original.__match_args__]
    fields = [(name, each.type, each.default) for name, each in first]
    mine = make_dataclass(original.__name__, [*fields, ("extra", int, 1)], frozen=True)
    game = turns("P% S=", "rrr", mods=[lambda registry: registry.component(mine)])
    assert picture(game) == " X P="
    assert "Solid" not in parts(game, "gate")


def test_becomes_takes_its_first_fields_in_their_old_order():
    assert Becomes("pit", "left", ("Player",)) == Becomes(kind="pit", when="left", by=("Player",))


def test_a_mod_that_comes_before_transformation_still_does():
    seen = []

    class Peek(System):
        name = "peek"
        stages = (Stage.PLAYER_MOVES,)
        before = ("transformation",)

        def react(self, plan):
            seen.append(self.world.count(Becomes))

    turns("P% ", "rr", mods=[lambda registry: registry.system(Peek)])
    assert seen == [1, 1]
