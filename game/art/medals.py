"""The pictures of the three medals."""

from functools import cache

from PIL import Image

from game.art import palette

COLOURS = ((214, 134, 78, 255), palette.MIST, palette.YELLOW)  # Bronze, silver and gold.

# The ribbon, then the metal with its highlight and its shadow.
_DRAWING = (
    "rrr.....rrr",
    ".rrr...rrr.",
    "..rrr.rrr..",
    "...mmmmm...",
    "..mwwmmmm..",
    ".mwmmsmmmm.",
    ".mmsssssmm.",
    ".mmmsssmmm.",
    ".mmmsmsmms.",
    "..mmmmmms..",
    "...sssss...",
)


@cache
def medal_picture(medal: int, is_won: bool = True) -> Image.Image:
    """Medal 0, 1 or 2. One that is still to be won is a dark shape."""
    metal = COLOURS[medal] if is_won else palette.SHADE
    inks = {
        ".": (0, 0, 0, 0),
        "r": palette.BLUE if is_won else metal,
        "m": metal,
        "w": palette.WHITE if is_won else metal,
        "s": (*(part * 2 // 3 for part in metal[:3]), 255),
    }
    pixels = b"".join(bytes(inks[letter]) for row in _DRAWING for letter in row)
    return Image.frombytes("RGBA", (len(_DRAWING[0]), len(_DRAWING)), pixels)
