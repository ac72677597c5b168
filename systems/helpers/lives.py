"""The lives of ghosts and the player: starting, being eaten or caught, and coming back."""

from components import (
    Block,
    Errand,
    Eyes,
    Ghost,
    Home,
    Leaving,
    Player,
    Reversing,
    Scared,
    Sliding,
    Solid,
    Steering,
    Stride,
    Velocity,
    Waiting,
)
from resources.catalogue import BLOCK_MAKERS
from resources.state import Finish, Freeze, Fright, Tally
from resources.world import World
from systems.engine.pipeline import Pipeline

GHOST_POINTS = (200, 400, 800, 1600)
FREEZE = 60
_MOODS = (Scared, Reversing, Sliding, Errand, Leaving, Waiting)
_BODY = (*BLOCK_MAKERS, Block, Solid)  # What a pushable ghost's eyes leave behind.
# What eating or reviving a ghost can change on it, for a system's `writes`.
GHOST_STATE = (Eyes, *_MOODS, *_BODY)


def remember_starts(world: World) -> None:
    """Give each actor that has no `Home` one, where it stands."""
    for actor, velocity in world.each(Velocity):
        cell = world.cell_of(actor)
        if not world.has(actor, Home):
            world.add(actor, Home(start=cell, heading=velocity.direction, nest=cell))


def order_reversal(world: World) -> None:
    """Make every ghost turn round at its next step."""
    for ghost, _ in world.each(Ghost):
        if not world.has(ghost, Eyes):
            world.add(ghost, Reversing())


def eat_ghost(world: World, ghost: int) -> None:
    """Score a ghost, and send its eyes home."""
    cell, eaten = world.cell_of(ghost), world.resource(Fright).eaten
    points = GHOST_POINTS[min(eaten, len(GHOST_POINTS) - 1)]
    if world.resource(Fright).until or world.has(ghost, Scared):
        world.set(None, Fright, eaten=eaten + 1)
    world.award(points)
    if world.rules.respawn:
        for component in _MOODS + _BODY:
            world.remove(ghost, component)
        home = world.get(ghost, Home)
        world.add(ghost, Eyes(until=world.now + world.timing.revival))
        world.add(ghost, Errand(home.nest if home else cell))
    else:
        world.destroy(ghost)
    if world.difficulty is not None and (freeze := world.resource(Freeze)).thaw <= world.tick:
        world.set(None, Freeze, thaw=world.tick + FREEZE, lag=freeze.lag + FREEZE)
    world.emit("ghost_eaten", ghost, cell, points)


def restore_body(world: World, ghost: int) -> None:
    """Turn eyes back into a ghost."""
    world.remove(ghost, Eyes)
    body = {component.__name__ for component in _BODY}
    for component, values in world.kind_of(ghost).components.items():
        if component.__name__ in body:
            world.add(ghost, component(**values))


def end_level(world: World, result: str, reason: str = "") -> None:
    """End it as "won" or "lost", whatever lives are left. The player is shown the reason."""
    if result not in ("won", "lost"):
        raise ValueError(f"a level ends as 'won' or 'lost', not {result!r}")
    world.halted = True
    world.set(None, Finish, reason=reason)
    world.set(None, Tally, status=result, **({"lives": 0} if result == "lost" else {}))
    world.emit(result)


def lose_life(world: World, pipeline: Pipeline, player: int, reason: str = "") -> None:
    """End the tick, and the game if that was the last life. Otherwise all go back to the start."""
    world.halted = True
    world.set(None, Finish, reason=reason)
    world.set(None, Tally, lives=0 if world.turns else world.tally.lives - 1)
    world.emit("caught", player, world.cell_of(player))
    if world.turns or world.tally.lives == 0:
        end_level(world, "lost", reason)
        return
    world.set(None, Fright, until=0, eaten=0)
    actors = [actor for actor, _ in (*world.each(Player), *world.each(Ghost))]
    # A solid actor may stand on another's start until it has gone back itself.
    for _ in range(2 if any(world.has(actor, Solid) for actor in actors) else 1):
        for actor in actors:
            _return_to_start(world, pipeline, actor)
    world.emit("respawn")


def _return_to_start(world: World, pipeline: Pipeline, actor: int) -> None:
    for component in _MOODS:
        world.remove(actor, component)
    if world.has(actor, Eyes):
        restore_body(world, actor)
    if world.has(actor, Player):
        world.add(actor, Steering())
    home = world.get(actor, Home) or Home(start=world.cell_of(actor))
    for cell in world.grid.flood(home.start):
        if pipeline.fits(actor, cell) and all(other == actor for other in world.at(cell, Player)):
            world.place(actor, cell)
            break
    world.set(actor, Velocity, direction=home.heading)
    world.add(actor, Stride())
