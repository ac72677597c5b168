"""The game's pixel font: glyphs, measuring, wrapping and drawing. Sizes are in font pixels."""

import re
import unicodedata
from functools import cache, lru_cache

from PIL import Image

from game.art.palette import Colour
from game.art.pixel_text import mask_of, read_pictures
from game.art.system_fonts import borrowed_glyph
from resources.files import DATA

LINE_HEIGHT = 12
CAP_TOP = 3
BASELINE = 10
_DOTLESS = {"i": "\u0131", "\u0456": "\u0131"}  # An accent takes the place of the dot.
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]+(?: +[\u0590-\u06ff]+)*")


def clean(text: str) -> str:
    """`text` as one line of drawable characters, each accent joined to its letter."""
    if text.isascii() and text.isprintable():
        return text
    spaced = (" " if each.isspace() else each for each in unicodedata.normalize("NFC", text))
    return "".join(each for each in spaced if unicodedata.category(each) not in ("Cc", "Cf", "Mn"))


def left_to_right(text: str) -> str:
    """The characters to draw for `text`, in order: Hebrew and Arabic phrases run backwards."""
    return _RIGHT_TO_LEFT.sub(lambda phrase: phrase[0][::-1], clean(text))


@lru_cache(maxsize=4096)
def glyph(character: str) -> Image.Image:
    """A character's mask, `LINE_HEIGHT` high. One pixel of space follows it in a line."""
    own = _own_glyphs()
    return (
        own.get(character)
        or _accented(character)
        or borrowed_glyph(character, LINE_HEIGHT, BASELINE)
        or own["\ufffd"]
    )


@lru_cache(maxsize=4096)
def advance(character: str) -> int:
    return glyph(character).width + 1


@lru_cache(maxsize=2048)
def width(text: str) -> int:
    return max(0, sum(map(advance, clean(text))) - 1)


@lru_cache(maxsize=2048)
def ellipsis(text: str, max_width: float) -> str:
    """`text` if it fits, or else as much of it as fits before an ellipsis."""
    text = clean(text)
    if _fitting(text, max_width) == len(text):
        return text
    if width("…") > max_width:
        return ""
    return text[: _fitting(text, max_width - advance("…"))].rstrip() + "…"


def wrap(text: str, max_width: float, max_lines: int | None = None) -> list[str]:
    """Break `text` at its line ends, at spaces, and inside any word too long for a line."""
    lines: list[str] = []
    for paragraph in text.splitlines() or [""]:
        rest = clean(paragraph).rstrip()
        while max_lines is None or len(lines) <= max_lines:
            end = max(1, _fitting(rest, max_width))
            if end < len(rest) and " " in rest[: end + 1].lstrip():
                end = rest.rindex(" ", 0, end + 1)
            lines.append(rest[:end].rstrip())
            rest = rest[end:].lstrip()
            if not rest:
                break
    if max_lines is not None and len(lines) > max_lines:
        lines = lines[:max_lines]
        lines[-1:] = [ellipsis(line + "…", max_width) for line in lines[-1:]]
    return lines


def render(text: str, colour: Colour, scale: int = 1) -> Image.Image:
    """One line of text on a clear background."""
    picture = Image.new("RGBA", (max(1, width(text)), LINE_HEIGHT))
    x = 0
    for character in left_to_right(text):
        picture.paste(colour, (x, 0), glyph(character))
        x += advance(character)
    return picture.resize((picture.width * scale, LINE_HEIGHT * scale), Image.Resampling.NEAREST)


def _fitting(text: str, max_width: float) -> int:
    """How many characters from the start of clean `text` fit."""
    used = -1
    for count, character in enumerate(text):
        used += advance(character)
        if used > max_width:
            return count
    return len(text)


@cache
def _own_glyphs() -> dict[str, Image.Image]:
    glyphs: dict[str, Image.Image] = {}
    for name, rows in read_pictures(DATA / "font" / "font.txt"):
        mask = mask_of(rows).crop((0, -CAP_TOP, len(rows[0]), LINE_HEIGHT - CAP_TOP))
        glyphs |= dict.fromkeys(chr(int(name[2:], 16)) if name.startswith("U+") else name, mask)
    return glyphs


def _accented(character: str) -> Image.Image | None:
    """A letter of ours with its accents, or None if we lack the letter."""
    own = _own_glyphs()
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if letter not in own:
        return None
    mask = own[_DOTLESS.get(letter, letter)].copy()
    for accent in (own[name] for name in accents if name in own):
        letter_box, accent_box = mask.getbbox(), accent.getbbox()
        if letter_box and accent_box:
            rise = 0 if accent_box[1] >= BASELINE else accent_box[3] + 1 - max(3, letter_box[1])
            mask.paste(255, ((mask.width - accent.width + 1) // 2, -rise), accent)
    return mask
