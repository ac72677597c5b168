"""How soon a ghost could be in each cell, if it took every turn that is worst for the player."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush

from components import Errand, Eyes, Ghost, Reversing, Scared, Slows, Stride, Velocity, Waiting
from components.values import OPPOSITE, Direction
from resources.rules import SUBTICKS
from resources.state import Wave
from resources.world import World
from systems.helpers.speeds import ghost_step_time

Ways = Mapping[int, Mapping[Direction, int]]  # Where each way out of each cell leads.
# When a ghost is in a cell, the way that it may not leave, its step times in the open and in a
# tunnel, and when it can hurt.
Front = tuple[int, int, Direction, tuple[int, int], int]

NEVER = 10**9


def danger_times(world: World, ways: Ways, horizon: int) -> dict[int, int]:
    """Times are thousandths of a tick from now. Cells safe up to the horizon are left out."""
    tunnels = {world.cells[tunnel] for tunnel, _ in world.each(Slows)}
    fronts = sorted(
        front
        for ghost, (_, velocity, stride) in world.each(Ghost, Velocity, Stride)
        for front in _fronts(world, ghost, velocity.direction, stride)
    )
    times: dict[int, int] = {}
    passed = set()
    while fronts:
        time, cell, back, steps, harmless = heappop(fronts)
        if time > horizon:
            break
        if cell not in ways or harmless > horizon or (cell, back, harmless) in passed:
            continue
        passed.add((cell, back, harmless))
        times[cell] = min(times.get(cell, NEVER), max(time, harmless))
        exits = ways[cell]
        for way, target in exits.items():
            if way != back or len(exits) == 1:
                taken = steps[target in tunnels]
                heappush(fronts, (time + taken, target, OPPOSITE[way], steps, harmless))
    return times


def _fronts(world: World, ghost: int, heading: Direction, stride: Stride) -> Iterator[Front]:
    if world.has(ghost, Waiting) or world.has(ghost, Eyes):
        return
    step = ghost_step_time(world, ghost, slowed=False, scared=False)
    steps = step, ghost_step_time(world, ghost, slowed=True, scared=False)
    arrival = max(0, stride.end - world.time)
    harmless = 0
    if scared := world.get(ghost, Scared):
        harmless = scared.until * SUBTICKS - world.time if scared.until else NEVER
    cell = world.cells[ghost]
    if errand := world.get(ghost, Errand):
        yield arrival + len(errand.path) * step, errand.cell, OPPOSITE[heading], steps, harmless
        return
    yield arrival, cell, OPPOSITE[heading], steps, harmless
    next_wave = world.resource(Wave).until * SUBTICKS - world.time
    if world.has(ghost, Reversing) or 0 < next_wave < 4 * step:
        yield arrival, cell, heading, steps, harmless
