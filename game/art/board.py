"""A whole board as one picture."""

from collections.abc import Iterable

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
    """The cell and appearance of every entity."""
    return [(cell, settled_appearance(world, each)) for each, cell in sorted(world.cells.items())]


def board_picture(world: World, sheet: Sheet) -> Image.Image:
    return compose(world_terrain(world), world_things(world), sheet)


def compose(
    terrain: Terrain, things: Iterable[tuple[int, Appearance]], sheet: Sheet
) -> Image.Image:
    """The board at the sheet's own size, clear where it is void."""
    image = Image.new("RGBA", (terrain.width * TILE, terrain.height * TILE))
    terrain.paint(sheet, image)
    for cell, looks in sorted(things, key=lambda thing: thing[1].layer):
        y, x = divmod(cell, terrain.width)
        image.alpha_composite(picture(sheet, looks), (x * TILE, y * TILE))
    return image
