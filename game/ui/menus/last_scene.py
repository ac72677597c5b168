"""The scene that ends the campaign: a last chase through every world, a crate, and supper."""

import math
import random

from PIL.Image import Image

from game.art import palette
from game.art.layout import TILE
from game.art.sheet import Sheet
from game.art.themes import THEMES
from game.levels.campaign import worlds
from game.ui.menus.actors import player_picture, tile_picture
from game.ui.widgets.canvas import Box, Canvas

# When each part ends, in seconds.
_CHASE, _DROP, _STARE, _SHOVE, _STROLL, LENGTH = 4.8, 5.1, 5.9, 7.6, 8.6, 11.0
SOUNDS = {_DROP: "thud", _STARE: "power_pellet", _SHOVE: "ghost_eaten", _STROLL: "won"}
_GHOSTS = ("chaser", "ambusher", "flanker", "shy")
_SIZE = 2 * TILE
_CONFETTI = (palette.YELLOW, palette.PINK, palette.LIME, palette.SKY, palette.ORANGE)


def draw_scene(canvas: Canvas, box: Box, sheet: Sheet, time: float) -> None:
    """The scene as it is after `time` seconds. From `LENGTH` on it stands still."""

    def share(start: float, end: float) -> float:
        return min(1, max(0, (time - start) / (end - start)))

    def put(picture: Image, x: float, lift: float = 0) -> None:
        canvas.picture(picture, Box(box.x + round(x), floor - _SIZE - round(lift), _SIZE, _SIZE), 2)

    passed = worlds()[min(len(worlds()) - 1, int(share(0, _CHASE) * len(worlds())))]
    theme = THEMES[(worlds()[0] if time >= _SHOVE else passed).theme]
    floor, frame = box.bottom - 10, int(time * 10) if time < _STROLL else 0
    corner, middle = box.width - _SIZE - 12, (box.width - _SIZE) // 2
    x = -_SIZE + (corner + _SIZE) * share(0, _CHASE)
    x -= (corner - 4) * share(_STARE, _SHOVE) - (middle - 4) * share(_SHOVE, _STROLL)
    with canvas.clipped(box):
        canvas.picture(theme.backdrop(box.width, box.height), box)
        canvas.fill(box.split_bottom(10)[0], palette.DUSK)
        canvas.fill(Box(box.x, floor, box.width, 2), theme.accent)
        for pellet in range(8, corner if time < _CHASE else 0, _SIZE):
            if pellet > x + TILE // 2:
                put(sheet.tile("pellet"), pellet)
        if time < _SHOVE:
            # They trail behind, and then pile up against the crate.
            gap = 1 - share(_CHASE, _DROP + 0.3)
            for place, ghost in enumerate(_GHOSTS):
                tile = "scared" if time > _STARE - 0.3 else ghost
                behind = 2 * _SIZE + place * (_SIZE - 6) + gap * (24 + place * 14)
                put(tile_picture(sheet, tile, frame // 2), x - behind)
            if time > _CHASE:
                put(sheet.tile("crate"), x - _SIZE, box.height * (1 - share(_CHASE, _DROP) ** 2))
        for course, place in enumerate((-1, 1, -2, 2, -3, 3, -4, 4)):
            if served := share(_STROLL + course / 8, _STROLL + course / 8 + 0.3):
                dish = sheet.tile(f"fruit_{course + 1}")
                put(dish, middle + place * (_SIZE + 4), box.height * (1 - served**2))
        if time < _STROLL:
            put(player_picture(sheet, "left" if _DROP < time < _SHOVE else "right", frame), x)
        else:
            put(sheet.tile("player"), x, 12 * abs(math.sin(share(_STROLL, LENGTH) * 5 * math.pi)))
            _draw_confetti(canvas, box, share(_STROLL, LENGTH))


def _draw_confetti(canvas: Canvas, box: Box, share: float) -> None:
    luck = random.Random(1)
    for piece in range(120 if share < 1 else 0):
        x = luck.randrange(box.width) + round(5 * math.sin(share * 14 + piece))
        y = round(box.height * (share * 2.2 - luck.uniform(0, 1.2)))
        canvas.fill(Box(box.x + x, box.y + y, 2, 2), _CONFETTI[piece % len(_CONFETTI)])
