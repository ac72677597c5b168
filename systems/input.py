"""Input: the controls turn the player and ask for a step. `movement` takes it."""

from components import Ghost, Player, Sliding, Steering, Stride, Velocity
from components.values import OPPOSITE, Direction
from resources.events import Event
from resources.rules import SUBTICKS
from resources.state import Tally
from systems.engine.plan import MoveIntent, Plan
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

    def process(self) -> None:
        world = self.world
        players = world.each(Player, Velocity, Steering, Stride)
        for player, (_, velocity, steering, stride) in players:
            if not world.turns:
                self._steer(player, velocity.direction, steering, stride)
                if not (world.held or world.rules.coast):
                    # At once, or a blocked key pressed before the step ends would run on.
                    world.set(player, Steering, running=False)
            elif world.pressed:
                self._ask(MoveIntent(player, world.pressed, may_push=True))

    def hear(self, event: Event) -> None:
        """No system runs during a freeze, but the newest key still has to win after it."""
        for player, _ in self.world.each(Player, Steering):
            self._note_press(player)

    def _ask(self, intent: MoveIntent) -> None:
        self.world.set(intent.entity, Velocity, direction=intent.direction)
        self.pipeline.intents.append(intent)

    def _note_press(self, player: int) -> None:
        world = self.world
        world.set(player, Steering, wish=world.pressed, wished_at=world.now, leaning=None)

    def _steer(self, player: int, heading: Direction, steering: Steering, stride: Stride) -> None:
        """In real time, choose at each cell. Between cells the only choice is to turn back."""
        world = self.world
        if world.pressed:
            self._note_press(player)
        elif steering.wish and world.now - steering.wished_at > TAP_MEMORY:
            world.set(player, Steering, wish=None)
        if world.has(player, Sliding) and world.is_on("sliding"):
            world.set(player, Steering, carried=True)
        elif stride.end < world.time:
            if steering.carried:
                world.set(player, Steering, carried=False)
            self._set_off(player, heading, steering, stride)
        elif (steering.wish or world.held) == (back := OPPOSITE[heading]) and not steering.carried:
            plan = self.pipeline.plan(player, back)
            # After a teleport, the way back is not where the player came from.
            if plan.refusal is None and plan.steps[0].target == stride.origin:
                self._run(MoveIntent(player, back), steering)

    def _set_off(self, player: int, heading: Direction, steering: Steering, stride: Stride) -> None:
        """Take the first open way of the key just tapped, the key held, and straight on."""
        world, held = self.world, self.world.held
        onward = heading if steering.running and (held or world.rules.coast) else None
        refused = None
        for direction in (steering.wish, held, onward):
            if direction is None or direction == refused:
                continue
            if self.pipeline.plan(player, direction).refusal is None:
                cornering = steering.running and direction not in (heading, OPPOSITE[heading])
                head_start = self._head_start(steering, stride) if cornering else 0
                self._run(MoveIntent(player, direction, head_start=head_start), steering)
                return
            refused = direction
        if steering.running:
            world.set(player, Steering, running=False)
        if not (held and self._lean(player, steering, held)) and steering.leaning:
            world.set(player, Steering, leaning=None)

    def _run(self, intent: MoveIntent, steering: Steering) -> None:
        if steering.wish == intent.direction:
            self.world.set(intent.entity, Steering, wish=None)
        if not steering.running:
            self.world.set(intent.entity, Steering, running=True, leaning=None)
        self._ask(intent)

    def _lean(self, player: int, steering: Steering, held: Direction) -> bool:
        """A player who has stopped, and still holds the key, pushes. False if nothing gives."""
        world = self.world
        plan = self.pipeline.plan(player, held, may_push=True)
        slides = self._would_slide_away(plan)
        world.refusal = None if slides else plan.refusal
        if slides or plan.refusal is not None:
            return False
        if steering.leaning != held:
            world.set(player, Steering, leaning=held, leaning_since=world.now)
            world.set(player, Velocity, direction=held)
        elif world.now - steering.leaning_since >= LEAN:
            world.set(player, Steering, wish=None)
            self._ask(MoveIntent(player, held, may_push=True))
        return True

    def _would_slide_away(self, plan: Plan) -> bool:
        """Such a block is let go, or a held key would nudge it along for ever at pushing speed."""
        world = self.world
        for step in plan.steps[1:]:
            if world.has(step.entity, Sliding) and not world.has(step.entity, Ghost):
                return world.is_on("sliding")
        return False

    def _head_start(self, steering: Steering, stride: Stride) -> int:
        """The time that a turn gains for having been asked for before the junction."""
        if self.world.difficulty is None:
            return 0
        early = stride.end - (steering.wished_at - 1) * SUBTICKS
        return max(0, min(early, MOST_HEAD_START))
