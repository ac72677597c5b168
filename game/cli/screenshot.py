"""`screenshot`: draw a level to a PNG, with no window."""

from argparse import Namespace
from pathlib import Path

from PIL import Image, ImageOps

from game.art.board import board_picture
from game.art.layout import TILE
from game.art.palette import BACKGROUND
from game.art.sheet import DEFAULT, load_sheet
from game.cli.common import chosen_level, script_of
from resources.errors import InputError

_USUAL_SIZE = 1024  # Small boards are enlarged towards this, by a whole number.
_MOST_ZOOM = 4


def run(args: Namespace) -> int:
    level = chosen_level(args)
    world = script_of(args, level).replay(level).world
    sheet = load_sheet(world.rules.sheet or DEFAULT)
    try:
        board = ImageOps.expand(board_picture(world, sheet), TILE // 2)
    except InputError as error:
        raise InputError(f"{args.file}: {error}") from None
    image = Image.new("RGB", board.size, BACKGROUND)
    image.paste(board, mask=board)
    zoom = max(1, min(_MOST_ZOOM, _USUAL_SIZE // max(image.size)))
    image = image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST)
    out = Path(args.out)
    if out.exists() and out.samefile(args.file):
        raise InputError(f"{out}: that is the level file; give --out another name")
    try:
        image.save(out, "PNG")
    except OSError as error:
        raise InputError(f"{out}: cannot write the picture: {error.strerror or error}") from None
    return 0
