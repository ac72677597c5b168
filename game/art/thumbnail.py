"""Small pictures of levels for the browser, made without building a world."""

from collections.abc import Iterator
from functools import lru_cache, partial

from PIL import Image, ImageStat

from components import Joined
from components.display import Layer
from game.art.appearance import Appearance, joined_on_map, stack_appearances
from game.art.board import compose
from game.art.layout import TILE
from game.art.palette import Colour
from game.art.pictures import picture
from game.art.sheet import Sheet
from game.art.terrain import FLOOR, VOID, WALL, Terrain
from game.art.themes import dressed
from game.levels.level import Level
from resources import catalogue

_SMALLEST_DETAILED = 5  # With fewer pixels to a cell, a flat colour is clearer than the tile.


def thumbnail(level: Level, sheet: Sheet, width: int, height: int) -> Image.Image:
    """The level's opening position, no larger than `width` x `height`."""
    width, height = max(1, width), max(1, height)
    if level.error is not None:
        side = min(TILE, width, height)
        return sheet.tile("unknown").resize((side, side), Image.Resampling.BOX)
    sheet = dressed(sheet, level)
    cells = "".join(row.ljust(level.width, "\0") for row in level.draft.rows[: level.height])
    stacks = {symbol: level.symbols.get(symbol, ()) for symbol in set(cells)}
    things = {symbol: stack_appearances(stack) for symbol, stack in stacks.items()}
    is_wall = {
        ord(symbol): any(kind.name == catalogue.WALL for kind in stack)
        for symbol, stack in stacks.items()
    }
    walls = cells.translate(is_wall).encode()
    terrain = Terrain(level.width, level.height, walls, lambda cell: things[cells[cell]])

    fit = min(width / level.width, height / level.height)
    size = fit if fit < 1 else int(fit) if fit < TILE else fit // TILE * TILE
    if size >= _SMALLEST_DETAILED:
        image = compose(terrain, _placed(level, cells, things), sheet)
    else:
        image = _flat(terrain, cells, things, sheet)
    fitted = max(1, int(level.width * size)), max(1, int(level.height * size))
    shrinks = fitted[0] < image.width
    return image.resize(fitted, Image.Resampling.BOX if shrinks else Image.Resampling.NEAREST)


def _placed(
    level: Level, cells: str, things: dict[str, list[Appearance]]
) -> Iterator[tuple[int, Appearance]]:
    def stack_at(cell: int, dx: int, dy: int) -> tuple[catalogue.Template, ...]:
        y, x = divmod(cell, level.width)
        is_inside = 0 <= x + dx < level.width and 0 <= y + dy < level.height
        return level.symbols.get(cells[cell + dy * level.width + dx], ()) if is_inside else ()

    joining = {s for s in things if any(kind.has(Joined) for kind in level.symbols.get(s, ()))}
    for cell, symbol in enumerate(cells):
        stack = things[symbol]
        for looks in joined_on_map(stack, partial(stack_at, cell)) if symbol in joining else stack:
            yield cell, looks


def _flat(
    terrain: Terrain, cells: str, things: dict[str, list[Appearance]], sheet: Sheet
) -> Image.Image:
    """A pixel for each cell."""
    floor, wall = (_colour(sheet, Appearance(tile)) for tile in ("floor_2", "wall"))
    ground = {FLOOR: floor, WALL: wall, VOID: (0, 0, 0, 0)}
    image = terrain.plan()
    image.putpalette(b"".join(bytes(ground[index]) for index in sorted(ground)), "RGBA")
    shown = [symbol for symbol, stack in things.items() if stack][:255]
    numbers = dict.fromkeys(map(ord, things), 0) | {ord(s): n for n, s in enumerate(shown, 1)}
    above = Image.frombytes("P", image.size, cells.translate(numbers).encode("latin-1"))
    colours = (_colour(sheet, max(things[each], key=lambda top: top.layer)) for each in shown)
    above.putpalette(bytes(4) + b"".join(map(bytes, colours)), "RGBA")
    return Image.alpha_composite(image.convert("RGBA"), above.convert("RGBA"))


@lru_cache(maxsize=512)
def _colour(sheet: Sheet, looks: Appearance) -> Colour:
    image = picture(sheet, looks)
    statistics = ImageStat.Stat(image, image.getchannel("A"))
    if not statistics.count[0]:
        return (0, 0, 0, 0)
    typical = statistics.median if looks.layer >= Layer.FOOD else statistics.mean
    red, green, blue, _ = map(round, typical)
    # Pellets at full strength would drown the maze.
    return red, green, blue, 50 if looks.layer == Layer.FOOD and statistics.count[0] < 30 else 255
