"""The picture of a world's map: its road, and each stop with what has been earned there."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import cycle, pairwise

from PIL import Image, ImageDraw, ImageFilter

from components import Block, Ghost
from game.art import font, palette
from game.art.palette import Colour
from game.art.pictures import kind_picture
from game.art.sheet import Sheet
from game.art.themes import THEMES
from game.art.trail import Point, Trail, line
from game.levels.campaign import Stop
from game.levels.level import Level
from game.saves.progress import Summary

_PELLET_PITCH = 8
_PROP_CLEARANCE = 27
_AREA_TO_A_PROP = 14_000


def cast_of(levels: Iterable[Level], sheet: Sheet, part: type) -> list[Image.Image]:
    """The pictures of the levels' kinds that have a component, the most used first."""
    kinds = [
        level.catalogue.kinds[name] for level in levels if not level.error for name in level.counts
    ]
    pictures = {kind.name: kind_picture(sheet, kind) for kind in kinds if kind.has(part)}
    uses = Counter(kind.name for kind in kinds if kind.name in pictures)
    return [pictures[name] for name, _ in uses.most_common()]


def map_picture(
    trail: Trail, records: Mapping[Stop, Summary], levels: Sequence[Level], sheet: Sheet
) -> Image.Image:
    """The road is lit, and its pellets eaten, up to each stop that is solved."""
    theme = THEMES[trail.world.theme]
    image = theme.backdrop(trail.width, trail.height).convert("RGBA")
    _draw_roads(image, trail, records, theme.accent)
    _scatter(image, trail, cast_of(levels, sheet, Block))
    guards = cast_of(levels, sheet, Ghost)
    for stop, (x, y) in trail.places.items():
        record, radius = records[stop], radius_of(stop)
        if stop.is_set_piece and not record.solved:
            for guard, dx in zip(guards, (-15, 15), strict=False):
                _stamp(image, guard, (x + dx, y - 13))
        _draw_stop(image, stop, (x, y), record.solved, theme.accent)
        if badge := _badge(record):
            _stamp(image, badge, (x + radius, y + radius - 2))
    return image


def radius_of(stop: Stop) -> int:
    return 13 if stop.is_set_piece else 9


@cache
def cursor_picture(radius: int) -> Image.Image:
    """Four corners around a stop of this radius."""
    side = 2 * radius + 9
    image = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, side - 1, side - 1), outline=palette.WHITE)
    draw.rectangle((5, 0, side - 6, side), (0, 0, 0, 0))
    draw.rectangle((0, 5, side, side - 6), (0, 0, 0, 0))
    return _with_outline(image)


def _draw_roads(
    image: Image.Image, trail: Trail, records: Mapping[Stop, Summary], accent: Colour
) -> None:
    draw, path = ImageDraw.Draw(image), trail.world.path
    marks = pairwise([0, *(trail.along[stop] for stop in path)])
    roads = [(stop, trail.road[a : b + 1], 5) for stop, (a, b) in zip(path, marks, strict=True)]
    roads += (
        (stop, line(trail.places[join], trail.places[stop]), 2)
        for stop, join in trail.joins.items()
    )

    def stroke(points: list[Point], radius: int, colour: Colour, drop: int = 0) -> None:
        for x, y in points:
            draw.ellipse((x - radius, y - radius + drop, x + radius, y + radius + drop), colour)

    for _, points, radius in roads:
        stroke(points, radius + 2, palette.INK, drop=1)
    for stop, points, radius in roads:
        stroke(points, radius + 1, _shaded(accent, 0.85 if records[stop].solved else 0.4))
    for stop, points, radius in roads:
        stroke(points, radius, _shaded(accent, 0.5 if records[stop].solved else 0.14))
    for stop, points, _ in roads:
        for x, y in () if records[stop].solved else points[::_PELLET_PITCH]:
            draw.rectangle((x, y, x + 1, y + 1), palette.CREAM)


def _scatter(image: Image.Image, trail: Trail, props: Sequence[Image.Image]) -> None:
    """Heaps of the world's blocks, wherever there is room beside the road."""
    luck, taken = random.Random(trail.world.number), list[Point]()
    pictures = cycle(props)
    for _ in range(200 if props else 0):
        x, y = luck.randrange(trail.width), luck.randrange(trail.height)
        is_apart = all(abs(x - a) + abs(y - b) > 90 for a, b in taken)
        has_few = len(taken) < trail.width * trail.height // _AREA_TO_A_PROP
        if has_few and is_apart and trail.clearance((x, y)) >= _PROP_CLEARANCE:
            taken.append((x, y))
            for dx, dy in ((6, -3), (-5, 3))[luck.randrange(2) :]:
                prop = next(pictures)
                dim = Image.blend(prop, Image.new("RGBA", prop.size, palette.INK), 0.4)
                dim.putalpha(prop.getchannel("A"))
                _stamp(image, dim, (x + dx, y + dy))


def _draw_stop(image: Image.Image, stop: Stop, at: Point, is_solved: bool, accent: Colour) -> None:
    """A disc with its number, or for a side level a diamond with its letter."""
    draw, (x, y), radius = ImageDraw.Draw(image), at, radius_of(stop)

    def shape(r: int, colour: Colour, drop: int = 0) -> None:
        if stop.side:
            draw.polygon(
                [(x - r, y + drop), (x, y - r + drop), (x + r, y + drop), (x, y + r + drop)], colour
            )
        else:
            draw.ellipse((x - r, y - r + drop, x + r, y + r + drop), colour)

    shape(radius + 1, palette.INK, drop=2)
    shape(radius + 1, palette.INK)
    shape(radius, _shaded(accent, 0.45), drop=2)
    shape(radius, palette.YELLOW if stop.is_set_piece else accent)
    if stop.is_set_piece:
        shape(radius - 2, palette.INK)
        _stamp(image, _crown(), (x, y - radius - 3))
    shape(radius - 1 - 2 * stop.is_set_piece, accent if is_solved else palette.NIGHT)
    ink = palette.INK if is_solved else palette.TEXT
    _stamp(image, _lettering(stop.letter or str(stop.number), ink), at)


def _badge(record: Summary) -> Image.Image | None:
    if record.par_met:
        return _star()
    badges = (
        (record.only_with_hints, "?", palette.WHITE),
        (record.solved, "✓", palette.GOOD),
        (record.unfinished, "▶", palette.INFO),
    )
    return next((_outlined(mark, colour) for earned, mark, colour in badges if earned), None)


@cache
def _lettering(text: str, colour: Colour) -> Image.Image:
    image = font.render(text, colour)
    return image.crop(image.getbbox())


@cache
def _outlined(text: str, colour: Colour) -> Image.Image:
    return _with_outline(_lettering(text, colour))


@cache
def _star() -> Image.Image:
    image = Image.new("RGBA", (11, 11))
    half = [(5, 0), (7, 3), (10, 4), (8, 6), (9, 10), (5, 8)]
    for points in (half, [(10 - x, y) for x, y in half]):
        ImageDraw.Draw(image).polygon(points, palette.YELLOW)
    return _with_outline(image)


@cache
def _crown() -> Image.Image:
    image = Image.new("RGBA", (13, 8))
    points = [(0, 1), (3, 4), (6, 0), (9, 4), (12, 1), (11, 7), (1, 7)]
    ImageDraw.Draw(image).polygon(points, palette.YELLOW)
    return _with_outline(image)


def _with_outline(image: Image.Image) -> Image.Image:
    image = image.crop((-1, -1, image.width + 1, image.height + 1))
    outline = Image.new("RGBA", image.size, palette.INK)
    outline.putalpha(image.getchannel("A").filter(ImageFilter.MaxFilter(3)))
    return Image.alpha_composite(outline, image)


def _stamp(image: Image.Image, picture: Image.Image, middle: Point) -> None:
    corner = middle[0] - picture.width // 2, middle[1] - picture.height // 2
    image.alpha_composite(picture, corner)


def _shaded(colour: Colour, share: float) -> Colour:
    red, green, blue = (
        round(a + (b - a) * share) for a, b in zip(palette.INK[:3], colour, strict=False)
    )
    return red, green, blue, 255
