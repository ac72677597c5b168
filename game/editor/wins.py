"""Storing a win with its level."""

from game.editor.document import Document
from game.formats.moves import expand_moves
from game.formats.toml.writing import one_or_list
from game.levels.level import Level
from game.play.recording import record, stored_wins
from game.play.session import Session
from game.play.verification import fault_of
from resources.errors import InputError


def stored_length(level: Level) -> int | None:
    """The moves or ticks of the level's best stored win, if it has one that can be read."""
    try:
        wins = [] if level.error else stored_wins(level)
        return min((win.ticks or _length(level, win.moves) for win in wins), default=None)
    except InputError:
        return None


def keep_solution(document: Document, moves: str) -> str:
    """Returns a sentence that says what was done."""
    level = document.level()
    # An import brings unfinished games too, which must not take the real wins with them.
    if len(stored := level.draft.solutions) > 1:
        winning = [each for each in stored if _still_wins(level.with_draft(solutions=(each,)))]
        if 0 < len(winning) < len(stored):
            document.set(("solution",), one_or_list(winning))
    return _keep(document, "solution", moves, _length(level, moves), "moves")


def keep_game(document: Document, session: Session) -> str:
    if session.assisted:
        return "Not stored, as the debugger changed the game"
    recording = record(session)
    if session.level.pace == "turns":
        return keep_solution(document, recording.moves)
    return _keep(document, "recording", recording.table(), recording.ticks, "ticks")


def _length(level: Level, moves: str) -> int:
    return len(expand_moves(moves, level.catalogue.actions))


def _keep(document: Document, key: str, win: object, length: int, unit: str) -> str:
    level = document.level()
    best = stored_length(level)
    if best is not None and best <= length and _still_wins(level):
        return f"Won in {length:,} {unit}. The stored {key} of {best:,} is kept"
    document.set((key,), win)
    return f"Stored a {key} of {length:,} {unit}"


def _still_wins(level: Level) -> bool:
    try:
        return fault_of(level) is None
    except InputError:
        return False
