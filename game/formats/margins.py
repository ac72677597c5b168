"""Tell the blank space around a board from the board's own floor."""

from collections.abc import Collection, Sequence
from os.path import commonprefix

from game.formats.limits import fits

_TAB_WIDTHS = (8, 4, 2)


def indentation(rows: Sequence[str]) -> str:
    """The spaces and tabs with which every row that is not blank begins."""
    indents = [row[: len(row) - len(row.lstrip(" \t"))] for row in rows if row.strip(" \t")]
    return commonprefix(indents)  # noqa: RUF071


def without_tabs(rows: Sequence[str], walls: Collection[str]) -> list[str]:
    """Drop tabs that indent or trail. Widen the others, to the width that closes the walls."""
    if not any("\t" in row for row in rows):
        return list(rows)
    indent = indentation(rows).rfind("\t") + 1
    rows = [_before_trailing_tab(row[indent:]) for row in rows]
    if any("\t" in row for row in rows) and fits(rows):
        for width in _TAB_WIDTHS:
            widened = [row.expandtabs(width) for row in rows]
            if is_enclosed(widened, walls):
                return widened
    return [row.expandtabs(_TAB_WIDTHS[0]) for row in rows]


def cropped(rows: Sequence[str]) -> list[str]:
    """The box around everything that is not blank."""
    rows = [row.rstrip(" ") for row in rows]
    filled = [y for y, row in enumerate(rows) if row]
    left = len(indentation(rows))
    return [row[left:] for row in rows[filled[0] : filled[-1] + 1]] if filled else []


def trimmed(rows: Sequence[str], walls: Collection[str], wrap: bool) -> tuple[list[str], int]:
    """Drop blank space that lies beyond a wall. Also say how many rows went from the top.

    On a side with no wall, blank space is floor that the player can walk on.
    """
    box = cropped(rows)
    if not box:
        return [], 0
    top = next(y for y, row in enumerate(rows) if row.strip(" "))
    if box == rows or not fits(box):
        return box, top
    width, height = max(map(len, box)), len(box)
    first_column = "".join(row[:1] for row in box)
    last_column = "".join(row[width - 1 :] for row in box)
    sides = (first_column, last_column, box[0], box[-1])
    # A single wall makes a side only where the side is a single cell.
    walled = [
        sum(symbol in walls for symbol in side) >= min(2, length)
        for side, length in zip(sides, (height, height, width, width), strict=True)
    ]
    if wrap:  # The player can come round from an open side to the space beyond a wall.
        walled = [all(walled[:2])] * 2 + [all(walled[2:])] * 2
    if all(walled) or is_enclosed(box, walls):
        return box, top
    left = len(indentation(rows))
    drawn = [y for y, row in enumerate(rows) if row]
    columns = slice(left if walled[0] else 0, left + width if walled[1] else None)
    first = top if walled[2] else drawn[0]
    last = top + height if walled[3] else drawn[-1] + 1
    return [row[columns] for row in rows[first:last]], first


def _before_trailing_tab(row: str) -> str:
    tab = row.find("\t", len(row.rstrip(" \t")))
    return row if tab < 0 else row[:tab]


def is_enclosed(rows: Sequence[str], walls: Collection[str]) -> bool:
    """Whether the blank space around the board touches nothing but walls."""
    width = max(map(len, rows)) + 1
    cells = list(" " * width + "".join(row.ljust(width) for row in rows) + " " * width)
    outside = [0]
    while outside:
        cell = outside.pop()
        for beside in (cell - 1, cell + 1, cell - width, cell + width):
            symbol = cells[beside] if 0 <= beside < len(cells) else ""
            if symbol == " ":
                cells[beside] = ""
                outside.append(beside)
            elif symbol and symbol not in walls:
                return False
    return True
