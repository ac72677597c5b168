"""Seeded random games, each of which is then undone, redone and replayed."""

import random
from collections.abc import Hashable, Iterator, Mapping

from components.values import DIRECTIONS, Direction
from game.checker.fingerprints import differences, world_print
from game.checker.watcher import Watcher
from game.play.history import CODES
from game.play.players import lead_player
from game.play.recording import Recording, record
from game.play.session import MOVE_CODES, Session
from resources.world import World

TURNS = 80
TICKS = 900
_LOOKS = 8  # The positions of a game that undo must come back to.
_TICKS_A_KEY = 6
Prints = dict[int, Mapping[str, Hashable]]


def random_codes(session: Session, seed: int) -> Iterator[int]:
    """The input of a player who makes for one thing after another, and often strays."""
    world, draws = session.world, random.Random(seed)
    others = ["w", *world.catalogue.actions]
    order: dict[int, int] = {}
    for turn in range(TURNS if world.turns else TICKS // _TICKS_A_KEY):
        if turn % 10 == 0:
            order = _nearest_first(world, draws)
        way = _way_on(world, order) if draws.random() < 0.7 else None
        way = way or draws.choice(DIRECTIONS)
        letter = draws.choice(others) if draws.random() < 0.1 else way[0]
        if world.turns or letter not in "lurdw":
            yield MOVE_CODES[letter]
            continue
        held = None if letter == "w" else way
        yield CODES[None if held == world.held else held, held, ""]
        yield from [CODES[None, held, ""]] * (_TICKS_A_KEY - 1)


def play(session: Session, codes: Iterator[int], watcher: Watcher) -> tuple[Prints, str]:
    """Returns how the world stood at some ticks, and why effects ran away, if they did."""
    world, runaway = session.world, ""
    every = (TURNS if world.turns else TICKS) // _LOOKS
    prints: Prints = {0: world_print(world)}
    with watcher.watching(session), world:
        for code in codes:
            if not session.play(code) and world.refusal and not world.refusal.movers:
                runaway = world.refusal.reason
            if world.tally.status == "lost" and world.turns:
                session.seek(world.tick - 1)
            elif world.tally.status != "playing":
                break
            elif world.tick % every == 0 and world.tick not in prints:
                prints[world.tick] = world_print(world)
    return {world.tick: world_print(world)} | prints, runaway


def fault_in_history(session: Session, prints: Prints) -> str:
    """What undo, redo or a replay gets wrong, if anything."""
    recording, last = record(session), session.world.tick
    for deed, ticks in (("undo", sorted(prints, reverse=True)), ("redo", sorted(prints))):
        for tick in ticks:
            session.seek(tick)
            for name in differences(prints[tick], world_print(session.world)):
                return f"{deed} to tick {tick} gets {name} wrong, {_after(recording)}"
    replayed = recording.replay(session.level)
    for name in differences(prints[last], world_print(replayed.world)):
        return f"a replay gets {name} wrong, {_after(recording)}"
    return ""


def input_of(session: Session) -> str:
    """The flags with which `run` plays this game again."""
    return _after(record(session))


def _after(recording: Recording) -> str:
    steering = f"--ticks {recording.ticks} --steer '{recording.steer}'"
    flags = f"--moves '{recording.moves}'" if recording.moves else steering
    return f"with --seed {recording.seed} {flags}" if recording.ticks else "at the start"


def _nearest_first(world: World, draws: random.Random) -> dict[int, int]:
    """Each cell's rank by distance from something. A rare kind is chosen as often as pellets."""
    cells: dict[str, list[int]] = {}
    for entity, cell in sorted(world.cells.items()):
        cells.setdefault(world.kind_of(entity).name, []).append(cell)
    wanted = draws.choice(draws.choice([*cells.values()])) if cells else 0
    return {cell: rank for rank, cell in enumerate(world.grid.flood(wanted))}


def _way_on(world: World, order: Mapping[int, int]) -> Direction | None:
    if (player := lead_player(world)) is None:
        return None
    sides = {way: world.grid.next[way][world.cells[player]] for way in DIRECTIONS}
    return min((w for w in sides if sides[w] in order), key=lambda w: order[sides[w]], default=None)
