"""Shipped and modded levels, and random play on them."""

from functools import cache

from game import load
from game.levels.load import RUSH_FILE, shipped_files
from resources.catalogue import values_of
from resources.state import RESOURCES

FILES = [*shipped_files(), RUSH_FILE]


@cache
def levels_in(file):
    return load(file)


def play_randomly(game, dice):
    """A move, or some ticks with a key. Returns a function that does the same to another game."""
    letters = "lurd" + "".join(game._actions)
    if game._turns:
        letter = dice.choice(letters + "w")
        act = lambda each: each.move(letter)  # noqa: E731
    else:
        way, ticks = dice.choice([*letters, None]), dice.choice((0, 1, 7, 20, 45))
        act = lambda each: (each.steer(way), each.tick(ticks))  # noqa: E731
    act(game)
    return act


def everything(game):
    """The whole game, hidden components and all, read from its world and from no cache."""
    session = game._session
    world = session.world
    return (
        repr([(entity, world.components_of(entity)) for entity in sorted(world.cells)]),
        [values_of(world.resource(each)) for each in RESOURCES],
        list(world.grid.occupants),
        [name for _, name, _ in session.simulation.scheduler.processes],
        (world.tick, world.now, world.refusal, session.controls, bytes(session.history.inputs)),
    )
