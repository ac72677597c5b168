"""What a player sees of the board at one moment, and guesses from it about the ghosts."""

from itertools import takewhile
from typing import NamedTuple

from components import (
    Absorbs,
    Eyes,
    Fruit,
    Ghost,
    Kickable,
    Pellet,
    PowerPellet,
    Scared,
    Sliding,
    Solid,
    Stride,
    Velocity,
)
from components.values import OPPOSITE, Direction
from game.autopilot.lanes import Lanes, Ways
from resources.rules import SUBTICKS
from resources.world import World
from systems.helpers.speeds import ghost_step_time

LIKELY = 0.65  # The chance that a ghost takes the turn that leads towards the player.
NEGLIGIBLE = 0.02


class Sighting(NamedTuple):
    """A ghost on its way into a cell. Times are in ticks."""

    cell: int
    heading: Direction
    arrival: float
    step: float
    scared_until: int


class Glimpse(NamedTuple):
    """The board at tick `now`. Each set is of cells."""

    now: int
    ghosts: dict[int, Sighting]
    pellets: set[int]
    fruit: set[int]
    pucks: set[int]
    shut: set[int]  # By anything else.


# For each cell, the ghosts that may pass: when, their step, the chance, who, and heading.
Forecast = dict[int, list[tuple[float, float, float, int, Direction]]]


def glimpse_of(world: World, lanes: Lanes) -> Glimpse:
    cells = world.cells
    ghosts = {
        ghost: Sighting(
            cells[ghost],
            velocity.direction,
            max(stride.end / SUBTICKS, world.now),
            ghost_step_time(world, ghost, False, world.has(ghost, Scared)) / SUBTICKS,
            scared.until if (scared := world.get(ghost, Scared)) else 0,
        )
        for ghost, (_, velocity, stride) in world.each(Ghost, Velocity, Stride, without=Eyes)
    }
    pellets = {cells[e] for each in (Pellet, PowerPellet) for e, _ in world.each(each)}
    pucks = {cells[e] for e, _ in world.each(Kickable, without=Sliding)}
    shut = {cells[e] for each in (Solid, Absorbs) for e, _ in world.each(each, without=Kickable)}
    for puck, (_, sliding) in world.each(Kickable, Sliding):
        # It counts as being where it will stop.
        lane = lanes.lane(cells[puck], sliding.direction)
        pucks.add([cells[puck], *takewhile(lambda c: c not in pucks and c not in shut, lane)][-1])
    fruit = {cells[e] for e, _ in world.each(Fruit)}
    return Glimpse(world.now, ghosts, pellets, fruit, pucks, shut)


def forecast(glimpse: Glimpse, ways: Ways, width: int, prey: int, until: float) -> Forecast:
    """Where the ghosts may go. It knows only that they seldom turn back, and tend to close in."""
    found: Forecast = {}
    closed = glimpse.pucks | glimpse.shut
    prey_y, prey_x = divmod(prey, width)

    def gap(way_out: tuple[Direction, int]) -> int:
        return (way_out[1] % width - prey_x) ** 2 + (way_out[1] // width - prey_y) ** 2

    for ghost, (start, heading, arrival, step, _) in glimpse.ghosts.items():
        fronts = [(start, heading, arrival, 1.0)]
        for cell, heading, time, chance in fronts:
            found.setdefault(cell, []).append((time, step, chance, ghost, heading))
            if time > until or chance < NEGLIGIBLE:
                continue
            back = OPPOSITE[heading]
            exits = []
            for way, target in ways.get(cell, {}).items():
                if target not in closed:
                    exits.append((way, target))
                elif way != back:  # It may come this way, once the puck has been kicked.
                    found.setdefault(target, []).append((time + step, step, chance / 2, ghost, way))
            onward = [each for each in exits if each[0] != back] or exits
            if len(onward) == 1:
                fronts.append((onward[0][1], onward[0][0], time + step, chance))
            elif onward:
                nearest = min(onward, key=gap)
                for each in onward:
                    share = LIKELY if each is nearest else (1 - LIKELY) / (len(onward) - 1)
                    fronts.append((each[1], each[0], time + step, chance * share))
    return found
