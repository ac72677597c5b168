"""Real-time input as text, such as `0:r,30:u,45:-`.

`30:u` presses and holds up once 30 ticks have run, `45:-` lets go, and `50:=l` falls back to a key
that was held all along.
"""

import re
from collections.abc import Iterator

from components.values import BY_LETTER, Direction
from game.play.history import CODES, CONTROLS
from resources.errors import InputError

_ENTRY = re.compile(r"([0-9]{1,9}):(=?)(l|u|r|d|left|up|right|down|-|w|none|)")


def steering_codes(script: str, ticks: int) -> Iterator[int]:
    """The controls of each tick. The whole script is checked before any is given."""
    entries: dict[int, list[tuple[Direction | None, bool]]] = {}
    for entry in filter(None, "".join(script.split()).lower().split(",")):
        if not (parts := _ENTRY.fullmatch(entry)):
            raise InputError(
                f"{entry[:40]!r} is not steering: write TICK:KEY, where KEY is l, u, r, d, "
                "or - to let go, as in 0:r,30:u"
            )
        entries.setdefault(int(parts[1]), []).append((BY_LETTER.get(parts[3][:1]), not parts[2]))
    return _codes(entries, ticks)


def _codes(entries: dict[int, list[tuple[Direction | None, bool]]], ticks: int) -> Iterator[int]:
    held = None
    for tick in range(ticks):
        pressed = None
        for direction, is_press in entries.get(tick, ()):
            if is_press and direction not in (None, held):
                pressed = direction
            held = direction
        yield CODES[pressed, held]


def steering_script(codes: bytes) -> str:
    entries = []
    was_held = None
    for tick, code in enumerate(codes):
        pressed, held = CONTROLS[code]
        if pressed:
            entries += [f"{tick}:-"] * (pressed == was_held) + [f"{tick}:{pressed[0]}"]
        if held != (pressed or was_held):
            entries.append(f"{tick}:={held[0]}" if held else f"{tick}:-")
        was_held = held
    return ",".join(entries)
