"""Size limits for files and levels."""

from collections.abc import Sequence, Sized

from game.formats.errors import ParseError

MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_LINES = 2_000_000
MAX_LITERALS = 1_000_000
MAX_BETWEEN_ROWS = 100_000  # Strings, lists and comments.
MAX_LEVELS = 100_000
MAX_SIDE = 512
MAX_SCANNED_ROWS = 100 * MAX_SIDE  # To read on past so long a board would take seconds.
MAX_UNPACKED_BYTES = 64 * 1024 * 1024
MAX_ZIP_ENTRIES = 2_000
MAX_ZIP_DEPTH = 16

FILE_TOO_LARGE = "the file is larger than the limit of 16 MB"
ZIP_TOO_LARGE = "the zip unpacks to more than the limit of 64 MB"
LEVEL_TOO_LARGE = f"the level is larger than the limit of {MAX_SIDE} x {MAX_SIDE} cells"


def fits(rows: Sequence[Sized]) -> bool:
    return len(rows) <= MAX_SIDE and max(map(len, rows)) <= MAX_SIDE


def check_count(count: int, most: int, what: str) -> None:
    if count > most:
        raise ParseError(f"the file has more than the limit of {most:,} {what}")


def check_levels(count: int) -> None:
    """A reader calls this as soon as it can tell, so that a refusal is quick."""
    check_count(count, MAX_LEVELS, "levels")
