"""Ice, conveyors and ice blocks."""

from heapq import heappop, heappush

from components import Carries, Eyes, Ghost, Glides, Player, Sliding, Stride, Triggered
from components.values import Direction
from resources.events import Refusal
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System
from systems.helpers.triggers import come_to_rest

MOST_LAPS = 10_000  # A mod's counter can make every lap of a loop look new.


class SlidingSystem(System):
    """Carries on whatever is on ice or a conveyor, and ice blocks, until they stop."""

    name = "sliding"
    stages = (Stage.PLAYER_MOVES, Stage.GHOSTS_MOVE)
    needs = (Carries, Glides, Sliding)
    reads = (Carries, Glides, Stride)
    writes = (Sliding,)

    def process(self) -> None:
        if not self.world.count(Sliding):
            return
        if self.world.turns:
            self._settle()
        else:
            self._slide_once([entity for entity in self._sliders() if self._has_arrived(entity)])

    def react(self, plan: Plan) -> None:
        for step in plan.steps:
            if direction := self._onward(step):
                self.world.add(step.entity, Sliding(direction))
            elif self.world.has(step.entity, Sliding):
                self.world.remove(step.entity, Sliding)
                if self.world.has(step.entity, Triggered):
                    come_to_rest(self.pipeline, step.entity)

    def _onward(self, step: Step) -> Direction | None:
        world = self.world
        if world.has(step.entity, Eyes):
            return None
        for floor in world.at(step.target):
            if floor != step.entity and (carries := world.get(floor, Carries)):
                return step.direction if carries.direction == "onward" else carries.direction
        return step.direction if step.cause != "pull" and world.has(step.entity, Glides) else None

    def _sliders(self) -> list[int]:
        """The player first. A ghost's slide is its next step, which `ghost_ai` asks for."""
        world = self.world
        sliders = [entity for entity, _ in world.each(Sliding) if not world.has(entity, Ghost)]
        return sorted(sliders, key=lambda entity: not world.has(entity, Player))

    def _has_arrived(self, entity: int) -> bool:
        stride = self.world.get(entity, Stride)
        return stride is None or stride.end < self.world.time

    def _slide_once(self, waiting: list[int]) -> None:
        """Move each a cell, or stop it. One may open a gate for another, so the rest try again."""
        world = self.world
        while not (moved := self._slide_in_order(waiting)).isdisjoint(waiting):
            waiting = [entity for entity in waiting if entity not in moved]
        for entity in waiting:
            if not world.halted and (sliding := world.get(entity, Sliding)):
                world.remove(entity, Sliding)
                if world.count(Triggered):
                    refused = self.pipeline.plan(entity, sliding.direction, cause="slide")
                    come_to_rest(self.pipeline, entity, refused)

    def _slide_in_order(self, sliders: list[int]) -> set[int]:
        """Returns who moved. One that is held up keeps its claim on the cell that it wants."""
        world = self.world
        moved: set[int] = set()
        held_up: dict[int, list[int]] = {}
        ranks = list(range(len(sliders)))
        while ranks and not world.halted:
            rank = heappop(ranks)
            entity = sliders[rank]
            if entity in moved or (sliding := world.get(entity, Sliding)) is None:
                continue
            plan = self.pipeline.plan(entity, sliding.direction, cause="slide")
            if plan.refusal is not None:
                held_up.setdefault(plan.refusal.culprit, []).append(rank)
            elif self.pipeline.commit(plan):
                moved |= plan.movers
                for step in plan.steps:
                    for freed in held_up.pop(step.origin, ()):
                        heappush(ranks, freed)
        return moved

    def _settle(self) -> None:
        """Slide until all is still, or refuse the whole move if it never would be."""
        world = self.world
        places: set[object] = set()
        states: set[object] = set()
        touched: set[int] = set()
        changed = world.track_changes()
        while (sliders := self._sliders()) and not world.halted:
            place = tuple(
                (each, world.cell_of(each), repr(world.get(each, Sliding))) for each in sliders
            )
            if place in places:
                # The same places again is a loop only if no countdown or the like has moved on.
                touched |= changed()
                state = (place, repr([world.components_of(each) for each in sorted(touched)]))
                if state in states or len(states) > MOST_LAPS:
                    self._refuse(sliders)
                    return
                states.add(state)
            places.add(place)
            self._slide_once(sliders)

    def _refuse(self, sliders: list[int]) -> None:
        world = self.world
        direction = world.pressed or (world.get(sliders[0], Sliding) or Sliding()).direction
        reason = "the slide would never end"
        world.refusal = Refusal(
            self.name, reason, world.cell_of(sliders[0]), (*sliders,), direction
        )
        world.halted = True
