"""How much of a level can be done where no ghost can come. The autopilot page has the method."""

from functools import cache
from itertools import chain, product

from components import Carries, Eyes, Gate, Ghost, Kind, Plate, Player, Portal
from components.values import DIRECTIONS
from game.autopilot.planner import PUSH_WORK
from game.autopilot.puzzle import Puzzle
from game.play.session import Session
from systems.helpers.pathfinding import find_path

MOST_SHELTER = 1 / 3


def sheltered_share(level):
    """The share of the level's work that forts can protect, at most."""
    return _FortSearch(level).sheltered_share()


def hunters_at_large(session):
    """How many ghosts have a way to the player now."""
    world = session.world
    with world:
        prey = world.cells[world.each(Player)[0][0]]
        ghosts = (ghost for ghost, _ in world.each(Ghost, without=Eyes))
        return sum(find_path(session.pipeline, ghost, prey) is not None for ghost in ghosts)


class _FortSearch:
    def __init__(self, level):
        self.puzzle = Puzzle(level)
        session = Session(level)
        world, self.food = session.world, self.puzzle.food
        self.plates = {world.cells[plate] for plate, _ in world.each(Plate)}
        ghosts = [ghost for ghost, _ in world.each(Ghost)] if level.rules.respawn else []
        self.kinds = [world.get(ghost, Kind).name for ghost in ghosts]
        self.homes = [world.cells[ghost] for ghost in ghosts]
        self.exits = cache(self._exits)
        self.fixtures = [world.cells[one] for part in (Gate, Portal) for one, _ in world.each(part)]
        self.bare_exits, self.reaches = {}, {}
        self.sheltered_pushes = cache(self._sheltered_pushes)
        self.shelters = {
            state: self._shelters(state[0], places) for state, places in self._haunts().items()
        }

    def sheltered_share(self):
        cells = set().union(*chain.from_iterable(self.shelters.values()))
        fewest = self.puzzle.pushes_left(self.puzzle.start)
        pushes = min(fewest, max(map(self.sheltered_pushes, self.shelters)))
        return (len(cells & self.food) + PUSH_WORK * pushes) / (len(self.food) + PUSH_WORK * fewest)

    def _next_states(self, state):
        room, food = state
        for push in room.pushes:
            later = self.puzzle.after(push, food)
            if self.puzzle.pushes_left(later) is not None:
                yield push, later

    def _haunts(self):
        """For each state that can still be won, every cell that each ghost could be lured to."""
        haunts = {}
        waiting = [(self.puzzle.start, [{home} for home in self.homes])]
        while waiting:
            state, places = waiting.pop()
            room, before = state[0], haunts.get(state)
            stands = {self._stand(room), *(room.cells & self.plates)}
            spread = [
                frozenset().union(
                    *{self.reach(room.layout, at, kind, cell) for at in stands for cell in cells}
                )
                for kind, cells in zip(self.kinds, places, strict=True)
            ]
            if before is not None:
                spread = [old | new for old, new in zip(before, spread, strict=True)]
            if spread != before:
                haunts[state] = spread
                for push, later in self._next_states(state):
                    # No ghost is left where the push went. One that it crushed revives at home.
                    kept = zip(spread, self.homes, strict=True)
                    waiting.append(
                        (later, [cells - {*push.swept} or {home} for cells, home in kept])
                    )
        return haunts

    def _shelters(self, room, places):
        """The player's cells that no ghost can reach, for each way of placing the ghosts."""
        ranges = [
            {self.reach(room.layout, self._stand(room), kind, cell) for cell in cells}
            for kind, cells in zip(self.kinds, places, strict=True)
        ]
        return {room.cells.difference(*reached) for reached in product(*ranges)}

    def _sheltered_pushes(self, state):
        """The most pushes of a shortest win from here that can be made from shelter."""
        left = self.puzzle.pushes_left
        return max(
            (
                any(push.origin in shelter for shelter in self.shelters[state])
                + self.sheltered_pushes(later)
                for push, later in self._next_states(state)
                if left(later) < left(state)
            ),
            default=0,
        )

    def _stand(self, room):
        return min(room.cells - self.plates or room.cells)

    def reach(self, layout, stand, kind, start):
        known = self.reaches.setdefault((layout, stand, kind), {})
        if start not in known:
            exits = self.exits(layout, stand, kind)
            seen = _flood(start, exits.__getitem__)
            # From a cell with a way back, a ghost reaches just as much.
            both_ways = _flood(start, lambda cell: {to for to in exits[cell] if cell in exits[to]})
            known.update(dict.fromkeys(both_ways, seen))
        return known[start]

    def _exits(self, layout, stand, kind):
        """Where the pipeline lets a ghost go from each cell, while the player is at `stand`."""
        world, simulation = self.puzzle.world, self.puzzle.simulation
        self.puzzle.arrange(layout, stand)
        mark = simulation.mark()
        ghost = world.spawn(kind, stand)
        things = (*self.fixtures, *(cell for cell, _, _ in layout))
        near = {side for cell in things for side in (cell, *world.grid.neighbours(cell))}
        exits, bare = {}, self.bare_exits.setdefault(kind, {})
        for cell in (cell for cell, wall in enumerate(world.grid.walls) if not wall):
            if cell in bare and cell not in near:
                exits[cell] = bare[cell]
                continue
            plans = {way: simulation.pipeline.plan(ghost, way, origin=cell) for way in DIRECTIONS}
            ways = {way: plan.steps[0].target for way, plan in plans.items() if not plan.refusal}
            belts = [world.get(floor, Carries).direction for floor in world.at(cell, Carries)]
            exits[cell] = {ways[way] for way in belts if way in ways} or set(ways.values())
            if cell not in near:
                bare[cell] = exits[cell]
        simulation.rewind(mark)
        return exits


def _flood(start, exits_of):
    found, seen = [start], {start}
    for cell in found:
        fresh = exits_of(cell) - seen
        seen |= fresh
        found += fresh
    return frozenset(seen)
