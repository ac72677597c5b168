"""Marks that make a fast board readable: where the fruit is, where a ghost is about to appear, and
how long the multiplier can still be raised. They show the world as it stands, so they rewind."""

import math
from collections.abc import Iterator

from components import Combo, Errand, Eyes, Fruit, Ghost, Spawns, Timer
from game.art import palette
from game.art.layout import TILE
from game.art.palette import Colour
from game.play.scoring import combo_of
from game.ui.drawing.camera import Camera, Point
from game.ui.drawing.painter import painter
from resources.rules import TICKS_PER_TURN
from resources.world import World
from systems.helpers.conditions import is_met

_MULTIPLIER_COLOURS = (
    *(palette.STEEL, palette.AQUA, palette.LIME, palette.YELLOW),
    *(palette.ORANGE, palette.RED, palette.PINK, palette.LILAC),
)
_NOTICE = 2 * TICKS_PER_TURN  # How long before a ghost appears it is announced.
_MOST_SIGNS = 16  # Of each sort.
_POINTS_FROM = 2.5  # Cells. Nearer than this, the fruit needs no pointer.


def multiplier_colour(multiplier: int) -> Colour:
    return _MULTIPLIER_COLOURS[max(1, min(multiplier, len(_MULTIPLIER_COLOURS))) - 1]


def multiplier_text(multiplier: int) -> str:
    return f"×{multiplier}"  # noqa: RUF001


def window_left(combo: Combo) -> float:
    """The share that is left of the time in which a crush raises the multiplier."""
    return min(1, combo.left / max(1, combo.turns * TICKS_PER_TURN))


def ghosts_due(world: World) -> Iterator[int]:
    """The cells in which a ghost is about to hatch or revive."""
    soon = world.now + (1 if world.turns else _NOTICE)
    for den, (spawns, timer) in world.each(Spawns, Timer)[:_MOST_SIGNS]:
        is_soon = timer.passed >= timer.turns - 1 if world.turns else timer.until <= soon
        for each in (spawns, *spawns.also) if is_soon else ():
            kind = world.catalogue.kinds.get(each.kind)
            is_hatching = each.when == "timer" and kind is not None and kind.has(Ghost)
            if is_hatching and (not each.only_if or is_met(world, each.only_if)):
                yield world.cell_of(den)
                break
    for ghost, eyes in world.each(Eyes)[:_MOST_SIGNS]:
        errand = world.get(ghost, Errand)
        home = errand.cell if errand else world.cell_of(ghost)
        if eyes.until <= soon and world.grid.distance(world.cell_of(ghost), home) <= 6:
            yield home


def draw_signs(world: World, camera: Camera, player: Point | None, is_still: bool) -> None:
    if world.tally.status != "playing":
        return
    pixel = max(1, camera.cell_size / TILE)
    beat = 0 if is_still or world.turns else round(1 + math.sin(world.now / 5))
    for cell in dict.fromkeys(ghosts_due(world)):
        x, y = camera.cell_centre(cell)
        _brackets(x, y, (9 + beat) * pixel, pixel, palette.BAD)
        painter().rect(x - 4 * pixel, y - 6 * pixel, 8 * pixel, 12 * pixel, palette.BAD)
        painter().rect(x - pixel, y - pixel, 2 * pixel, 5 * pixel, palette.WHITE)
        painter().rect(x - pixel, y - 4 * pixel, 2 * pixel, 2 * pixel, palette.WHITE)
    for fruit, _ in world.each(Fruit)[:_MOST_SIGNS]:
        point = camera.point_of(world.cell_of(fruit))
        _brackets(*camera.window_point(point), (10 + beat) * pixel, pixel, palette.GOOD)
        if player and math.dist(player, point) > _POINTS_FROM:
            _pointer(camera.window_point(player), camera.window_point(point), pixel)
    if player and (combo := combo_of(world)) and combo.left:
        x, y = camera.window_point(player)
        left, bottom = round(x - 9 * pixel), round(y - 12 * pixel)
        painter().rect(left - pixel, bottom - pixel, 20 * pixel, 4 * pixel, palette.INK)
        colour = multiplier_colour(combo.multiplier + 1)
        painter().rect(left, bottom, 18 * pixel * window_left(combo), 2 * pixel, colour)


def _brackets(x: float, y: float, reach: float, pixel: float, colour: Colour) -> None:
    """The four corners of a square."""
    long, thick = 6 * pixel, 2 * pixel
    arms = tuple(
        (x + (reach - width if right else -reach), y + (reach - height if up else -reach), *size)
        for right in (False, True)
        for up in (False, True)
        for size in ((long, thick), (thick, long))
        for width, height in [size]
    )
    painter().rects(arms, colour)


def _pointer(start: Point, end: Point, pixel: float) -> None:
    """A chevron that circles the player, on the side of what it points at."""
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    x, y = start[0] + math.cos(angle) * 16 * pixel, start[1] + math.sin(angle) * 16 * pixel
    for colour, thickness in ((palette.INK, 3.5), (palette.GOOD, 1.8)):
        for side in (angle + 2.4, angle - 2.4):
            tail = x + math.cos(side) * 5 * pixel, y + math.sin(side) * 5 * pixel
            painter().line(x, y, *tail, colour, thickness * pixel)
