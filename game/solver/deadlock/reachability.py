"""Over-approximates the cells that the player and blocks can ever reach.

The work is done by generators that yield often, so that a caller can spread it over frames.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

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
from game.play.analysis import PLAIN_PLAYER, STANDARD, Analysis, component_names
from game.solver.deadlock.nests import only_hatches_ghosts
from resources.grid import OFF_BOARD
from systems.helpers.selectors import matches

_UNMODELLED_ARRIVALS = frozenset(("Portal", "Carries", "Velocity", "Sliding", "Phases", "Gate"))
# Pairs of components that the fill does not allow for on one entity.
_STRANGE = (
    *product((Block,), (Velocity, Phases, Gate)),
    *product((Block, Velocity, Sliding), (Portal, Carries)),
    *product((Velocity,), (Becomes, Absorbs)),
)


class Gait(NamedTuple):
    """How a block can be moved."""

    ways: tuple[Direction, ...]
    is_pullable: bool


class Reachability:
    """A flood fill through all that could ever give way. It models the `STANDARD` systems."""

    def __init__(self, analysis: Analysis) -> None:
        self.world = analysis.world
        self.analysis = analysis
        self.open: set[int] = set()  # Cells that the player or a moving block may come to be in.
        self.portals: dict[int, list[str]] = {}  # The channels in each cell that has any.
        self._ends: dict[str, list[int]] = {}  # The cells of each channel that is not yet open.
        for entity, portal in self.world.each(Portal):
            self.portals.setdefault(cell := self.world.cells[entity], []).append(portal.channel)
            self._ends.setdefault(portal.channel, []).append(cell)
        self._obstructed: set[int] = set()  # The cells where more than a wall may be in the way.
        self.is_sound = self._is_sound()  # If not, the findings are a guess.
        self._stuck: dict[int, tuple[Direction, ...] | None] = {}
        self._wanted: dict[Selector, bool] = {}

    def run(self) -> Iterator[None]:
        """Fill `open` in. A block counts as gone from the moment that it could be moved at all."""
        world = self.world
        for entity, _ in (*world.each(Solid), *world.each(Admits)):
            self._obstructed.add(world.cells.get(entity, OFF_BOARD))
            yield
        yield from self._fill(self._seeds())

    def coarse(self) -> set[int]:
        """Instead of `run`: a larger `open` for a level's start, at once and in linear time.

        Only walls and fixed solids stop it, so it holds for the stranger compositions too.
        """
        world = self.world
        if self.analysis.possible.isdisjoint(("Ghost", "Phases")):
            solids = (world.cells[solid] for solid, _ in world.each(Solid, without=Block))
            self._obstructed = {cell for cell in solids if not world.at(cell, Absorbs)}
        # These could set a block or a portal going without the player.
        strays = [each for part in (Block, Portal, Becomes) for each, _ in world.each(Ghost, part)]
        if self.analysis.may_appear & _UNMODELLED_ARRIVALS:
            strays += (each for each, _ in (*world.each(Becomes), *world.each(Portal)))
        deque(self._fill([*self._seeds(), *map(world.cell_of, strays)]), maxlen=0)
        return self.open

    def is_fixed(self, entity: int) -> bool:
        """Whether it can only ever stay as and where it is, unless it is eaten."""
        world = self.world
        moves = matches(world, entity, ("Block", "Velocity", "Sliding"))
        return not (moves or self._may_change(world.cells[entity], gates=False))

    def gait(self, block: int) -> Gait:
        world = self.world
        countdown, pushable = world.get(block, Countdown), world.get(block, Pushable)
        is_pullable = world.has(block, Pullable)
        if countdown is not None and countdown.moves == 0:
            return Gait((), is_pullable)
        if pushable is not None:
            return Gait(pushable.directions, is_pullable)
        return Gait(DIRECTIONS if is_pullable or world.has(block, Sliding) else (), is_pullable)

    def admits(self, cell: int, direction: Direction) -> bool:
        """Whether the cell's fixtures let anything in that way, blocks apart."""
        world = self.world
        if cell in self.portals:
            return True
        if cell == OFF_BOARD or world.grid.walls[cell]:
            return False
        if cell not in self._obstructed or self._may_change(cell):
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
        """Whether only the modelled rules apply, to none of the stranger compositions."""
        world, analysis = self.world, self.analysis
        if analysis.off or analysis.may_appear & _UNMODELLED_ARRIVALS:
            return False
        if analysis.unmodelled and not only_hatches_ghosts(analysis):
            return False
        absorbers = (kind.get(Absorbs) for kind in analysis.arrivals)
        unusual = STANDARD.components - PLAIN_PLAYER - {"Sliding"}
        return not (
            any(absorbs and absorbs.takes != ("Block",) for absorbs in absorbers)
            or any(component_names(world, player) & unusual for player, _ in world.each(Player))
            or any(world.kind_of(ghost).has(Block) for ghost, _ in world.each(Ghost))
            or any(world.each(*pair) for pair in _STRANGE)
            or any(not world.has(each, Velocity) for each, _ in world.each(Sliding, without=Block))
        )

    def _seeds(self) -> Iterator[int]:
        world = self.world
        for part in (Player, Sliding):
            yield from (world.cells[entity] for entity, _ in world.each(part, without=Ghost))
        may_respawn = world.tally.lives > 1 or world.difficulty is not None
        if world.turns or not may_respawn or not world.count(Ghost):
            return
        # A lost life goes to the free cell nearest the start, and only so many can be taken.
        taken = sum(map(world.count, (Solid, Gate, Admits, Becomes)))
        for player, _ in world.each(Player):
            start = (world.get(player, Home) or Home(start=world.cells[player])).start
            yield from islice(world.grid.flood(start), taken + 1)

    def _fill(self, seeds: Iterable[int]) -> Iterator[None]:
        grid, fresh = self.world.grid, self._open(seeds)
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

    def _open(self, cells: Iterable[int]) -> list[int]:
        fresh = [cell for cell in cells if cell not in self.open]
        for cell in fresh:
            for channel in self.portals.get(cell, ()):
                fresh += self._ends.pop(channel, ())
        self.open.update(fresh)
        return fresh

    def _can_enter(self, cell: int, direction: Direction) -> bool:
        """Whether any line of blocks from this cell on might give way."""
        while self.admits(cell, direction):
            is_free = cell not in self._obstructed or cell in self.open or cell in self.portals
            if is_free or (ways := self._ways_at(cell)) is None:
                return True
            if direction not in ways:
                return False
            cell = self.world.grid.next[direction][cell]
        return False

    def _can_pull(self, cell: int, direction: Direction) -> bool:
        pullables = self.world.at(cell, Pullable)
        return any(OPPOSITE[direction] in self.gait(block).ways for block in pullables)

    def _ways_at(self, cell: int) -> tuple[Direction, ...] | None:
        """How the block in a cell can move, or None if there is none that has to."""
        if cell not in self._stuck:
            blocks = self.world.at(cell, Block)
            is_plain = len(blocks) == 1 and not self._may_change(cell)
            self._stuck[cell] = self.gait(blocks[0]).ways if is_plain else None
        return self._stuck[cell]

    def _may_change(self, cell: int, gates: bool = True) -> bool:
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
                "Block" in self.analysis.may_appear
                or any(name[:1].isupper() and name != "Block" for name in selector)
                or any(
                    matches(world, mover, selector)
                    for part in (Block, Velocity)
                    for mover, _ in world.each(part)
                )
            )
        return self._wanted[selector]
