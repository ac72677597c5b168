"""Draws the ghosts' previews: each one's coming step or rest, its target and its shy radius."""

import math
from functools import lru_cache
from itertools import islice

from PIL.Image import Image

from components import Ghost
from components.values import OFFSET
from game.art import font, palette
from game.art.appearance import entity_appearance
from game.art.layout import TILE
from game.art.palette import Colour
from game.art.pictures import main_colour, picture
from game.play.previews import MOST_GHOSTS, Preview, previews
from game.play.session import Session
from game.ui.drawing.board_view import BoardView
from game.ui.drawing.painter import Area, painter
from resources.grid import Grid
from systems.helpers.targeting import Point, is_within

_KEYS = str.maketrans({"l": "←", "u": "↑", "r": "→", "d": "↓", "w": " or wait"})
_MOST_CELLS = 2000  # Of those nearest a shy ghost, that are tinted.


class GhostMarks:
    """Follows a session, and works its previews out once for each position that stays on screen."""

    def __init__(self, session: Session, view: BoardView) -> None:
        self._session, self._view = session, view
        self._feed = session.watch()
        self._previews: list[Preview] | None = None
        self._tick = 0
        self._aimed_at: list[Point] = []  # Sights on one cell are drawn round each other.

    def update(self) -> None:
        changes, tick = self._feed.take(), self._session.world.tick
        if changes.entities or changes.jumped or tick != self._tick:
            self._previews, self._tick = None, tick

    def draw(self) -> None:
        self.update()
        if self._view.busy:
            return
        if self._previews is None:
            self._previews = previews(self._session)
        world, sheet = self._session.world, self._view.sheet
        colours = [main_colour(sheet, world.kind_of(each.ghost)) for each in self._previews]
        self._aimed_at.clear()
        for draw in (self._draw_radius, self._draw_target, self._draw_steps):
            for preview, colour in zip(self._previews, colours, strict=True):
                draw(preview, world.cells[preview.ghost], colour)
        for cell in {world.cells[each.ghost] for each in self._previews}:
            self._draw_crowd(cell)

    @property
    def _pixel(self) -> int:
        return max(1, round(self._view.camera.cell_size / TILE))

    def _draw_crowd(self, cell: int) -> None:
        """One ghost hides another in its cell, so each gets a small picture along the bottom."""
        world, area = self._session.world, self._view.camera.cell_rect(cell)
        ghosts = world.at(cell, Ghost)
        for place, ghost in enumerate(ghosts[:3] if len(ghosts) > 1 else ()):
            scale = max(1, self._pixel // 2)
            left = area.left + place * (area.width - TILE * scale) / (min(3, len(ghosts)) - 1)
            painter().rect(left, area.bottom, TILE * scale, TILE * scale, palette.INK)
            painter().picture(self._face(ghost), left, area.bottom, scale, palette.WHITE)

    def _face(self, ghost: int) -> Image:
        return picture(self._view.sheet, entity_appearance(self._session.world, ghost))

    def _draw_radius(self, preview: Preview, cell: int, colour: Colour) -> None:
        if preview.shy_within:
            grid, camera = self._session.world.grid, self._view.camera
            view = camera.corner, camera.cell_size
            inside, edge = _radius(grid, cell, preview.shy_within, *view)
            painter().rects(inside, palette.faded(colour, 0.12))
            painter().rects(edge, colour)

    def _draw_target(self, preview: Preview, cell: int, colour: Colour) -> None:
        """A sight. One that is off the board is drawn at the edge, with the way to it."""
        if preview.target is None:
            return
        grid, (x, y) = self._session.world.grid, preview.target
        nearest = max(0, min(x, grid.width - 1)), max(0, min(y, grid.height - 1))
        camera, earlier = self._view.camera, self._aimed_at.count(nearest)
        self._aimed_at.append(nearest)
        reach = camera.cell_size * 9 / TILE + self._pixel * earlier
        sight = camera.window_point(nearest)
        painter().rects(_sight(*sight, reach, self._pixel), colour)
        gaze = _gaze(camera.cell_centre(cell), sight, reach, self._pixel)
        painter().rects(gaze, palette.faded(colour, 0.7))
        for way, (dx, dy) in OFFSET.items():
            if (x - nearest[0]) * dx + (y - nearest[1]) * dy > 0:
                self._view.overlay.arrow(grid.cell(*nearest), way, colour)

    def _draw_steps(self, preview: Preview, cell: int, colour: Colour) -> None:
        camera, pixel = self._view.camera, self._pixel
        if preview.rests:
            x, y = (place + 4 * pixel for place in camera.cell_centre(cell))
            painter().text("zZ", x, y, palette.TEXT, _text_scale(pixel) + 1, shadow=True)
        for step, letters in preview.steps.items():
            (x, y), (dx, dy) = camera.cell_centre(cell), OFFSET[step.direction]
            x, y = x + dx * 11 * pixel, y - dy * 11 * pixel
            painter().rects(_arrow(x, y, (dx, dy), pixel, 1), colour)
            painter().rects(_arrow(x, y, (dx, dy), pixel, 0), palette.WHITE)
            if self._session.world.grid.distance(cell, step.cell) > 1:
                area, faint = camera.cell_rect(step.cell), palette.faded(palette.WHITE, 0.45)
                face = self._face(preview.ghost)  # It goes through a portal, or is carried.
                painter().picture(face, area.left, area.bottom, area.width / TILE, faint)
            if not preview.is_sure:
                # Beside the arrow, so that it hides little of the next cell.
                place = (x + dx * 2 * pixel, y + 7 * pixel) if dx else (x, y - dy * 4.5 * pixel)
                moves = letters.translate(_KEYS).removeprefix(" or ")
                _keycap(f"if {moves}", *place, _text_scale(pixel), colour)


def _text_scale(pixel: int) -> int:
    return 1 if pixel < 3 else 2


def _keycap(text: str, x: float, y: float, scale: int, border: Colour) -> None:
    """The player's moves, drawn as the key bar draws keys, and centred on a point."""
    width, height = (font.width(text) + 5) * scale, (font.LINE_HEIGHT + 1) * scale
    area = round(x - width / 2), round(y - height / 2), width, height
    painter().rect(*area, palette.SHADE)
    painter().frame(area, border, scale)
    painter().text(text, x, area[1], palette.TEXT, scale, "center")


def _arrow(x: float, y: float, way: Point, pixel: int, border: int) -> tuple[Area, ...]:
    (dx, dy), rows = way, []
    for row in range(3):
        along, breadth = (row - 1) * pixel, (6 - 2 * row + 2 * border) * pixel
        depth = (1 + 2 * border) * pixel
        width, height = (depth, breadth) if dx else (breadth, depth)
        rows.append((x + dx * along - width / 2, y - dy * along - height / 2, width, height))
    return tuple(rows)


@lru_cache(maxsize=64)
def _sight(x: float, y: float, reach: float, pixel: int) -> tuple[Area, ...]:
    """A dotted circle, which no tile looks like."""
    angles = (math.tau * step / 20 for step in range(20))
    centres = ((x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle in angles)
    return tuple((round(a - pixel / 2), round(b - pixel / 2), pixel, pixel) for a, b in centres)


@lru_cache(maxsize=64)
def _gaze(
    start: tuple[float, float], end: tuple[float, float], gap: float, pixel: int
) -> tuple[Area, ...]:
    """Dots in a straight line, which stop short of both ends."""
    length = math.dist(start, end)
    shares = (far / length for far in range(round(gap * 1.6), round(length - gap), 4 * pixel))
    points = ([a + (b - a) * share for a, b in zip(start, end, strict=True)] for share in shares)
    return tuple((round(x - pixel / 2), round(y - pixel / 2), pixel, pixel) for x, y in points)


@lru_cache(maxsize=MOST_GHOSTS)
def _radius(
    grid: Grid, cell: int, distance: int, corner: tuple[float, float], size: int
) -> tuple[tuple[Area, ...], tuple[Area, ...]]:
    """The ghost's own floor that is within the distance, and a dash where that floor goes on."""
    floor = {grid.xy(each) for each in islice(grid.flood(cell), _MOST_CELLS)}
    near = {point for point in floor if is_within(point, grid.xy(cell), distance)}
    inside, edge, thick = [], [], max(1, size // TILE)
    for across, down in near:
        x, y = corner[0] + (across + 0.5) * size, corner[1] - (down + 0.5) * size
        inside.append((x - size / 2, y - size / 2, size, size))
        for dx, dy in OFFSET.values():
            if (beyond := (across + dx, down + dy)) in floor and beyond not in near:
                width, height = (thick, size * 3 / 4) if dx else (size * 3 / 4, thick)
                left, bottom = x + (dx * size - width) / 2, y - (dy * size + height) / 2
                edge.append((left, bottom, width, height))
    return tuple(inside), tuple(edge)
