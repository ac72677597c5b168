"""Steps that come out somewhere else."""

from components import Player, Portal, Pushable, Solid
from resources.grid import OFF_BOARD
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System
from systems.helpers.selectors import mover_matches


class PortalSystem(System):
    """Routes steps through portals and teleporters."""

    name = "portals"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Portal,)
    reads = (Portal, Pushable, Solid)

    def route(self, plan: Plan, step: Step) -> str | None:
        world = self.world
        while step.target != OFF_BOARD and (found := self._entrance(plan, step)):
            entrance, portal = found
            partner = self._partner(entrance, portal.channel)
            if partner is None:
                return None
            if step.target in step.via:
                return "the portals lead into each other for ever"
            step.via += (step.target,)
            step.target = world.cell_of(partner)
            if portal.lands == "on":
                return None
            step.target = world.grid.next[step.direction][step.target]
        return None

    def _entrance(self, plan: Plan, step: Step) -> tuple[int, Portal] | None:
        """The portal in the step's target that takes the mover."""
        world = self.world
        for entity in world.at(step.target):
            portal = world.get(entity, Portal)
            if portal is None or entity in plan.movers:
                continue
            if portal.takes and not mover_matches(world, step, portal.takes):
                continue
            if any(other != entity for other in world.at(step.target, Solid)):
                continue
            if world.has(entity, Pushable) and self._pushes_first(plan):
                plan.has_fallback = plan.may_push
                continue
            return entity, portal
        return None

    def _pushes_first(self, plan: Plan) -> bool:
        """The player pushes a pushable portal, and goes through only if it will not move."""
        first = plan.steps[0]
        by_player = first.cause == "walk" and self.world.has(first.entity, Player)
        return by_player and not plan.is_fallback

    def _partner(self, entrance: int, channel: str) -> int | None:
        linked = [entity for entity, other in self.world.each(Portal) if other.channel == channel]
        return linked[(linked.index(entrance) + 1) % len(linked)] if len(linked) > 1 else None
