"""`screenshot`: draw a level to a PNG, with no window."""

import gc
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from game.art.appearance import Appearance
from game.art.board import compose, world_terrain, world_things
from game.art.layout import TILE
from game.art.palette import BACKGROUND
from game.art.pictures import check_picture
from game.art.sheet import DEFAULT, Sheet, load_sheet
from game.art.terrain import Terrain
from game.art.themes import THEMES, dressed
from game.cli.common import chosen_level, script_of
from game.formats.paths import OutsideFolder
from resources.errors import InputError

_USUAL_SIZE = 1024  # Small boards are enlarged towards this, by a whole number.
_MOST_ZOOM = 4


def run(args: Namespace) -> int:
    terrain, cells, appearances, sheet = _scene(args)
    gc.collect()  # The largest world and its picture do not fit in a gigabyte together.
    for looks in dict.fromkeys(appearances):
        try:
            check_picture(sheet, looks)
        except OutsideFolder as error:
            print(f"chompoban: {args.file}: {error}", file=sys.stderr)
        except InputError as error:
            raise InputError(f"{args.file}: {error}") from None
    image = _framed(compose(terrain, zip(cells, appearances, strict=True), sheet), sheet)
    if (zoom := min(_MOST_ZOOM, _USUAL_SIZE // max(image.size))) > 1:
        image = image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST)
    out = Path(args.out)
    if out.exists() and out.samefile(args.file):
        raise InputError(f"{out}: that is the level file; give --out another name")
    try:
        image.save(out, "PNG")
    except OSError as error:
        raise InputError(f"{out}: cannot write the picture: {error.strerror or error}") from None
    return 0


def _scene(args: Namespace) -> tuple[Terrain, Sequence[int], list[Appearance], Sheet]:
    """All that is drawn, with no reference to the world."""
    level = chosen_level(args)
    world = script_of(args, level).replay(level).world
    own = world.rules.sheet
    sheet = dressed(load_sheet(own or DEFAULT, level.loaded_pack.sheets), level, own)
    return world_terrain(world), *world_things(world), sheet


def _framed(board: Image.Image, sheet: Sheet) -> Image.Image:
    image = Image.new("RGB", (board.width + TILE, board.height + TILE), BACKGROUND)
    if sheet.theme:
        image.paste(THEMES[sheet.theme].backdrop(*image.size))
    image.paste(board, (TILE // 2, TILE // 2), board)
    return image
