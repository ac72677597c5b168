"""Eyes become ghosts again."""

from components import Errand, Eyes, Ghost, Player, Position, Solid, Stride
from systems.engine.system import System
from systems.helpers.lives import GHOST_STATE, restore_body


class RevivalSystem(System):
    """Revives eyes that are home, or cut off from it, once it is time and the cell is free."""

    name = "revival"
    needs = (Eyes,)
    reads = (Errand, Player, Solid, Stride)
    writes = (*GHOST_STATE, Position, Stride)

    def process(self) -> None:
        world = self.world
        for ghost, eyes in world.each(Eyes):
            if world.now < eyes.until or world.has(ghost, Errand) or not world.has(ghost, Ghost):
                continue
            cell = world.cell_of(ghost)
            if not self._is_free(ghost, cell):
                self._step_aside(ghost, cell)
            elif not self._is_by_player(cell):
                restore_body(world, ghost)
                world.emit("revived", ghost, cell)

    def _is_free(self, ghost: int, cell: int) -> bool:
        world = self.world
        if any(solid != ghost for solid in world.at(cell, Solid)):
            return False
        will_be_solid = world.kind_of(ghost).has(Solid)
        live = (other for other in world.at(cell, Ghost) if not world.has(other, Eyes))
        return not (will_be_solid and any(live))

    def _is_by_player(self, cell: int) -> bool:
        """A player who has only just set off from the cell is still on it."""
        world = self.world
        for player, (_, stride) in world.each(Player, Stride):
            if world.cell_of(player) == cell or (stride.origin == cell and stride.end > world.time):
                return True
        return False

    def _step_aside(self, ghost: int, cell: int) -> None:
        """Eyes pinned under a block slip out to the nearest free cell, even if boxed in."""
        world = self.world
        for free in world.grid.flood(cell):
            is_empty = self._is_free(ghost, free) and not self._is_by_player(free)
            if is_empty and self.pipeline.fits(ghost, free):
                world.place(ghost, free)
                world.add(ghost, Stride())
                return
