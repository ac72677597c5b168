"""Where a ghost is heading, and so which ways it prefers. Nothing here changes the world."""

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


class Targeting:
    def __init__(self, world: World) -> None:
        self.world = world
        self.wave = world.resource(Wave)
        self.positions = world.table(Position)
        self.velocities = world.table(Velocity)
        self.hunters = world.table(Hunts)
        self.flankers = world.table(Flanks)
        self.shy = world.table(Shy)
        self.scatterers = world.table(Scatters)
        self.frenzies = world.table(Frenzy)
        self.fixed = world.table(Target)
        self.scared = world.table(Scared)
        self.signs = world.table(NoTurn)
        width, height = world.grid.width, world.grid.height
        self.corners: dict[Corner, Point] = {
            "top_right": (width - 3, -3),
            "top_left": (2, -3),
            "bottom_right": (width - 1, height),
            "bottom_left": (0, height),
            **(world.rules.corners or {}),
        }

    def preferences(self, ghost: int, cell: int, heading: Direction) -> list[Direction]:
        """All four ways out of a cell, best first. Going back comes after any way on."""
        back = OPPOSITE[heading]
        if ghost in self.scared:
            # A random way, then clockwise from it.
            first = self.world.random(ghost, "flee", 4)
            ways = [way for way in DIRECTIONS[first:] + DIRECTIONS[:first] if way != back]
        elif (target := self.target(ghost, cell)) is None:
            ways = list(_SHUFFLES[heading][self.world.random(ghost, "wander", 6)])
        else:
            ways = _nearest_first(self.world.grid.xy(cell), target)
            ways.remove(back)
        ways.append(back)
        if self.signs and ghost not in self.scared:
            for floor in self.world.grid.occupants[cell]:
                if floor in self.signs:
                    ways.remove(self.signs[floor].direction)
                    ways.append(self.signs[floor].direction)
        return ways

    def target(self, ghost: int, cell: int) -> Point | None:
        """What the ghost would aim at from this cell. It may be in a wall or off the board."""
        if fixed := self.fixed.get(ghost):
            return fixed.x, fixed.y
        if self.wave.scatter and ghost in self.scatterers:
            frenzy = self.frenzies.get(ghost)
            if frenzy is None or frenzy.stage == 0:
                return self.corners[self.scatterers[ghost].corner]
        hunts = self.hunters.get(ghost)
        if hunts is None or not (players := self.world.each(Player)):
            return None
        player = players[0][0]
        prey = self.positions[player]
        x, y = prey.x, prey.y
        if shy := self.shy.get(ghost):
            own_x, own_y = self.world.grid.xy(cell)
            if (own_x - x) ** 2 + (own_y - y) ** 2 < shy.distance**2:
                return self.corners[self.scatterers[ghost].corner]
        if hunts.ahead:
            facing = self.velocities[player].direction
            # The arcade game's quirk: ahead of a player who faces up is also as far to the left.
            across, down = (-1, -1) if facing == "up" else OFFSET[facing]
            x, y = x + across * hunts.ahead, y + down * hunts.ahead
        if ghost in self.flankers:
            leaders = self.world.each(Leader)
            from_x, from_y = self.world.grid.xy(
                self.world.cells[leaders[0][0]] if leaders else cell
            )
            x, y = 2 * x - from_x, 2 * y - from_y
        return x, y


def _nearest_first(here: Point, target: Point) -> list[Direction]:
    """By the straight-line distance from the next cell. Ties go up, left, down, right."""
    across, down = here[0] - target[0], here[1] - target[1]
    # A step adds twice its offset along the gap, and one, to the squared distance.
    added: dict[Direction, int] = {"up": -down, "left": -across, "down": down, "right": across}
    return sorted(added, key=added.__getitem__)
