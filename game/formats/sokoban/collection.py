"""A reader for Sokoban collections as text, which finds the boards among the notes."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby, pairwise

from game.formats.draft import Legend, Pack
from game.formats.imported import single_spaced
from game.formats.limits import check_levels
from game.formats.sokoban import notes as sokoban_notes
from game.formats.sokoban.board import RUN_SYMBOLS, BoardReader

_MAIL_QUOTES = re.compile(r"^[ \t]*+>(?: ?>)*+", re.MULTILINE)
_WORDY = re.compile(r"[^\W_]")
_FEWEST_ROWS = 3
_MOST_BLOCKS_A_LEVEL = 2  # Its board, and a rule or a heading that looks like a row.
_MOST_UNKNOWN = 3  # With more symbols outside the legend than this, a line is prose.


class _LineType(Enum):
    """How much a line looks like a row of a board."""

    WALLED = auto()  # Rows that have a wall.
    LOOSE = auto()  # Only floor or pieces: a row if it touches a board.
    FLAWED = auto()  # Like a row, but with symbols outside the legend.


@dataclass
class _Span:
    """Lines `start` up to `stop`, counted from 0."""

    start: int
    stop: int
    type: _LineType = _LineType.WALLED


def read(text: str, name: str, extra: Legend) -> Pack:
    boards = BoardReader(name, extra)
    if not any(symbol in text for symbol in boards.symbols_of("wall") + "*"):
        return Pack("sokoban", ())
    if ">" in text:
        text = _MAIL_QUOTES.sub("", text)
    if "|" not in text:
        text = single_spaced(text)
    lines = list(map(str.rstrip, text.split("\n")))
    spans = _BoardFinder(lines, boards).boards()
    check_levels(len(spans))
    if not spans:
        return Pack("sokoban", ())
    edges = [0, *(edge for span in spans for edge in (span.start, span.stop)), len(lines)]
    gaps = [lines[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)]
    pack = sokoban_notes.described(gaps)
    drafts = tuple(
        boards.filled(draft, lines[span.start : span.stop], range(span.start + 1, span.stop + 1))
        for draft, span in zip(pack.drafts, spans, strict=True)
    )
    return replace(pack, drafts=drafts)


class _BoardFinder:
    def __init__(self, lines: list[str], boards: BoardReader) -> None:
        self._lines = lines
        self._walls = boards.symbols_of("wall")
        self._players = boards.symbols_of("player")
        self._pieces = self._players + boards.symbols_of("crate") + boards.symbols_of("goal")
        self._symbols = "".join(boards.legend) + RUN_SYMBOLS + "\t"
        symbol, wall = (f"[{re.escape(group)}]" for group in (self._symbols, self._walls or "#"))
        # A line that ends in a count is a heading, such as "#12".
        end = r"(?<!\d)\n" if boards.has_runs else r"\n"
        self._line_types = re.compile(
            # Before Python 3.11.5, a group under `++` keeps part of a last round that failed.
            rf"^(?:(?P<WALLED>(?>(?:(?=[^\n]*?{wall}){symbol}++{end})+))"
            rf"|(?P<LOOSE>{symbol}++{end})"
            rf"|(?P<FLAWED>[ \t_-]*+{wall}[^\n]++\n))",
            re.MULTILINE,
        )

    def boards(self) -> list[_Span]:
        pieces = [piece for block in self._blocks() for piece in self._split(self._trimmed(block))]
        return [span for span in self._rejoined(pieces) if self._is_board(span)]

    def _blocks(self) -> list[list[_Span]]:
        """Runs of neighbouring lines that may be rows."""
        text = "\n".join(self._lines) + "\n"
        blocks: list[list[_Span]] = []
        line = counted = 0
        for found in self._line_types.finditer(text):
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            span = _Span(line, line + found[0].count("\n"), _LineType[str(found.lastgroup)])
            if span.type is _LineType.FLAWED and not self._is_nearly_a_row(found[0].strip()):
                continue
            if not blocks or blocks[-1][-1].stop != line:
                blocks.append([])
                check_levels(len(blocks) // _MOST_BLOCKS_A_LEVEL)
            blocks[-1].append(span)
        return blocks

    def _is_nearly_a_row(self, line: str) -> bool:
        unknown = set(line).difference(self._symbols)
        has_piece = "$" in line or "@" in line
        if len(unknown) > _MOST_UNKNOWN:
            return "$" in line and line[1] != " "
        return bool(unknown) and (has_piece or sum(map(line.count, self._walls)) > 1)

    def _trimmed(self, block: list[_Span]) -> list[_Span]:
        """Without the headings that touch the board from above and below."""
        rows = [index for index, span in enumerate(block) if not self._is_heading(span)]
        return block[rows[0] : rows[-1] + 1] if rows else []

    def _is_heading(self, span: _Span) -> bool:
        line = self._lines[span.start].strip()
        if span.type is _LineType.FLAWED:
            return " " in line and not self._has(span, "@$")
        is_rule = not line.strip("-_")
        return span.type is _LineType.LOOSE and (is_rule or _WORDY.search(line) is not None)

    def _split(self, block: list[_Span]) -> list[_Span]:
        """Boards that touch, parted by a rule or each written on one line, have a player each."""
        if not block:
            return []
        whole = _Span(block[0].start, block[-1].stop)
        if self._is_list_of_boards(whole):
            check_levels(whole.stop - whole.start)
            return [_Span(line, line + 1) for line in range(whole.start, whole.stop)]
        if len(block) < _FEWEST_ROWS:
            return [whole]
        runs = [list(run) for heading, run in groupby(block, self._is_heading) if not heading]
        parts = [_Span(run[0].start, run[-1].stop) for run in runs]
        apart = all(
            self._has(part, self._players) and part.stop - part.start >= _FEWEST_ROWS
            for part in parts
        )
        return parts if apart else [whole]

    def _is_list_of_boards(self, span: _Span) -> bool:
        return all(
            "|" in self._lines[line].rstrip("|") and self._has(_Span(line, line + 1), self._players)
            for line in range(span.start, span.stop)
        )

    def _rejoined(self, pieces: list[_Span]) -> list[_Span]:
        """An empty inner row may be written as a blank line. What it cuts off is decoration."""
        joined = pieces[:1]
        for above, below in pairwise(pieces):
            one_blank_line = below.start == above.stop + 1 and not self._lines[above.stop]
            if one_blank_line and (
                self._is_decoration(below) or (joined[-1] is above and self._is_decoration(above))
            ):
                joined[-1] = _Span(joined[-1].start, below.stop)
            else:
                joined.append(below)
        return joined

    def _is_decoration(self, span: _Span) -> bool:
        text = self._text(span)
        is_rule = len(set(text) - {"\n"}) == 1
        return span.stop - span.start > 1 and not is_rule and not text.strip("#* _-\t\n")

    def _is_board(self, span: _Span) -> bool:
        text = self._text(span)
        if not self._has(span, self._walls):
            return span.stop - span.start >= _FEWEST_ROWS and "*" in text and self._has(span, "@+")
        if span.stop - span.start >= _FEWEST_ROWS or "|" in text:
            is_clean = set(text).issubset(self._symbols + "\n")
            return self._has(span, self._pieces if is_clean else "@$*+")
        return self._has(span, self._players) and self._has(span, "$*.")

    def _has(self, span: _Span, symbols: str) -> bool:
        return any(map(self._text(span).__contains__, symbols))

    def _text(self, span: _Span) -> str:
        return "\n".join(self._lines[span.start : span.stop])
