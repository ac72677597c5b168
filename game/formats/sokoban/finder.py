"""Find the boards among the notes of a Sokoban collection.

A line with stray text in it is a row if it looks like one, or if the board beside it is open
without it. Its level is then broken, and never cut short.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from game.formats import margins
from game.formats.imported import FEWEST_ROWS, has_words
from game.formats.limits import MAX_SIDE, check_levels, fits
from game.formats.sokoban.board import RUN_SYMBOLS, BoardReader

_WORDY = re.compile(r"[^\W_]")
_HEADING = re.compile(r";.*|#\d++|#{1,6} [^\W_]++")
_EMPTY_ROW = re.compile(r"(?:\d*+[ _-])*+|[_-]*+.[_-]{2,}+|[_-]{2,}+.[_-]*+")
_MOST_BLOCKS_A_LEVEL = 3  # Its board, and rules or headings that look like rows.
_BLANK = " _-\t"


@dataclass
class Span:
    """Lines `start` up to `stop`, counted from 0."""

    start: int
    stop: int
    is_sure: bool = True  # Whether they are rows by their own look.

    def __len__(self) -> int:
        return self.stop - self.start


class BoardFinder:
    def __init__(self, lines: list[str], boards: BoardReader) -> None:
        self._lines = lines
        self._text = "\n".join(lines) + "\n"
        self._walls = boards.symbols_of("wall")
        if "WWW" not in self._text:  # It is then a letter, as in a title.
            self._walls = self._walls.replace("W", "")
        self._players, self._crates = map(boards.symbols_of, ("player", "crate"))
        self._pieces = self._players + self._crates + boards.symbols_of("goal")
        self._symbols = "".join(boards.legend) + RUN_SYMBOLS + "\t"
        symbol, wall = (f"[{re.escape(group)}]" for group in (self._symbols, self._walls or "#"))
        # A line that ends in a count is a heading, such as "#12".
        end = r"(?<!\d)\n" if boards.has_runs else r"\n"
        self._line_types = re.compile(
            # Before Python 3.11.5, a group under `++` keeps part of a last round that failed.
            rf"^(?:(?P<walled>(?>(?:(?=[^\n]*?{wall}){symbol}++{end})+))"
            rf"|(?P<foreign> *+(?P<w>[^\s#*_.-])(?P=w){{2,}}+\n(?>(?: *+(?P=w).++\n){{2,}}))"
            rf"|(?P<loose>{symbol}++{end})"
            rf"|(?P<flawed>(?=[^\n]*?(?:{wall}|\*\*))[^\n]++\n))",
            re.MULTILINE,
        )
        self._row_with_piece = re.compile(rf"{wall}(?=..)[ _.*+-]*+[$@][ _.*+$@-]*+{wall}")

    def boards(self) -> list[Span]:
        pieces = [piece for block in self._blocks() for piece in self._pieces_of(block)]
        return [span for span in self._rejoined(pieces) if self._is_board(span)]

    def _blocks(self) -> Iterator[list[Span]]:
        """Runs of lines that may be rows, with any single line of text between them."""
        block: list[Span] = []
        line = counted = count = 0
        for found in self._line_types.finditer(self._text):
            line, counted = line + self._text.count("\n", counted, found.start()), found.start()
            span = Span(line, line + found[0].count("\n"))
            if found["loose"]:
                span.is_sure = bool(found[0].strip("-_ \t\n")) and not _WORDY.search(found[0])
            elif found["flawed"]:
                span.is_sure = self._is_nearly_a_row(found[0].strip())
            gap = line - block[-1].stop if block else 0
            if gap:
                check_levels((count := count + 1) // _MOST_BLOCKS_A_LEVEL)
            if found["foreign"]:
                yield from (block, [span])
                block = []
            elif gap > 1 or (gap and not self._lines[line - 1]):
                yield block
                block = [span]
            else:
                block += [Span(line - 1, line, False), span] if gap else [span]
        yield block

    def _is_nearly_a_row(self, line: str) -> bool:
        if _HEADING.fullmatch(line):
            return False
        slips = len(line) - sum(map(line.count, set(line).intersection(self._symbols)))
        if slips + line[-1].isdigit() == 1:
            return sum(map(line.count, self._walls)) > 1 or not {"$", "@"}.isdisjoint(line)
        return any(len(row) > FEWEST_ROWS for row in self._row_with_piece.findall(line))

    def _pieces_of(self, block: list[Span]) -> list[Span]:
        """The boards in a block, without the headings that touch them."""
        runs = (list(run) for is_sure, run in groupby(block, lambda s: s.is_sure) if is_sure)
        parts = [Span(run[0].start, run[-1].stop) for run in runs]
        pieces = parts[:1]
        for part in parts[1:]:
            if self._are_apart(pieces[-1], part):
                pieces.append(part)
            else:
                pieces[-1].stop = part.stop
        top = block[0].start if block else 0
        for index, piece in enumerate(pieces):
            bottom = pieces[index + 1].start if index + 1 < len(pieces) else block[-1].stop
            while piece.start > top and self._is_needed(piece, piece.start - 1, piece.start):
                piece.start -= 1
            while piece.stop < bottom and self._is_needed(piece, piece.stop, piece.stop - 1):
                piece.stop += 1
            top = piece.stop
        return [each for piece in pieces for each in self._one_to_a_line(piece)]

    def _are_apart(self, above: Span, below: Span) -> bool:
        if len(above) > MAX_SIDE:
            return False
        if self._has(above, self._players) and self._has(below, self._players):
            return True
        return self._is_closed(below) or self._is_closed(above)

    def _is_needed(self, board: Span, line: int, edge: int) -> bool:
        """Whether a line that touches the board's edge row would close it."""
        text = self._lines[line]
        if len(board) > MAX_SIDE or "|" in self._lines[edge]:
            return False
        if not self._has(board, self._walls):
            return "**" in text and not has_words(text)
        return self._has(Span(line, line + 1), self._walls) and self._is_open(board, edge)

    def _is_open(self, board: Span, edge: int) -> bool:
        has_gap = self._lines[edge].strip(_BLANK).strip(self._walls)
        return bool(has_gap) and not self._is_closed(board)

    def _is_closed(self, span: Span) -> bool:
        """Whether it holds something, and walls go all the way round."""
        if not FEWEST_ROWS <= len(span) <= MAX_SIDE:
            return False
        rows = self._text_of(span).expandtabs().replace("-", " ").replace("_", " ").split("\n")
        if not fits(rows) or not "".join(rows).strip(self._walls + " "):
            return False
        return margins.is_enclosed(rows, self._walls)

    def _one_to_a_line(self, span: Span) -> list[Span]:
        """Boards that are each written on one line may touch."""
        lines = self._lines[span.start : span.stop]
        is_list = all("|" in line.rstrip("|") and set(line) & set(self._pieces) for line in lines)
        if is_list and sum(set(line).isdisjoint(self._players) for line in lines) < 2:
            check_levels(len(lines))
            return [Span(line, line + 1) for line in range(span.start, span.stop)]
        return [span]

    def _rejoined(self, pieces: list[Span]) -> list[Span]:
        """An empty inner row may be written as a blank line, or as a rule."""
        joined = pieces[:1]
        for above, below in pairwise(pieces):
            is_next = below.start == above.stop + 1
            if (is_next and _EMPTY_ROW.fullmatch(self._lines[above.stop])) and (
                self._is_decoration(below)
                or (joined[-1] is above and self._is_decoration(above))
                or self._are_halves(above, below)
            ):
                joined[-1] = Span(joined[-1].start, below.stop)
            else:
                joined.append(below)
        return joined

    def _is_decoration(self, span: Span) -> bool:
        text = self._text_of(span)
        is_rule = len(set(text) - {"\n"}) == 1
        others = len(text) - sum(map(text.count, "#*\n" + _BLANK))
        if len(span) < 2 or is_rule or others > 1 or self._has(span, "@+"):
            return False
        has_heading = others and any(_HEADING.fullmatch(line) for line in text.split("\n"))
        return not has_heading and not self._is_closed(span)

    def _are_halves(self, above: Span, below: Span) -> bool:
        """Whether two pieces with one player between them are open towards each other."""
        return (
            self._has(above, self._players) != self._has(below, self._players)
            and "|" not in self._lines[below.start]
            and min(len(above), len(below)) > 1
            and self._is_open(above, above.stop - 1)
            and self._is_open(below, below.start)
        )

    def _is_board(self, span: Span) -> bool:
        text = self._text_of(span)
        sorts = len(set(text).intersection(self._pieces))
        is_clean = set(text).issubset(self._symbols + "\n")
        if len(span) < FEWEST_ROWS and not (is_clean and "|" in text and sorts):
            return sorts > 1 and self._has(span, self._walls) and self._is_no_remark(text)
        if is_clean:
            is_walled = self._has(span, self._walls)
            return sorts > 0 if is_walled else "*" in text and self._has(span, "@+$")
        rows = [row.strip() for row in text.split("\n", MAX_SIDE)]
        if self._row_with_piece.search(text) and self._has(span, self._crates):
            return True
        plain = [row for row in rows if not has_words(row)]
        if any(symbol in row for row in plain for symbol in "@$"):
            return True
        is_framed = all(row[:1] == row[-1:] == rows[0][:1] for row in rows)
        return len(plain) == len(rows) and len(set(text) - {" ", "\n"}) > 1 and is_framed

    def _is_no_remark(self, text: str) -> bool:
        return text.lstrip()[0] in self._walls or not has_words(text)

    def _has(self, span: Span, symbols: str) -> bool:
        return any(map(self._text_of(span).__contains__, symbols))

    def _text_of(self, span: Span) -> str:
        return "\n".join(self._lines[span.start : span.stop])
