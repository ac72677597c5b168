"""Renews the cookbook's pictures, and its copies of the mods: `python -m tests.tools.cookbook`."""

import re
from pathlib import Path

from PIL import Image

from game.art import font, palette
from game.art.board import board_picture
from game.art.sheet import load_sheet
from game.play.session import Session
from resources.files import DATA
from tests import boards
from tests.recipes import RECIPES

PAGE = Path(__file__).parents[2] / "docs" / "cookbook.md"
PICTURES = PAGE.parent / "images" / "cookbook"
_GAP = 24
# A board without its outer walls, and the moves between its two pictures.
SCENES = {
    "boulders": (" b  /P:::/:  :", "rrw"),
    "slabs": (" ss /Ps  /    ", "r"),
    "twins": ("P   /    /  W ", "rr"),
    "lasers": ("   e/LPm /   =", "r"),
    "merging": ("P22 /    /248 ", "r"),
    "gems": ("   g/Pg  /   g", "rr"),
    "levers": ("  [ /Pl# /  ] ", "r"),
    "keyring": ("  ##/Pkdd/  ##", "rrr"),
    "patrols": ("p+  /    /P   ", "www"),
    "spikes": (" xx /Pxx / xx ", "ww"),
    "water": ("  w /P+w /  w ", "rrr"),
    "bullies": ("u+  /### /P   ", "w"),
    "trackers": ("P#z / ## /    ", "www"),
    "boots": ("Pj  /### /C   ", "rrrlr"),
    "bends": ("P++c/    /    ", "rr"),
    "exits": ("  # /P..E/  # ", "rr"),
    "nests": ("  # /P #N/  # ", "wwwwww"),
}


def lines_of(name):
    """A shipped mod's kinds, as they are written."""
    text = (DATA / "mods" / f"{name}.toml").read_text(encoding="utf-8")
    return text[text.index("[kind.") :]


def strip(name, lines):
    """The recipe's scene before and after its moves, played with these lines for its kinds."""
    board, moves = SCENES[name]
    rows = board.split("/")
    wall = "#" * (len(rows[0]) + 2)
    board = "/".join([wall, *(f"#{row}#" for row in rows), wall])
    session = Session(boards.level(board, kinds=lines, legend=RECIPES[name], pace="turns"))
    before = board_picture(session.world, load_sheet())
    for letter in moves:
        session.move(letter)
    image = Image.new("RGBA", (2 * before.width + _GAP, before.height), palette.BACKGROUND)
    image.alpha_composite(before)
    image.alpha_composite(board_picture(session.world, load_sheet()), (before.width + _GAP, 0))
    arrow = font.render("→", palette.TEXT, 2)
    image.alpha_composite(
        arrow, ((image.width - arrow.width) // 2, (image.height - arrow.height) // 2)
    )
    return image.convert("RGB").resize(
        (image.width * 2, image.height * 2), Image.Resampling.NEAREST
    )


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for name in SCENES:
        strip(name, lines_of(name)).save(PICTURES / f"{name}.png", optimize=True)
    page = re.sub(
        r"(```toml mod=(\w+)\n).*?```",
        lambda block: f"{block[1]}{lines_of(block[2])}```",
        PAGE.read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )
    PAGE.write_text(page, encoding="utf-8", newline="\n")
