"""What the debugger can draw over the board, and the tab that switches it on."""

from collections.abc import Iterable
from enum import Enum
from functools import partial

from components import Ghost, Scared, Velocity, Waiting
from components.values import OFFSET
from game.art import font, palette
from game.art.palette import Colour
from game.art.pictures import main_colour
from game.debugger.foresight import Coming, Prediction, choices, forecast, predictions
from game.play.previews import target_of
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.tab import FormTab
from game.ui.drawing.painter import painter
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label, Toggle
from resources.grid import Grid
from resources.rules import TICKS_PER_SECOND

_FORECAST_LIFE = 20  # Ticks. Its far end would otherwise creep back to the ghost.


class OverlayKind(Enum):
    """An overlay that can be switched on: its name and its description."""

    GRID = "Grid and coordinates", "x grows to the right and y downward, from 0."
    COLLISIONS = (
        "Predicted collisions",
        "On each side of each actor: a green arrow is free, orange pushes, a red bar is refused.",
    )
    CHOICES = (
        "Ghosts' choices",
        "Frames are the ways open to a ghost. The arrow is the one it takes.",
    )
    PATHS = (
        "Ghosts' targets and paths",
        "Where each ghost aims, and goes if the player keeps to the same keys, or waits.",
    )
    FRIGHT = "Fright timers", "The seconds, or turns, that each ghost stays scared."


class Overlays:
    """Draws the overlays that are on, and keeps the ghosts' forecast current for them."""

    def __init__(self, state: DebuggerState, shown: set[OverlayKind]) -> None:
        self._state, self._world, self._shown = state, state.world, shown
        self._forecast: dict[int, list[Coming]] = {}
        self._forecast_tick = 0
        self._assumed: object = None

    def update(self) -> None:
        state, session, tick = self._state, self._state.session, self._world.tick
        if self._shown.isdisjoint((OverlayKind.CHOICES, OverlayKind.PATHS)):
            self._assumed = None
            return
        # Only input can take the game off its forecast, so that holds until the input changes.
        moves = session.history.inputs[self._forecast_tick : tick]
        assumed = state.jumps, session.controls, self._world.tally.lives
        is_stale = len(moves) >= (1 if self._world.turns else _FORECAST_LIFE) or len(set(moves)) > 1
        if (is_stale or assumed != self._assumed) and not session.unfinished:
            self._assumed, self._forecast_tick = assumed, tick
            state.stopwatch.run(False)
            self._forecast = forecast(session)
            state.stopwatch.run(True)

    def draw(self) -> None:
        state, world, shown = self._state, self._world, self._shown
        if OverlayKind.GRID in shown:
            camera = state.view.camera
            sight = camera.rect, camera.corner, camera.cell_size, camera.width, camera.height
            painter().repeat("grid", sight, self._draw_grid)
        if OverlayKind.COLLISIONS in shown:
            draw_predictions(state, dict(world.each(Velocity)))
        for ghost, cell in state.in_view(dict(world.each(Ghost)) if shown else ()):
            coming = [step for step in self._forecast.get(ghost, ()) if step.tick > world.tick]
            if OverlayKind.PATHS in shown:
                self._draw_path(ghost, cell, coming)
            if OverlayKind.CHOICES in shown and not world.has(ghost, Waiting):
                self._draw_choices(ghost, cell, coming)
        if OverlayKind.FRIGHT in shown:
            self._draw_timers()

    def _draw_grid(self) -> None:
        camera, grid = self._state.view.camera, self._world.grid
        self._state.view.overlay.grid(palette.faded(palette.MIST, 0.25))
        columns, rows = camera.visible()
        size, scale = camera.cell_size, max(1, camera.cell_size // 24)
        width = (font.width(str(max(grid.width, grid.height))) + 5) * scale
        height = font.LINE_HEIGHT * scale
        every = next((step for step in (1, 2, 5, 10) if step * size >= width), 20)
        # Outside the board if there is room, and otherwise on its outermost cells.
        area, room = camera.board_rect(), camera.rect
        left = max(area.left - width / 2, room.left + width / 2)
        top = min(area.top + height / 2, room.top - height / 2)
        write = partial(painter().text, colour=palette.TEXT, scale=scale, align="center")
        for x in range(columns.start + -columns.start % every, columns.stop, every):
            write(str(x), camera.window_point((x, 0))[0], top - height / 2)
        for y in range(rows.start + -rows.start % every, rows.stop, every):
            if (down := camera.window_point((0, y))[1]) <= top - height:
                write(str(y), left, down - height / 2)

    def _draw_path(self, ghost: int, cell: int, coming: list[Coming]) -> None:
        view, colour, path = self._state.view, self._colour_of(ghost), []
        pixel = max(1, view.camera.cell_size // 16)
        lane = (ghost % 4 * 2 - 3) * pixel  # Paths along one corridor lie side by side.
        for start, end in _straights(self._world.grid, cell, coming):
            x1, y1, x2, y2 = (*view.camera.cell_centre(start), *view.camera.cell_centre(end))
            left, bottom = min(x1, x2) + lane - pixel, min(y1, y2) + lane - pixel
            path.append((left, bottom, abs(x2 - x1) + 2 * pixel, abs(y2 - y1) + 2 * pixel))
        painter().rects(tuple(path), colour)
        if target := target_of(self._world, ghost):
            # A target off the board is drawn at the nearest edge.
            area, half = view.camera.board_rect(), view.camera.cell_size / 2
            x, y = view.camera.window_point(target)
            x = max(area.left + half, min(x, area.right - half))
            y = max(area.bottom + half, min(y, area.top - half))
            painter().line(*view.camera.cell_centre(cell), x, y, palette.faded(colour, 0.45), pixel)
            for reach in (half, half / 2):
                painter().frame((x - reach, y - reach, 2 * reach, 2 * reach), colour, pixel)

    def _draw_choices(self, ghost: int, cell: int, coming: list[Coming]) -> None:
        overlay, colour = self._state.view.overlay, self._colour_of(ghost)
        for way in choices(self._state.session, ghost):
            overlay.outline(self._world.grid.next[way][cell], colour)
        if coming:
            overlay.arrow(cell, coming[0].direction, palette.WHITE)

    def _draw_timers(self) -> None:
        world, view = self._world, self._state.view
        scared, scale = dict(world.each(Scared)), max(1, view.camera.cell_size // 16)
        for entity, cell in self._state.in_view(scared):
            left = max(0, scared[entity].until - world.now)
            text = str(left) if world.turns else f"{left / TICKS_PER_SECOND:.1f}"
            x, y = view.camera.cell_centre(cell)
            text, above = text if scared[entity].until else "∞", y + view.camera.cell_size / 2
            painter().text(text, x, above, palette.WHITE, scale, "center", shadow=True)

    def _colour_of(self, ghost: int) -> Colour:
        return main_colour(self._state.view.sheet, self._world.kind_of(ghost))


class OverlaysTab(FormTab):
    """The tab with a switch for each overlay."""

    title = "Overlays"
    choose = "Switch"
    help = "Overlays stay on the board whichever tab is showing."

    def __init__(self, state: DebuggerState, shown: set[OverlayKind]) -> None:
        super().__init__(state)
        rows: list[Widget] = []
        for kind in OverlayKind:
            name, about = kind.value
            get = partial(shown.__contains__, kind)
            rows += Toggle(name, get, partial(_switch, shown, kind)), Label(about)
        self.form.set(rows)


def _switch(shown: set[OverlayKind], kind: OverlayKind, on: bool) -> None:
    (shown.add if on else shown.discard)(kind)


def prediction_colour(side: Prediction) -> Colour:
    return palette.BAD if side.refusal else palette.WARNING if side.brings else palette.GOOD


def draw_predictions(state: DebuggerState, actors: Iterable[int]) -> None:
    view, size = state.view, state.view.camera.cell_size
    for actor, cell in state.in_view(actors):
        x, y = view.camera.cell_centre(cell)
        for way, side in predictions(state.session, actor).items():
            if side.refusal is None:
                view.overlay.arrow(cell, way, prediction_colour(side))
                continue
            dx, dy = OFFSET[way]
            width, height = (size / 8, size * 3 / 4) if dx else (size * 3 / 4, size / 8)
            left, bottom = x + (dx * size - width) / 2, y - (dy * size + height) / 2
            painter().rect(left, bottom, width, height, prediction_colour(side))


def _straights(grid: Grid, cell: int, steps: list[Coming]) -> list[tuple[int, int]]:
    """The two ends of each straight part of a path. It has gaps at tunnels and portals."""
    straights: list[tuple[int, int]] = []
    heading = None
    for _, direction, target in steps:
        if grid.distance(cell, target) != 1:
            heading = None
        else:
            straights.append((straights.pop()[0] if direction == heading else cell, target))
            heading = direction
        cell = target
    return straights
