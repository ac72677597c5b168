"""Writing a game as a file. Reading one back is `load`, then `recording.saved_game`."""

from game.levels.native import RECORDING_HEADER
from game.levels.toml_text import dump_pack
from game.levels.writing import native_pack
from game.recording import record
from game.session import Session


def recording_text(session: Session) -> str:
    """A whole recording file: a pack with the one level, the mods' names and the game."""
    pack = native_pack([session.level], requires=[mod.name for mod in session.level.context.mods])
    for stored_win in ("solution", "recording"):
        pack["level"][0].pop(stored_win, None)
    # The ending is an inline table on the very last line, so no part of it is valid alone.
    return f"{RECORDING_HEADER}\n{dump_pack(pack | {'recording': record(session).table()})}"
