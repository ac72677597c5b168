"""An action: the player changes places with the nearest block ahead, so many times a level."""

from dataclasses import dataclass

from game.mod import (
    OFF_BOARD,
    Block,
    Counters,
    Event,
    Position,
    Registry,
    System,
    Velocity,
    amount_of,
    set_counter,
)


@dataclass(frozen=True)
class Charged:
    """Gives the player so many `swaps`."""

    swaps: int = 1


class SwapSystem(System):
    """Swaps the player with the nearest block ahead, while swaps are left."""

    name = "swap"
    needs = reads = (Charged,)
    writes = (Position, Counters)
    hears = ("swap",)

    def setup(self) -> None:
        if swaps := sum(charged.swaps for _, charged in self.world.each(Charged)):
            set_counter(self.world, "swaps", swaps)

    def hear(self, event: Event) -> None:
        world, player, here = self.world, event.entity, event.cell
        if player is None or here is None or not (facing := world.get(player, Velocity)):
            return
        ahead = world.grid.next[facing.direction]
        cell = ahead[here]
        while cell not in (OFF_BOARD, here) and not world.grid.walls[cell]:
            if (blocks := world.at(cell, Block)) and (swaps := amount_of(world, "swaps")):
                world.place(blocks[0], here)
                world.place(player, cell)
                set_counter(world, "swaps", swaps - 1)
                return
            cell = ahead[cell]


def register(registry: Registry) -> None:
    registry.component(Charged)
    registry.system(SwapSystem)
    registry.action("swap", letter="x", key="X", button="RS")
    registry.kind(
        "swapper",
        extends="player",
        description="A player who can change places with the nearest block ahead.",
        Charged={"swaps": 2},
    )
