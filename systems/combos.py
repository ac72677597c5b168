"""The score multiplier."""

from components import Block, Combo
from resources.events import Event
from resources.rules import TICKS_PER_TURN
from resources.state import Tally
from systems.engine.system import Stage, System


class ComboSystem(System):
    """Crushes in quick succession raise a multiplier on what is eaten, until a life is lost."""

    name = "combos"
    stages = (Stage.INPUT,)
    needs = reads = (Combo,)
    writes = (Combo, Tally)
    hears = ("pellet", "power_pellet", "fruit", "ghost_eaten", "caught")

    def process(self) -> None:
        world = self.world
        for entity, combo in world.each(Combo):
            if combo.left:
                passed = TICKS_PER_TURN if world.turns else 1
                world.write(entity, combo, "left", max(combo.left - passed, 0))

    def hear(self, event: Event) -> None:
        world = self.world
        for entity, combo in world.each(Combo)[:1]:
            if event.name == "caught":
                world.set(entity, Combo, multiplier=1, left=0)
                return
            if event.name == "ghost_eaten" and event.cell is not None:
                for block in world.at(event.cell, Block)[:1]:
                    self._crush(entity, combo, block)
            world.award(event.value * (combo.multiplier - 1))  # They have been scored once.

    def _crush(self, entity: int, combo: Combo, block: int) -> None:
        world, cell = self.world, self.world.cell_of(block)
        rises = combo.left > 0 and combo.multiplier < combo.most
        # One more, as a turn's time comes off before its move is made.
        left = combo.turns * TICKS_PER_TURN + 1
        world.set(entity, Combo, multiplier=combo.multiplier + rises, left=left)
        world.emit("crushed", block, cell, combo.multiplier)
        if rises:
            world.emit("multiplied", entity, cell, combo.multiplier)
