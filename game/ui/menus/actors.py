"""The game's characters, as the campaign's screens show them off the board."""

from PIL.Image import Image

from game.art.layout import frame_name
from game.art.sheet import Sheet, frame_count


def tile_picture(sheet: Sheet, tile: str, frame: int = 0) -> Image:
    return sheet.tile(frame_name(tile, frame % frame_count(tile)))


def player_picture(sheet: Sheet, facing: str, frame: int = 0) -> Image:
    return tile_picture(sheet, f"player_{facing}", frame)
