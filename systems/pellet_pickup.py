"""Pellet pickup: the player eats, and blocks sweep."""

from components import Block, Fruit, Pellet, Player, PowerPellet, Stride
from resources.rules import SUBTICKS
from resources.state import PelletCount, Tally
from systems.engine.plan import Plan
from systems.engine.system import Stage, System

PELLET_PAUSE = 1 * SUBTICKS
POWER_PELLET_PAUSE = 3 * SUBTICKS


class PelletPickupSystem(System):
    """The player eats what it steps on, and a block sweeps up plain pellets."""

    name = "pellet_pickup"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Pellet, PowerPellet, Fruit)
    reads = (Player, Block)
    writes = (Pellet, PowerPellet, Fruit, Stride, Tally, PelletCount)

    def setup(self) -> None:
        world = self.world
        world.set(None, PelletCount, total=world.count(Pellet) + world.count(PowerPellet))

    def react(self, plan: Plan) -> None:
        world = self.world
        for step in plan.steps:
            if world.grid.occupants[step.target] == (step.entity,):
                continue  # It is alone there.
            if world.has(step.entity, Player):
                for food in world.at(step.target):
                    if food not in plan.movers:
                        self._eat(step.entity, food)
            elif step.cause != "walk" and world.has(step.entity, Block):
                for food in world.at(step.target, Pellet):
                    if food not in plan.movers and (pellet := world.get(food, Pellet)):
                        self._take(food, "pellet", pellet.points)

    def _eat(self, player: int, food: int) -> None:
        world = self.world
        if power_pellet := world.get(food, PowerPellet):
            self._take(food, "power_pellet", power_pellet.points)
            self._pause(player, POWER_PELLET_PAUSE)
        elif pellet := world.get(food, Pellet):
            self._take(food, "pellet", pellet.points)
            self._pause(player, PELLET_PAUSE)
        elif fruit := world.get(food, Fruit):
            self._take(food, "fruit", fruit.points)

    def _take(self, food: int, event: str, points: int) -> None:
        world = self.world
        cell = world.cell_of(food)
        if not world.has(food, Fruit):
            world.set(None, PelletCount, eaten=world.resource(PelletCount).eaten + 1)
        world.destroy(food)
        world.award(points)
        world.emit(event, food, cell, points)

    def _pause(self, player: int, time: int) -> None:
        """Under arcade rules a mouthful takes time, so a ghost gains on a feeding player."""
        if self.world.difficulty is not None and (stride := self.world.get(player, Stride)):
            self.world.set(player, Stride, end=stride.end + time)
