"""A level's blocks with no ghosts and no clock, explored on a turn-based copy of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from components import (
    Absorbs,
    Becomes,
    Block,
    Countdown,
    Fruit,
    Ghost,
    Goal,
    Kind,
    Pellet,
    Player,
    PowerPellet,
)
from components.values import DIRECTIONS, Direction
from game.levels.level import Level
from resources.errors import LevelError
from resources.rules import Rules
from resources.world import World
from systems.engine.simulation import Simulation
from systems.helpers.goals import is_covered

Cells = frozenset[int]
Layout = tuple[tuple[int, str, int], ...]  # Each piece's cell, kind and moves left.

PIECES = (Block, Absorbs, Becomes)  # What can move, vanish or change.
MOST_LAYOUTS = 20_000


class Move(NamedTuple):
    origin: int
    landing: int
    layout: Layout  # Afterwards.
    swept: tuple[int, ...]  # Where the player and the blocks pass.


@dataclass(frozen=True, eq=False)
class Room:
    """All that the player can do in one layout, starting from one cell."""

    layout: Layout
    cells: Cells  # Within walking distance.
    swept: Cells
    pushes: tuple[Move, ...]  # Any move that changes the layout counts as a push.
    goals_done: bool


Stage = tuple[Room, Cells]  # With the food that lies beyond the room.


def layout_of(world: World) -> Layout:
    kinds, countdowns = world.table(Kind), world.table(Countdown)
    pieces = {piece for part in PIECES for piece in world.table(part)} - world.table(Ghost).keys()
    return tuple(
        sorted(
            (
                world.cells[each],
                kinds[each].name,
                countdowns[each].moves if each in countdowns else 0,
            )
            for each in pieces
        )
    )


def food_of(world: World, rules: Rules) -> Cells:
    """Where there is still something that must be eaten."""
    sorts = {"pellets": Pellet, "power_pellets": PowerPellet}
    needed = (world.table(sorts[name]) for name in rules.win if name in sorts)
    return frozenset(world.cells[food] for table in needed for food in table)


class Puzzle:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.world = world = level.with_settings(pace="turns", win=[]).build_world(0)
        self.simulation = Simulation(world)
        self.player = world.each(Player)[0][0]
        layout, cell = layout_of(world), world.cells[self.player]
        self.food = food_of(world, level.rules)
        for part in (*PIECES, Ghost, Pellet, PowerPellet, Fruit):
            for entity, _ in world.each(part):
                world.destroy(entity)
        self._bare = self.simulation.mark()
        self._arranged: Layout = ()
        self._moves: dict[Layout, dict[int, list[Move]]] = {}
        self._rooms: dict[tuple[Layout, int], Room] = {}
        self._same_rooms: dict[tuple[Layout, Cells], Room] = {}
        self._pushes_left: dict[Stage, int | None] = {}
        self.start = self.stage(layout, cell, self.food)

    def stage(self, layout: Layout, cell: int, food: Cells) -> Stage:
        room = self._rooms.get((layout, cell)) or self._explore(layout, cell)
        return room, food - room.swept

    def after(self, push: Move, food: Cells) -> Stage:
        return self.stage(push.layout, push.landing, food.difference(push.swept))

    def pushes_left(self, stage: Stage) -> int | None:
        """The fewest pushes that win from here, or None if none do."""
        if stage not in self._pushes_left:
            self._solve(stage)
        return self._pushes_left[stage]

    def walk(self, layout: Layout, cell: int) -> Iterator[tuple[int, Move]]:
        """Every move within walking distance, nearest first, after the steps that lead to it."""
        found, seen = [(0, cell)], {cell}
        for steps, origin in found:
            for move in self._moves_from(layout, origin):
                yield steps, move
                if move.layout == layout and move.landing not in seen:
                    seen.add(move.landing)
                    found.append((steps + len(move.swept), move.landing))

    def arrange(self, layout: Layout, cell: int) -> None:
        """Set the copy up like this."""
        world = self.world
        if layout != self._arranged:
            self.simulation.rewind(self._bare)
            for place, kind, moves in layout:
                if world.has(piece := world.spawn(kind, place), Countdown):
                    world.set(piece, Countdown, moves=moves)
            self._arranged = layout
        if world.cells[self.player] != cell or world.tick == 0:
            world.place(self.player, cell)
            self.simulation.step(None)  # Gates catch up.

    def _explore(self, layout: Layout, cell: int) -> Room:
        moves = [move for _, move in self.walk(layout, cell)]
        walks = [move for move in moves if move.layout == layout]
        cells = frozenset((cell, *(move.landing for move in walks)))
        if (layout, cells) not in self._same_rooms:
            self.arrange(layout, cell)
            goals = self.world.table(Goal) if "goals" in self.level.rules.win else ()
            self._same_rooms[layout, cells] = Room(
                layout,
                cells,
                swept=cells.union(*(move.swept for move in walks)),
                pushes=tuple(move for move in moves if move.layout != layout),
                goals_done=all(is_covered(self.world, goal) for goal in goals),
            )
        room = self._rooms[layout, cell] = self._same_rooms[layout, cells]
        return room

    def _moves_from(self, layout: Layout, cell: int) -> list[Move]:
        known = self._moves.setdefault(layout, {})
        if cell not in known:
            if len(self._moves) > MOST_LAYOUTS:
                limit = f"its blocks have more than {MOST_LAYOUTS:,} arrangements"
                raise LevelError(f"the autopilot cannot plan {self.level.title!r}: {limit}")
            grid = self.world.grid
            ways = (way for way in DIRECTIONS if not grid.walls[grid.next[way][cell]])
            known[cell] = [move for way in ways if (move := self._try(layout, cell, way))]
        return known[cell]

    def _try(self, layout: Layout, cell: int, way: Direction) -> Move | None:
        world, simulation = self.world, self.simulation
        if layout != self._arranged:
            self.arrange(layout, cell)
        # A whole turn costs ten times as much as a plan, and bare floor has no surprises.
        plan = simulation.pipeline.plan(self.player, way, origin=cell)
        target = plan.steps[0].target
        around = {*world.grid.occupants[cell], *world.grid.occupants[target]} - {self.player}
        if not around and plan.refusal is None and len(plan.steps) == 1 and not plan.steps[0].via:
            return Move(cell, target, layout, (target,))
        self.arrange(layout, cell)
        mark = simulation.mark()
        if not simulation.step(way):
            return None
        swept = tuple(step.target for made in simulation.pipeline.committed for step in made.steps)
        move = Move(cell, world.cells[self.player], layout_of(world), swept)
        simulation.rewind(mark)
        return move

    def _solve(self, first: Stage) -> None:
        """Find every stage that follows, then count back from the wins."""
        known = self._pushes_left
        earlier: dict[Stage, list[Stage]] = {first: []}
        counted: list[tuple[int, int, Stage]] = []
        ties = count()
        for stage in (found := [first]):
            room, food = stage
            left = known.get(stage, 0 if room.goals_done and not food else None)
            if left is not None:
                heappush(counted, (left, next(ties), stage))
            if stage not in known:
                for push in room.pushes:
                    if (later := self.after(push, food)) not in earlier:
                        found.append(later)
                    earlier.setdefault(later, []).append(stage)
        fewest: dict[Stage, int] = {}
        while counted:
            left, _, stage = heappop(counted)
            if stage not in fewest:
                fewest[stage] = left
                for before in earlier[stage]:
                    heappush(counted, (left + 1, next(ties), before))
        known.update((stage, fewest.get(stage)) for stage in found)
