"""Why a block cannot be brought to a cell, in the words of the rules that stop it."""

from typing import NamedTuple

from components import Block, Pullable, Solid
from components.values import DIRECTIONS, OPPOSITE, Direction
from game.play.players import lead_player
from game.play.session import MOVE_CONTROLS, Session
from game.solver.paths import Reach, block_at, steps_to, walk_to
from resources.grid import OFF_BOARD
from resources.world import World

_Cause = tuple[str, int]  # A clause, and the cell to blame.


class Obstacle(NamedTuple):
    """What stops a block, once it has been brought as near as it can be."""

    cause: str  # A clause, in lower case.
    culprit: int  # A cell.
    reached: int | None = None  # Where the block is by then, if it has moved.


def why_not(session: Session, cell: int, target: int, reach: Reach) -> Obstacle:
    """The block is really played to the nearest place that it can reach, and tried from there."""
    world, grid = session.world, session.world.grid
    block = block_at(session, cell)
    if grid.walls[target] or block is None:
        return Obstacle("a wall is there", target)
    if not reach.is_complete:
        return Obstacle("no way was found in time: try a nearer cell", target)
    routes = {place: reach.moves_to(place) or "" for place in (cell, *reach.routes)}
    steps = steps_to(grid, target)
    if not (places := [place for place in routes if place in steps]):
        return Obstacle("walls close that cell off", target)
    nearest = min(places, key=lambda place: (steps[place], len(routes[place])))
    ways = [way for way in DIRECTIONS if _leads_nearer(world, steps, nearest, way)]
    with session.simulation.looking_ahead():
        _play(session, routes[nearest])
        if world.tally.status != "playing":
            return Obstacle("the level would be over before it got there", nearest)
        if block_at(session, nearest) != block:
            return Obstacle("it would get no further than the marked cell", nearest)
        refusals = filter(None, (_refusal(session, block, way) for way in ways))
        if not (found := next(refusals, None)) and (other := _solid_at(world, target)):
            return Obstacle(f"the {other} is there", target)
        cause, culprit = found or _out_of_reach(session, block, ways[0])
        return Obstacle(cause, culprit, None if nearest == cell else nearest)


def _leads_nearer(world: World, steps: dict[int, int], cell: int, way: Direction) -> bool:
    ahead = world.grid.next[way][cell]
    return steps.get(ahead, steps[cell]) < steps[cell] and not world.grid.walls[ahead]


def _refusal(session: Session, block: int, way: Direction) -> _Cause | None:
    """What the pipeline says to that push, if the player could stand anywhere."""
    world, player = session.world, lead_player(session.world) or 0
    cell = world.cells[block]
    behind = world.grid.next[OPPOSITE[way]][cell]
    if behind == OFF_BOARD:
        return None
    plan = session.pipeline.plan(player, way, may_push=True, origin=behind)
    if block not in plan.movers and world.has(block, Pullable):
        return f"it can only be pulled, and not {way} from there", cell
    if (refusal := plan.refusal) is None:
        return None
    if refusal.reason.startswith("weight"):
        line = [step.entity for step in plan.steps[1:] if step.cause == "push"]
        if line[1:]:
            return f"the marked {_name(world, line[1])} is in the way", world.cells[line[1]]
        return f"it is too heavy: {refusal.reason}", cell
    return refusal.reason, refusal.culprit


def _out_of_reach(session: Session, block: int, way: Direction) -> _Cause:
    """The push is allowed, so the player cannot get to it, or it does something else."""
    world = session.world
    cell = world.cells[block]
    behind, ahead = (world.grid.next[each][cell] for each in (OPPOSITE[way], way))
    if behind == OFF_BOARD:
        return f"you would have to stand off the board to push it {way}", cell
    if (walk := walk_to(session, behind)) is None:
        if other := "wall" if world.grid.walls[behind] else _solid_at(world, behind):
            return f"the {other} leaves you no room to push it {way}", behind
        return f"you cannot get behind it to push it {way}", behind
    _play(session, walk + way[0])
    if world.tally.status == "lost":
        return f"pushing it {way} would lose the level", cell
    if (landing := world.cells.get(block)) is None:
        return f"pushed {way}, it would be gone", ahead
    if landing == ahead:
        return "other blocks would have to move first", landing
    return f"pushed {way}, it would end up on the marked cell", landing


def _solid_at(world: World, cell: int) -> str:
    others = (each for each in world.at(cell, Solid) if each != lead_player(world))
    return next((_name(world, each) for each in others), "")


def _play(session: Session, moves: str) -> None:
    for letter in moves:
        session.simulation.step(*MOVE_CONTROLS[letter])


def _name(world: World, entity: int) -> str:
    """Most blocks are named by an adjective, such as `heavy`."""
    name = world.kind_of(entity).name.replace("_", " ")
    return "block" if world.has(entity, Block) and "crate" not in name else name
