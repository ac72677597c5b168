"""A whole board as one picture."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache, partial

from PIL import Image

from game.art.appearance import Appearance, settled_appearance
from game.art.layout import TILE
from game.art.pictures import picture
from game.art.sheet import Sheet
from game.art.terrain import Terrain
from resources.world import World


def world_terrain(world: World) -> Terrain:
    grid = world.grid
    return Terrain(grid.width, grid.height, grid.walls, grid.occupants.__getitem__)


def world_things(world: World) -> tuple[Sequence[int], list[Appearance]]:
    """Each entity's cell, and its appearance. They take little memory, and keep no world alive."""
    shared: dict[Appearance, Appearance] = {}
    entities = sorted(world.cells)
    with world:
        looks = (settled_appearance(world, entity) for entity in entities)
        appearances = [shared.setdefault(each, each) for each in looks]
    return array("i", map(world.cells.__getitem__, entities)), appearances


def board_picture(world: World, sheet: Sheet) -> Image.Image:
    """The board as it stands."""
    return compose(world_terrain(world), zip(*world_things(world), strict=True), sheet)


def compose(
    terrain: Terrain, things: Iterable[tuple[int, Appearance]], sheet: Sheet
) -> Image.Image:
    """The board at the sheet's own size, clear where it is void."""
    image = Image.new("RGBA", (terrain.width * TILE, terrain.height * TILE))
    terrain.paint(sheet, image)
    picture_of = cache(partial(picture, sheet))
    for cell, looks in sorted(things, key=lambda thing: thing[1].layer):
        y, x = divmod(cell, terrain.width)
        image.alpha_composite(picture_of(looks), (x * TILE, y * TILE))
    return image
