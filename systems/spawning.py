"""Entities that make others."""

from typing import Any

from components import Ghost, Home, Moves, Player, Solid, Spawned, Spawns, Velocity
from components.values import DIRECTIONS, OPPOSITE, Direction
from resources.errors import RunawayError
from resources.grid import OFF_BOARD
from systems.engine.effects import Firing
from systems.engine.system import EffectSystem
from systems.helpers.selectors import BODY, matches

MOST_ALIVE = 1_000  # And more on a larger board.


class SpawningSystem(EffectSystem):
    """Makes a new entity in or beside the cell of the one that spawns it."""

    name = "spawning"
    needs = (Spawns,)
    reads = (Spawns, Spawned, Solid)
    writes = (Spawned, Home, Moves, Velocity)

    def apply(self, firing: Firing) -> None:
        world, spawns = self.world, firing.effect
        for way in self._ways(spawns.at, firing.heading or "right"):
            cell = world.grid.next[way][firing.cell] if way else firing.cell
            if not self._has_room(spawns.kind, cell) or self._is_at_most(firing):
                continue
            if world.count(Spawned) >= MOST_ALIVE + 2 * len(world.grid.walls):
                cause = f"the {firing.kind.name} spawns the {spawns.kind} without end"
                raise RunawayError(f"{cause}: give its Spawns a `most`", cell)
            entity = world.spawn(spawns.kind, cell, reuse_id=True)
            world.add(entity, Spawned(by=firing.entity if spawns.most else 0, direction=way))
            for facing in (Moves, Velocity):
                # A kind that names a direction keeps it: a boulder still falls.
                found: Any = world.get(entity, facing)
                if way and found and found.direction == facing().direction:
                    world.set(entity, facing, direction=way)
            if velocity := world.get(entity, Velocity):
                world.add(entity, Home(start=cell, heading=velocity.direction, nest=cell))
            world.emit("spawned", entity, cell)

    def _ways(self, at: str, heading: Direction) -> list[Direction | None]:
        if at == "here":
            return [None]
        wanted = {"ahead": heading, "behind": OPPOSITE[heading]}.get(at, at)
        return [way for way in DIRECTIONS if wanted in (way, "beside")]

    def _has_room(self, name: str, cell: int) -> bool:
        """Ghosts may share a cell with each other. Nothing else doubles up."""
        world = self.world
        if name == "floor" or cell == OFF_BOARD or world.grid.walls[cell]:
            return False
        kind, here = world.template(name), world.at(cell)
        if kind.has(Solid) or kind.has(Player):
            return not any(matches(world, entity, BODY) for entity in here)
        if kind.has(Ghost):
            return not any(matches(world, entity, ("Solid", "Player")) for entity in here)
        return all(world.kind_of(entity).name != name for entity in here)

    def _is_at_most(self, firing: Firing) -> bool:
        most = firing.effect.most
        made = (spawned.by == firing.entity for _, spawned in self.world.each(Spawned))
        return bool(most) and sum(made) >= most
