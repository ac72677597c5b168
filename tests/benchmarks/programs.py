"""What programs use: the state, copies, a search and the Gymnasium environment."""

import gc
import random
import sys

import esper

from game import Game, load
from game.environment import ChompobanEnv
from game.play.snapshot import as_json, standing_of
from resources.catalogue import values_of
from tests.benchmarks.engine import best_rates, roaming
from tests.benchmarks.figure import Figure
from tests.docs.test_programs import FILES

FRAMESKIP = 4


def state_read_afresh(game):
    """The state as version 1.0 made it: every entity read, and passed through JSON, each time."""
    world, entities = game._session.world, []
    with world:
        for entity in sorted(world.cells):
            x, y = world.grid.xy(world.cells[entity])
            parts = {
                type(part).__name__: values_of(part)
                for part in world.components_of(entity)
                if type(part).__name__ not in world.catalogue.hidden
            }
            kind = world.kind_of(entity).name
            entities.append(
                {"id": entity, "kind": kind, "x": x, "y": y, "components": as_json(parts)}
            )
    return {**standing_of(world), "entities": entities}


def repeating(call, times):
    def run():
        for _ in range(times):
            call()
        return times

    return lambda: run


def reading(maze, read):
    """A tick comes before each read, and is timed with it."""

    def prepare():
        game = Game(maze)
        game.steer("l")
        return repeating(lambda: (game.tick(), read(game)), 100)()

    return prepare


def an_hour_old(maze):
    game, draw = Game(maze.with_settings(win=["goals > 0"]), disabled=["contact"]), random.Random(1)
    for _ in range(3600 * 4):
        game.steer(draw.choice("lurd"))
        game.tick(15)
    game.tick(60)  # Well into a span, whose journal a copy takes along.
    assert game.status == "playing"
    return game


def playing_on_a_copy(game, ticks=1):
    twin = game.copy()
    twin.steer("u")
    twin.tick(ticks)
    return twin


def blocks_left_by_copies(game, count):
    for copies in (100, count):
        gc.collect()
        before = sys.getallocatedblocks(), len(esper.list_worlds())
        for _ in range(copies):
            playing_on_a_copy(game, 2).key()
        gc.collect()
    return sys.getallocatedblocks() - before[0], len(esper.list_worlds()) - before[1]


def stepping(env):
    """Random actions, with the resets that they lead to."""

    def prepare():
        draw = random.Random(1)
        env.reset(seed=1)

        def step():
            if env.step(draw.randrange(env.action_space.n))[2]:
                env.reset()

        return repeating(step, 1000)()

    return prepare


def atari():
    from ale_py import ALEInterface, LoggerMode
    from ale_py.env import AtariEnv

    ALEInterface.setLoggerMode(LoggerMode.Error)
    return AtariEnv("ms_pacman", frameskip=FRAMESKIP, repeat_action_probability=0.0)


def searching(title):
    """The manual's search. It counts the positions that it makes."""
    exec(FILES["search.py"], names := {})
    made = []

    class Counted(Game):
        def copy(self):
            made.append(None)
            return super().copy()

    def run():
        made.clear()
        assert names["play"](Counted(level))
        return len(made)

    (level,) = load(title)
    return lambda: run


def measure():
    maze = load("arcade")[0]
    old = an_hour_old(maze)
    state, afresh = best_rates(reading(maze, Game.state), reading(maze, state_read_afresh))
    status, tick = best_rates(repeating(lambda: old.status, 20_000), roaming(maze, 3000))
    copy, used, new = best_rates(
        repeating(old.copy, 1000),
        repeating(lambda: playing_on_a_copy(old), 300),
        repeating(lambda: Game(maze), 20),
    )
    blocks, worlds = blocks_left_by_copies(old, 10_000)
    ours, theirs = best_rates(stepping(ChompobanEnv(maze, frameskip=FRAMESKIP)), stepping(atari()))
    (puzzle,) = load("Your Move")
    searched, made = best_rates(searching(puzzle.title), repeating(lambda: Game(puzzle), 100))
    return [
        Figure(
            "A tick and `state()`, 28 x 31 maze",
            f"{1e3 / state:.2f} ms ({afresh / state:.2f} of it)",
            f"Reading every entity afresh: {1e3 / afresh:.2f} ms",
            "at most 0.4 of it",
            afresh <= 0.4 * state,
        ),
        Figure(
            "`status`",
            f"{1e6 / status:.2f} µs",
            f"A tick: {1e6 / tick:.1f} µs",
            "less",
            status > tick,
        ),
        Figure(
            "`copy()` after an hour of play",
            f"{1e6 / copy:.0f} µs, or {1e6 / used:.0f} µs with a tick on the copy",
            f"A new `Game`: {1e6 / new:,.0f} µs",
            "less",
            used > new,
        ),
        Figure(
            "Left by 10,000 copies that were played, keyed and dropped",
            f"{blocks} blocks of memory, {worlds} esper worlds",
            "",
            "under 100 blocks, and no world",
            blocks < 100 and not worlds,
        ),
        Figure(
            "Positions a second in the manual's search, with a ghost",
            f"{searched:,.0f}",
            f"New `Game`s of that level: {made:,.0f}",
            "more",
            searched > made,
        ),
        Figure(
            f"Environment steps a second, frame skip {FRAMESKIP}",
            f"{ours:,.0f} ({ours / theirs:.1f} times)",
            f"`ale-py` Ms. Pac-Man: {theirs:,.0f}",
            "at least as many",
            ours >= theirs,
        ),
    ]
