"""Find the boards among lines of text.

A doubtful line is a row if the board beside it is open without it. Its level is then broken, and
never cut short.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from game.formats import margins
from game.formats.draft import Legend
from game.formats.grids.likeness import is_edge, judged
from game.formats.imported import FEWEST_ROWS, BoardText, is_text, symbols_of
from game.formats.limits import MAX_SCANNED_ROWS, MAX_SIDE, check_levels, fits
from game.formats.sokoban.board import LEGEND, RUN_SYMBOLS
from game.formats.text import plain_line

SAMPLE = 2000  # The lines that tell how a file is written.
TAKEN = "\0"  # Stands for a line that another board has.

# A line of one symbol, and then one that begins and ends with it.
_FRAME = re.compile(r"(?m)^[ \t]*+([^\s#W._-])\1{2,}+\n[ \t]*+\1.*\1$")
_W_AS_WALL = re.compile(r"W[ .$@*+_-]++W|WWW\n *+W")
_EMPTY_ROW = re.compile(r"(?:\d*+[ _-]){0,999}")
_RUN_LENGTHS = re.compile(r" *+[^|]++\|.*[^|]")  # Several rows on one line.
_BLANK = " _-\t"
_MOST_RUNS_A_LEVEL = 2  # Its board, and a rule or a heading that looks like a row.
_LONGEST_GAP = 8


def boards(lines: Sequence[str], numbers: Sequence[int], extra: Legend) -> list[BoardText]:
    """Each board, with the text above it as its title. `numbers` are those of the lines."""
    left = list(map(str.rstrip, lines))
    text = "\n".join(left)
    usual = symbols_of("wall", {**LEGEND, **extra})
    if "W" not in extra and not _W_AS_WALL.search(text):  # It is a letter, as in a title.
        usual = usual.replace("W", "")
    frames = ["%"] * ("%%%" in text) + _FRAME.findall(text)
    framing = [*dict.fromkeys(each for each in frames if each not in usual)][:3]
    found: list[BoardText] = []
    for walls in sorted([usual or "#", *framing], key=lambda each: -sum(map(text.count, each))):
        found += _Finder(left, walls, extra).boards(numbers)
    if len(left) <= MAX_SCANNED_ROWS and all(board.is_doubtful for board in found):
        # Any symbol that begins a row may be a wall.
        left = text.split("\n")
        rows = (row for row in map(str.strip, left[:SAMPLE]) if len(row) > 2 and not is_text(row))
        if starts := {row[0] for row in rows}:
            found = [*_Finder(left, "".join(sorted(starts)), extra).boards(numbers)] or found
    return sorted(found, key=lambda board: board.lines[0])


class _Finder:
    """Finds the boards that have these walls, and marks their lines as taken."""

    def __init__(self, lines: list[str], walls: str, extra: Legend) -> None:
        self._lines, self._walls, self._extra = lines, walls, extra
        self._players = symbols_of("player", extra)
        known = "".join(symbol for symbol in (*LEGEND, *extra) if len(symbol) == 1)
        known += RUN_SYMBOLS if "#" in walls else ""
        symbol, wall = (f"[{re.escape(group)}]" for group in (f"{known}{walls}\t", walls))
        # A line that ends in a count is a heading, such as "#12".
        end = r"\n" if set(extra).union(walls) & set(RUN_SYMBOLS) else r"(?<!\d)\n"
        self._rows = re.compile(
            # Before Python 3.11.5, a group under `++` keeps part of a last round that failed.
            rf"(?m)^(?:(?>(?:(?=[^\n]*?{wall}){symbol}++{end})+)"
            rf"|(?P<loose>[ \t_-]*+[.@+$*()|][ \t_.@+$*()|-]*+\n)"
            rf"|(?P<flawed>(?=[^\n]*?{wall})[^\n]++\n))"
        )
        self._known = re.compile(rf"{symbol}++")
        self._row_and_more = re.compile(rf"\s*+{wall}(?=...)[ _#*+-]*+[$@.P]{symbol}*{wall}")

    def boards(self, numbers: Sequence[int]) -> Iterator[BoardText]:
        whole: list[range] = []
        blanks: dict[int, int] = {}  # The blank line inside the board that begins at each line.
        for last, run in pairwise([range(0), *self._runs()]):
            gap = self._lines[last.stop : run.start]
            if whole and self._are_halves(whole[-1], last, gap, run):
                if "" in gap and not (len(gap) == 1 and any(map(self._is_scenery, (last, run)))):
                    blanks[whole[-1].start] = numbers[last.stop + gap.index("")]
                run = range(whole.pop().start, run.stop)
            whole.append(run)
        joined = whole[:1]
        for last, span in pairwise(whole):
            is_next = span.start == last.stop + 1 and _EMPTY_ROW.fullmatch(self._lines[last.stop])
            if is_next and (self._is_scenery(span) or self._is_scenery(joined[-1])):
                span = range(joined.pop().start, span.stop)
            joined.append(span)
        top = count = 0
        for span, below in zip(joined, [*joined[1:], range(len(self._lines), 0)], strict=False):
            start = span.start - self._needed(span, range(span.start - 1, top - 1, -1))
            stop = span.stop + self._needed(span, range(span.stop, below.start))
            above = next(filter(None, reversed(self._lines[max(top, start - 3) : start])), "")
            title = plain_line(above.strip("#%/;: \t")) if re.search(r"\w", above) else ""
            rows, top = self._lines[start:stop], stop
            board = BoardText(rows, numbers[start:stop], title, blank=blanks.get(span.start, 0))
            for kept in judged([board], self._extra):
                check_levels(count := count + 1)
                self._lines[start:stop] = [TAKEN] * len(rows)
                yield kept

    def _runs(self) -> Iterator[range]:
        """Neighbouring lines that are rows by their own look. A line may be a whole board."""
        text = "\n".join(self._lines) + "\n"
        runs: list[range] = []
        line = counted = players = 0
        for found in self._rows.finditer(text):
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            if found["loose"] and "#" not in self._walls:
                continue
            if not found["flawed"] or self._is_nearly_a_row(found[0].strip()):
                start = runs.pop().start if runs and runs[-1].stop == line else line
                runs.append(range(start, line + found[0].count("\n")))
                players += not found["flawed"] and "@" in found[0]
                check_levels(max(players, len(runs) // _MOST_RUNS_A_LEVEL))
        for run in runs:
            rows = self._lines[run.start : run.stop]
            is_list = all(map(_RUN_LENGTHS.match, rows))
            if is_list and sum(bool(re.search("[@+pP]", row)) for row in rows) > 1:
                check_levels(len(rows))
                yield from (range(line, line + 1) for line in run)
            else:
                yield run

    def _is_nearly_a_row(self, line: str) -> bool:
        if is_text(line):
            return self._row_and_more.match(line) is not None
        is_heading = " " in line and line[-1].isdigit() and line[-1] not in self._walls
        return (self._count(line) > 1 and not is_heading) or "$" in line or "@" in line

    def _is_scenery(self, span: range) -> bool:
        """Walls and crates that are drawn beyond an empty row, perhaps with one slip."""
        text = self._text(span)
        slips = len(text) - sum(map(text.count, "#*\n" + _BLANK))
        is_rule = len(set(text) - {"\n"}) == 1
        return 1 < len(span) <= MAX_SIDE and not is_rule and slips <= (not set(text) & set("*@+pP"))

    def _are_halves(self, above: range, last: range, gap: list[str], below: range) -> bool:
        """Whether the gap is part of one board. `last` is the last run of `above`."""
        if len(above) > MAX_SIDE or len(gap) > MAX_SIDE or not gap or TAKEN in gap:
            return False
        texts = self._text(above), self._text(below)
        both = "".join((*texts, *gap))
        players = self._players or ("P" if "P" in both and "$" not in both else "@+pP")
        if all(any(map(text.__contains__, players)) for text in texts):
            return False
        is_far = len(gap) > _LONGEST_GAP or (any(gap) and "" in gap and self._is_scenery(below))
        if is_far and any(map(is_text, gap)):
            return False
        lone, other = sorted(texts, key=lambda text: text.count("\n"))
        rows = other.split("\n")
        is_rule = len(lone) > max(map(len, rows)) + 2 or all(w * 3 not in lone for w in self._walls)
        is_apart = "\n" not in lone and len(rows) >= FEWEST_ROWS and not any(gap)
        if is_rule and is_apart and is_edge(rows[0 if other is texts[1] else -1]):
            return False  # A rule or a title, beside a board with a gap in its wall.
        shut = self._is_shut(last, -1, len(above)), self._is_shut(below, 0, len(below))
        if all((line and _EMPTY_ROW.fullmatch(line)) or not is_text(line) for line in gap):
            return not all(shut) if all(map(self._known.fullmatch, gap)) else not any(shut)
        edges = self._lines[last[-1]].strip(), self._lines[below[0]].strip()
        have_tunnels = all(len(row) - self._count(row) <= 1 + len(row) // 8 for row in edges)
        are_whole = have_tunnels and min(len(above), len(below)) >= FEWEST_ROWS
        return not any(shut) and not are_whole and all(map(self._count, texts))

    def _needed(self, span: range, beyond: range) -> int:
        """How many of the lines beyond one end of a board it needs, being open there."""
        edge = 0 if beyond.step < 0 else -1
        width, count = len(self._lines[span[edge]]), 0
        for line in map(self._lines.__getitem__, beyond[:MAX_SIDE]):
            is_alike = abs(len(line) - width) < 2 < len(line) and not is_text(line)
            is_alike = is_alike and 3 * sum(map(self._text(span).__contains__, line)) > 2 * width
            if not is_alike and self._count(line) < 2:
                break
            count += 1
        return count if count and not self._is_shut(span, edge, len(span)) else 0

    def _is_shut(self, span: range, edge: int, height: int) -> bool:
        """Whether a board could end at its first or its last row."""
        row = self._lines[span[edge]]
        if height < FEWEST_ROWS or len(span) > MAX_SIDE:
            return _RUN_LENGTHS.match(row) is not None or height > MAX_SIDE
        if not row.strip(_BLANK).strip(self._walls):
            return True
        text = self._text(span).expandtabs()
        # Crates and goals may lie outside the walls, but not the player.
        text = re.sub(r"[-_.$*]" if re.search("[@+]", text) and "$" in text else "[-_]", " ", text)
        rows = text.split("\n")
        holds_something = bool(text.strip(self._walls + " \n"))
        return holds_something and fits(rows) and margins.is_enclosed(rows, self._walls)

    def _count(self, text: str) -> int:
        return sum(map(text.count, self._walls))

    def _text(self, span: range) -> str:
        return "\n".join(self._lines[span.start : span.stop])
