"""How large a file and a level may be."""

MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_SIDE = 512

FILE_TOO_LARGE = "the file is larger than the limit of 16 MB"
LEVEL_TOO_LARGE = f"the level is larger than the limit of {MAX_SIDE} x {MAX_SIDE} cells"
