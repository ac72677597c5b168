"""Targeting: where a ghost is heading, and so which ways it prefers."""

from itertools import permutations

from components import (
    Flanks,
    Frenzy,
    Hunts,
    Leader,
    NoTurn,
    Player,
    Position,
    Scared,
    Scatters,
    Shy,
    Target,
    Velocity,
)
from components.values import DIRECTIONS, OFFSET, OPPOSITE, Corner, Direction
from resources.state import Wave
from resources.world import World

Point = tuple[int, int]
_ONWARD = {way: [other for other in DIRECTIONS if other != OPPOSITE[way]] for way in DIRECTIONS}
_SHUFFLES = {way: list(permutations(onward)) for way, onward in _ONWARD.items()}


def preferred_ways(world: World, ghost: int, heading: Direction) -> list[Direction]:
    """All four ways out of a ghost's cell, best first. Going back comes after any way on."""
    back = OPPOSITE[heading]
    if world.has(ghost, Scared):
        # A random way, then clockwise from it.
        first = world.random(ghost, "flee", 4)
        return [*(way for way in DIRECTIONS[first:] + DIRECTIONS[:first] if way != back), back]
    cell = world.cells[ghost]
    if (target := target_of(world, ghost)) is None:
        ways = list(_SHUFFLES[heading][world.random(ghost, "wander", 6)])
    else:
        ways = _nearest_first(world.grid.xy(cell), target)
        ways.remove(back)
    ways.append(back)
    for floor in world.grid.occupants[cell]:
        if sign := world.get(floor, NoTurn):
            ways.remove(sign.direction)
            ways.append(sign.direction)
    return ways


def target_of(world: World, ghost: int) -> Point | None:
    """The cell that a ghost aims at, if any. It may be in a wall or off the board."""
    if fixed := world.get(ghost, Target):
        return fixed.x, fixed.y
    if world.resource(Wave).scatter and (scatters := world.get(ghost, Scatters)):
        frenzy = world.get(ghost, Frenzy)
        if frenzy is None or frenzy.stage == 0:
            return corner_of(world, scatters.corner)
    hunts = world.get(ghost, Hunts)
    if hunts is None or not (players := world.each(Player, Position, Velocity)):
        return None
    _, (_, prey, velocity) = players[0]
    x, y = prey.x, prey.y
    if (shy := world.get(ghost, Shy)) and (scatters := world.get(ghost, Scatters)):
        here = world.grid.xy(world.cell_of(ghost))
        if is_within(here, (x, y), shy.distance):
            return corner_of(world, scatters.corner)
    if hunts.ahead:
        # The arcade game's quirk: ahead of a player who faces up is also as far to the left.
        across, down = (-1, -1) if velocity.direction == "up" else OFFSET[velocity.direction]
        x, y = x + across * hunts.ahead, y + down * hunts.ahead
    if world.has(ghost, Flanks):
        leaders = world.each(Leader)
        from_x, from_y = world.grid.xy(world.cell_of(leaders[0][0] if leaders else ghost))
        x, y = 2 * x - from_x, 2 * y - from_y
    return x, y


def is_within(one: Point, other: Point, distance: int) -> bool:
    """Whether two cells are less than this far apart, in a straight line."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2 < distance**2


def corner_of(world: World, corner: Corner) -> Point:
    """Where a scattering ghost aims: just off the board, unless the level says otherwise."""
    if world.rules.corners and corner in world.rules.corners:
        return world.rules.corners[corner]
    width, height = world.grid.width, world.grid.height
    if corner.startswith("top"):
        return (2 if corner == "top_left" else width - 3), -3
    return (0 if corner == "bottom_left" else width - 1), height


def _nearest_first(here: Point, target: Point) -> list[Direction]:
    """By the straight-line distance from the next cell. Ties go up, left, down, right."""
    across, down = here[0] - target[0], here[1] - target[1]
    # A step adds twice its offset along the gap, and one, to the squared distance.
    added: dict[Direction, int] = {"up": -down, "left": -across, "down": down, "right": across}
    return sorted(added, key=added.__getitem__)
