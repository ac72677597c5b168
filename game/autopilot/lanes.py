"""Where each way leads on an empty board, for the player, a ghost and a kicked block."""

from components import Absorbs, Block, Carries, Gate, Ghost, Kickable, Player
from components.values import DIRECTIONS, Direction
from game.levels.level import Level
from systems.engine.plan import Cause
from systems.engine.simulation import Simulation

Ways = dict[int, dict[Direction, int]]
LONGEST_LANE = 40


class Lanes:
    """Asks the pipeline once, so that portals, belts and bends need no rule here.

    Blocks, gates and pits come and go, so it leaves them out and a `Glimpse` has them.
    """

    def __init__(self, level: Level) -> None:
        changing = (Block, Gate, Absorbs, Ghost)
        stacks = [
            (cell, tuple(kind for kind in stack if not any(map(kind.has, changing))))
            for cell, stack in level.stacks()
        ]
        self._simulation = Simulation(world := level.build_world(0, stacks))
        self._lanes: dict[tuple[int, Direction], list[int]] = {}
        with world:
            self._carried = {world.cells[e]: c.direction for e, c in world.each(Carries)}
            player = world.each(Player)[0][0]
            self.player = self._ways(player, "walk")
            # The same entity stands in for the others, so that nothing is in its way.
            world.remove(player, Player)
            world.add(player, Ghost())
            self.ghost = self._ways(player, "walk")
            world.remove(player, Ghost)
            world.add(player, Block())
            world.add(player, Kickable())
            self._block = player
        self.entrances: dict[int, list[int]] = {cell: [] for cell in self.player}
        for cell, ways in self.player.items():
            for target in ways.values():
                self.entrances[target].append(cell)

    def lane(self, start: int, direction: Direction) -> list[int]:
        """The cells that a block would slide through."""
        if (lane := self._lanes.get((start, direction))) is None:
            lane = self._lanes[start, direction] = []
            cell, pipeline = start, self._simulation.pipeline
            with self._simulation.world:
                while len(lane) < LONGEST_LANE:
                    plan = pipeline.plan(self._block, direction, cause="slide", origin=cell)
                    if plan.refusal is not None:
                        break
                    lane.append(cell := plan.steps[0].target)
                    carried = self._carried.get(cell, "onward")
                    direction = plan.steps[0].direction if carried == "onward" else carried
        return lane

    def _ways(self, entity: int, cause: Cause) -> Ways:
        grid, pipeline = self._simulation.world.grid, self._simulation.pipeline
        ways: Ways = {}
        for cell in (cell for cell, wall in enumerate(grid.walls) if not wall):
            sides = (way for way in DIRECTIONS if not grid.walls[grid.next[way][cell]])
            plans = {way: pipeline.plan(entity, way, cause=cause, origin=cell) for way in sides}
            found = {way: plan.steps[0].target for way, plan in plans.items() if not plan.refusal}
            carried = self._carried.get(cell)
            ways[cell] = {way: to for way, to in found.items() if way == carried} or found
        return ways
