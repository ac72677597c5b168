"""The rules without a window, through the public `Game`, beside two peers."""

import random
import time
from dataclasses import replace

from game import Game, load
from resources.files import DATA
from systems.schedule import ORIGINAL
from tests.benchmarks.figure import Figure
from tests.boards import level
from tests.mazes import lattice

ROUNDS = 7


def best_rates(*runs):
    """Each run's best count for a second of CPU time. They take turns, so noise hits all alike."""
    rates = [0.0] * len(runs)
    for _ in range(ROUNDS):
        for place, prepare in enumerate(runs):
            run = prepare()
            start = time.process_time()
            count = run()
            rates[place] = max(rates[place], count / (time.process_time() - start))
    return rates


def roaming(maze, ticks, disabled=(), systems=None):
    """A player who picks a random direction four times a second, and does not run out of lives."""
    maze = maze.with_settings(lives=999)
    if systems:
        kept = {name: each for name, each in maze.catalogue.systems.items() if name in systems}
        maze.catalogue = replace(maze.catalogue, systems=kept)

    def prepare():
        game, draw = Game(maze, disabled=disabled), random.Random(1)
        ways = [draw.choice("lurd") for _ in range(ticks // 15)]

        def run():
            for way in ways:
                game.steer(way)
                game.tick(15)
            return game._session.world.tick

        return run

    return prepare


def atari():
    from ale_py import ALEInterface, LoggerMode, roms

    ALEInterface.setLoggerMode(LoggerMode.Error)
    ale = ALEInterface()
    ale.loadROM(roms.get_rom_path("ms_pacman"))
    actions, draw = ale.getMinimalActionSet(), random.Random(1)
    ale.reset_game()

    def run():
        for _ in range(1500):
            ale.act(draw.choice(actions))
            if ale.game_over():
                ale.reset_game()
        return 1500

    return run


def push_circuit():
    """A crate is pushed round a square for ever, so that both programs make only legal moves."""
    rows = ["########", "#      #", "#      #", "# @$   #", "#      #", "#      #", "#.     #"]
    return [*rows, "########"], "rurdrdldlulu" * 2500


def ours_pushing():
    rows, moves = push_circuit()
    game = Game(level("/".join(rows).translate(str.maketrans("$@.", "+P@")), strength=1))
    return lambda: sum(map(game.move, moves))


def theirs_pushing():
    from sokobanpy import Sokoban

    rows, moves = push_circuit()
    game = Sokoban("\n".join(rows))
    ways = {"l": Sokoban.LEFT, "u": Sokoban.UP, "r": Sokoban.RIGHT, "d": Sokoban.DOWN}
    vectors = [ways[move] for move in moves]
    return lambda: sum(map(game.move, vectors))


def hunted(width, height, ghosts):
    return level(lattice(width, height, ("CAFY" * ghosts)[:ghosts]), difficulty=1)


def measure():
    arcade = load(DATA / "arcade.toml")[0]
    ticks, bare, frames, small, large = best_rates(
        roaming(arcade, 9000),
        roaming(arcade, 9000, systems=ORIGINAL),
        atari,
        roaming(hunted(28, 31, 4), 9000, ["contact"]),
        roaming(hunted(89, 98, 4), 9000, ["contact"]),
    )
    ours, theirs = best_rates(ours_pushing, theirs_pushing)
    hundred, thousand = best_rates(
        roaming(hunted(128, 128, 100), 300), roaming(hunted(128, 128, 1000), 300)
    )
    return [
        Figure(
            "Ticks a second, 28 x 31 maze, four hunters, all arcade rules",
            f"{ticks:,.0f} ({ticks / frames:.1f} times)",
            f"`ale-py` Ms. Pac-Man: {frames:,.0f} frames",
            "at least 5 times",
            ticks >= 5 * frames,
        ),
        Figure(
            "A tick of that maze, which uses no effect, motion or part of Rush",
            f"{1e6 / ticks:.1f} µs ({bare / ticks:.2f} times)",
            f"Without those systems: {1e6 / bare:.1f} µs",
            "no slower, within 5% for noise",
            bare <= 1.05 * ticks,
        ),
        Figure(
            "A tick with ten times the cells",
            f"{1e6 / large:.1f} µs ({small / large:.2f} times)",
            f"28 x 31: {1e6 / small:.1f} µs",
            "at most 1.3 times",
            small <= 1.3 * large,
        ),
        Figure(
            "Sokoban moves a second through `Game.move`",
            f"{ours:,.0f} ({ours / theirs:.2f} of it)",
            f"`sokobanpy`: {theirs:,.0f}",
            "at least 0.2 of it",
            ours >= theirs / 5,
        ),
        Figure(
            "A tick with 1,000 hunters on 128 x 128",
            f"{1e3 / thousand:.2f} ms ({hundred / thousand:.1f} times)",
            f"100 hunters: {1e3 / hundred:.2f} ms",
            "at most 3 ms and 12 times",
            thousand >= 1e3 / 3 and hundred <= 12 * thousand,
        ),
    ]
