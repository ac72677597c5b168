"""The triggers that no move sets off: those of events, and of how the board stands."""

from components import Sliding, Stride, Triggered
from components.values import Direction, Selector
from resources.events import Event, Removal
from resources.grid import OFF_BOARD
from systems.engine.effects import Firing
from systems.engine.system import System
from systems.helpers.selectors import matches
from systems.helpers.triggers import all_effects, due, nearby, set_off

STANDING = frozenset({"holding", "beside", "around", "lined_up", "always"})


class SensingSystem(System):
    """Fires effects on a signal, on appearing or going, and by what is in, beside or in line."""

    name = "sensing"
    needs = (Triggered,)
    reads = (Triggered, Sliding, Stride)
    hears = ("*",)

    def process(self) -> None:
        firings = [
            firing
            for entity, effect in all_effects(self.pipeline, STANDING)
            if (others := self._company(entity, effect.when, effect.by)) is not None
            if effect.when == "always" or len(others) >= effect.at_least
            if (firing := due(self.world, entity, effect, others))
        ]
        if firings:
            self.pipeline.effects.fire(firings)

    def hear(self, event: Event) -> None:
        world, pipeline = self.world, self.pipeline
        firings: list[Firing] = []
        sender = [event.entity] if event.entity in world.cells and event.entity else []
        if isinstance(event, Removal):
            cell = event.cell or 0
            here = world.at(cell)[::-1]
            firings += set_off(pipeline, event.entity or 0, "gone", here, (cell, event.components))
        elif event.name == "level started":
            for entity, _ in world.each(Triggered):
                firings += set_off(pipeline, entity, "appeared")
        else:
            if sender and event.name in ("became", "spawned"):
                firings += set_off(pipeline, sender[0], "appeared")
            for entity, effect in all_effects(pipeline, ("signal",)):
                if effect.signal == event.name and (firing := due(world, entity, effect, sender)):
                    firings.append(firing)
        if firings:
            pipeline.effects.fire(firings)

    def _company(self, entity: int, when: str, by: Selector) -> list[int] | None:
        """Those that match, in the entity's cell, near it, or in its longest line."""
        world, cell = self.world, self.world.cell_of(entity)
        if when == "always":
            return []
        if when != "lined_up":
            near = nearby(world, cell, when)
            return [e for e in near if e != entity and (not by or matches(world, e, by))]
        if not self._is_at_rest(entity):
            return None
        row = [*self._run(cell, "left", by), *self._run(cell, "right", by), entity]
        column = [*self._run(cell, "up", by), *self._run(cell, "down", by), entity]
        return max(list(dict.fromkeys(row)), list(dict.fromkeys(column)), key=len)

    def _run(self, start: int, direction: Direction, by: Selector) -> list[int]:
        world, run, cell = self.world, [], start
        while (cell := world.grid.next[direction][cell]) not in (OFF_BOARD, start):
            alike = [e for e in world.at(cell) if matches(world, e, by) and self._is_at_rest(e)]
            if not alike:
                break
            run.append(alike[0])
        return run

    def _is_at_rest(self, entity: int) -> bool:
        world = self.world
        if world.turns:
            return True
        stride = world.get(entity, Stride)
        return not world.has(entity, Sliding) and (stride is None or stride.end <= world.time)
