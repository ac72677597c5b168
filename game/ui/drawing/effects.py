"""Particle effects: sparks, rings, floating scores, and the flash of a cleared level."""

import math
import random
from collections import defaultdict, deque
from typing import NamedTuple

from components.values import OFFSET
from game.art import font, palette
from game.art.layout import TILE
from game.art.medals import COLOURS
from game.art.palette import Colour, faded
from game.play.scoring import MEDALS
from game.ui.drawing.camera import Camera, Point
from game.ui.drawing.painter import painter
from game.ui.drawing.signs import multiplier_colour, multiplier_text
from resources.events import Event

FLASH_SECONDS = 0.8
_RING = [(math.cos(dot * math.tau / 24), math.sin(dot * math.tau / 24)) for dot in range(24)]
_POP_SECONDS = 0.1  # For this long, a large label is larger still.
_MOST_SWEPT = 40
_GRAVITY = 7.0  # Cells a second, each second.


class Burst(NamedTuple):
    """The particles that an event gives off."""

    sparks: int
    speed: float
    colours: tuple[Colour, ...]
    ring: bool = False


_GOLD = (palette.YELLOW, palette.CREAM, palette.WHITE)
_DUST = (palette.STEEL, palette.SLATE, palette.SAND)
_MAGIC = (palette.LILAC, palette.VIOLET, palette.WHITE)
_CONFETTI = (palette.YELLOW, palette.PINK, palette.LIME, palette.SKY, palette.ORANGE)
_ICE = (palette.WHITE, palette.SKY, palette.AQUA, palette.MIST)
_BURSTS = {
    "kicked": Burst(8, 4, _ICE, ring=True),
    "shattered": Burst(18, 4.5, _ICE),
    "crushed": Burst(18, 8, (palette.WHITE, palette.ORANGE, palette.LILAC), ring=True),
    "multiplied": Burst(20, 11, _GOLD, ring=True),
    "refilled": Burst(16, 7, _CONFETTI, ring=True),
    "medal": Burst(40, 9, _GOLD, ring=True),
    "power_pellet": Burst(16, 5, _GOLD, ring=True),
    "ghost_eaten": Burst(16, 5, (palette.SKY, palette.BLUE, palette.WHITE), ring=True),
    "fruit": Burst(12, 4, _CONFETTI),
    "fruit_appeared": Burst(6, 2, (palette.LIME, palette.WHITE), ring=True),
    "goal_covered": Burst(10, 3.5, _GOLD, ring=True),
    "absorbed": Burst(14, 3.5, _DUST),
    "became": Burst(8, 2.5, _DUST),
    "spent": Burst(6, 2, _MAGIC),
    "gate_opened": Burst(6, 2, _MAGIC),
    "gate_shut": Burst(4, 1.5, _DUST),
    "portal": Burst(8, 3, (palette.ORANGE, palette.SKY, palette.WHITE)),
    "revived": Burst(6, 2, _MAGIC, ring=True),
    "push": Burst(3, 1.2, _DUST),
    "spawned": Burst(6, 2, _MAGIC, ring=True),
    "given": Burst(12, 3.5, (palette.LIME, palette.SKY, palette.WHITE), ring=True),
    "counted": Burst(4, 2, _GOLD),
    "scored": Burst(6, 2.5, _GOLD),
    "exploded": Burst(40, 7, (palette.ORANGE, palette.YELLOW, palette.RED), ring=True),
    "extra_life": Burst(20, 5, (palette.PINK, palette.RED, palette.WHITE), ring=True),
    "won": Burst(70, 9, _CONFETTI, ring=True),
}
_UNFAMILIAR = Burst(8, 3, _MAGIC)  # For whatever a mod announces at a cell.
_QUIET = {"pellet", "step", "slide", "bump", "caught", "released", "plate", "goal_uncovered"}
_QUIET |= {"sound", "beam_moved"}
_SCORE_COLOURS = {"ghost_eaten": palette.WHITE, "fruit": palette.PINK, "scored": palette.YELLOW}


class _Mark(NamedTuple):
    """A particle: a spark if it moves, a label with text, a ring if it grows, a glow or a box."""

    point: Point
    colour: Colour
    born: float
    life: float
    velocity: Point | None = None
    text: str = ""
    growth: float = 0
    size: int = 1  # Of a label's letters.
    rise: float = 0  # The cells by which a label stands above the usual place.
    glow: Point | None = None  # The width and height, in cells, of a patch of light.


class Effects:
    """A small particle system, driven by the game's events."""

    def __init__(self, camera: Camera) -> None:
        self.reduced_motion = False  # Then only what carries information shows, standing still.
        self._camera = camera
        self._marks: deque[_Mark] = deque(maxlen=300)
        self._random = random.Random(0)
        self._now = 0.0
        self._won_at = -math.inf

    @property
    def flash(self) -> float:
        return max(0, 1 - (self._now - self._won_at) / FLASH_SECONDS)

    def advance(self, seconds: float) -> None:
        self._now += seconds
        while self._marks and self._marks[0].born + self._marks[0].life <= self._now:
            self._marks.popleft()

    def clear(self) -> None:
        self._marks.clear()
        self._won_at = -math.inf

    def react(self, event: Event, point: Point) -> None:
        if event.name in _SCORE_COLOURS and event.value:
            self._label(point, str(event.value), _SCORE_COLOURS[event.name])
        elif event.name == "extra_life":
            self._label(point, "+1 ♥", palette.PINK)
        elif event.name == "multiplied":
            self._shout(point, multiplier_text(event.value), multiplier_colour(event.value))
        elif event.name == "medal" and 1 <= event.value <= len(MEDALS):
            self._shout(point, f"{MEDALS[event.value - 1]}!", COLOURS[event.value - 1])
        elif event.name == "countdown" and event.cell is None:
            self._count_down(event.value)
        if self.reduced_motion or event.name in _QUIET:
            return
        if event.name == "crushed":
            self._marks.append(_Mark(point, palette.WHITE, self._now, 0.15, glow=(1.2, 1.2)))
        if event.name == "won":
            self._won_at = self._now
        if event.name in _BURSTS or event.cell is not None:
            self._burst(point, _BURSTS.get(event.name, _UNFAMILIAR))

    def trail(self, point: Point) -> None:
        """Light a cell that a sliding block has just left."""
        self._marks.append(_Mark(point, faded(palette.SKY, 0.55), self._now, 0.3, glow=(1, 1)))

    def sweep(self, part: str) -> None:
        """Send a wave of light over a part of the board, outward from the middle."""
        width, height = self._camera.width, self._camera.height
        is_upright = part not in ("top", "bottom")
        length = width if is_upright else height
        halves = range(length // 2), range(length // 2, length)
        lines = range(length) if part == "all" else halves[part in ("right", "bottom")]
        for line in lines[:: max(1, len(lines) // _MOST_SWEPT)]:
            born = self._now + abs(line - length // 2) / length * 0.6
            point = (line, (height - 1) / 2) if is_upright else ((width - 1) / 2, line)
            glow = (1, height) if is_upright else (width, 1)
            self._marks.append(_Mark(point, faded(palette.CREAM, 0.3), born, 0.2, glow=glow))

    def blame(self, point: Point) -> None:
        """Outline the cell that stopped a push."""
        self._marks.append(_Mark(point, palette.BAD, self._now, 0.35))

    def draw(self) -> None:
        """The caller clips it."""
        self._draw_sparks()
        for mark in sorted(self._marks, key=lambda mark: mark.text):  # Labels on top.
            if not mark.velocity and 0 <= (age := self._now - mark.born) < mark.life:
                self._draw_mark(mark, age)

    def _label(self, point: Point, text: str, colour: Colour) -> None:
        self._marks.append(_Mark(point, colour, self._now, 1.1, text=text))

    def _shout(self, point: Point, text: str, colour: Colour) -> None:
        """It takes the place of the last, which would show through."""
        for old in [mark for mark in self._marks if mark.rise and mark.text[0] == text[0]]:
            self._marks.remove(old)
        self._marks.append(_Mark(point, colour, self._now, 0.9, text=text, size=2, rise=0.6))

    def _count_down(self, seconds: int) -> None:
        """At the top of the board, where it hides the least."""
        point = (self._camera.width - 1) / 2, 0
        self._marks.append(_Mark(point, palette.BAD, self._now, 0.8, text=str(seconds), size=3))

    def _burst(self, point: Point, burst: Burst) -> None:
        draw = self._random
        if burst.ring:
            self._marks.append(_Mark(point, burst.colours[0], self._now, 0.3, growth=burst.speed))
        for _ in range(burst.sparks):
            angle, speed = draw.uniform(0, math.tau), burst.speed * draw.uniform(0.4, 1)
            velocity = (math.cos(angle) * speed, math.sin(angle) * speed - burst.speed / 4)
            life = draw.uniform(0.2, 0.3) + burst.speed / 16
            self._marks.append(_Mark(point, draw.choice(burst.colours), self._now, life, velocity))

    def _draw_sparks(self) -> None:
        """They are many, so those of one colour and size are drawn together."""
        size, (left, top) = self._camera.cell_size, self._camera.corner
        pixel = max(1, size / TILE)
        alike: defaultdict[tuple[float, Colour], list[Point]] = defaultdict(list)
        for mark in self._marks:
            if mark.velocity and (age := self._now - mark.born) < mark.life:
                (x, y), (dx, dy) = mark.point, mark.velocity
                side = pixel * (2 if age < 0.65 * mark.life else 1)
                x = left + (x + 0.5 + dx * age) * size - side / 2
                y = top - (y + 0.5 + (dy + _GRAVITY * age / 2) * age) * size - side / 2
                alike[side, mark.colour].append((round(x), round(y)))
        for (side, colour), places in alike.items():
            painter().specks(places, side, colour)

    def _draw_mark(self, mark: _Mark, age: float) -> None:
        size, left = self._camera.cell_size, 1 - age / mark.life
        pixel = max(1, size / TILE)
        x, y = self._camera.window_point(mark.point)
        colour = faded(mark.colour, left * 3)
        if mark.glow:
            width, height = (side * size for side in mark.glow)
            light = faded(mark.colour, left * mark.colour[3] / 255)
            painter().rect(x - width / 2, y - height / 2, width, height, light)
        elif mark.text:
            # Clear of the player, who may be a cell further up, and legible in a small maze too.
            y += size * (1.4 if self.reduced_motion else 1.8 - 0.6 * left**3)
            y += size * mark.rise
            is_popping = age < _POP_SECONDS and mark.size > 1 and not self.reduced_motion
            pixel = max(2, round(pixel)) * (mark.size + is_popping)
            rect, half = self._camera.rect, font.width(mark.text) * pixel / 2
            x = min(max(x, rect.left + half), rect.right - half)
            y = min(y, rect.top - font.LINE_HEIGHT * pixel)
            edge = faded(palette.INK, left * 3)
            for dx, dy in OFFSET.values():
                painter().text(mark.text, x + dx * pixel, y + dy * pixel, edge, pixel, "center")
            painter().text(mark.text, x, y, colour, pixel, "center")
        elif mark.growth:
            radius = size * (0.5 + mark.growth / 6 * (1 - left**2))
            dots = [(round(x + dx * radius), round(y + dy * radius)) for dx, dy in _RING]
            painter().specks(dots, pixel, colour)
        else:
            painter().frame((x - size / 2, y - size / 2, size, size), colour, pixel)
