"""Steps from position to position through the real systems, for every search but the fast path.

A walk that changes nothing but the player's cell is not a position of its own: a node stands for
all the cells that can be walked to, and its successors are the steps that do something.
"""

from collections.abc import Callable, Generator, Hashable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from typing import Any, NamedTuple, TypeAlias, TypeVar

from components import Carries, Velocity
from components.values import DIRECTIONS, OPPOSITE
from game.play.analysis import MOVABLE, PLAIN_CRATE, Analysis
from game.play.bare_floor import BareFloor
from game.play.session import MOVE_CONTROLS
from game.solver.budget import Budget
from game.solver.observer import KeyParts, Observer
from game.solver.pieces import DEADLINES, Owner, Parts, Piece, Pieces, Tracker
from resources.grid import OFF_BOARD
from resources.state import RESOURCES, Finish, Tally
from systems.engine.simulation import Simulation

T = TypeVar("T")
# The moves so far, newest first.
Trail: TypeAlias = "tuple[Trail, str] | None"
ALIKE = PLAIN_CRATE | {*MOVABLE, "Countdown", "Glides", "Crushes"}


class Node(NamedTuple):
    """A position, and the moves that led to it."""

    key: int  # The same for positions that differ at most in the player's cell.
    cell: int
    tick: int
    trail: Trail
    pieces: Pieces
    code: int  # The part of the key that does not change as time passes.

    @property
    def moves(self) -> str:
        return moves_of(self.trail)


def moves_of(trail: Trail) -> str:
    letters = []
    while trail:
        trail, letter = trail
        letters.append(letter)
    return "".join(reversed(letters))


class _StaleKeysError(Exception):
    """A system has read something that the keys leave out."""


class Explorer:
    """The graph of positions. Unless `exact`, those that differ only in tick or score are one.

    That makes it finite, but it can lose solutions if the observer finds that those matter.
    """

    def __init__(
        self, simulation: Simulation, observer: Observer, budget: Budget, *, exact: bool = False
    ) -> None:
        self.simulation = simulation
        self.world = world = simulation.world
        self.budget = budget
        self.walker = observer.player
        self._mark = simulation.mark()
        self._observer = observer
        self._exact = exact
        self._floor = BareFloor(observer.analysis, self.walker)
        self._ids_matter = ids_matter(observer.analysis)
        self._needs_push = world.resource(Finish).needs_push
        self._exits: dict[int, list[tuple[str, int, int]]] = {}

    def explore(self, search: Callable[[], T]) -> T:
        """Run a search from `root`, afresh with fuller keys whenever they prove to lack a part."""
        while True:
            with suppress(_StaleKeysError), self._exploring():
                found = search()
                self._check_keys()
                return found

    @contextmanager
    def _exploring(self) -> Iterator[None]:
        """Inside, the world is moved about. Afterwards it is as it was."""
        self._parts = self._needed()
        self.tracker = tracker = Tracker(self.world, self.state_key, self.walker)
        for timer in DEADLINES:
            owners = [timer] if timer in RESOURCES else [each for each, _ in self.world.each(timer)]
            for owner in owners:
                if owner not in tracker.slots:
                    tracker.track(owner)
        self.root = self._node(list(tracker.root), 0, None)
        with self.simulation.looking_ahead(), self._observer.watching():
            try:
                yield
            finally:
                self.simulation.rewind(self._mark)
                tracker.show(())

    def state_key(self, owner: Owner, parts: Parts) -> Hashable:
        """What keys keep of an entity or resource: all that a rule could read, but deadlines."""
        if not parts:
            return None
        if owner is Tally and not self._parts.counters:
            return parts[Tally]["status"], self._needs_push and parts[Tally]["pushes"] > 0
        if self._parts.horizon < inf:
            parts = {
                part: {k: v for k, v in fields.items() if k not in DEADLINES.get(part, ())}
                for part, fields in parts.items()
            }
        alike = not self._ids_matter and all(part.__name__ in ALIKE for part in parts)
        return None if alike else owner, repr(parts)

    def expand(
        self, node: Node, costs: dict[int, int], cost: int, step_cost: int
    ) -> Iterator[tuple[int, int, Trail, Node | None]]:
        """Walk outward from a node, nearest cells first. Yields (cell, cost, trail, None) on
        getting to a cell, and the same with a successor while the world shows that successor.

        `costs` holds the least cost so far of each cell under the node's key, and is updated.
        """
        tracker, is_mere_step = self.tracker, self._floor.is_mere_step
        self._check_keys()
        tracker.show(node.pieces)
        self.budget.count_state(tracker.size)
        tracker.size = 0
        is_still = False
        walks: list[tuple[int, int, int, Trail]] = [(node.cell, cost, node.tick, node.trail)]
        for index, (cell, cost, tick, trail) in enumerate(walks, 1):
            yield cell, cost, trail, None
            onward = cost + step_cost
            if not is_still and self._floor.walks_as_usual:
                waited = yield from self._try(node, cell, tick, trail, "w", onward)
                is_still = cell == node.cell == waited and self._skips_floor()
            if not index & 255:
                self.budget.check()
            for letter, ahead, behind in self._exits.get(cell) or self._find_exits(cell):
                if not (is_still and is_mere_step(behind, cell, ahead)):
                    ahead = yield from self._try(node, cell, tick, trail, letter, onward)
                if ahead != OFF_BOARD and costs.get(ahead, onward + 1) > onward:
                    costs[ahead] = onward
                    walks.append((ahead, onward, tick + 1, (trail, letter)))
        self.budget.memory += 60 * len(walks)

    def _try(
        self, node: Node, cell: int, tick: int, trail: Trail, letter: str, cost: int
    ) -> Generator[tuple[int, int, Trail, Node], None, int]:
        """Play one real move. Returns the cell if it was a mere walk; any successor is yielded."""
        world, simulation, tracker = self.world, self.simulation, self.tracker
        self.budget.check()
        tracker.put_walker(cell)
        world.set_tick(tick)
        if not simulation.step(*MOVE_CONTROLS[letter]):
            return OFF_BOARD
        if world.tally.status == "lost":
            simulation.rewind(self._mark)
            return OFF_BOARD
        changes = world.journal.since(self._mark.length)
        pieces, code, is_walk = tracker.shown.copy(), node.code, True
        unturned = None if self._parts.facing else self.walker
        entity: Any
        for _, entity, component, field, _, value in changes:
            if entity is None:
                # The count of moves is the tick, and the watched goal only saves time.
                if field == "moves" or (field == "open_goal" and not self._parts.counters):
                    continue
                entity = component
            elif field == "direction" and component is Velocity and entity == unturned:
                continue
            slot = tracker.slots.get(entity)
            if slot is None:
                slot = tracker.track_before(changes, entity)
                pieces.append(tracker.root[slot])
            old = pieces[slot]
            pieces[slot] = new = tracker.changed(old, component, field, value)
            code += new.code - old.code
            is_walk = is_walk and slot == 0 and new.form is old.form
        child = self._node(pieces, code, (trail, letter))
        is_walk = is_walk and child.key == node.key
        if not is_walk:
            yield child.cell, cost, child.trail, child
        simulation.rewind(self._mark)
        return child.cell if is_walk else OFF_BOARD

    def _node(self, pieces: list[Piece], code: int, trail: Trail) -> Node:
        world, tracker, parts = self.world, self.tracker, self._parts
        key = code + tracker.timers(pieces, world.now)
        if world.now < parts.horizon or (parts.random and self._observer.ghosts_may_draw()):
            key += tracker.code(("tick", world.tick))
        return Node(key, pieces[0].cell, world.tick, trail, tuple(pieces), code)

    def _needed(self) -> KeyParts:
        needed = self._observer.needed()
        return needed if self._exact else needed.bounded()

    def _check_keys(self) -> None:
        if self._needed() != self._parts:
            raise _StaleKeysError

    def _skips_floor(self) -> bool:
        return not self._parts.facing and self._floor.applies()

    def _find_exits(self, cell: int) -> list[tuple[str, int, int]]:
        """The moves worth trying from a cell, each with the cells ahead and behind."""
        grid = self.world.grid
        exits = []
        for direction in DIRECTIONS:
            ahead, behind = grid.next[direction][cell], grid.next[OPPOSITE[direction]][cell]
            blocked = ahead == OFF_BOARD or (grid.walls[ahead] and not grid.occupants[ahead])
            if not (blocked and self._floor.walks_as_usual):
                exits.append((direction[0], ahead, behind))
        # An action is never a mere step: a level that has one is played without shortcuts.
        exits += [(letter, OFF_BOARD, OFF_BOARD) for letter in self.world.catalogue.actions]
        if not self._floor.walks_as_usual:  # Something may carry the player off during a wait.
            exits.append(("w", OFF_BOARD, OFF_BOARD))
        self._exits[cell] = exits
        self.budget.check(400)
        return exits


def ids_matter(analysis: Analysis) -> bool:
    """Whether two like blocks could differ in effect, as when both slide for one cell."""
    if not analysis.holds_with("input", "movement", "collision"):
        return True
    turned = any(floor.direction != "onward" for _, floor in analysis.world.each(Carries))
    slides = analysis.possible & {"Carries", "Glides", "Sliding"}
    return bool(slides and (turned or analysis.possible & {"Portal", "Gate", "Ghost", "Becomes"}))
