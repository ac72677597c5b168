"""Builds the shipped PNGs from their text: `python -m tests.tools.sheets`."""

import re
from pathlib import Path

from PIL import Image, ImageColor

from game.art import palette, themes
from game.art.layout import COLUMNS, ROWS, TILE, TILES
from game.art.logo import LOGO_FILE
from game.art.pixel_text import read_pictures
from game.art.sheet import DEFAULT, SHIPPED

_DEFAULT_SOURCE = SHIPPED / f"{DEFAULT}.txt"
# The game's colours, and those that only the tiles use.
_COLOURS = vars(palette) | {
    "BLACK": (0, 0, 0, 255),
    "CORAL": (255, 104, 104, 255),
    "RUST": (196, 86, 40, 255),
    "WOOD": (192, 126, 72, 255),
    "ICE": (190, 242, 255, 255),
    "NAVY": (38, 54, 140, 255),
    "TEAL": (40, 152, 164, 255),
    "DEEP": (26, 84, 112, 255),
    "ABYSS": (22, 70, 99, 255),
}


def build_all() -> dict[Path, Image.Image]:
    """What each shipped PNG should hold."""
    built = {text.with_suffix(".png"): _sheet(text) for text in sorted(SHIPPED.glob("*.txt"))}
    built |= {text.with_suffix(".png"): _theme(text) for text in themes.FOLDER.glob("*.txt")}
    drawings = dict(read_pictures(LOGO_FILE.with_suffix(".txt")))
    return built | {LOGO_FILE: _inked(drawings["logo"], _inks(_DEFAULT_SOURCE))}


def _sheet(source: Path) -> Image.Image:
    inks = _inks(source)
    sheet = Image.new("RGBA", (COLUMNS * TILE, len(ROWS) * TILE))
    for name, rows in read_pictures(source):
        if {len(rows), *map(len, rows)} != {TILE}:
            raise ValueError(f"{source}: {name} is not {TILE} x {TILE}")
        sheet.paste(_inked(rows, inks), TILES[name])
    return sheet


def _theme(source: Path) -> Image.Image:
    key = re.findall(r"(\w)=(#\w+)", source.read_text(encoding="utf-8"))
    inks = {letter: ImageColor.getcolor(colour, "RGBA") for letter, colour in key}
    places = themes.GROUND_TILES | {"scenery": themes.SCENERY[:2]}
    picture = Image.new("RGBA", (len(themes.GROUND) * TILE, themes.SCENERY[3]))
    for name, rows in read_pictures(source):
        picture.paste(_inked(rows, inks | {".": (0, 0, 0, 0)}), places[name])
    return picture


def _inks(source: Path) -> dict[str, palette.Colour]:
    key = re.findall(r"(\w)=([A-Z]+)(?:/(\d+))?", source.read_text(encoding="utf-8"))
    return {".": (0, 0, 0, 0)} | {
        letter: palette.faded(_COLOURS[colour], int(percent or 100) / 100)
        for letter, colour, percent in key
    }


def _inked(rows: list[str], inks: dict[str, palette.Colour]) -> Image.Image:
    pixels = b"".join(bytes(inks[letter]) for row in rows for letter in row)
    return Image.frombytes("RGBA", (len(rows[0]), len(rows)), pixels)


if __name__ == "__main__":
    for path, image in build_all().items():
        image.save(path, optimize=True)
        print(path)
