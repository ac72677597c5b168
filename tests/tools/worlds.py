"""`python -m tests.tools.worlds FOLDER` draws each world's levels on one sheet, in order."""

import sys
from pathlib import Path

from PIL import Image, ImageDraw

from game.art.board import board_picture
from game.art.palette import BACKGROUND, TEXT
from game.art.sheet import load_sheet
from game.art.themes import dressed
from game.levels.campaign import worlds
from game.play.session import Session
from tests.campaign.shipped import level_at

COLUMNS, WIDTH, HEIGHT, CAPTION = 6, 320, 240, 16


def contact_sheet(world):
    rows = -(-len(world.stops) // COLUMNS)
    image = Image.new("RGBA", (COLUMNS * WIDTH, rows * HEIGHT), BACKGROUND)
    for place, stop in enumerate(world.stops):
        level, (row, column) = level_at(stop), divmod(place, COLUMNS)
        board = board_picture(Session(level).world, dressed(load_sheet(), level))
        board = board.resize((board.width * 2, board.height * 2), Image.Resampling.NEAREST)
        board.thumbnail((WIDTH - 8, HEIGHT - CAPTION - 8))
        image.alpha_composite(board.convert("RGBA"), (column * WIDTH, row * HEIGHT + CAPTION))
        caption = f"{stop.place} {stop.title}"
        ImageDraw.Draw(image).text((column * WIDTH, row * HEIGHT), caption, TEXT)
    return image


if __name__ == "__main__":
    for each in worlds():
        contact_sheet(each).save(Path(sys.argv[1], f"{each.number}-{each.theme}.png"))
