"""A game in progress, on screen. It only reads: it follows the session's feed."""

from typing import NamedTuple

from components import Crushes, Player, Ray, Refills, Spawned
from game.art.sheet import Sheet
from game.play.feed import Changes
from game.play.scoring import is_for_score
from game.play.session import Session
from game.ui.drawing.camera import Camera
from game.ui.drawing.effects import Effects
from game.ui.drawing.entity_sprites import DeathAnimation, EntitySprites
from game.ui.drawing.impact import Impact
from game.ui.drawing.milestones import Milestones, with_points_scored
from game.ui.drawing.overlay import Overlay
from game.ui.drawing.painter import painter
from game.ui.drawing.signs import draw_signs
from resources.events import Event, Refusal
from resources.rules import SUBTICKS, TICKS_PER_SECOND
from resources.state import Counters
from systems.engine.plan import Step

_STEP_EVENTS = {"walk": "step", "push": "push", "pull": "push", "slide": "slide", "drag": "push"}
# In real time these happen between cells.
_TOUCHES = ("caught", "ghost_eaten", "kicked")
_ENDINGS = ("caught", "won", "lost")
_LONGEST_RUN_ON = TICKS_PER_SECOND * SUBTICKS  # An ending does not wait for a very slow step.
_RESTS_AFTER = 2.0  # Seconds with no change to the game. Every effect is over by then.


class _Cue(NamedTuple):
    """Something to show once a mover has got there."""

    time: float
    entity: int | None = None
    floors_of: int | None = None
    event: Event | None = None


class BoardView:
    """Draws a session's board, and animates the changes that its feed reports."""

    def __init__(
        self, session: Session, sheet: Sheet, reduced_motion: bool, camera: Camera | None = None
    ) -> None:
        grid = session.world.grid
        self._is_for_score = is_for_score(session.level)
        self.camera = camera or Camera(grid.width, grid.height, fills=self._is_for_score)
        self.overlay = Overlay(self.camera)
        self._sprites = EntitySprites(session.world, self.camera, sheet)
        self._effects = Effects(self.camera)
        self.configure(sheet, reduced_motion)
        self._watch(session)

    def _watch(self, session: Session) -> None:
        self._session = session  # A world's entities last only as long as its session.
        self._world = session.world
        self._feed = session.watch()
        self._cues: list[_Cue] = []
        self._due: list[Event] = []
        self._death: DeathAnimation | None = None
        self._leant_on: Refusal | None = None
        self._seconds_unchanged = 0.0
        self._counts = self._shown_counts()
        self._impact, self._milestones = Impact(), Milestones(self._world)
        self._follow_player(0)

    def take(self, session: Session) -> None:
        """Show another game of the same level, keeping the camera, textures and sprites."""
        self._effects.clear()
        self._sprites.take(session.world)
        self._watch(session)

    @property
    def sheet(self) -> Sheet:
        return self._sprites.scene.textures.sheet

    def configure(self, sheet: Sheet, reduced_motion: bool) -> None:
        if sheet is not self.sheet:
            self._sprites.change_sheet(sheet)
        self.reduced_motion = reduced_motion
        self._sprites.reduced_motion = self._effects.reduced_motion = reduced_motion
        self.camera.smooth = not reduced_motion

    @property
    def problems(self) -> list[str]:
        """Why some pictures seen so far are drawn as a question mark."""
        return self._sprites.scene.textures.problems

    @property
    def holding(self) -> bool:
        """Whether the player's death is being shown. Real time should wait for it."""
        return self._death is not None

    @property
    def busy(self) -> bool:
        """Whether the last move is still playing out."""
        motion, world = self._sprites.motion, self._world
        is_overdue = not world.turns and motion.now > world.time + _LONGEST_RUN_ON
        is_moving = (motion.tweens or self._cues) and not is_overdue
        return bool(is_moving or self._death or self._effects.flash)

    @property
    def resting(self) -> bool:
        """Whether only idle animation is left, which then slows down."""
        return self._seconds_unchanged > _RESTS_AFTER

    def take_stop(self) -> float:
        """The seconds for which real time should stand still for a blow, given once."""
        stop = self._impact.take_stop()
        return 0 if self._world.turns else stop

    def update(self, seconds: float, tick_fraction: float = 0) -> list[Event]:
        """Catch up with the game. Returns the events that are seen to happen in this frame."""
        changes, sprites = self._feed.take(), self._sprites
        is_changing = changes.entities or changes.refusals or changes.jumped or self.busy
        self._seconds_unchanged = 0 if is_changing else self._seconds_unchanged + seconds
        if self._death and (self._death.is_over or changes.jumped or changes.entities):
            self._jump(self._death.stale, glide=False)
        counts, self._counts = self._counts, self._shown_counts()
        if counts == self._counts:  # A counter that is off the HUD changes unseen and unheard.
            changes.events = [event for event in changes.events if event.name != "counted"]
        changes.events = with_points_scored(self._world, changes.events)
        changes.events += self._milestones.passed()
        self._impact.advance(seconds)
        if changes.jumped:
            self._impact.clear()
            self._effects.clear()
            self._jump(changes.entities, glide=not self.reduced_motion)
        else:
            self._read(changes)
        self._effects.advance(seconds)
        if not self._death:
            sprites.motion.advance(seconds, tick_fraction)
            if self._world.turns and self.reduced_motion:
                sprites.motion.now = max(sprites.motion.now, sprites.motion.end)
            self._show_cues(sprites.motion.now)
            sprites.act(seconds, self.resting)
        if self._death:
            self._death.play(sprites.scene, seconds)
        self._follow_player(seconds)
        due, self._due = self._due, []
        return due

    def draw(self) -> None:
        self._sprites.scene.draw(self._effects.flash, self._impact.offset)
        with self._world, painter().clipped(self.camera.rect):
            if self._is_for_score and not self._death:
                player = self._sprites.player_point()
                draw_signs(self._world, self.camera, player, self.reduced_motion)
            self._effects.draw()

    def close(self) -> None:
        self._sprites.scene.close()

    def _shown_counts(self) -> list[tuple[str, int]]:
        counters = self._world.resource(Counters)
        return [each for each in counters.values if each[0] in counters.shown]

    def _follow_player(self, seconds: float) -> None:
        if point := self._sprites.player_point():
            self.camera.follow(point, seconds)

    def _jump(self, entities: set[int], glide: bool) -> None:
        cues, self._cues, self._death = self._cues, [], None
        self._sprites.jump(entities | {cue.entity for cue in cues if cue.entity}, glide)
        for cue in cues:
            if cue.floors_of is not None:
                self._sprites.refresh_floors(cue.floors_of)

    def _read(self, changes: Changes) -> None:
        if not self._world.turns and any(event.name == "caught" for event in changes.events):
            self._show_cues(float("inf"))
            for event in changes.events:
                self._announce(event)
            if self._death:
                moved_from = (step.origin for plan in changes.moves for step in plan.steps)
                self._cues += (_Cue(0, floors_of=cell) for cell in moved_from)
                self._death.stale |= changes.entities
            return
        self._show_refusal(changes)
        if changes.entities or changes.events:
            self._schedule(changes)

    def _show_refusal(self, changes: Changes) -> None:
        """Bump for a refused move. In real time that is once for each push, and not for walls."""
        refusal = changes.refusals[-1] if changes.refusals else None
        is_push = refusal is not None and len(refusal.movers) > 1
        if (
            refusal
            and refusal.movers
            and (self._world.turns or (is_push and refusal != self._leant_on))
        ):
            self._due.append(Event("bump", refusal.movers[0], refusal.culprit))
            if is_push:
                self._effects.blame(self.camera.point_of(refusal.culprit))
            if not self.reduced_motion:
                self._sprites.bump(refusal)
        self._leant_on = self._world.refusal

    def _schedule(self, changes: Changes) -> None:
        world, sprites, motion = self._world, self._sprites, self._sprites.motion
        self._drop_stale_tweens(changes)
        steps = self._time_steps(changes)
        reached = {step.target: time for step, time in steps}
        for step, time in steps:
            self._cues += (_Cue(time, floors_of=step.origin), _Cue(time, floors_of=step.target))
        stepped = {step.entity for plan in changes.moves for step in plan.steps}
        settled = max(reached.values(), default=motion.now)
        if changes.events:
            self._cues += (_Cue(settled, switch) for switch in sprites.switches())
        for entity in changes.entities:
            cell = sprites.cell_of(entity)
            if sprites.is_ray(entity) and entity not in motion.tweens:
                self._relay_beam(entity, settled)
            elif entity in motion.tweens and (entity not in world.cells or self._is_reused(entity)):
                self._cues.append(_Cue(motion.tweens[entity][-1].end, entity))
            elif cell in reached and entity not in motion.tweens:
                self._cues.append(_Cue(reached[cell], entity))
            else:
                if cell is not None and entity not in stepped and sprites.scene.is_built(cell):
                    self._cues.append(_Cue(motion.now, floors_of=cell))
                sprites.refresh(entity)
        # A crush is felt when the block is seen to get there.
        crushed = {event.cell for event in changes.events if event.name == "crushed"}
        for event in changes.events:
            time = motion.now if event.cell is None else reached.get(event.cell, motion.now)
            is_crush = event.name == "ghost_eaten" and event.cell in crushed
            if event.name in _TOUCHES and not (world.turns or is_crush):
                time = motion.now
            elif event.name in _ENDINGS:
                time = motion.end if world.turns else max(reached.values(), default=time)
            self._cues.append(_Cue(time, event=event))

    def _relay_beam(self, ray: int, time: float) -> None:
        """A whole beam changes at one moment, and with it what it lit and what it now lights."""
        scene = self._sprites.scene
        cells = {
            self._world.cells.get(ray),
            scene.sprites[ray].cell if ray in scene.sprites else None,
        }
        self._cues.append(_Cue(time, ray))
        self._cues += (
            _Cue(time, floors_of=c) for c in cells if c is not None and scene.is_built(c)
        )

    def _is_reused(self, entity: int) -> bool:
        """Whether what is gliding under this id has gone, and something else has been given it."""
        world, target = self._world, self._sprites.motion.tweens[entity][-1].target
        is_elsewhere = target != world.grid.xy(world.cells[entity])
        return world.has(entity, Ray) or (is_elsewhere and world.has(entity, Spawned))

    def _drop_stale_tweens(self, changes: Changes) -> None:
        """A ghost that is gone does not finish its step, nor does whatever has taken its id."""
        world, tweens = self._world, self._sprites.motion.tweens
        eaten = {event.entity for event in changes.events if event.name == "ghost_eaten"}
        stepped = {step.entity for plan in changes.moves for step in plan.steps}
        for entity in () if world.turns else (changes.entities & tweens.keys()) - stepped:
            cell = world.cells.get(entity)
            is_elsewhere = cell is not None and tweens[entity][-1].target != world.grid.xy(cell)
            if is_elsewhere or (cell is None and entity in eaten):
                del tweens[entity]

    def _time_steps(self, changes: Changes) -> list[tuple[Step, float]]:
        world, motion, is_built = self._world, self._sprites.motion, self._sprites.scene.is_built
        moves = [
            plan
            for plan in changes.moves
            if any(is_built(step.target) or is_built(step.origin) for step in plan.steps)
        ]
        if not moves:
            return []
        if world.turns:
            self._show_cues(float("inf"))
            for entity in motion.tweens.keys() - changes.entities:
                self._sprites.refresh(entity)
            steps = motion.play_turn(moves)
        else:
            steps = motion.play_strides(step for plan in moves for step in plan.steps)
        for step, time in steps:
            if step.via:
                self._cues.append(_Cue(time, event=Event("portal", step.entity, step.target)))
            is_footstep = world.turns and world.has(step.entity, Player)
            if step.cause == "slide":
                self._cues.append(_Cue(time, event=Event("slide", step.entity, step.origin)))
            elif step.cause not in ("walk", "drive") or is_footstep:
                self._announce(Event(_STEP_EVENTS[step.cause], step.entity, step.origin))
        return steps

    def _show_cues(self, until: float) -> None:
        due = sorted((cue for cue in self._cues if cue.time <= until), key=lambda cue: cue.time)
        self._cues = [cue for cue in self._cues if cue.time > until]
        for cue in due:
            if cue.entity is not None:
                self._sprites.refresh(cue.entity)
            elif cue.floors_of is not None:
                for event in self._sprites.refresh_floors(cue.floors_of):
                    self._announce(event)
            elif cue.event:
                self._announce(cue.event)

    def _announce(self, event: Event) -> None:
        self._due.append(event)
        sprites = self._sprites
        if event.name == "caught" and event.entity is not None:
            self._death = DeathAnimation(event.entity, is_final=self._world.tally.status == "lost")
        point = sprites.player_point()
        if event.cell is not None:
            point = self.camera.point_of(event.cell) if sprites.scene.is_built(event.cell) else None
        if not point:
            return
        self._effects.react(event, point)
        if self.reduced_motion:
            return
        self._impact.react(event)
        world, entity = self._world, event.entity or 0
        if event.name == "slide" and not world.turns and world.has(entity, Crushes):
            if not world.at(event.cell or 0, Player):
                self._effects.trail(point)
        elif event.name == "refilled" and (refills := world.get(entity, Refills)):
            self._effects.sweep(refills.part)
