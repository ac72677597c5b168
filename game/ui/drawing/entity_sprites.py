"""Keeps the scene's sprites in step with the world's entities."""

import math
from collections.abc import Iterable, Iterator

from components import Counts, Goal, Joined, Plate, Player, Ray, Scared, Timer
from components.display import Layer
from components.values import OFFSET
from game.art.appearance import (
    BEATEN_FRAME,
    Appearance,
    entity_appearance,
    runs_out_soon,
    settled_appearance,
)
from game.art.board import world_terrain
from game.art.layout import DEATH_FRAMES, TILES
from game.art.sheet import Sheet
from game.play.players import lead_player
from game.ui.drawing.camera import Camera, Point
from game.ui.drawing.motion import Motion
from game.ui.drawing.scene import BoardSprite, Scene
from resources.events import Event, Refusal
from resources.rules import TICKS_PER_SECOND
from resources.world import World

_FRAMES_A_SECOND = 6
_RESTING_FRAMES_A_SECOND = 2
_CHOMP = (1, 2, 2, 1, 0)
_CHOMPS_A_SECOND = 5
_IDLE_CHOMP_EVERY = 3.0
_BUMP_SECONDS = 0.16
_BUMP_CELLS = 0.2
_TICKS_A_FLASH = 28
_LAST_TURNS = 3  # In turns, fright is ending when this few are left.
_SIGNS = {
    "covered": "goal_covered",
    "pressed": "plate",
    "plate_pressed": "plate",
    "sensor_pressed": "plate",
}
_DEATH_SECONDS = 1.3
_SHOCK_SECONDS = 0.45  # A death's first frame is held, with the ghosts still there to be blamed.
_DEATH_FRAME_SECONDS = 0.1


class EntitySprites:
    """A sprite for each entity in view, with its idle, chomp and bump animations."""

    def __init__(self, world: World, camera: Camera, sheet: Sheet) -> None:
        self.world = world
        self.reduced_motion = False
        self.motion = Motion(world)
        self.scene = Scene(world_terrain(world), camera, sheet, self._things_at)
        self._camera = camera
        self._seconds = self._frame = 0.0
        self._bump: tuple[Refusal, float] | None = None
        self._running_out: set[int] = set()

    def take(self, world: World) -> None:
        """Follow another world with the same terrain."""
        self.world, self.motion, self._bump = world, Motion(world), None
        self.scene.reload_cells()

    def change_sheet(self, sheet: Sheet) -> None:
        self.scene.close()
        self.scene = Scene(self.scene.terrain, self._camera, sheet, self._things_at)

    def player(self) -> int | None:
        return lead_player(self.world)

    def cell_of(self, entity: int) -> int | None:
        """Where an entity is, or was last shown if it has been destroyed."""
        sprite = self.scene.sprites.get(entity)
        return self.world.cells.get(entity, sprite.cell if sprite else None)

    def player_point(self) -> Point | None:
        """Where the player is drawn."""
        if (entity := self.player()) is None:
            return None
        if sprite := self.scene.sprites.get(entity):
            return sprite.point
        cell = self.world.cells.get(entity)
        return None if cell is None else self._camera.point_of(cell)

    def refresh(self, entity: int, settled: bool = False) -> None:
        cell, sprite = self.world.cells.get(entity), self.scene.sprites.get(entity)
        was_at, joins = (sprite.cell, sprite.looks.joins) if sprite else (0, frozenset())
        if cell is None or not self.scene.is_built(cell):
            self.scene.hide(entity)
        else:
            appearance = settled_appearance if settled else entity_appearance
            self.scene.show(entity, cell, appearance(self.world, entity))
        sprite = self.scene.sprites.get(entity)
        now = sprite.looks.joins if sprite else frozenset()
        if now != joins:  # A part that goes or comes back changes the outline of the rest.
            self._refresh_pieces(was_at, joins)
            self._refresh_pieces(cell or 0, now)

    def is_ray(self, entity: int) -> bool:
        """Whether it is a cell of a beam, or was when last shown. Beams swap their ids about."""
        sprite = self.scene.sprites.get(entity)
        return bool(sprite and sprite.looks.ray) or self.world.has(entity, Ray)

    def switches(self) -> list[int]:
        """Those in view whose picture shows a counter, and so changes though they do not."""
        sprites = self.scene.sprites
        tiles = {
            key: sprites[key].looks.tile for key, _ in self.world.each(Counts) if key in sprites
        }
        return [key for key, tile in tiles.items() if tile.endswith("_on") or f"{tile}_on" in TILES]

    def refresh_floors(self, cell: int) -> list[Event]:
        """Goals and plates look different with something on them. Returns what has changed."""
        events = []
        for floor in self.world.grid.occupants[cell]:
            if self.world.has(floor, Goal) or self.world.has(floor, Plate):
                before = self._sign(floor)
                self.refresh(floor)
                after = self._sign(floor)
                if after != before and (after or before == "goal_covered"):
                    events.append(Event(after or "goal_uncovered", floor, cell))
        return events

    def jump(self, entities: Iterable[int], glide: bool) -> None:
        """Show the world as it is after an undo, a seek or an edit."""
        world, sprites = self.world, self.scene.sprites
        changed = {*entities, *self.motion.tweens, *dict(world.each(Player)), *self.switches()}
        self.motion.restart()
        self._lean(0)
        self._bump = None
        cells: set[int | None] = set()
        for entity in changed:
            before, cell = sprites.get(entity), world.cells.get(entity)
            was_at = before.point if before and not self.is_ray(entity) else None
            cells.update((cell, before.cell if before else None))
            self.refresh(entity, settled=True)
            if entity in sprites and not world.turns:
                self.motion.resume_stride(entity)
            elif entity in sprites and was_at and glide:
                self.motion.glide(entity, was_at, sprites[entity].point)
        for cell in cells:
            if cell is not None and self.scene.is_built(cell):
                self.refresh_floors(cell)

    def bump(self, refusal: Refusal) -> None:
        self._lean(0)
        self._bump = (refusal, self._seconds)

    def act(self, seconds: float, resting: bool) -> None:
        """Pose every sprite for this frame."""
        self._seconds += seconds
        scene, motion = self.scene, self.motion
        self._frame += seconds * (_RESTING_FRAMES_A_SECOND if resting else _FRAMES_A_SECOND)
        scene.animate(0 if self.reduced_motion else int(self._frame))
        self._warn_of_fright_ending()
        self._warn_of_timers()
        if self._bump:
            share = (self._seconds - self._bump[1]) / _BUMP_SECONDS
            self._lean(math.sin(math.pi * share) * _BUMP_CELLS if share < 1 else 0)
            self._bump = self._bump if share < 1 else None
        for entity in list(motion.tweens):
            point, size = motion.pose(entity)
            if sprite := scene.sprites.get(entity):
                if entity not in motion.tweens and self.world.cells.get(entity) == sprite.cell:
                    point = self._camera.point_of(sprite.cell)  # It may have been put elsewhere.
                sprite.move_to(point, size)
        for player, _ in self.world.each(Player):
            if player in scene.sprites:
                self._chomp(scene.sprites[player], player in motion.tweens)

    def _refresh_pieces(self, cell: int, steps: Iterable[tuple[int, int]]) -> None:
        world, sprites = self.world, self.scene.sprites
        for dx, dy in steps:
            for part in world.at(cell + dy * world.grid.width + dx, Joined):
                if part in sprites and part not in self.motion.tweens:
                    self.scene.show(part, sprites[part].cell, entity_appearance(world, part))

    def _warn_of_timers(self) -> None:
        """In real time a timer holds only a deadline, so nothing announces that it is near."""
        world, sprites = self.world, self.scene.sprites
        timers = () if world.turns else world.each(Timer)
        soon = {key for key, timer in timers if key in sprites and runs_out_soon(timer, world)}
        for entity in soon ^ self._running_out:
            if entity in world.cells:
                self.refresh(entity)
        self._running_out = soon

    def _things_at(self, cell: int) -> Iterator[tuple[int, Appearance]]:
        for entity in self.world.grid.occupants[cell]:
            yield entity, settled_appearance(self.world, entity)

    def _sign(self, floor: int) -> str | None:
        sprite = self.scene.sprites.get(floor)
        return _SIGNS.get(sprite.looks.tile) if sprite else None

    def _lean(self, distance: float) -> None:
        if self._bump:
            refusal = self._bump[0]
            dx, dy = next(step for way, step in OFFSET.items() if way == refusal.direction)
            for sprite in filter(None, map(self.scene.sprites.get, refusal.movers)):
                x, y = self._camera.point_of(sprite.cell)
                reach = distance if sprite.looks.layer == Layer.PLAYER else distance / 3
                sprite.move_to((x + dx * reach, y + dy * reach))

    def _chomp(self, player: BoardSprite, is_moving: bool) -> None:
        world = self.world
        if not player.looks.chomps:
            return
        if is_moving:
            # In real time the jaw follows the world's clock, and so stops with a pause.
            beat = self._seconds if world.turns else world.now / TICKS_PER_SECOND
            player.show_frame(_CHOMP[int(beat * _CHOMPS_A_SECOND * len(_CHOMP)) % len(_CHOMP)])
        elif world.tally.status == "won":
            player.show_frame(2)
        else:
            yawning = self._seconds % _IDLE_CHOMP_EVERY > _IDLE_CHOMP_EVERY - 0.25
            player.show_frame(int(yawning and not self.reduced_motion))

    def _warn_of_fright_ending(self) -> None:
        world = self.world
        for ghost, scared in world.each(Scared):
            sprite = self.scene.sprites.get(ghost)
            if sprite and sprite.looks.tile in ("scared", "flash"):
                tile = "flash" if scared.until and self._is_flash(scared.until) else "scared"
                if tile != sprite.looks.tile:
                    self.scene.show(ghost, sprite.cell, sprite.looks._replace(tile=tile))

    def _is_flash(self, until: int) -> bool:
        world, left = self.world, until - self.world.now
        if world.turns:
            return left <= _LAST_TURNS and (self.reduced_motion or self._seconds % 0.5 < 0.25)
        warning = min(world.timing.flashes * _TICKS_A_FLASH, world.timing.fright * 3 // 4)
        is_lit = (warning - left) / _TICKS_A_FLASH % 1 < 0.5
        return left <= warning and (self.reduced_motion or is_lit)


class DeathAnimation:
    """The player's death, played over sprites left as they were: the world has moved on."""

    def __init__(self, player: int, is_final: bool) -> None:
        self.stale: set[int] = {player}  # The entities to refresh afterwards.
        self._player = player
        self._is_final = is_final
        self._seconds = 0.0
        self._looks: Appearance | None = None

    @property
    def is_over(self) -> bool:
        return self._seconds >= _DEATH_SECONDS

    def play(self, scene: Scene, seconds: float) -> None:
        self._seconds += seconds
        frame = max(0, int((self._seconds - _SHOCK_SECONDS) / _DEATH_FRAME_SECONDS + 1))
        # With no life left the body stays, and so does the ghost, to show how the level was lost.
        if frame and not self._is_final:
            ghosts = [key for key, each in scene.sprites.items() if each.looks.layer == Layer.GHOST]
            self.stale.update(ghosts)
            for ghost in ghosts:
                scene.hide(ghost)
        if sprite := scene.sprites.get(self._player):
            self._looks = looks = self._looks or sprite.looks
            point = sprite.point
            frame = min(frame, BEATEN_FRAME if self._is_final else DEATH_FRAMES - 1)
            if looks.chomps:
                scene.show(self._player, sprite.cell, looks.dying(frame))
            # A player with a picture of its own has no frames for this, and dwindles instead.
            sprite.move_to(point, 1 if looks.chomps else 1 - frame / DEATH_FRAMES)
