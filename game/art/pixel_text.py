"""Reads pictures that are written as text, the source of the font and the tile sheets."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image


def read_pictures(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each picture's name and rows of pixels.

    The file opens with a paragraph of explanation. Every later paragraph is a line of names with
    that many pictures side by side beneath it.
    """
    for paragraph in path.read_text(encoding="utf-8").strip().split("\n\n")[1:]:
        names, *rows = (line.split() for line in paragraph.splitlines())
        if any(len(row) != len(names) for row in rows):
            raise ValueError(f"{path}: a row under {names[0]!r} has too few or too many pictures")
        for column, name in enumerate(names):
            yield name, [row[column] for row in rows]


def mask_of(rows: list[str]) -> Image.Image:
    """The mask that rows of `#` and `.` describe."""
    levels = "".join(rows).encode().translate(bytes.maketrans(b".#", b"\x00\xff"))
    return Image.frombytes("L", (len(rows[0]), len(rows)), levels)
