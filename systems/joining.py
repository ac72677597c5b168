"""Pieces of several cells."""

from components import Joined
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System


class JoiningSystem(System):
    """Joins things that touch when the level starts, and moves each piece as one."""

    name = "joining"
    stages = (Stage.PLAYER_MOVES,)
    needs = reads = writes = (Joined,)

    def setup(self) -> None:
        world = self.world
        for number, (first, joined) in enumerate(world.each(Joined), 1):
            found = [] if joined.piece else [first]
            for entity in found:
                for near in world.beside(world.cell_of(entity), Joined):
                    other = world.get(near, Joined)
                    if other and not other.piece and other.group == joined.group:
                        world.set(near, Joined, piece=number)
                        found.append(near)

    def expand(self, plan: Plan, step: Step) -> None:
        # Each part that is added is expanded in turn, so the whole piece comes along.
        for part in self._neighbours(step):
            plan.add(part, step)

    def veto(self, plan: Plan, step: Step) -> str | None:
        return "the piece would be torn apart" if step.via and self._neighbours(step) else None

    def _neighbours(self, step: Step) -> list[int]:
        world = self.world
        joined = world.get(step.entity, Joined)
        if joined is None or not joined.piece:
            return []
        return [near for near in world.beside(step.origin) if world.get(near, Joined) == joined]
