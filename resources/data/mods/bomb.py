"""A countdown crate that at 0 destroys itself and the crates beside it."""

from dataclasses import dataclass

from game.mod import Block, Countdown, Plan, Registry, System


@dataclass(frozen=True)
class Explosive:
    """Blows up when its countdown is spent."""


class BombSystem(System):
    """Sets off a bomb whose countdown has reached 0."""

    name = "bomb"
    after = ("countdown",)
    needs = (Explosive,)
    reads = (Explosive, Countdown)
    writes = (Block,)

    def react(self, plan: Plan) -> None:
        world = self.world
        # Find them all first: two bombs that run out together both go off.
        spent = [
            step
            for step in plan.steps
            if world.has(step.entity, Explosive)
            and (fuse := world.get(step.entity, Countdown))
            and fuse.moves == 0
        ]
        for bomb in spent:
            for block in (bomb.entity, *world.beside(bomb.target, Block)):
                world.destroy(block)
            world.emit("exploded", bomb.entity, bomb.target)


def register(registry: Registry) -> None:
    registry.component(Explosive)
    registry.system(BombSystem)
    registry.kind(
        "bomb",
        extends="countdown",
        description="A countdown crate that at 0 destroys itself and the crates beside it.",
        Explosive={},
        Look={"tile": "bomb"},
    )
