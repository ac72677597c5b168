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
    Pellet,
    Player,
    PowerPellet,
)
from components.values import DIRECTIONS, OPPOSITE, Direction
from game.levels.level import Level
from game.play.analysis import Analysis
from game.play.bare_floor import BareFloor
from resources.errors import LevelError
from resources.rules import Rules
from resources.world import World
from systems.engine.simulation import Simulation
from systems.helpers.goals import food_to_eat, is_covered

Cells = frozenset[int]
Layout = tuple[tuple[int, str, int], ...]  # Each piece's cell, kind and moves left.

PIECES = (Block, Absorbs, Becomes)  # What can move, vanish or change.
MOST_LAYOUTS = 20_000


class Move(NamedTuple):
    """One turn of the player's, with all the sliding that follows."""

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


PuzzleState = tuple[Room, Cells]  # With the food that lies beyond the room.


def layout_of(world: World) -> Layout:
    pieces = {piece for part in PIECES for piece, _ in world.each(part, without=Ghost)}
    moves = {piece: countdown.moves for piece, countdown in world.each(Countdown)}
    found = ((world.cells[each], world.kind_of(each).name, moves.get(each, 0)) for each in pieces)
    return tuple(sorted(found))


def food_of(world: World, rules: Rules) -> Cells:
    """Where there is still something that must be eaten."""
    return frozenset(world.cells[one] for food in food_to_eat(rules) for one, _ in world.each(food))


class Puzzle:
    """The graph of a level's layouts, which gives the planner its count of pushes left."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.world = world = level.with_settings(pace="turns", win=[]).build_world(0)
        self.simulation = Simulation(world)
        self.player = world.each(Player)[0][0]
        layout, cell = layout_of(world), world.cells[self.player]
        self.food = food_of(world, level.rules)
        self._floor = BareFloor(Analysis(world), self.player)
        for part in (*PIECES, Ghost, Pellet, PowerPellet, Fruit):
            for entity, _ in world.each(part):
                world.destroy(entity)
        self._skips_floor = self._floor.applies()
        self._bare = self.simulation.mark()
        self._arranged: Layout = ()
        self._moves: dict[Layout, dict[int, list[Move]]] = {}
        self._rooms: dict[tuple[Layout, int], Room] = {}
        self._same_rooms: dict[tuple[Layout, Cells], Room] = {}
        self._pushes_left: dict[PuzzleState, int | None] = {}
        self.start = self.state(layout, cell, self.food)

    def state(self, layout: Layout, cell: int, food: Cells) -> PuzzleState:
        room = self._rooms.get((layout, cell)) or self._explore(layout, cell)
        return room, food - room.swept

    def after(self, push: Move, food: Cells) -> PuzzleState:
        return self.state(push.layout, push.landing, food.difference(push.swept))

    def pushes_left(self, state: PuzzleState) -> int | None:
        """The fewest pushes that win from here, or None if none do."""
        if state not in self._pushes_left:
            self._solve(state)
        return self._pushes_left[state]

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
            goals = self.world.each(Goal) if "goals" in self.level.rules.win else ()
            self._same_rooms[layout, cells] = Room(
                layout,
                cells,
                swept=cells.union(*(move.swept for move in walks)),
                pushes=tuple(move for move in moves if move.layout != layout),
                goals_done=all(is_covered(self.world, goal) for goal, _ in goals),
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
        behind, ahead = world.grid.next[OPPOSITE[way]][cell], world.grid.next[way][cell]
        if self._skips_floor and self._floor.is_mere_step(behind, cell, ahead):
            return Move(cell, ahead, layout, (ahead,))
        self.arrange(layout, cell)
        mark = simulation.mark()
        if not simulation.step(way):
            return None
        swept = tuple(step.target for made in simulation.pipeline.committed for step in made.steps)
        move = Move(cell, world.cells[self.player], layout_of(world), swept)
        simulation.rewind(mark)
        return move

    def _solve(self, first: PuzzleState) -> None:
        """Find every state that follows, then count back from the wins."""
        known = self._pushes_left
        earlier: dict[PuzzleState, list[PuzzleState]] = {first: []}
        counted: list[tuple[int, int, PuzzleState]] = []
        ties = count()
        for state in (found := [first]):
            room, food = state
            left = known.get(state, 0 if room.goals_done and not food else None)
            if left is not None:
                heappush(counted, (left, next(ties), state))
            if state not in known:
                for push in room.pushes:
                    if (later := self.after(push, food)) not in earlier:
                        found.append(later)
                    earlier.setdefault(later, []).append(state)
        fewest: dict[PuzzleState, int] = {}
        while counted:
            left, _, state = heappop(counted)
            if state not in fewest:
                fewest[state] = left
                for before in earlier[state]:
                    heappush(counted, (left + 1, next(ties), before))
        known.update((state, fewest.get(state)) for state in found)
