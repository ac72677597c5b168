"""Steps from position to position through the real systems, for every search but the fast path.

A walk that changes nothing but the player's cell is not a position of its own: a node stands for
all the cells that can be walked to, and its successors are the steps that do something.
"""

from collections.abc import Generator, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Self, TypeAlias

from components import Becomes, Eyes, Fruit, Ghost, Goal, Player, Pullable, Scared, Velocity
from components.values import DIRECTIONS, OPPOSITE, Direction
from game.solver.budget import Budget
from game.solver.pieces import Owner, Parts, Piece, Pieces, Tracker, deadline_fields
from game.solver.shortcuts import LABELS, PLAIN_CRATE, PLAIN_PLAYER, Shortcuts, component_names
from resources.grid import OFF_BOARD
from resources.state import RESOURCES, Finish, Freeze, Tally
from systems.engine.simulation import Simulation
from systems.helpers.selectors import matches

# The moves so far, newest first.
Trail: TypeAlias = "tuple[Trail, str] | None"
_ALIKE = PLAIN_CRATE | {"Pullable", "Countdown", "Glides", "Crushes"}


class Node(NamedTuple):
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


class Explorer:
    def __init__(
        self,
        simulation: Simulation,
        shortcuts: Shortcuts,
        budget: Budget,
        *,
        keep_tick: bool = False,
    ) -> None:
        """Unless `keep_tick`, positions that differ only in their tick are taken as one. That
        can lose solutions where ghosts draw random numbers, and then `cut_corners` gets set.
        """
        self.simulation = simulation
        self.world = world = simulation.world
        self.budget = budget
        self.cut_corners = False
        self.walker = min(world.table(Player), default=0)
        self._mark = simulation.mark()
        self._traits = shortcuts
        self._keep_tick = keep_tick
        self._ids_matter = shortcuts.ids_matter
        self._needs_push = world.resource(Finish).needs_push
        # With a second player, or in an arcade freeze, a move into a wall can still count.
        self._walls_refuse = (
            shortcuts.walks_as_usual
            and len(world.table(Player)) == 1
            and "Player" not in shortcuts.may_appear
            and not world.has(self.walker, Becomes)
            and world.difficulty is None
        )
        self._exits: dict[int, list[tuple[Direction, int, int]]] = {}
        self._inert = {self.walker: True}
        self.tracker = tracker = Tracker(world, self.state_key, self.walker)
        for resource in RESOURCES:
            if deadline_fields(resource):
                tracker.track(resource)
        for entity in {*world.table(Scared), *world.table(Eyes), *world.table(Fruit)}:
            if entity != self.walker:
                tracker.track(entity)
        self.root = self._node(list(tracker.root), 0, None)

    @contextmanager
    def exploring(self) -> Iterator[Self]:
        """Inside, the world is moved about. Afterwards it is as it was."""
        with self.simulation.looking_ahead():
            try:
                yield self
            finally:
                self.simulation.rewind(self._mark)
                self.tracker.show(())

    def state_key(self, owner: Owner, parts: Parts) -> Hashable:
        """What keys keep of an entity or resource: all that a rule could read, but deadlines."""
        if not parts or owner is Freeze:
            return None
        if owner is Tally and not self._traits.reads_counters:
            return parts[Tally]["status"], self._needs_push and parts[Tally]["pushes"] > 0
        values = [
            (part.__name__, {k: v for k, v in fields.items() if k not in deadline_fields(part)})
            for part, fields in parts.items()
        ]
        alike = not self._ids_matter and all(name in _ALIKE for name, _ in values)
        return None if alike else owner, repr(values)

    def expand(
        self, node: Node, costs: dict[int, int], cost: int, step_cost: int
    ) -> Iterator[tuple[int, int, Trail, Node | None]]:
        """Walk outward from a node, nearest cells first. Yields (cell, cost, trail, None) on
        getting to a cell, and the same with a successor while the world shows that successor.

        `costs` holds the least cost so far of each cell under the node's key, and is updated.
        """
        tracker, occupants = self.tracker, self.world.grid.occupants
        tracker.show(node.pieces)
        self.budget.count_state(tracker.size)
        tracker.size = 0
        pulls = self.world.table(Pullable)
        is_still = False
        walks: list[tuple[int, int, int, Trail]] = [(node.cell, cost, node.tick, node.trail)]
        for index, (cell, cost, tick, trail) in enumerate(walks, 1):
            yield cell, cost, trail, None
            onward = cost + step_cost
            if not is_still:
                waited = yield from self._try(node, cell, tick, trail, None, onward)
                is_still = cell == node.cell == waited and self._walks_plainly()
            if not index & 255:
                self.budget.check()
            is_bare = is_still and (not occupants[cell] or self._is_bare(cell))
            for direction, ahead, behind in self._exits.get(cell) or self._find_exits(cell):
                if not (
                    is_bare
                    and (not occupants[ahead] or self._is_bare(ahead))
                    and not (pulls and any(each in pulls for each in occupants[behind]))
                ):
                    ahead = yield from self._try(node, cell, tick, trail, direction, onward)
                if ahead != OFF_BOARD and costs.get(ahead, onward + 1) > onward:
                    costs[ahead] = onward
                    walks.append((ahead, onward, tick + 1, (trail, direction[0])))
        self.budget.memory += 60 * len(walks)

    def _try(
        self, node: Node, cell: int, tick: int, trail: Trail, direction: Direction | None, cost: int
    ) -> Generator[tuple[int, int, Trail, Node], None, int]:
        """Play one real move. Returns the cell if it was a mere walk; any successor is yielded."""
        world, simulation, tracker = self.world, self.simulation, self.tracker
        self.budget.check()
        tracker.put_walker(cell)
        world.set_tick(tick)
        if not simulation.step(direction):
            return OFF_BOARD
        if world.tally.status == "lost":
            simulation.rewind(self._mark)
            return OFF_BOARD
        changes = world.journal.since(self._mark.length)
        pieces, code, is_walk = tracker.shown.copy(), node.code, True
        entity: Any
        for _, entity, component, field, _, value in changes:
            if entity is None:
                # The count of moves is the tick, and the watched goal only saves time.
                if field == "open_goal" or field == "moves":
                    continue
                entity = component
            elif field == "direction" and self._is_idle_turn(entity, component):
                continue
            slot = tracker.slots.get(entity)
            if slot is None:
                slot = tracker.track_before(changes, entity)
                pieces.append(tracker.root[slot])
            old = pieces[slot]
            pieces[slot] = new = tracker.changed(old, component, field, value)
            code += new.code - old.code
            is_walk = is_walk and slot == 0 and new.form is old.form
        child = self._node(pieces, code, (trail, direction[0] if direction else "w"))
        is_walk = is_walk and child.key == node.key
        if not is_walk:
            yield child.cell, cost, child.trail, child
        simulation.rewind(self._mark)
        return child.cell if is_walk else OFF_BOARD

    def _node(self, pieces: list[Piece], code: int, trail: Trail) -> Node:
        world, tracker = self.world, self.tracker
        key = code + tracker.timers(pieces, world.now)
        if world.resource(Freeze).thaw > world.tick:
            key += tracker.code(("thaw", world.resource(Freeze).thaw - world.tick))
        if self._keep_tick:
            key += tracker.code(("tick", world.tick)) if self._traits.depends_on_tick() else 0
        elif not self.cut_corners:
            self.cut_corners = self._traits.depends_on_tick()
        return Node(key, pieces[0].cell, world.tick, trail, tuple(pieces), code)

    def _is_idle_turn(self, entity: int, component: type) -> bool:
        return entity == self.walker and component is Velocity and not self._traits.reads_facing

    def _walks_plainly(self) -> bool:
        """Given that a wait changes nothing, whether a step over bare floor is just a step."""
        world, form = self.world, self.tracker.shown[0].form
        return (
            self._walls_refuse
            and not self._traits.reads_facing
            and not world.table(Ghost)
            and world.has(self.walker, Player)
            and all(part.__name__ in PLAIN_PLAYER for part in form.parts)
        )

    def _is_bare(self, cell: int) -> bool:
        for entity in self.world.grid.occupants[cell]:
            inert = self._inert.get(entity)
            if inert is None:
                inert = self._inert[entity] = self._is_inert(entity)
            if not inert:
                return False
        return not self.world.grid.walls[cell]

    def _is_inert(self, entity: int) -> bool:
        """Whether it is scenery, or a goal that only a block can cover."""
        world = self.world
        if entity in self.tracker.slots or not component_names(world, entity) <= LABELS | {"Goal"}:
            return False
        goal = world.get(entity, Goal)
        return goal is None or not (
            world.rules.player_covers_goals or matches(world, self.walker, goal.takes)
        )

    def _find_exits(self, cell: int) -> list[tuple[Direction, int, int]]:
        """The ways worth trying from a cell, each with the cells ahead and behind."""
        grid = self.world.grid
        exits = []
        for direction in DIRECTIONS:
            ahead, behind = grid.next[direction][cell], grid.next[OPPOSITE[direction]][cell]
            blocked = ahead == OFF_BOARD or (grid.walls[ahead] and not grid.occupants[ahead])
            if not (blocked and self._walls_refuse):
                exits.append((direction, ahead, behind))
        self._exits[cell] = exits
        self.budget.check(400)
        return exits
