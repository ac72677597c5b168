"""A board that fills again."""

from components import Block, Home, Pellet, Player, Position, Refills, Sliding, Velocity
from resources.state import PelletCount
from systems.engine.system import System
from systems.helpers.lives import remember_starts
from systems.helpers.selectors import BODY, kind_matches, matches

ELBOW_ROOM = 2  # Nothing but food is laid this near a player.
FOOD = ("Pellet", "PowerPellet", "Fruit")


class RefillingSystem(System):
    """Bears fruit when a part of the board is clear, and lays a new pattern when it is eaten."""

    name = "refilling"
    needs = (Refills,)
    reads = (Refills, Pellet, Block, Player, Sliding)
    writes = (Refills, Home, PelletCount)

    def process(self) -> None:
        world = self.world
        for spot, refills in world.each(Refills):
            if not refills.ripe:
                if not self._has_pellets(refills.part):
                    self._bear_fruit(spot, refills)
            elif not self._holds(world.cell_of(spot), self._fruit(refills)):
                self._refill(spot, refills)

    def _has_pellets(self, part: str) -> bool:
        pellets = self.world.each(Pellet, Position)
        return any(self._is_in(part, at.x, at.y) for _, (_, at) in pellets)

    def _is_in(self, part: str, x: int, y: int) -> bool:
        """A middle row or column goes with the right or the bottom."""
        grid = self.world.grid
        if part in ("left", "right"):
            return (x < grid.width // 2) == (part == "left")
        return part == "all" or (y < grid.height // 2) == (part == "top")

    def _fruit(self, refills: Refills) -> str:
        """The last is borne for ever. With none, the refill comes at once."""
        return refills.fruit[min(refills.rounds, len(refills.fruit) - 1)] if refills.fruit else ""

    def _holds(self, cell: int, kind: str) -> bool:
        return any(self.world.kind_of(entity).name == kind for entity in self.world.at(cell))

    def _bear_fruit(self, spot: int, refills: Refills) -> None:
        world, cell = self.world, self.world.cell_of(spot)
        world.set(spot, Refills, ripe=True)
        if (kind := self._fruit(refills)) not in ("", "floor", "wall"):
            world.emit("fruit_appeared", self._spawn(kind, cell), cell)

    def _refill(self, spot: int, refills: Refills) -> None:
        world, part, patterns = self.world, refills.part, self.world.grid.patterns
        if not patterns:
            return
        # The first is drawn and the rest follow in order, so that none comes twice running.
        is_drawn = not refills.rounds and not world.turns
        number = world.random(spot, "pattern", len(patterns)) if is_drawn else refills.pattern
        world.set(
            spot,
            Refills,
            ripe=False,
            rounds=refills.rounds + 1,
            pattern=(number + 1) % len(patterns),
        )
        for block, (_, at) in world.each(Block, Position, without=Sliding):
            if self._is_in(part, at.x, at.y) and not world.has(block, Velocity):
                world.destroy(block)
        before = world.count(Pellet)
        for cell, kind in patterns[number % len(patterns)]:
            if self._is_in(part, *world.grid.xy(cell)) and self._has_room(kind, cell):
                self._spawn(kind, cell)
        total = world.resource(PelletCount).total + world.count(Pellet) - before
        world.set(None, PelletCount, total=total)
        world.emit("refilled", spot, world.cell_of(spot), refills.rounds)

    def _has_room(self, name: str, cell: int) -> bool:
        world, kind = self.world, self.world.template(name)
        if world.grid.walls[cell] or kind.has(Player) or self._holds(cell, name):
            return False
        here = world.at(cell)
        if kind_matches(kind, FOOD) and not kind_matches(kind, BODY):
            return not any(matches(world, entity, ("Solid", "Player", *FOOD)) for entity in here)
        players = (world.cell_of(player) for player, _ in world.each(Player))
        is_near = any(world.grid.distance(cell, player) <= ELBOW_ROOM for player in players)
        return not is_near and not any(matches(world, entity, BODY) for entity in here)

    def _spawn(self, kind: str, cell: int) -> int:
        world = self.world
        entity = world.spawn(kind, cell, reuse_id=world.turns)
        if world.has(entity, Velocity):
            remember_starts(world)
        return entity
