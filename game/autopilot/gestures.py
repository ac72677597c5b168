"""A step, a push or a pause, as the keys to hold tick by tick."""

from components import Ghost, Player, Sliding, Steering, Stride, Velocity
from components.values import Direction
from resources.rules import SUBTICKS
from resources.state import Freeze
from systems.engine.simulation import Simulation

Key = Direction | None
Keys = list[Key]

PAUSE = 10  # Ticks. A person needs as long to stop beside a block before pushing it.
LONGEST = 300  # Ticks. A slide can go on for ever.


class Puppet:
    """Controls the player of an imagined game, a gesture at a time."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self.world = world = simulation.world
        # Components are live, so these follow the game.
        self.player, parts = world.each(Player, Velocity, Steering, Stride)[0]
        _, self._velocity, self._steering, self.stride = parts

    @property
    def cell(self) -> int:
        return self.world.cells[self.player]

    @property
    def heading(self) -> Direction:
        return self._velocity.direction

    def is_ready(self) -> bool:
        """Whether the next tick can start a step."""
        return not self._is_frozen() and self.stride.end < self.world.time + SUBTICKS

    def perform(self, direction: Key) -> Keys | None:
        """Go one cell that way, or pause for None, and return the keys. None if it is refused."""
        keys: Keys = []
        if direction is None:
            self._hold(None, PAUSE, keys)
            return keys
        world = self.world
        plan = self.simulation.pipeline.plan(self.player, direction, may_push=True)
        if plan.refusal is not None:
            return None
        is_push = any(step.cause == "push" for step in plan.steps)
        # A key pressed on the run is a turn for the next opening, so stop before a side push.
        if is_push and direction != self.heading and self._steering.running:
            self._hold(None, PAUSE, keys)
        moves = world.tally.moves
        self._hold(direction, 1, keys)
        while world.tally.moves == moves and not self._is_interrupted(keys):
            if world.refusal is not None:
                return None
            self._hold(direction, 1, keys)
        while not self._is_interrupted(keys):
            is_sliding = bool(world.each(Sliding, without=Ghost))
            if self.is_ready() and not is_sliding:
                break
            self._hold(None if is_sliding else direction, 1, keys)
        return keys

    def _hold(self, key: Key, ticks: int, keys: Keys) -> None:
        for _ in range(ticks):
            self.simulation.step(None if key == self.world.held else key, key)
            keys.append(key)

    def _is_frozen(self) -> bool:
        return self.world.tick < self.world.resource(Freeze).thaw

    def _is_interrupted(self, keys: Keys) -> bool:
        return self.world.tally.status != "playing" or self._is_frozen() or len(keys) >= LONGEST
