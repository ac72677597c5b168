"""A proof is a proof, however a mod gets at what the search leaves out of its keys."""

import random
from dataclasses import astuple, dataclass
from operator import attrgetter

import esper
import pytest

from game.mod import (
    Becomes,
    Block,
    Finish,
    Fright,
    Fruit,
    Ghost,
    Hunts,
    Player,
    Stride,
    System,
    Tally,
    Velocity,
)
from game.play.analysis import Analysis
from game.play.recording import record
from game.play.session import Session
from game.solver.budget import Budget
from game.solver.explorer import Explorer
from game.solver.hint_server import HintServer, Question
from game.solver.observer import KeyParts, Observer
from game.solver.solve import solve, solve_position
from systems.collision import CollisionSystem
from tests.solver.tools import brute_force, turn_based, wins

FLEETING = '[kind.fleeting]\nsymbol = "x"\nSolid = {}\nFruit = {}\n'


def mod(base=System, **members):
    system = type("Rule", (base,), {"name": base.name or "rule", "__doc__": "A rule.", **members})
    return lambda registry: registry.system(system)


def no_push_unless(is_allowed, **members):
    def veto(self, plan, step):
        return None if step.cause != "push" or is_allowed(self) else "not now"

    return mod(veto=veto, **members)


def player_of(system):
    return system.world.each(Player)[0][0]


def keep_tally(self):
    self.tally = self.world.tally


def keep_tally_early(self, world, pipeline):
    System.__init__(self, world, pipeline)
    keep_tally(self)


def late_collision(self, plan, step):
    is_early = step.cause == "push" and self.world.tick < 6
    return "not now" if is_early else CollisionSystem.veto(self, plan, step)


CLOCKS = {
    "attrgetter": no_push_unless(lambda s: attrgetter("tick")(s.world) >= 6),
    "now": no_push_unless(lambda s: s.world.now % 5 == 0),
    "time": no_push_unless(lambda s: s.world.time > 5000),
    "random": no_push_unless(lambda s: s.world.random(1, "luck", 4) == 0),
    "moves": no_push_unless(lambda s: s.world.resource(Tally).moves >= 6),
    "setup": no_push_unless(lambda s: s.tally.moves >= 6, setup=keep_tally),
    "init": no_push_unless(lambda s: s.tally.moves >= 6, __init__=keep_tally_early),
    "subclass": mod(CollisionSystem, veto=late_collision),
}


def check(a_level, fewest):
    quick, shortest = solve(a_level, 20), solve(a_level, 20, "moves")
    assert quick.result == shortest.result == "solved", a_level.draft.rows
    assert wins(a_level, quick.moves)
    assert len(shortest.moves) == fewest, a_level.draft.rows


@pytest.mark.parametrize("way", CLOCKS)
def test_verdicts_agree_with_brute_force_however_a_mod_reads_the_clock(way):
    dice, solved = random.Random(way), 0
    for _ in range(6):
        row = list(dice.choice(("P+ @", "P+@ ", " P+@", "+P@ ")))
        below = dice.sample("  #._U", 4)
        a_level = turn_based("".join([*row, "/", *below]), mods=[CLOCKS[way]])
        fewest = brute_force(a_level, most_states=120, timed=True)
        if fewest != "unknown":
            check(a_level, fewest)
            solved += 1
    assert solved > 1


def test_hints_and_dead_ends_allow_for_the_clock_in_mid_game():
    a_level = turn_based(" P+@", mods=[CLOCKS["setup"]])
    session, server = Session(a_level), HintServer(a_level)
    assert session.move("l")
    assert not server.answer(Question("dead_end", record(session))).dead
    hint = server.answer(Question("hint", record(session))).moves
    assert len(hint) == 5
    assert wins(a_level, "l" + hint)


def spawn_once(self):
    if self.world.count(Block) < 2:
        self.world.spawn("crate", 4)


HARMLESS = {
    "names spawn": mod(process=lambda s: s.world.count(Ghost) and s.world.spawn("crate", 0)),
    "spawns once": mod(process=spawn_once),
    "never reads": mod(process=lambda s: s.world.count(Ghost) and s.world.tick),
    "reads in setup": mod(setup=lambda s: s.world.tick + s.world.random(1, "luck", 4)),
    "awards": mod(process=lambda s: s.world.award(1)),
    "reads the facing": mod(process=lambda s: s.world.get(player_of(s), Velocity).direction),
}


@pytest.mark.parametrize("optimal", [None, "moves", "pushes"])
@pytest.mark.parametrize("way", HARMLESS)
def test_a_mod_that_never_reads_the_clock_gets_its_proof(way, optimal):
    assert solve(turn_based("@ P+ ", mods=[HARMLESS[way]]), 5, optimal).result == "unsolvable"


def test_the_score_counts_once_it_is_read():
    def react(self, plan):
        self.world.award(plan.steps[0].direction == "left")

    a_level = turn_based(
        " P+@", mods=[no_push_unless(lambda s: s.world.tally.score > 1, react=react)]
    )
    check(a_level, 5)


def keep_velocity(self):
    self.velocity = self.world.get(player_of(self), Velocity)


FACINGS = {
    "get": lambda s: s.world.get(player_of(s), Velocity).direction,
    "each": lambda s: s.world.each(Player, Velocity)[0][1][1].direction,
    "components_of": lambda s: astuple(s.world.components_of(player_of(s))[-1])[0],
    "kept": lambda s: s.velocity.direction,
    "esper": lambda s: esper.get_component(Velocity)[0][1].direction,
}


def opens_when_facing(read):
    def process(self):
        world = self.world
        if world.pressed is None and world.cell_of(player_of(self)) == 1 and read(self) == "left":
            for shutter, _ in world.each(Fruit):
                world.destroy(shutter)

    return mod(process=process, setup=keep_velocity)


@pytest.mark.parametrize("way", FACINGS)
def test_the_facing_counts_once_it_is_read(way):
    a_level = turn_based("P  x.", kinds=FLEETING, mods=[opens_when_facing(FACINGS[way])])
    check(a_level, len("rrlwrrr"))
    assert type(vars(Velocity)["direction"]) is not property


def test_the_facing_counts_if_a_mod_replaces_its_component():
    velocity = dataclass(frozen=True)(type("Velocity", (Velocity,), {"__doc__": "A copy."}))
    mods = [lambda registry: registry.component(velocity), opens_when_facing(FACINGS["get"])]
    check(turn_based("P  x.", kinds=FLEETING, mods=mods), len("rrlwrrr"))


def test_a_fixed_deadline_in_a_kind_counts():
    """The egg becomes a fruit that stands in the way up to tick 9, however late that is."""
    kinds = (
        '[kind.egg]\nsymbol = "e"\nBecomes = { kind = "toll", when = "entered" }\n'
        '[kind.toll]\nAdmits = { only = ["Ghost"] }\nFruit = { until = 9 }\n'
    )
    a_level = turn_based("Pe./ ##", kinds=kinds)
    check(a_level, brute_force(a_level, timed=True))
    assert solve(turn_based("Pe#./ ###", kinds=kinds, mods=[mod()]), 5).result == "unsolvable"


def test_a_fixed_deadline_counts_in_a_kind_that_only_a_mod_leads_to():
    def process(self):
        if self.world.pressed == "down":
            self.world.add(self.world.each(Fruit)[0][0], Becomes("toll"))

    kinds = FLEETING + "[kind.toll]\nFruit = { until = 9 }"
    a_level = turn_based("Px./ ##", kinds=kinds, mods=[mod(process=process)])
    assert parts_needed(a_level) == KeyParts(horizon=9)


def test_a_fixed_deadline_from_a_mod_counts_even_in_a_refused_move():
    """The mod tells the time by whether a deadline runs out in the tick that sets it."""

    def react(self, plan):
        for shutter, _ in self.world.each(Fruit):
            self.world.set(shutter, Fruit, until=5)

    def process(self):
        if self.world.pressed and self.world.count(Fruit):
            self.world.refusal = self.pipeline.plan(player_of(self), "up").refusal

    a_level = turn_based("P x.", kinds=FLEETING, mods=[mod(react=react, process=process)])
    check(a_level, len("wwwwrrr"))


def test_a_deadline_that_a_mod_reads_counts():
    is_late = no_push_unless(lambda s: s.world.resource(Fright).until > 8)
    a_level = turn_based("Po+@#C", mods=[is_late], fright=4)
    assert solve(a_level, 20, "moves", disabled=["ghost_ai"]).moves == "wwwwrR"


def test_a_stride_that_a_mod_sets_counts():
    def setup(self):
        self.world.set(self.world.each(Hunts)[0][0], Stride, end=6000)

    a_level = turn_based(
        "P.##/#C S/####", mods=[mod(setup=setup)], win=["goals"], legend={"S": "goal"}
    )
    assert Observer(Analysis(Session(a_level).world)).needed().horizon > 6


def test_the_goal_that_was_last_open_counts_once_it_is_read():
    a_level = turn_based(
        "P+@/ +@", mods=[mod(process=lambda s: s.world.resource(Finish).open_goal)]
    )
    assert parts_needed(a_level) == KeyParts(counters=True)


def parts_needed(a_level):
    """By the first step of a search."""
    simulation = Session(a_level).simulation
    observer = Observer(Analysis(simulation.world))
    explorer = Explorer(simulation, observer, Budget(60))
    explorer.explore(lambda: list(explorer.expand(explorer.root, {}, 0, 1)))
    return observer.needed()


def test_the_example_mods_and_the_chaser_need_no_optional_part():
    mods = ["sticky", "magnet", "bomb"]
    board = turn_based("Psmb @#C ", mods=mods, legend={name[0]: name for name in mods})
    assert parts_needed(board) == KeyParts()
    assert parts_needed(turn_based("P .#A ")) == KeyParts(facing=True)
    assert parts_needed(turn_based("P .#G ")) == KeyParts(random=True)


def test_a_look_at_the_clock_before_the_search_does_not_count():
    session = Session(turn_based("@P+ ", mods=[CLOCKS["attrgetter"]]))
    assert all(session.move(letter) for letter in "wwwwwr")
    session.set_system("push_chain", False)
    assert solve_position(session, 5).result == "unsolvable"
