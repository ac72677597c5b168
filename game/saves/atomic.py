"""Atomic file writes: a crash or a full disk leaves the old file whole."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from resources.errors import InputError


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace the file's contents, all or nothing. Text is written as UTF-8."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # A pipe or a device must not be replaced by a file.
        else:
            replace_file(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError(f"{path}: cannot write the file: {cause_of(error)}") from None


def cause_of(error: Exception) -> str:
    """The system's reason, to end a sentence with."""
    return error.strerror.lower() if isinstance(error, OSError) and error.strerror else str(error)


def replace_file(path: Path, data: bytes) -> None:
    """As `write_atomically`, for a file of the game's own. It raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # A new file, or a disk that keeps no modes.
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()
