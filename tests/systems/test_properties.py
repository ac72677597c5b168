"""Seeded random boards of every kind, composed kinds and the example mods."""

import json
import random

import pytest

from components import Eyes, Ghost, Phases, Player, Scared, Sliding, Solid, Stride, Waiting
from components.values import DIRECTIONS
from game.play.history import SPAN
from game.play.recording import record
from game.play.session import Session
from game.play.snapshot import state_of
from resources.catalogue import values_of
from resources.state import RESOURCES, Fright, Wave
from tests.boards import level
from tests.mazes import lattice

MODS = ["sticky", "magnet", "bomb"]
CATALOGUE = level("P", mods=MODS).catalogue
KINDS = [name for name in CATALOGUE.kinds if name != "player"]
COMPOSED = ["c0", "c1", "c2"]
PARTS = [
    *("Pushable = {}", 'Pushable = { directions = ["left", "down"] }', "Pullable = {}"),
    *("Mass = { weight = 2 }", "Countdown = { moves = 2 }", "Glides = {}", "Crushes = {}"),
    *("Portal = {}", "Plate = {}", "Gate = {}", "Goal = {}", "Pellet = {}", "PowerPellet = {}"),
    *("Ghost = {}", "Shy = {}", "Flanks = {}", "Scared = {}", "Sticky = {}", "Explosive = {}"),
    *("Carries = {}", "Absorbs = {}", 'Absorbs = { takes = ["Ghost"] }', "Velocity = {}"),
    *('Admits = { never = ["Player"] }', "HouseDoor = {}", "Fruit = {}", "Magnetic = {}"),
]


def random_level(draw, pace):
    kinds = ""
    for name in COMPOSED:
        parts = {part.split()[0]: part for part in draw.sample(PARTS, draw.randint(1, 3))}
        if draw.random() < 0.5:
            when = draw.choice(["moved", "entered", "left", "spent"])
            into = draw.choice([*KINDS, *COMPOSED, "floor"])
            parts["Becomes"] = f'Becomes = {{ kind = "{into}", when = "{when}" }}'
        kinds += "\n".join([f"[kind.{name}]", f'extends = "{draw.choice(KINDS)}"', *parts.values()])
        kinds += "\n"
    legend = dict(zip("abcdefghij", draw.sample(KINDS, 7) + COMPOSED, strict=True))
    width, height = draw.randint(1, 7), draw.randint(2, 6)
    cells = draw.choices("abcdefghijG+o.# ", [2] * 10 + [1, 2, 1, 1, 2, 22], k=width * height)
    cells[draw.randrange(len(cells))] = "P"
    board = "/".join("".join(cells[y * width : (y + 1) * width]) for y in range(height))
    settings = {"wrap": draw.random() < 0.4, "lives": 9, "respawn": draw.random() < 0.8}
    if draw.random() < 0.4:
        settings |= {"strength": draw.randint(1, 3)}
    if draw.random() < 0.4:
        settings |= {"difficulty": draw.randint(1, 21)}
    built = level(board, MODS, kinds=kinds, legend=legend, pace=pace, **settings)
    assert built.error is None
    return built


def act(session, draw):
    """One random input, and the tick that follows it."""
    if session.world.turns:
        return session.move(draw.choice("lurdlurdw"))
    if draw.random() < 0.06:
        session.steer(draw.choice([*DIRECTIONS, None]))
    return session.tick()


def exact_state(world):
    """Everything, bookkeeping included."""
    parts = {each: list(map(repr, world.components_of(each))) for each in sorted(world.cells)}
    resources = [values_of(world.resource(resource)) for resource in RESOURCES]
    return parts, resources, world.tick, world.time, list(world.grid.occupants)


def assert_nothing_solid_shares_a_cell(world):
    for cell, occupants in enumerate(world.grid.occupants):
        tangible = [each for each in occupants if not world.has(each, Phases)]
        assert not (occupants and world.grid.walls[cell])
        solids = [each for each in tangible if world.has(each, Solid)]
        assert len(solids) <= 1
        for solid in solids:
            others = [each for each in tangible if each != solid and not world.has(each, Eyes)]
            assert not any(world.has(each, Ghost) for each in others)
            assert world.has(solid, Ghost) or not any(world.has(each, Player) for each in others)


@pytest.mark.parametrize("batch", range(4))
@pytest.mark.parametrize(("pace", "games", "ticks"), [("turns", 60, 30), ("realtime", 8, 330)])
def test_undo_is_exact_and_replays_are_equal(pace, games, ticks, batch):
    for seed in range(batch * games, (batch + 1) * games):
        draw = random.Random(seed)
        session = Session(random_level(draw, pace), seed)
        world = session.world
        states = {0: exact_state(world)}
        for _ in range(ticks):
            if act(session, draw):
                states[world.tick] = exact_state(world)
            assert exact_state(world) == states[world.tick], seed
            assert_nothing_solid_shares_a_cell(world)
            if world.turns and world.tally.status == "playing":
                assert all(world.has(slider, Ghost) for slider, _ in world.each(Sliding)), seed
        json.dumps(state_of(world))
        assert exact_state(record(session).replay(session.level).world) == states[world.tick], seed
        for tick in draw.choices(list(states), k=6):
            session.seek(tick)
            assert exact_state(world) == states[tick], seed


@pytest.mark.parametrize(("pace", "games", "ticks"), [("turns", 100, 30), ("realtime", 40, 400)])
def test_no_set_of_switched_off_systems_crashes(pace, games, ticks):
    names = list(CATALOGUE.systems)
    for seed in range(games):
        draw = random.Random(seed)
        off = draw.sample(names, draw.randint(0, len(names) // draw.choice([1, 4])))
        session = Session(random_level(draw, pace), seed, off)
        for _ in range(ticks):
            if draw.random() < 6 / ticks:
                session.set_system(draw.choice(names), draw.random() < 0.5)
            act(session, draw)
        end = exact_state(session.world)
        session.seek(0)
        session.seek(session.length)
        assert exact_state(session.world) == end, seed


def test_the_same_inputs_give_the_same_game_after_undo_and_with_another_between():
    maze = level(lattice(15, 11, "GGCAFY").replace("..", ".o", 5), difficulty=3, lives=99)
    alone, mixed, other = Session(maze, 5), Session(maze, 5), Session(maze, 6)
    draws = [random.Random(1) for _ in range(3)]
    for _ in range(3 * SPAN):
        act(alone, draws[0])
    for tick in range(3 * SPAN):
        if tick % 100 == 50:
            for _ in range(SPAN + 7):
                act(mixed, draws[2])
            mixed.seek(tick)
        act(mixed, draws[1])
        act(other, draws[2])
    assert exact_state(mixed.world) == exact_state(alone.world)


def soak_maze(draw):
    rows = [list(row) for row in lattice(17, 13, "CAFYG", draw.random(), 0.5).split("/")]
    rows[5][0] = rows[5][16] = ","
    free = [(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile == "."]
    for (x, y), symbol in zip(draw.sample(free, 16), "oooooooooo++++I3", strict=True):
        rows[y][x] = symbol
    board = "/".join(map("".join, rows))
    return level(board, wrap=True, lives=99, coast=True, win=[], difficulty=draw.randint(1, 8))


@pytest.mark.parametrize("seed", range(8))
def test_soak(seed):
    draw = random.Random(seed)
    session = Session(soak_maze(draw), seed)
    world, pipeline = session.world, session.pipeline
    eaten_at, idle = {}, {}
    for _ in range(4000):
        lives = world.tally.lives
        act(session, draw)
        if world.halted and world.tally.lives == lives:
            continue
        for ghost, _ in world.each(Ghost):
            cell = world.cells[ghost]
            assert not world.grid.walls[cell]
            if world.has(ghost, Eyes):
                assert world.now - eaten_at.setdefault(ghost, world.now) < 900
                continue
            eaten_at.pop(ghost, None)
            assert not world.at(cell, Solid)
            has_a_way = any(pipeline.plan(ghost, way).refusal is None for way in DIRECTIONS)
            stands = has_a_way and world.get(ghost, Stride).end < world.time
            idle[ghost] = idle.get(ghost, 0) + 1 if stands else 0
            assert idle[ghost] <= 2
        if world.tally.lives < lives:
            assert not any(world.count(left) for left in (Scared, Eyes, Waiting))
            assert (world.resource(Fright), world.resource(Wave).number) == (Fright(), 0)
    assert exact_state(Session(session.level, seed).world) == (
        session.seek(0) or exact_state(world)
    )
