"""A board that fills again."""

from functools import lru_cache

from components import Block, Home, Pellet, Player, Refills, Sliding, Velocity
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
        world = self.world
        cells = self._cells(part)
        return any(world.cell_of(pellet) in cells for pellet, _ in world.each(Pellet))

    def _cells(self, part: str) -> frozenset[int]:
        return _cells_of(part, self.world.grid.width, self.world.grid.height)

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
        world, cells, patterns = self.world, self._cells(refills.part), self.world.grid.patterns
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
        for block, _ in world.each(Block, without=Sliding):
            if (
                world.has(block, Block)
                and world.cell_of(block) in cells
                and not world.has(block, Velocity)
            ):
                world.destroy(block)
        before = world.count(Pellet)
        for cell, kind in patterns[number % len(patterns)]:
            if cell in cells and self._has_room(kind, cell):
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


@lru_cache(maxsize=8)
def _cells_of(part: str, width: int, height: int) -> frozenset[int]:
    """A middle row or column goes with the right or the bottom."""
    columns = {"left": range(width // 2), "right": range(width // 2, width)}.get(part, range(width))
    rows = {"top": range(height // 2), "bottom": range(height // 2, height)}.get(
        part, range(height)
    )
    return frozenset(y * width + x for y in rows for x in columns)
