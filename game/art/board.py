"""A whole board as one picture."""

from collections.abc import Iterable

from PIL import Image

from game.art.appearance import Appearance, settled_appearance
from game.art.layout import TILE
from game.art.pictures import picture, problem_with
from game.art.sheet import Sheet
from game.art.terrain import Terrain
from resources.errors import InputError
from resources.world import World


def world_terrain(world: World) -> Terrain:
    grid = world.grid
    return Terrain(grid.width, grid.height, grid.walls, grid.occupants.__getitem__)


def board_picture(world: World, sheet: Sheet) -> Image.Image:
    """The board as it stands. A picture that cannot be found is an error."""
    things = [(cell, settled_appearance(world, each)) for each, cell in sorted(world.cells.items())]
    for looks in dict.fromkeys(looks for _, looks in things):
        if problem := problem_with(sheet, looks):
            raise InputError(problem)
    return compose(world_terrain(world), things, sheet)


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
