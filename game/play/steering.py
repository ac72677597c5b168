"""Real-time input as text, such as `0:r,30:u,45:-`.

`30:u` presses and holds up once 30 ticks have run, `45:-` lets go, and `50:=l` falls back to a key
that was held all along. `60:!x` takes the action whose letter is x.
"""

import re
from collections.abc import Collection, Iterator

from components.values import BY_LETTER, Direction
from game.play.history import CODES, CONTROLS
from resources.errors import InputError

_ENTRY = re.compile(r"([0-9]{1,9}):(=?)(l|u|r|d|left|up|right|down|-|w|none|)")
_ACTION = re.compile(r"([0-9]{1,9}):!([a-z])")
_Entries = dict[int, list[tuple[Direction | None, bool]]]  # Each key, and whether it is a press.


def steering_codes(script: str, ticks: int, actions: Collection[str] = ()) -> Iterator[int]:
    """The controls of each tick. The whole script is checked before any is given."""
    entries: _Entries = {}
    acts: dict[int, str] = {}
    for entry in filter(None, "".join(script.split()).lower().split(",")):
        if (parts := _ACTION.fullmatch(entry)) and parts[2] in actions:
            acts[int(parts[1])] = parts[2]
            continue
        if not (parts := _ENTRY.fullmatch(entry)):
            raise InputError(
                f"{entry[:40]!r} is not steering: write TICK:KEY, where KEY is l, u, r, d, "
                "or - to let go, as in 0:r,30:u"
            )
        entries.setdefault(int(parts[1]), []).append((BY_LETTER.get(parts[3][:1]), not parts[2]))
    return _codes(entries, acts, ticks)


def _codes(entries: _Entries, acts: dict[int, str], ticks: int) -> Iterator[int]:
    pressed = held = None
    for tick in range(ticks):
        for direction, is_press in entries.get(tick, ()):
            if is_press and direction not in (None, held):
                pressed = direction
            held = direction
        if tick in acts:
            yield CODES[None, held, acts[tick]]
        else:
            yield CODES[pressed, held, ""]
            pressed = None


def steering_script(codes: bytes) -> str:
    entries = []
    was_held = None
    for tick, code in enumerate(codes):
        pressed, held, action = CONTROLS[code]
        if pressed:
            entries += [f"{tick}:-"] * (pressed == was_held) + [f"{tick}:{pressed[0]}"]
        if held != (pressed or was_held):
            entries.append(f"{tick}:={held[0]}" if held else f"{tick}:-")
        if action:
            entries.append(f"{tick}:!{action}")
        was_held = held
    return ",".join(entries)
