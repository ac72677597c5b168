"""A whole board as one picture."""

from collections.abc import Iterable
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


def world_things(world: World) -> list[tuple[int, Appearance]]:
    """Each entity's cell and appearance. Those that look alike share one, to save memory."""
    shared: dict[Appearance, Appearance] = {}
    things = []
    with world:
        for entity, cell in sorted(world.cells.items()):
            looks = settled_appearance(world, entity)
            things.append((cell, shared.setdefault(looks, looks)))
    return things


def board_picture(world: World, sheet: Sheet) -> Image.Image:
    """The board as it stands."""
    return compose(world_terrain(world), world_things(world), sheet)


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
