"""Recognise a world that the search for lines can play, by its components and systems."""

from collections.abc import Iterable
from math import inf

from components import (
    Admits,
    Block,
    Countdown,
    Gate,
    Goal,
    Mass,
    Plate,
    Player,
    Portal,
    Pushable,
    Solid,
)
from components.values import DIRECTIONS, Selector
from game.play.analysis import PLAIN_CRATE, PLAIN_PLAYER, Analysis, Model, component_names, words
from game.solver.budget import Budget
from game.solver.lines.board import Board
from game.solver.lines.layout import WAYS, Channel, Exit, Layout, Sort
from game.solver.lines.position import SORT, piece_of
from game.solver.plain import IDLE, PLAYED
from resources.state import Finish
from resources.world import World
from systems.helpers.goals import food_to_eat, what_covers
from systems.helpers.selectors import lets_in, matches

_PLAYED = PLAYED | words("portals admission countdown gates")
_BLOCK = PLAIN_CRATE | {"Countdown"}
_FLOORS = words("Goal Admits Portal Plate Gate")
LINES = Model(_PLAYED | IDLE, PLAIN_PLAYER | _BLOCK | _FLOORS)

_MOST_CELLS = 12_000  # With the margin. Past this, bitboards are slower than the systems.
_MOST_FIXTURES = 1000  # Of those that are not goals or walls.
_MOST_PORTALS = 64


def as_board(world: World, budget: Budget) -> Board | None:
    """The position for the search, if that would play it exactly as the systems do."""
    grid, rules = world.grid, world.rules
    if (
        "goals" not in rules.win
        or (grid.width + 1) * (grid.height + 2) > _MOST_CELLS
        or sum(map(world.count, (Admits, Portal, Plate, Gate))) > _MOST_FIXTURES
        or world.count(Portal) > _MOST_PORTALS
        or any(map(world.count, food_to_eat(rules)))
        or not world.count(Goal)
        or world.count(Player) != 1
        or not Analysis(world, LINES).holds_with(*_PLAYED)
    ):
        return None
    return _Reader(world, budget).board()


class _Reader:
    """Turns a world's entities into bitboards."""

    def __init__(self, world: World, budget: Budget) -> None:
        self._world = world
        self._budget = budget
        self._stride = world.grid.width + 1
        self._length = (world.grid.height + 2) * self._stride + 2
        self._inside = self._bits(range(world.grid.width * world.grid.height))
        self._movers = [each for part in (Player, Block) for each, _ in world.each(part)]
        self._solids = [each for each, _ in world.each(Solid, without=Block)]
        self._exits: dict[int, Exit] = {}
        linked: dict[str, list[tuple[int, Portal]]] = {}
        for entity, portal in world.each(Portal):
            linked.setdefault(portal.channel, []).append((self._at(entity), portal))
        for ends in linked.values():
            for (cell, portal), (partner, _) in zip(ends, ends[1:] + ends[:1], strict=True):
                if len(ends) > 1:
                    self._exits[cell] = Exit(partner, portal.lands == "beyond")

    def board(self) -> Board | None:
        world, grid = self._world, self._world.grid
        if not self._is_ordinary():
            return None
        player, *blocks = self._movers
        sorts, pieces, by_form = [self._sort(player)], [], dict[str, int]()
        for block in blocks:
            self._budget.check()
            if (form := self._form(block)) not in by_form:
                if (sort := self._sort(block)) not in sorts[1:]:
                    sorts.append(sort)
                by_form[form] = sorts.index(sort, 1)
            moves = countdown.moves if (countdown := world.get(block, Countdown)) else None
            pieces.append(piece_of(self._at(block), by_form[form], moves))
            if len(sorts) > SORT:
                return None
        walls = self._bits(cell for cell, wall in enumerate(grid.walls) if wall)
        walls |= self._under(each for each in self._solids if not world.has(each, Gate))
        layout = Layout(
            self._stride,
            self._length,
            self._inside,
            self._inside & ~walls,
            self._under(goal for goal, _ in world.each(Goal)),
            self._channels(),
            self._exits,
            self._wraps(),
            tuple(sorts),
            inf if world.rules.strength is None else world.rules.strength,
        )
        is_push_due = world.resource(Finish).needs_push and not world.tally.pushes
        board = Board(layout, pieces, self._at(player), self._budget, is_push_due)
        start, here = board.start, 1 << self._at(player)
        shut = board.shut(start.pressed | here & board.walker.presses) & ~(start.blocks | here)
        if shut != self._under(gate for gate, _ in world.each(Gate, Solid)):
            return None  # Something began in a shut gate, or the board was edited.
        is_covered = not start.uncovered & ~(here & board.walker.covers)
        return None if is_covered and not is_push_due else board

    def _is_ordinary(self) -> bool:
        """Whether movers are not floors too, and no cell holds things that would interfere."""
        world = self._world
        player, *blocks = self._movers
        groups = [[each for each, _ in world.each(part)] for part in (Goal, Plate, Gate)]
        groups += self._movers, [each for each, _ in world.each(Portal)]
        gates, portals = self._under(groups[2]), self._under(groups[4])
        covers = [(each, what_covers(world.rules, goal)) for each, goal in world.each(Goal)]
        covers += ((each, plate.takes) for each, plate in world.each(Plate))
        for block in blocks:
            self._budget.check()
            if not (world.has(block, Solid) and component_names(world, block) <= _BLOCK):
                return False
        return (
            component_names(world, player) <= PLAIN_PLAYER
            and world.count(Pushable) == len(world.each(Pushable, Block))
            and all(self._under(group).bit_count() == len(group) for group in groups)
            and not portals & (gates | self._under(self._solids))
            and not any(gate.only_if for _, gate in world.each(Gate))
            and not any(self._holds_a_fixture(floor, takes) for floor, takes in covers)
        )

    def _holds_a_fixture(self, floor: int, takes: Selector) -> bool:
        """Whether a goal or plate might be satisfied by something that never moves."""
        world = self._world
        self._budget.check()
        return any(
            other != floor
            and not matches(world, other, ("Block", "Player"))
            and ("Solid" in takes or matches(world, other, takes))
            for other in world.at(world.cells[floor])
        )

    def _form(self, block: int) -> str:
        """The same for blocks that differ only in their cells and moves left."""
        parts = self._world.components_of(block)
        names = [type(part).__name__ for part in parts]
        varying = ("Position", "Countdown")
        return repr([n if n in varying else p for n, p in zip(names, parts, strict=True)])

    def _sort(self, mover: int) -> Sort:
        world = self._world

        def is_match(selector: Selector) -> bool:
            self._budget.check()
            return matches(world, mover, selector)

        pushable, mass = world.get(mover, Pushable), world.get(mover, Mass)
        ways = pushable.directions if pushable else DIRECTIONS if world.has(mover, Player) else ()
        floors = [(each, it, lets_in(it, is_match)) for each, it in world.each(Admits)]
        barred = (
            self._under(each for each, it, lets in floors if not (lets and way in it.directions))
            for way in DIRECTIONS
        )
        portals = (e for e, it in world.each(Portal) if not it.takes or is_match(it.takes))
        return Sort(
            tuple(way for way in WAYS if DIRECTIONS[way] in ways),
            mass.weight if mass else 0,
            tuple(self._inside & ~cells for cells in barred),
            self._under(portal for portal in portals if self._at(portal) in self._exits),
            self._under(e for e, it in world.each(Goal) if is_match(what_covers(world.rules, it))),
            self._under(e for e, it in world.each(Plate) if is_match(it.takes)),
        )

    def _channels(self) -> tuple[Channel, ...]:
        world = self._world
        plates: dict[str, int] = {}
        gates: dict[str, int] = {}
        for cells, things in ((plates, world.each(Plate)), (gates, world.each(Gate))):
            for entity, thing in things:
                cells[thing.channel] = cells.get(thing.channel, 0) | 1 << self._at(entity)
        return tuple(Channel(plates.get(name, 0), cells) for name, cells in gates.items())

    def _wraps(self) -> dict[tuple[int, int], int]:
        grid = self._world.grid
        if not self._world.rules.wrap:
            return {}
        width, size = grid.width, grid.width * grid.height
        edges = range(0, size, width), range(width), range(width - 1, size, width)
        return {
            (self._index(cell), way): self._index(grid.next[DIRECTIONS[way]][cell])
            for way, edge in enumerate((*edges, range(size - width, size)))
            for cell in edge
        }

    def _index(self, cell: int) -> int:
        return cell + cell // (self._stride - 1) + self._stride + 1

    def _at(self, entity: int) -> int:
        return self._index(self._world.cells[entity])

    def _under(self, entities: Iterable[int]) -> int:
        return self._bits(self._world.cells[entity] for entity in entities)

    def _bits(self, cells: Iterable[int]) -> int:
        digits = bytearray(b"0" * self._length)
        for cell in cells:
            digits[self._index(cell)] = ord("1")
        return int(digits[::-1], 2)
