"""Crates next to a magnet cannot move."""

from dataclasses import dataclass

from game.mod import Block, Plan, Registry, Step, System


@dataclass(frozen=True)
class Magnetic:
    """Holds the blocks next to it fast."""


class MagnetSystem(System):
    """Refuses to move a crate that is next to a magnet."""

    name = "magnet"
    needs = (Magnetic,)
    reads = (Magnetic, Block)

    def veto(self, plan: Plan, step: Step) -> str | None:
        if self.world.has(step.entity, Block) and self.world.beside(step.origin, Magnetic):
            return "a magnet holds it"
        return None


def register(registry: Registry) -> None:
    registry.component(Magnetic)
    registry.system(MagnetSystem)
    registry.kind(
        "magnet",
        extends="crate",
        description="A crate that holds the crates next to it fast.",
        Magnetic={},
        Look={"tile": "magnet"},
    )
