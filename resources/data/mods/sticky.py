"""Sticky crates that touch move as one."""

from dataclasses import dataclass

from game.mod import Plan, Registry, Step, System


@dataclass(frozen=True)
class Sticky:
    """Drags along the sticky things next to it."""


class StickySystem(System):
    """Moves sticky crates that touch as one."""

    name = "sticky"
    needs = reads = (Sticky,)

    def expand(self, plan: Plan, step: Step) -> None:
        # Each crate that is added is expanded in turn, so the whole cluster comes along.
        if self.world.has(step.entity, Sticky):
            for neighbour in self.world.beside(step.origin, Sticky):
                plan.add(neighbour, step)


def register(registry: Registry) -> None:
    registry.component(Sticky)
    registry.system(StickySystem)
    registry.kind(
        "sticky",
        extends="crate",
        description="A crate that moves as one with the sticky crates that it touches.",
        Sticky={},
        Look={"tile": "sticky"},
    )
