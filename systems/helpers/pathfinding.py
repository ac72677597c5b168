"""Path search that asks the move pipeline, so it is right for any mover and any floor."""

from heapq import heappop, heappush

from components import Portal
from components.values import DIRECTIONS
from systems.engine.pipeline import Pipeline


def find_path(
    pipeline: Pipeline, entity: int, goal: int, may_push: bool = False, shortest: bool = False
) -> str | None:
    """Move letters that take the entity to a cell as the board now stands, or None if cut off.

    Where portals or tunnels make short cuts, the path is surely the shortest only if asked.
    """
    world = pipeline.world
    grid, start = world.grid, world.cell_of(entity)
    is_guided = not (shortest and (world.rules.wrap or world.count(Portal)))
    if goal != start and not pipeline.fits(entity, goal):
        return None  # Or a block on the goal would cost a search of the whole board.
    came_from: dict[int, tuple[int, str]] = {start: (start, "")}
    steps = {start: 0}
    frontier = [(0, 0, start)]
    while frontier:
        _, _, cell = heappop(frontier)
        if cell == goal:
            letters = []
            while cell != start:
                cell, letter = came_from[cell]
                letters.append(letter)
            return "".join(reversed(letters))
        taken = steps[cell] + 1
        for direction in DIRECTIONS:
            plan = pipeline.plan(entity, direction, may_push, origin=cell)
            target = plan.steps[0].target
            if plan.refusal is None and taken < steps.get(target, taken + 1):
                came_from[target], steps[target] = (cell, direction[0]), taken
                left = grid.distance(target, goal) if is_guided else 0
                heappush(frontier, (taken + left, left, target))
    return None
