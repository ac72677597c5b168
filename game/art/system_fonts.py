"""Font fallback: glyphs that the pixel font lacks, from the fonts on this machine."""

import os
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_SIZE = 12
_NEVER_A_CHARACTER = "\U0010ffff"
_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.fonts",
    "~/.local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "%WINDIR%/Fonts",
)
# Fonts that cover many scripts and stay legible at twelve pixels, by the start of the file name.
_PREFERRED = (
    "dejavusans.",
    "wqy",
    "notosanscjk",
    "droidsansfallback",
    "msgothic",
    "simsun",
    "msyh",
    "malgun",
    "segoeui.",
    "seguisym",
    "nirmala.",
    "leelawui",
    "arial unicode",
    "hiragino sans",
    "applesdgothic",
    "unifont",
    "notosans",
)
_STYLED = ("bold", "italic", "oblique", "light", "thin", "condensed", "lastresort")
_MOST_FONTS = 150  # Each is opened for a character that none has, and that must not stall a frame.


def borrowed_glyph(character: str, height: int, baseline: int) -> Image.Image | None:
    """The character's mask from the first font that has it, or None."""
    for font, missing in filter(None, map(_opened, _font_files())):
        try:
            mask = _mask(font, character)
        except (OSError, ValueError):
            continue
        box = mask.getbbox()
        if box and mask.tobytes() != missing:
            left, top, right, bottom = box
            # Ideographs are taller than our capitals: slide them into the line.
            start = min(top, max(2 * _SIZE - baseline, bottom - height))
            return mask.crop((left, start, right, start + height))
    return None


def _mask(font: ImageFont.FreeTypeFont, character: str) -> Image.Image:
    mask = Image.new("L", (3 * _SIZE, 3 * _SIZE))
    pen = ImageDraw.Draw(mask)
    pen.fontmode = "1"
    pen.text((_SIZE // 2, 2 * _SIZE), character, fill=255, font=font, anchor="ls")
    return mask


@cache
def _opened(path: Path) -> tuple[ImageFont.FreeTypeFont, bytes] | None:
    """The font, and what it draws for a character that it lacks."""
    try:
        font = ImageFont.truetype(path, _SIZE, layout_engine=ImageFont.Layout.BASIC)
        return font, _mask(font, _NEVER_A_CHARACTER).tobytes()
    except (OSError, ValueError):
        return None


@cache
def _font_files() -> list[Path]:
    def rank(path: Path) -> tuple[int, str]:
        name = path.name.lower()
        places = (place for place, start in enumerate(_PREFERRED) if name.startswith(start))
        return next(places, len(_PREFERRED)), name

    found = (
        path
        for folder in _FOLDERS
        for path in Path(os.path.expandvars(folder)).expanduser().rglob("*.[toTO][tT][fcFC]")
        if not any(style in path.name.lower() for style in _STYLED)
    )
    return sorted(found, key=rank)[:_MOST_FONTS]
