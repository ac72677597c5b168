"""Writing a game as a file. Reading one back is `load`, then `recording.saved_game`."""

from game.levels.export import dump_recording, native_pack
from game.play.recording import record
from game.play.session import Session


def recording_text(session: Session) -> str:
    """A whole recording file: a pack with the one level, the mods' names and the game."""
    pack = native_pack(
        [session.level], requires=[mod.name for mod in session.level.loaded_pack.mods]
    )
    for stored_win in ("solution", "recording"):
        pack["level"][0].pop(stored_win, None)
    return dump_recording(pack, record(session).table())


def recording_file(session: Session) -> tuple[str, bytes]:
    """A suffix and the contents. The mods in a zip are nowhere else, so its recordings are zips."""
    text, loaded_pack = recording_text(session).encode(), session.level.loaded_pack
    if not loaded_pack.bundle:
        return ".toml", text
    from game.levels.bundling import zipped  # Few games need it, and it is slow to import.

    return ".zip", zipped(text, loaded_pack, "the recording")[0]
