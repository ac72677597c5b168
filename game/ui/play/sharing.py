"""Exporting a game: to the clipboard, and to recording files."""

import re
import tempfile
from datetime import datetime
from pathlib import Path

from game.formats.moves import expand_moves
from game.levels.export import to_toml
from game.levels.level import Level
from game.play.recording import record
from game.play.recording_file import recording_file
from game.play.session import Session
from game.play.stored_games import without_saved_games
from game.saves.atomic import write_atomically
from game.ui.shell.dialog import Dialog
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from resources.errors import InputError
from resources.files import home


def save_recording(session: Session, folder: Path | None = None) -> Path:
    title = "-".join(re.findall(r"\w+", session.level.title.lower()))[:40] or "game"
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")[:-3]
    suffix, contents = recording_file(session)
    path = (folder or home() / "recordings") / f"{title}-{stamp}{suffix}"
    write_atomically(path, contents)
    return path


def salvage(session: Session) -> str:
    """Save a recording after an unexpected exception, and say where."""
    try:
        try:
            path = save_recording(session)
        except InputError:
            path = save_recording(session, Path(tempfile.gettempdir()))
    except Exception as error:  # The first fault may have left the game in any state.
        return f"No recording could be saved: {error}"
    return f"A recording of the game was saved: {path}"


def lurd(session: Session) -> str:
    """The moves so far, in upper case where they pushed, as other Sokoban programs expect."""
    recording = record(session)
    moves = expand_moves(recording.moves, session.level.catalogue.actions)[: session.world.tick]
    if recording.changes:
        return moves
    again, letters = Session(session.level, session.seed, session.disabled), []
    for letter in moves:
        pushes = again.world.tally.pushes
        again.move(letter)
        letters.append(letter.upper() if again.world.tally.pushes > pushes else letter)
    return "".join(letters)


def copy_moves(services: Services, session: Session) -> None:
    if not session.world.turns:
        raise InputError("Real-time play has no moves to copy. Save a recording instead.")
    if not session.world.tick:
        raise InputError("There are no moves to copy yet.")
    services.copy(lurd(session), "the moves")


def offer_copies(nav: Navigator, services: Services, session: Session) -> None:
    from game.levels.sokoban_export import to_sokoban  # Its reader would slow the launch.

    level = session.level
    choices = [
        ("The level as TOML", lambda: services.copy(_as_toml(level), "the level as TOML")),
        ("The level as Sokoban text", lambda: services.copy(to_sokoban(level), "the level")),
        *[("The moves so far", lambda: copy_moves(services, session))] * session.world.turns,
    ]
    Dialog(nav, services, "Copy", choices=[*choices, ("Back", None)]).open()


def _as_toml(level: Level) -> str:
    return to_toml([without_saved_games(level)])
