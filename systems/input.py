"""The controls turn the player and ask for a step. `movement` takes it."""

from components import Ghost, Player, Sliding, Steering, Stride, Velocity
from components.values import OPPOSITE, Direction
from resources.events import Event
from resources.rules import SUBTICKS
from resources.state import Tally
from systems.engine.plan import Plan
from systems.engine.system import Stage, System

TAP_MEMORY = 15  # A quarter of a second.
LEAN = 9  # 0.15 seconds.
MOST_HEAD_START = 3 * SUBTICKS


class InputSystem(System):
    """Turns the controls into the player's direction and next step."""

    name = "input"
    stages = (Stage.INPUT,)
    needs = (Player,)
    reads = (Player, Stride, Sliding)
    writes = (Velocity, Steering, Tally)
    hears = ("pressed_in_freeze",)

    def setup(self) -> None:
        self.velocities = self.world.table(Velocity)
        self.steerings = self.world.table(Steering)
        self.strides = self.world.table(Stride)
        self.sliders = self.world.table(Sliding)

    def process(self) -> None:
        world = self.world
        for player, _ in world.each(Player):
            if not world.turns:
                self._steer(player, steering := self.steerings[player])
                if not (world.held or world.rules.coast):
                    # At once, or a blocked key pressed before the step ends would run on.
                    world.write(player, steering, "running", False)
            elif world.pressed:
                self._ask(player, world.pressed, True)

    def hear(self, event: Event) -> None:
        """No system runs during a freeze, but the newest key still has to win after it."""
        for player, _ in self.world.each(Player):
            self._note_press(player)

    def _note_press(self, player: int) -> None:
        world = self.world
        world.set(player, Steering, wish=world.pressed, wished_at=world.now, leaning=None)

    def _ask(self, player: int, direction: Direction, push: bool, head_start: int = 0) -> None:
        self.world.write(player, self.velocities[player], "direction", direction)
        self.pipeline.requests.append((player, direction, push, head_start))

    def _steer(self, player: int, steering: Steering) -> None:
        world = self.world
        if world.pressed:
            self._note_press(player)
        elif steering.wish and world.now - steering.wished_at > TAP_MEMORY:
            world.write(player, steering, "wish", None)
        if player in self.sliders and world.is_on("sliding"):
            world.write(player, steering, "carried", True)
            return
        heading = self.velocities[player].direction
        stride = self.strides[player]
        if stride.end < world.time:
            if steering.carried:
                world.write(player, steering, "carried", False)
            self._set_off(player, steering, heading)
        elif (steering.wish or world.held) == (back := OPPOSITE[heading]) and not steering.carried:
            plan = self.pipeline.plan(player, back)
            # After a teleport, the way back is not where the player came from.
            if plan.refusal is None and plan.steps[0].target == stride.origin:
                self._run(player, steering, back, 0)

    def _set_off(self, player: int, steering: Steering, heading: Direction) -> None:
        world, held = self.world, self.world.held
        onward = heading if steering.running and (held or world.rules.coast) else None
        refused = None
        for direction in (steering.wish, held, onward):
            if direction is None or direction == refused:
                continue
            refused = direction
            if self.pipeline.plan(player, direction).refusal is None:
                cornering = steering.running and direction not in (heading, OPPOSITE[heading])
                head_start = self._head_start(player, steering) if cornering else 0
                self._run(player, steering, direction, head_start)
                return
        world.write(player, steering, "running", False)
        if held:
            self._lean(player, steering, held)
        else:
            world.write(player, steering, "leaning", None)

    def _run(self, player: int, steering: Steering, direction: Direction, head_start: int) -> None:
        world = self.world
        if steering.wish == direction:
            world.write(player, steering, "wish", None)
        if not steering.running:
            world.set(player, Steering, running=True, leaning=None)
        self._ask(player, direction, False, head_start)

    def _lean(self, player: int, steering: Steering, held: Direction) -> None:
        """Only a player who has stopped, and still holds the key, pushes."""
        world = self.world
        plan = self.pipeline.plan(player, held, may_push=True)
        slides = bool(self.sliders) and self._would_slide_away(plan)
        world.refusal = None if slides else plan.refusal
        if slides or plan.refusal is not None:
            world.write(player, steering, "leaning", None)
        elif steering.leaning != held:
            world.set(player, Steering, leaning=held, leaning_since=world.now)
            world.set(player, Velocity, direction=held)
        elif world.now - steering.leaning_since >= LEAN:
            world.write(player, steering, "wish", None)
            self._ask(player, held, True)

    def _would_slide_away(self, plan: Plan) -> bool:
        """Such a block is let go, or a held key would nudge it along for ever at pushing speed."""
        world = self.world
        return world.is_on("sliding") and any(
            mover in self.sliders and not world.has(mover, Ghost) for mover in plan.movers
        )

    def _head_start(self, player: int, steering: Steering) -> int:
        """The time that a turn gains for having been asked for before the junction."""
        if self.world.difficulty is None:
            return 0
        early = self.strides[player].end - (steering.wished_at - 1) * SUBTICKS
        return max(0, min(early, MOST_HEAD_START))
