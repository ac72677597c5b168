"""Input: the controls turn the player and ask for a step. `movement` takes it."""

from components import Ghost, Player, Sliding, Steering, Stride, Velocity
from components.values import OPPOSITE, Direction
from resources.events import Event
from resources.rules import SUBTICKS
from resources.state import Tally
from systems.engine.plan import MoveIntent, Plan
from systems.engine.system import Stage, System
from systems.helpers.triggers import bumps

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
        if world.action and players:
            world.emit(world.action, players[0][0], world.cell_of(players[0][0]))
            players = world.each(Player, Velocity, Steering, Stride)
        for player, (_, velocity, steering, stride) in players:
            if world.turns:
                intent = world.pressed and MoveIntent(player, world.pressed, may_push=True)
            else:
                intent = self._steer(player, velocity.direction, steering, stride)
                if not (world.held or world.rules.coast):
                    # At once, or a blocked key pressed before the step ends would run on.
                    world.write(player, steering, "running", False)
            if intent:
                world.write(player, velocity, "direction", intent.direction)
                self.pipeline.intents.append(intent)

    def hear(self, event: Event) -> None:
        """No system runs during a freeze, but the newest key still has to win after it."""
        for player, _ in self.world.each(Player, Steering):
            self._note_press(player)

    def _note_press(self, player: int) -> None:
        world = self.world
        world.set(player, Steering, wish=world.pressed, wished_at=world.now, leaning=None)

    def _steer(
        self, player: int, heading: Direction, steering: Steering, stride: Stride
    ) -> MoveIntent | None:
        """In real time, choose at each cell. Between cells the only choice is to turn back."""
        world = self.world
        if world.pressed:
            self._note_press(player)
        elif steering.wish and world.now - steering.wished_at > TAP_MEMORY:
            world.write(player, steering, "wish", None)
        if world.has(player, Sliding) and world.is_on("sliding"):
            world.write(player, steering, "carried", True)
        elif stride.end < world.time:
            if steering.carried:
                world.write(player, steering, "carried", False)
            return self._set_off(player, heading, steering, stride)
        elif (steering.wish or world.held) == (back := OPPOSITE[heading]) and not steering.carried:
            plan = self.pipeline.plan(player, back)
            # After a teleport, the way back is not where the player came from.
            if plan.refusal is None and plan.steps[0].target == stride.origin:
                return self._run(MoveIntent(player, back), steering)
        return None

    def _set_off(
        self, player: int, heading: Direction, steering: Steering, stride: Stride
    ) -> MoveIntent | None:
        """Take the first open way of the key just tapped, the key held, and straight on."""
        world, held = self.world, self.world.held
        onward = heading if steering.running and (held or world.rules.coast) else None
        refused: dict[Direction, Plan] = {}
        for way in (steering.wish, held, onward):
            if way is None or way in refused:
                continue
            plan = self.pipeline.plan(player, way)
            if plan.refusal is None:
                cornering = steering.running and way not in (heading, OPPOSITE[heading])
                head_start = self._head_start(steering, stride) if cornering else 0
                return self._run(MoveIntent(player, way, False, head_start), steering)
            refused[way] = plan
        if steering.running:
            world.write(player, steering, "running", False)
        if held and self._can_push(refused[held]):
            return self._lean(player, steering, held)
        if steering.leaning:
            world.write(player, steering, "leaning", None)
        return None

    def _run(self, intent: MoveIntent, steering: Steering) -> MoveIntent:
        if steering.wish == intent.direction:
            self.world.write(intent.entity, steering, "wish", None)
        if not steering.running:
            self.world.set(intent.entity, Steering, running=True, leaning=None)
        return intent

    def _lean(self, player: int, steering: Steering, held: Direction) -> MoveIntent | None:
        """Only a player who has stopped, and still holds the key a moment later, pushes."""
        world = self.world
        if steering.leaning != held:
            world.set(player, Steering, leaning=held, leaning_since=world.now)
            world.set(player, Velocity, direction=held)
        elif world.now - steering.leaning_since >= LEAN:
            world.write(player, steering, "wish", None)
            return MoveIntent(player, held, may_push=True)
        return None

    def _can_push(self, plan: Plan) -> bool:
        """Whether a step that was refused would do something as a push. If not, note why."""
        world, step = self.world, plan.steps[0]
        if len(plan.steps) > 1 or world.grid.occupants[step.target]:
            plan = self.pipeline.plan(step.entity, step.direction, may_push=True)
            if self._would_slide_away(plan):
                world.refusal = None
                return False
        world.refusal = plan.refusal
        return plan.refusal is None or bool(bumps(self.pipeline, plan))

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
