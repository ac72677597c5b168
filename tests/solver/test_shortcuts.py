"""Every shortcut switches off for a built-in system or component that it was not written for."""

from dataclasses import dataclass

import pytest

import components
from game.autopilot.puzzle import Puzzle
from game.editor.checks import findings
from game.mod import Player, System
from game.play.analysis import STANDARD, Analysis
from game.play.bare_floor import BareFloor
from game.play.session import Session
from game.solver.budget import Budget
from game.solver.deadlock.estimator import Estimator
from game.solver.lines.recognise import as_board
from game.solver.plain import as_puzzle
from game.solver.solve import solve
from systems.collision import CollisionSystem
from systems.schedule import BUILT_IN
from tests.solver.tools import turn_based

SPRING = '[kind.spring]\nsymbol = "j"\nSpring = {}'


@dataclass(frozen=True)
class Spring:
    """While there is one, the player's first step right from the corner lands on it."""


class SpringSystem(System):
    """Throws the player onto the spring."""

    name = "spring"
    needs = (Spring,)

    def route(self, plan, step):
        if step.target == 1 and self.world.has(step.entity, Player):
            step.target = self.world.cell_of(self.world.each(Spring)[0][0])


class CurfewSystem(System):
    """Nothing moves before tick 4."""

    name = "curfew"

    def veto(self, plan, step):
        return "too early" if self.world.tick < 4 else None


@pytest.fixture
def build_in(monkeypatch):
    def add(*systems):
        monkeypatch.setattr(components, "ALL", (*components.ALL, Spring))
        for module in ("game.levels.registry", "game.play.analysis", "game.editor.checks"):
            monkeypatch.setattr(f"{module}.BUILT_IN", (*BUILT_IN, *systems))

    return add


def built(board):
    # Any mod makes the loader build a new registry, which takes the built-ins as they now are.
    return turn_based(board, kinds=SPRING, mods=[lambda registry: None])


def shortcuts_on(a_level):
    world = Session(a_level).world
    analysis = Analysis(world)
    return {
        "fast path": as_puzzle(world) is not None,
        "lines": as_board(world, Budget(60)) is not None,
        "bare floor": BareFloor(analysis, world.each(Player)[0][0]).applies(),
        "deadlocks": Estimator(analysis).is_sound,
        "editor": any("out of reach" in finding.text for finding in findings(a_level)),
    }


def test_a_new_system_switches_them_off_only_where_it_can_wake(build_in):
    build_in(SpringSystem)
    assert all(shortcuts_on(built("P # +@")).values())
    assert not any(shortcuts_on(built("P #j+@")).values())
    assert solve(built("P #j+@"), 60, "moves").moves == "rR"
    puzzle = Puzzle(built("P #j+@"))
    assert puzzle.pushes_left(puzzle.start) == 1


def test_a_new_component_switches_them_off_once_an_old_system_reads_it(build_in, monkeypatch):
    build_in()
    assert all(shortcuts_on(built("P #j+@")).values())
    monkeypatch.setattr(CollisionSystem, "reads", (*CollisionSystem.reads, Spring))
    assert not any(shortcuts_on(built("P #j+@")).values())


def test_a_new_system_that_reads_the_clock_gets_no_false_proof(build_in):
    build_in(CurfewSystem)
    assert solve(built("P+@"), 60).moves == "wwwR"
    assert solve(built("P++@@"), 60).moves == "wwwRR"


def test_the_model_names_only_what_exists():
    assert STANDARD.systems <= {system.name for system in BUILT_IN}
    assert STANDARD.components <= {component.__name__ for component in components.ALL}
