"""Where the player and blocks could ever get to, erring only on the side of hope.

The work is done by generators that yield often, so that a caller can spread it over frames.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from components import (
    Absorbs,
    Admits,
    Becomes,
    Block,
    Carries,
    Countdown,
    Fruit,
    Gate,
    Ghost,
    Home,
    Pellet,
    Phases,
    Player,
    Portal,
    PowerPellet,
    Pullable,
    Pushable,
    Sliding,
    Solid,
    Velocity,
)
from components.values import DIRECTIONS, OPPOSITE, Direction, Selector
from game.solver.shortcuts import BUILT_IN_COMPONENTS, PLAIN_PLAYER, Shortcuts, component_names
from resources.grid import OFF_BOARD
from resources.world import World
from systems.helpers.selectors import matches

_TOO_LIVELY = frozenset(("Portal", "Carries", "Velocity", "Sliding", "Phases", "Gate"))


class Reachability:
    def __init__(self, world: World, shortcuts: Shortcuts) -> None:
        self.world = world
        self.shortcuts = shortcuts
        self.open: set[int] = set()  # Cells that the player or a moving block may come to be in.
        self.portals = {world.cells[portal] for portal in world.table(Portal)}
        self.is_sound = self._is_sound()  # If not, the findings are a guess.
        self._stuck: dict[int, tuple[Direction, ...] | None] = {}
        self._wanted: dict[Selector, bool] = {}

    def run(self) -> Iterator[None]:
        """Fill `open` in. A block counts as gone from the moment that it could be moved at all."""
        grid = self.world.grid
        fresh = self._open(self._seeds())
        blocked: list[tuple[int, Direction]] = []
        while fresh:
            for cell in fresh:
                yield
                for direction in DIRECTIONS:
                    ahead = grid.next[direction][cell]
                    if ahead == OFF_BOARD or ahead in self.open:
                        continue
                    if self._can_enter(ahead, direction) or self._can_pull(ahead, direction):
                        fresh += self._open([ahead])
                    elif not grid.walls[ahead]:
                        blocked.append((ahead, direction))
            # What was in the way further along a line may have come loose since.
            fresh = []
            for cell, direction in blocked:
                yield
                if cell not in self.open and self._can_enter(cell, direction):
                    fresh += self._open([cell])

    def is_fixed(self, entity: int) -> bool:
        """Whether it can only ever stay as and where it is, unless it is eaten."""
        world = self.world
        return not any(world.has(entity, part) for part in (Block, Velocity, Sliding)) and not (
            self._is_soft(world.cells[entity], gates=False)
        )

    def ways(self, block: int) -> tuple[Direction, ...]:
        """The directions in which a block lets itself be moved."""
        world = self.world
        countdown, pushable = world.get(block, Countdown), world.get(block, Pushable)
        if countdown is not None and countdown.moves == 0:
            return ()
        if pushable is not None:
            return pushable.directions
        return DIRECTIONS if world.has(block, Pullable) or world.has(block, Sliding) else ()

    def admits(self, cell: int, direction: Direction) -> bool:
        """Whether the cell's fixtures let anything in that way, blocks apart."""
        world = self.world
        if cell in self.portals:
            return True
        if cell == OFF_BOARD or world.grid.walls[cell]:
            return False
        if not world.grid.occupants[cell] or self._is_soft(cell):
            return True
        for entity in filter(self.is_fixed, world.grid.occupants[cell]):
            admits = world.get(entity, Admits) or Admits()
            if world.has(entity, Solid) or direction not in admits.directions:
                return False
            for_blocks = "Block" in admits.only and self._may_exist(("Block",))
            if admits.only and {*admits.only} <= {"Block", "Eyes", "Leaving"} and not for_blocks:
                return False
        return True

    def _is_sound(self) -> bool:
        """Whether only the built-in rules apply, to none of the stranger compositions."""
        world, shortcuts = self.world, self.shortcuts
        if shortcuts.modded or shortcuts.off or shortcuts.may_appear & _TOO_LIVELY:
            return False
        absorbs = world.catalogue.components["Absorbs"]
        if any(
            kind.components[absorbs]["takes"] != ("Block",)
            for kind in shortcuts.successors
            if absorbs in kind.components
        ):
            return False
        usual = PLAIN_PLAYER | {"Sliding"}
        for player in world.table(Player):
            if component_names(world, player) & BUILT_IN_COMPONENTS - usual:
                return False
        block = world.catalogue.components["Block"]
        if any(block in world.kind_of(ghost).components for ghost in world.table(Ghost)):
            return False
        blocks, actors = world.table(Block).keys(), world.table(Velocity).keys()
        return (
            all(blocks.isdisjoint(world.table(part)) for part in (Velocity, Phases, Gate))
            and all(
                movers.isdisjoint(world.table(part))
                for part in (Portal, Carries)
                for movers in (blocks, actors, world.table(Sliding).keys())
            )
            and all(actors.isdisjoint(world.table(part)) for part in (Becomes, Absorbs))
            and all(each in blocks or each in actors for each in world.table(Sliding))
        )

    def _seeds(self) -> Iterator[int]:
        world = self.world
        for entity in (*world.table(Player), *world.table(Sliding)):
            if not world.has(entity, Ghost):
                yield world.cells[entity]
        may_respawn = world.tally.lives > 1 or world.difficulty is not None
        if world.turns or not may_respawn or not world.table(Ghost):
            return
        # A lost life goes to the free cell nearest the start, and only so many can be taken.
        taken = sum(len(world.table(part)) for part in (Solid, Gate, Admits, Becomes))
        for player in world.table(Player):
            start = (world.get(player, Home) or Home(start=world.cells[player])).start
            yield from islice(world.grid.flood(start), taken + 1)

    def _open(self, cells: Iterable[int]) -> list[int]:
        fresh = [cell for cell in cells if cell not in self.open]
        if not self.portals.isdisjoint(fresh):
            fresh += self.portals.difference(fresh)
        self.open.update(fresh)
        return fresh

    def _can_enter(self, cell: int, direction: Direction) -> bool:
        """Whether any line of blocks from this cell on might give way."""
        while self.admits(cell, direction):
            ways = None if cell in self.open or cell in self.portals else self._ways_at(cell)
            if ways is None:
                return True
            if direction not in ways:
                return False
            cell = self.world.grid.next[direction][cell]
        return False

    def _can_pull(self, cell: int, direction: Direction) -> bool:
        pullables = self.world.at(cell, Pullable)
        return any(OPPOSITE[direction] in self.ways(block) for block in pullables)

    def _ways_at(self, cell: int) -> tuple[Direction, ...] | None:
        """How the block in a cell can move, or None if there is none that has to."""
        if cell not in self._stuck:
            blocks = self.world.at(cell, Block)
            is_plain = len(blocks) == 1 and not self._is_soft(cell)
            self._stuck[cell] = self.ways(blocks[0]) if is_plain else None
        return self._stuck[cell]

    def _is_soft(self, cell: int, gates: bool = True) -> bool:
        """Whether something in the cell may vanish or change, taking others with it."""
        world = self.world
        for entity in world.grid.occupants[cell]:
            absorbs = world.get(entity, Absorbs)
            if world.has(entity, Becomes) or (gates and world.has(entity, Gate)):
                return True
            if absorbs is not None and self._may_exist(absorbs.takes):
                return True
            # Fruit may run out, and a pellet that stands in the way does so only until it is eaten.
            is_pellet = world.has(entity, Pellet) or world.has(entity, PowerPellet)
            if world.has(entity, Fruit) or (is_pellet and world.has(entity, Admits)):
                return True
        return False

    def _may_exist(self, selector: Selector) -> bool:
        """Whether some mover matches, or might come to."""
        if selector not in self._wanted:
            world = self.world
            self._wanted[selector] = (
                "Block" in self.shortcuts.may_appear
                or any(name[:1].isupper() and name != "Block" for name in selector)
                or any(
                    matches(world, mover, selector)
                    for part in (Block, Velocity)
                    for mover in world.table(part)
                )
            )
        return self._wanted[selector]
