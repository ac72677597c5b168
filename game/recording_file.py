"""Writing a game as a file. Reading one back is `load`, then `recording.saved_game`."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from game.levels.native import FORMAT_VERSION, RECORDING_HEADER
from game.levels.writing import dump_pack, native_table
from game.recording import record
from game.session import Session


def recording_text(session: Session) -> str:
    """A whole recording file: a pack with the one level, the mods' names and the game."""
    level = native_table(session.level)
    for stored_win in ("solution", "recording"):
        level.pop(stored_win, None)
    mods = [mod.name for mod in session.level.context.mods]
    document = {"format": FORMAT_VERSION, **({"requires": mods} if mods else {}), "level": [level]}
    # The ending is an inline table on the very last line, so no part of it is valid alone.
    lines = (f"{key} = {_inline(value)}\n" for key, value in record(session).table().items())
    return f"{RECORDING_HEADER}\n{dump_pack(document)}\n[recording]\n{''.join(lines)}"


def _inline(value: Any) -> str:
    """A value as one line of TOML."""
    if isinstance(value, Mapping):
        pairs = (f"{tomlkit.key(key).as_string()} = {_inline(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple | frozenset):
        return f"[{', '.join(map(_inline, value))}]"
    return tomlkit.item(value).as_string()
