"""Turns an appearance into a tile-sized picture: the tile, its tint, then its badges."""

from functools import cache, lru_cache
from zlib import crc32

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from game.art import font, palette, shaping
from game.art.appearance import Appearance, kind_appearance
from game.art.layout import TILE, frame_name
from game.art.pixel_text import mask_of, read_pictures
from game.art.sheet import Sheet, frame_count, own_picture
from resources.catalogue import Template
from resources.errors import InputError
from resources.files import DATA

# Orange and aqua are left to the built-in portals and teleporters.
_CHANNEL_COLOURS = {
    "pink": palette.PINK,
    "green": palette.LIME,
    "blue": palette.SKY,
    "yellow": palette.YELLOW,
    "purple": palette.LILAC,
    "red": palette.RED,
    "white": palette.WHITE,
}


def kind_picture(sheet: Sheet, kind: Template) -> Image.Image:
    return picture(sheet, kind_appearance(kind))


def main_colour(sheet: Sheet, kind: Template) -> palette.Colour:
    """The commonest bright colour of a kind's picture, for marks that belong to it."""
    return _brightest(kind_picture(sheet, kind).tobytes())


@lru_cache(maxsize=64)
def _brightest(pixels: bytes) -> palette.Colour:
    colours = zip(pixels[0::4], pixels[1::4], pixels[2::4], pixels[3::4], strict=True)
    bright = [each for each in colours if each[3] == 255 and max(each[:3]) > 140]
    return max(bright, key=bright.count, default=palette.TEXT)


def picture(sheet: Sheet, looks: Appearance, frame: int = 0) -> Image.Image:
    """The picture, which is shared: do not change it. Art that is missing shows as a `?`."""
    frame %= frames_of(looks)
    if looks.own is None:
        return _composed(sheet, looks, frame, None)
    # A mod's sheet can be saved again while the game runs.
    base = _base_or_unknown(sheet, looks, frame)
    return _composed(sheet, looks, frame, base.tobytes())


def frames_of(looks: Appearance) -> int:
    return looks.frames if looks.own else frame_count(looks.tile)


def problem_with(sheet: Sheet, looks: Appearance) -> str | None:
    """Why this can only be drawn as a `?`, if that is so."""
    try:
        check_picture(sheet, looks)
    except InputError as error:
        return str(error)
    return None


def check_picture(sheet: Sheet, looks: Appearance) -> None:
    _base(sheet, looks, 0)
    _base(sheet, looks, frames_of(looks) - 1)
    for badge in (*looks.badges, *looks.marks):
        sheet.tile(badge)


def _base(sheet: Sheet, looks: Appearance, frame: int) -> Image.Image:
    if looks.own:
        folder, name, index = looks.own
        return own_picture(folder, name, index + frame)
    return sheet.tile(frame_name(looks.tile, frame))


def _base_or_unknown(sheet: Sheet, looks: Appearance, frame: int) -> Image.Image:
    try:
        return _base(sheet, looks, frame)
    except InputError:
        return sheet.tile("unknown")


@lru_cache(maxsize=2048)
def _composed(sheet: Sheet, looks: Appearance, frame: int, version: bytes | None) -> Image.Image:
    image = _base_or_unknown(sheet, looks, frame).copy()
    if looks.tint:
        image = _tinted(image, looks.tint)
    elif looks.channel and not looks.own and looks.tile.startswith(("portal_", "teleporter_")):
        image = _tinted(image, _channel_colour(looks.channel))  # So that its two ends match.
    if looks.label and not looks.own and looks.tile.endswith("goal"):
        image.paste((0, 0, 0, 0), (4, 4, TILE - 4, TILE - 4))  # The label takes the sign's place.
    if looks.moves == 0:
        image = _tinted(image, palette.SLATE)
    if looks.joins:
        image = shaping.joined(image, looks.joins)
    if looks.ray:
        image = shaping.along(image, *looks.ray)
    if looks.faint:
        image.putalpha(image.getchannel("A").point(lambda alpha: alpha // 3))
    if looks.rim_only:
        image.paste((0, 0, 0, 0), (4, 4, TILE - 4, TILE - 4))
        outlined = Image.new("RGBA", image.size)
        _stamp(outlined, image.getchannel("A"), 0, 0, palette.INK)
        image = Image.alpha_composite(outlined, image)
    signs = Image.new("RGBA", image.size)
    for badge in looks.badges:
        signs.alpha_composite(sheet.tile(badge if badge in sheet.tiles else "unknown"))
    _write_numbers(signs, looks)
    for mark in looks.marks:
        _put_in_a_corner(signs, sheet.tile(mark if mark in sheet.tiles else "unknown"))
    if looks.label:
        letters = _letters(looks.label)
        _stamp(
            signs, letters, (TILE - letters.width) // 2, (TILE - letters.height) // 2, palette.WHITE
        )
    return Image.alpha_composite(image, signs)


def _put_in_a_corner(signs: Image.Image, tile: Image.Image) -> None:
    """Draw a tile small, where it covers the least of the other signs. With no room, leave it."""
    mark = tile.crop(tile.getbbox())
    mark.thumbnail((TILE // 2, TILE // 2), Image.Resampling.BOX)
    right, bottom = TILE - mark.width, TILE - mark.height

    def covered(corner: tuple[int, int]) -> int:
        box = (*corner, corner[0] + mark.width, corner[1] + mark.height)
        return sum(map(bool, signs.getchannel("A").crop(box).tobytes()))

    corner = min((0, 0), (right, 0), (right, bottom), (0, bottom), key=covered)
    if covered(corner) < mark.width * mark.height / 3:
        signs.alpha_composite(mark, corner)


def _letters(text: str) -> Image.Image:
    """In tiny capitals if there are such, and otherwise in the game's font, shrunk to fit."""
    if len(text) == 1 and text in "0123456789":
        return _bold_digit(int(text))
    if all(letter in _tiny_glyphs() for letter in text.upper()):
        return _tiny(text.upper()[:3])
    mask = font.render(text, palette.WHITE).getchannel("A")
    mask = mask.crop(mask.getbbox())
    return mask.resize((min(mask.width, TILE), min(mask.height, TILE)), Image.Resampling.BOX)


def _tinted(image: Image.Image, tint: str | palette.Colour) -> Image.Image:
    """Recolour a tile so that its usual shade becomes `tint`, keeping its lights and darks."""
    grey, alpha = image.convert("L"), image.getchannel("A")
    # Outlines and holes are no guide to the tile's shade.
    lit = ImageChops.multiply(alpha, grey.point(lambda shade: 255 * (shade > 50)))
    usual = min(225, max(60, ImageStat.Stat(grey, lit).median[0]))
    middle = tint if isinstance(tint, str) else tint[:3]
    tinted = ImageOps.colorize(
        grey, palette.INK[:3], "white", middle, blackpoint=16, midpoint=usual
    )
    tinted.putalpha(alpha)
    return tinted


def _write_numbers(image: Image.Image, looks: Appearance) -> None:
    if looks.moves is not None:
        digits = _bold_digit(looks.moves) if looks.moves < 10 else _tiny(_capped(looks.moves))
        colour = {0: palette.STEEL, 1: palette.ORANGE}.get(looks.moves, palette.WHITE)
        _stamp(image, digits, (TILE - digits.width) // 2, (TILE - digits.height) // 2 - 1, colour)
    if looks.weight is not None:
        digits = _tiny(_capped(looks.weight))
        _stamp(image, digits, TILE - 1 - digits.width, TILE - 6, palette.YELLOW)
    if looks.channel:
        # "gate_b" and "pair2" differ from their fellows at the end; "red" does at the start.
        last_word = looks.channel.replace("-", "_").replace(" ", "_").split("_")[-1] or "+"
        letter = last_word[-1] if last_word[-1].isdigit() else last_word[0].upper()[0]
        image.paste(palette.INK, (0, TILE - 8, 6, TILE))
        image.paste(_channel_colour(looks.channel), (0, TILE - 7, 5, TILE))
        image.paste(palette.INK, (1, TILE - 6), _tiny(letter))


def _channel_colour(channel: str) -> palette.Colour:
    """The colour that it is named after, or else always the same one."""
    colours = list(_CHANNEL_COLOURS.values())
    return _CHANNEL_COLOURS.get(channel, colours[crc32(ascii(channel).encode()) % len(colours)])


def _capped(number: int) -> str:
    return str(number) if number < 100 else "99+"


def _stamp(image: Image.Image, mask: Image.Image, x: int, y: int, colour: palette.Colour) -> None:
    """Paint through a mask, with a dark edge so that it reads on any tile."""
    edge = ImageOps.expand(mask, 1).filter(ImageFilter.MaxFilter(3))
    image.paste(palette.INK, (x - 1, y - 1), edge)
    image.paste(colour, (x, y), mask)


def _bold_digit(number: int) -> Image.Image:
    glyph = font.glyph("O" if number == 0 else str(number))
    mask = Image.new("L", (glyph.width + 1, font.BASELINE - font.CAP_TOP))
    for x in (0, 1):
        mask.paste(255, (x, -font.CAP_TOP), glyph)
    return mask


def _tiny(text: str) -> Image.Image:
    glyphs = _tiny_glyphs()
    mask = Image.new("L", (4 * len(text) - 1, 5))
    for place, character in enumerate(text):
        mask.paste(glyphs.get(character, glyphs["+"]), (4 * place, 0))
    return mask


@cache
def _tiny_glyphs() -> dict[str, Image.Image]:
    return {name: mask_of(rows) for name, rows in read_pictures(DATA / "font" / "tiny.txt")}
