"""Random boards of every kind, and a search that takes no short cut, to check the solver by."""

import random
from collections import deque
from dataclasses import replace

from game.play.session import Session
from game.play.snapshot import state_of
from resources.journal import Journal
from resources.state import Counters
from tests.boards import level

KINDS = """
[kind.flipper]
extends = "horizontal"
symbol = "f"
Becomes = { kind = "flopper" }
[kind.flopper]
extends = "vertical"
Becomes = { kind = "flipper" }
[kind.fuse]
extends = "countdown"
symbol = "z"
Countdown = { moves = 2 }
Becomes = { kind = "pit", when = "spent" }
[kind.loose_portal]
extends = "crate"
symbol = "p"
Portal = { channel = "portal" }
[kind.crates_only]
symbol = "c"
Admits = { only = ["Block"] }
[kind.pillar]
symbol = "i"
Solid = {}
"""
FEATURES = (
    *("+", "++", "-", "|", "2", "3", "H", "U", "I", "___", "<>", "^v", ")", "OB", "Tt", "S=", "KD"),
    *("X", "%%", "Rr", "..", "f", "z", "pO", "c", "i", "*", "s", "ss", "m", "b", "!", "?"),
)
LEGEND = {
    "s": "sticky",
    "m": "magnet",
    "b": "bomb",
    "!": ["ice", "crate"],
    "?": ["pellet", "crate"],
}
LINES_KINDS = """
[kind.pad]
symbol = "a"
Portal = { channel = "pad", lands = "on" }
[kind.hatch]
symbol = "h"
Portal = { channel = "hatch", takes = ["Player"] }
[kind.chute]
symbol = "u"
Portal = { channel = "chute", takes = ["Block"] }
[kind.scale]
symbol = "l"
Plate = { channel = "second", takes = ["Block"] }
[kind.second_gate]
extends = "gate"
symbol = "e"
Gate = { channel = "second" }
[kind.leftward]
extends = "crate"
symbol = "j"
Pushable = { directions = ["left", "down"] }
[kind.feather]
symbol = "w"
Pushable = {}
[kind.boulder]
symbol = "d"
Block = {}
[kind.no_crates]
symbol = "x"
Admits = { never = ["Block"] }
[kind.exit]
symbol = "q"
Goal = { takes = ["Player"] }
"""
LINES_FEATURES = (
    *("+", "++", "-", "|", "-|", "1", "2", "3", "H", "j", "w", "d", "Rr", "q", ")", "c", "x", "i"),
    *(
        "OB",
        "OBO",
        "Tt",
        "aa",
        "a&",
        "hh",
        "uu",
        "S=",
        "SS=",
        "S==",
        "le",
        "S=le",
        "!=",
        "S?",
        "$=",
    ),
)
LINES_LEGEND = {
    "&": ["pad", "crate"],
    "!": ["plate", "crate"],
    "?": ["gate", "goal"],
    "$": ["plate", "goal"],
}


def turn_based(board, **options):
    return level(board, pace="turns", **options)


def random_level(seed, extra="", pace="turns"):
    rng = random.Random(seed)
    width, height = rng.choice(((4, 3), (5, 3), (4, 4)))
    things = "P" + rng.choice(("@+", "@+", "@", ".", ".+")) + extra + "#" * rng.randint(0, 3)
    things += "".join(rng.sample(FEATURES, rng.randint(1, 3)))
    cells = list(things[: width * height].ljust(width * height))
    rng.shuffle(cells)
    rows = ("".join(cells[start : start + width]) for start in range(0, len(cells), width))
    settings = {"wrap": rng.random() < 0.2, "player_covers_goals": rng.random() < 0.1}
    if rng.random() < 0.5:
        settings["strength"] = rng.randint(1, 2)
    mods = [LEGEND[symbol] for symbol in "smb" if symbol in things]
    legend = {symbol: kind for symbol, kind in LEGEND.items() if symbol in things}
    return level("/".join(rows), mods, kinds=KINDS, legend=legend, pace=pace, **settings)


def lines_level(board, legend=LINES_LEGEND, **options):
    return turn_based(board, kinds=KINDS + LINES_KINDS, legend=legend, **options)


def random_lines_level(seed, features=None):
    """A small board for the search for lines, with these features or a mix of any."""
    rng = random.Random(seed)
    width, height = rng.choice(((4, 3), (5, 3), (4, 4), (6, 2), (7, 1)))
    things = "P" + rng.choice(("@+", "@++", "@@++", "@@+", "@", "*+")) + "#" * rng.randint(0, 2)
    things += features or "".join(rng.sample(LINES_FEATURES, rng.randint(1, 3)))
    cells = list(things[: width * height].ljust(width * height))
    rng.shuffle(cells)
    rows = ("".join(cells[start : start + width]) for start in range(0, len(cells), width))
    settings = {"wrap": rng.random() < 0.2, "player_covers_goals": rng.random() < 0.4}
    if rng.random() < 0.4:
        settings["strength"] = rng.randint(1, 3)
    return lines_level("/".join(rows), **settings)


def whole_state(session):
    world = session.world
    return repr([world.components_of(entity) for entity in sorted(world.cells)])


def untouched(session):
    """All that a search on a live game must leave as it was."""
    world = session.world
    history = bytes(session.history.inputs), list(world.journal), list(world.events)
    return state_of(world), whole_state(session), history, list(world.grid.occupants), world.refusal


def brute_force(a_level, optimal="moves", most_states=1500, timed=False):
    """The fewest moves or pushes that win, None if none do, or "unknown"."""
    simulation = Session(a_level).simulation
    world, start = simulation.world, simulation.mark()
    at_first = {entity: world.components_of(entity) for entity in world.cells}
    at_first = {(entity, *map(replace, parts)) for entity, parts in at_first.items()}
    waiting, seen = deque([(0, Journal(), 0)]), set()
    while waiting:
        cost, changes, tick = waiting.popleft()
        simulation.rewind(start)
        simulation.replay(changes, tick)
        if world.tally.status == "won":
            return cost
        touched = changes.entities()
        now = frozenset((entity, *map(replace, world.components_of(entity))) for entity in touched)
        key = (
            now - at_first,
            world.tally.pushes > 0,
            repr(world.resource(Counters)),
            timed and tick,
        )
        if key in seen or world.tally.status == "lost":
            continue
        seen.add(key)
        if len(seen) > most_states:
            return "unknown"
        here, pushes = simulation.mark(), world.tally.pushes
        for direction in ("left", "up", "right", "down", None):
            if simulation.step(direction):
                paid = optimal == "moves" or world.tally.pushes > pushes
                add = waiting.append if paid else waiting.appendleft
                add((cost + paid, Journal([*changes, *simulation.rewind(here)]), tick + 1))
    return None


def wins(a_level, moves, **options):
    session = Session(a_level, **options)
    accepted = all(session.move(letter) for letter in moves.lower())
    return accepted and session.world.tally.status == "won"


# Far too much for an exact search.
ENDLESS = "/".join(
    [" " * 14, " + + + + + H  ", " " * 14, "P + + + + + + ", " " * 14, "@" * 12 + "  "]
)
