"""Size limits for files and levels."""

from collections.abc import Sequence, Sized

MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_SIDE = 512
MAX_SCANNED_ROWS = 100 * MAX_SIDE  # To read on past so long a board would take seconds.

FILE_TOO_LARGE = "the file is larger than the limit of 16 MB"
LEVEL_TOO_LARGE = f"the level is larger than the limit of {MAX_SIDE} x {MAX_SIDE} cells"


def fits(rows: Sequence[Sized]) -> bool:
    return len(rows) <= MAX_SIDE and max(map(len, rows)) <= MAX_SIDE
