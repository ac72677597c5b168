"""Beams. Each cell of one is an entity, so plates, triggers and selectors work on it unaided."""

from collections.abc import Iterator

from components import Beams, Deflects, Gate, Ray
from components.values import TURNED, Direction
from resources.events import Event
from resources.grid import OFF_BOARD
from systems.engine.system import Stage, System
from systems.helpers.selectors import kind_matches, matches
from systems.helpers.triggers import heading_of


class BeamSystem(System):
    """Lays each beam along its path, and again whenever the path changes."""

    name = "beams"
    stages = (Stage.PLAYER_MOVES, Stage.GHOSTS_MOVE, Stage.UPDATE)
    needs = (Beams, Ray)
    reads = (Beams, Deflects, Gate)
    writes = (Ray,)
    hears = ("level started",)

    def hear(self, event: Event) -> None:
        self.process()

    def process(self) -> None:
        world = self.world
        for _ in range(world.count(Gate) + 1):  # A beam can open a gate that is in another's way.
            rays = world.each(Ray)
            laid = {(world.kind_of(each).name, world.cell_of(each), ray) for each, ray in rays}
            wanted = [ray for source in world.each(Beams) for ray in self._path(*source)]
            if laid == set(wanted):
                return
            for entity, _ in rays:
                world.destroy(entity)
            for kind, cell, ray in wanted:
                world.add(world.spawn(kind, cell, reuse_id=True), ray)
            world.emit("beam_moved")

    def _path(self, source: int, beams: Beams) -> Iterator[tuple[str, int, Ray]]:
        """It ends in the cell of what stops it, which is how that thing is lit."""
        world, seen = self.world, set()
        if beams.kind == "floor" or world.has(source, Ray):
            return
        cell = world.cell_of(source)
        facing = heading_of(world, world.components_of(source)) or "right"
        way: Direction | None = facing if beams.direction == "ahead" else beams.direction
        while way:
            cell = world.grid.next[way][cell]
            if cell == OFF_BOARD or world.grid.walls[cell] or (cell, way) in seen:
                return
            seen.add((cell, way))
            ray = Ray(way, self._onward(beams, cell, way))
            yield beams.kind, cell, ray
            way = ray.leaves

    def _onward(self, beams: Beams, cell: int, way: Direction) -> Direction | None:
        world, kind = self.world, self.world.template(beams.kind)
        for entity in world.grid.occupants[cell]:
            if world.has(entity, Ray):
                continue
            deflects = world.get(entity, Deflects)
            if deflects and (not deflects.takes or kind_matches(kind, deflects.takes)):
                way = TURNED[deflects.turn][way]
            elif matches(world, entity, beams.stopped_by):
                return None
        return way
