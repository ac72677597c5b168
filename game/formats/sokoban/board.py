"""A reader for one Sokoban board, as both the text and the XML format write it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from game.formats import margins
from game.formats.draft import Draft, Legend
from game.formats.errors import ParseError
from game.formats.imported import FLOOR, WALL, BoardText, checked_draft, has_words, symbols_of
from game.formats.limits import FILE_TOO_LARGE, LEVEL_TOO_LARGE, MAX_FILE_BYTES, MAX_SIDE
from game.formats.moves import TooLong, expand_runs
from resources.errors import InputError

LEGEND: Legend = {
    **dict.fromkeys("#W", WALL),
    **dict.fromkeys(" -_", FLOOR),
    ".": ("goal",),
    **dict.fromkeys("@p", ("player",)),
    **dict.fromkeys("+P", ("goal", "player")),
    **dict.fromkeys("$b", ("crate",)),
    **dict.fromkeys("*B", ("goal", "crate")),
}
RUN_SYMBOLS = "0123456789()|"

_SETTINGS = {"pace": "turns", "strength": 1}
_MOST_CHARACTERS = 2 * MAX_SIDE**2  # Leaves room for separators and blank margins.
_ROW_COST = 16  # A row takes memory however short it is.
_RUNS = re.compile(f"[{RUN_SYMBOLS}]")
_ONE_RUN = re.compile(r"^\d[-_#]$", re.MULTILINE)


class BoardReader:
    """Reads the boards of one file, and keeps all their run lengths within the file limit."""

    def __init__(self, name: str, extra: Legend) -> None:
        self.legend = {**LEGEND, **{key: names for key, names in extra.items() if len(key) == 1}}
        self._name = name
        self._walls = symbols_of("wall", self.legend)
        self._blanks = {ord(key): " " for key, names in self.legend.items() if names == FLOOR}
        self._has_runs = self.legend.keys().isdisjoint(RUN_SYMBOLS)
        self._expanded = 0

    def filled(self, draft: Draft, rows: Sequence[str], lines: Sequence[int]) -> Draft:
        """`draft` with the board that these rows, from these lines of the file, describe."""
        draft = replace(draft, legend=self.legend, settings=_SETTINGS, line=lines[0])
        try:
            board = self._board(rows, lines)
        except ParseError as error:
            return replace(draft, error=error.message(self._name))
        if self._expanded > MAX_FILE_BYTES:
            raise ParseError(f"with its run lengths expanded, {FILE_TOO_LARGE}", lines[0])
        return checked_draft(draft, board, self._name)

    def _board(self, rows: Sequence[str], lines: Sequence[int]) -> BoardText:
        if len(rows) > 2 * MAX_SIDE or sum(map(len, rows)) > 2 * _MOST_CHARACTERS:
            raise ParseError(LEVEL_TOO_LARGE, lines[0])
        rows = margins.without_tabs(rows, self._walls)
        if self._is_run_length(rows):
            rows, lines = self._expand(rows, lines)
        if set("".join(rows)) <= self.legend.keys():  # Stray text stays as it is written.
            rows = [row.translate(self._blanks) for row in rows]
        box = margins.cropped(rows)
        if not box:
            raise ParseError("the board is empty", lines[0])
        top = next(y for y, row in enumerate(rows) if row.strip(" "))
        return BoardText(box, lines[top:])

    def _is_run_length(self, rows: Sequence[str]) -> bool:
        """One digit or bar among rows that are written in full is a slip, as is one in a remark."""
        if not self._has_runs or not _RUNS.search("".join(rows)):
            return False
        text = "\n".join(row for row in rows if not has_words(row))
        marks = sum(map(text.count, RUN_SYMBOLS))
        if marks != 1 or (len(rows) == 1 and "|" in text):
            return marks > 0
        is_in_full = any(wall * 3 in text for wall in self._walls)
        return not is_in_full or _ONE_RUN.search(text) is not None

    def _expand(self, rows: Sequence[str], lines: Sequence[int]) -> tuple[list[str], list[int]]:
        indent = len(margins.indentation(rows)) if any("|" in row for row in rows) else 0
        expanded: list[str] = []
        expanded_lines: list[int] = []
        room = _MOST_CHARACTERS
        for row, line in zip(rows, lines, strict=True):
            try:
                text = expand_runs(row.rstrip(), room)
            except TooLong:
                raise ParseError(LEVEL_TOO_LARGE, line) from None
            except InputError as error:
                raise ParseError(f"the row has {error}", line) from None
            room -= len(text)
            if len(expanded) + text.count("|") > 2 * MAX_SIDE:
                raise ParseError(LEVEL_TOO_LARGE, line)
            first, *others = text.removesuffix("|").split("|")
            # Spaces before a line of rows indent it, unless the rows show that they are floor.
            expanded += [first if _overhangs(first, others) else first[indent:], *others]
            expanded_lines += [line] * (1 + len(others))
        self._expanded += _MOST_CHARACTERS - room + _ROW_COST * len(expanded)
        return expanded, expanded_lines


def _overhangs(first: str, others: list[str]) -> bool:
    """Whether a line of rows writes its floor as spaces, so that leading ones may be floor."""
    return any(" " in row for row in others) and len(first) <= max(map(len, others))
