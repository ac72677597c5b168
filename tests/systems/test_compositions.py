"""Seeded random compositions of the effects and of motion, among the recipes."""

import json
import random
from typing import get_args

import pytest

from components import Player, Solid
from components.triggers import When
from components.values import DIRECTIONS, TURNED
from game.levels.lint import warnings
from game.play.recording import record
from game.play.session import Session
from game.play.snapshot import state_of
from game.solver.solve import solve
from resources.errors import RunawayError
from tests import recipes
from tests.solver.tools import brute_force
from tests.systems.test_interface import undeclared_writes
from tests.systems.test_properties import act, exact_state

OWN = ["c0", "c1", "c2"]
PARENTS = ["floor", "floor", "crate", "crate", "ice_block", "chaser", "pellet", "gate", "pit"]
KINDS = [*OWN, *OWN, *PARENTS, "boulder", "spikes", "twin", "patrol", "speed", "laser", "slab"]
SELECTORS = [[], [], ["Player"], ["Block"], ["Ghost"], ["own"], ["Solid"]]
CONDITIONS = ["", "", "", "n", "no n", "own > 1", "no Pellet"]
SIGNALS = ["a", "a", "pellet", "power_pellet", "gate_opened", "became", "respawn", "beam_moved"]
WHOM = {"to": ["other", "self", "here", "beside", "around", "all"], "only": SELECTORS}
TRIGGER = {
    "when": [*get_args(When), "entered", "moved", "bumped"],
    "by": SELECTORS,
    "signal": SIGNALS,
    "at_least": [1, 1, 2],
    "only_if": CONDITIONS,
}
EFFECTS = {
    "Becomes": {"kind": KINDS},
    "Changes": {"kind": KINDS, **WHOM},
    "Gives": {"kind": KINDS, "turns": [0, 1, 2], **WHOM},
    "Spawns": {"kind": KINDS, "at": ["here", "ahead", "behind", "beside", "up"], "most": [1, 2]},
    "Counts": {"counter": ["n", "n", "score", "lives"], "add": [1, -1], "wrap": [2, 3]},
    "Sends": {"name": SIGNALS},
    "Ends": {"result": ["won", "lost", "caught"]},
    "Sounds": {},
}
OTHERS = {
    "Timer": {"turns": [1, 2, 3]},
    "Moves": {"direction": DIRECTIONS, "blocked": ["wait", "roll", "back", "clockwise"]},
    "Deflects": {"turn": list(TURNED), "takes": SELECTORS},
    "Beams": {"kind": ["beam", "beam", *OWN], "direction": [*DIRECTIONS, "ahead"]},
    "Yields": {"takes": SELECTORS[2:], "only_if": CONDITIONS},
    "Gate": {"only_if": CONDITIONS},
    **{name: {} for name in ("Pushes", "Joined", "Pathfinds", "Mimics", "Glides", "Solid")},
}


def table(draw, choices):
    pairs = (f"{key} = {json.dumps(draw.choice(values))}" for key, values in choices.items())
    return f"{{ {', '.join(pairs)} }}"


def composed_level(draw, pace, width=5, height=4, extra=""):
    kinds = ""
    for name in OWN:
        kinds += (
            f'[kind.{name}]\nextends = "{draw.choice(PARENTS)}"\nTags = {{ names = ["own"] }}\n'
        )
        for other in draw.sample(list(OTHERS), draw.randint(0, 2)):
            kinds += f"{other} = {table(draw, OTHERS[other])}\n"
        for effect in draw.sample(list(EFFECTS), draw.randint(1, 2)):
            tables = [table(draw, EFFECTS[effect] | TRIGGER) for _ in range(draw.randint(1, 2))]
            kinds += f"{effect} = [{', '.join(tables)}]\n"
    stock = [*recipes.LEGEND, *"+++.#_>OBS=%oCI"]
    things = "P" + extra + "".join(draw.choices("579", k=width - 2) + draw.choices(stock, k=height))
    cells = list(things[: width * height].ljust(width * height))
    draw.shuffle(cells)
    board = "/".join("".join(cells[y * width : (y + 1) * width]) for y in range(height))
    settings = {"pace": pace, "wrap": draw.random() < 0.3, "lives": 5}
    built = recipes.level(board, dict(zip("579", OWN, strict=True)), kinds=kinds, **settings)
    assert built.error is None
    return built


def play(seed, pace, ticks):
    """A game and each tick's state. Effects that never end must have left no trace."""
    draw = random.Random(seed)
    built = composed_level(draw, pace)
    warnings(built)
    try:
        session = Session(built, seed)
    except RunawayError:
        return None, {}
    world = session.world
    states = {0: exact_state(world)}
    for _ in range(ticks):
        try:
            if act(session, draw):
                states[world.tick] = exact_state(world)
        except RunawayError:
            session.failed_input = None
            break
        finally:
            assert exact_state(world) == states[world.tick], seed
        if "for ever" in (world.refusal.reason if world.refusal else ""):
            break
    return session, states


@pytest.mark.parametrize(("pace", "games", "ticks"), [("turns", 120, 20), ("realtime", 25, 200)])
def test_no_crash_and_exact_undo_and_equal_replays(pace, games, ticks):
    for seed in range(games):
        session, states = play(seed, pace, ticks)
        if session is None:
            continue
        world, recording = session.world, record(session)
        json.dumps(state_of(world))
        assert exact_state(recording.replay(session.level).world) == states[world.tick], seed
        assert set(undeclared_writes(session.level, recording)) == set(), seed
        for tick in random.Random(seed).choices(list(states), k=4):
            session.seek(tick)
            assert exact_state(world) == states[tick], seed


def test_the_recipes_together_keep_solid_things_apart():
    stock = [*recipes.LEGEND, *"+++++.#_>OBS=%oIXU"]
    for seed in range(150):
        draw = random.Random(seed)
        cells = list(("P" + "".join(draw.choices(stock, k=12))).ljust(25))
        draw.shuffle(cells)
        board = "/".join("".join(cells[y : y + 5]) for y in range(0, 25, 5))
        session = Session(recipes.level(board, pace="turns", wrap=seed % 2 == 0, win=[]), seed)
        world = session.world
        for _ in range(25):
            act(session, draw)
            bodies = [world.cells[each] for part in (Solid, Player) for each, _ in world.each(part)]
            assert len(bodies) == len(set(bodies)), seed


def test_the_solver_agrees_with_brute_force():
    verdicts = []
    for seed in range(60):
        built = composed_level(random.Random(seed), "turns", 3, 3, extra="+@")
        try:
            is_random = any(each in built.counts for each in ("nest", "power_pellet"))
            fewest = "unknown" if is_random else brute_force(built, most_states=150)
        except RunawayError:
            continue
        if fewest != "unknown":
            answer = solve(built, 5, "moves")
            verdicts.append(answer.result)
            if answer.result != "gave_up":
                assert (answer.moves and len(answer.moves)) == fewest, seed
    assert verdicts.count("solved") >= 5
    assert verdicts.count("unsolvable") >= 15
