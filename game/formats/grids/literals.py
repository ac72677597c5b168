"""Find the boards in source code and JSON: runs of strings, and runs of lists of cells.

No language is parsed. What stands between two strings or two lists says whether they are rows of
one board.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from game.formats import margins
from game.formats.errors import ParseError
from game.formats.grids import bare
from game.formats.imported import FEWEST_ROWS, BoardText
from game.formats.limits import MAX_LINES, MAX_SIDE, check_count, check_levels
from game.formats.text import plain_line

# Word processors curl quotes, and not always the right way round.
_QUOTES = ("'\u2018\u2019\u201a", '"\u201c\u201d\u201e')
_COMMENT = (
    r"/\*(?s:.*?)(?:\*/|\Z)|//.*+(?:\n[ \t]*+//.*+)*+|#(?!define|[,\]}]).*+(?:\n[ \t]*+#[# ].*+)*+"
)
_LONG_STRING = (
    r'R"(?P<tag>\w{0,16})\((?P<raw>(?s:.*?))(?:\)(?P=tag)"|\Z)'
    r"|(?P<quote>'''|\"\"\"|`(?!``))(?![,\]}])(?P<long>(?s:.*?))(?:(?P=quote)|(?P<endless>\Z))"
)
# The first form is a row with a stray quote in it. The second may lack its closing quote.
_STRING = "|".join(
    rf"[{q}][^{q}\n]*+[{q}][^{q}\n]*+[{q}](?=[ ,;+)\]}}]*+$)|[{q}](?:[^{q}\\\n]++|\\(?s:.))*+[{q}]?"
    for q in _QUOTES
)
_QUOTED_CELL = "|".join(rf"[{q}](?:.|[^{q}\n]{{0,24}}+)[{q}]" for q in (*_QUOTES, "`"))
_GAP = rf"\s*+(?:(?:{_COMMENT})\s*+)*+"
_CELL = rf"{_QUOTED_CELL}|-?[\w.]{{1,24}}+|[^\s\]}})]|(?<=[, ])\S(?=, ?\d)|(?=,)"
_LIST = (
    rf"(?:(?<![\w\])])[\[(]|\{{|(?<=vec!)\[){_GAP}"
    rf"(?P<cells>(?>(?:(?:{_CELL}){_GAP},{_GAP})*)(?:(?:{_CELL}){_GAP})?)(?:[\]}})]|(?P<cut>\Z))"
)
_TOKEN = re.compile(
    r"(?=[-\[({/#`R" + "".join(_QUOTES) + "])"
    rf"(?:(?P<comment>{_COMMENT})|```|{_LONG_STRING}|(?P<string>{_STRING})(?P<key> *+:)?|{_LIST})",
    re.MULTILINE,
)
_CELLS = re.compile(rf"{_GAP}(?!\Z)({_CELL}){_GAP}(?:,|\Z)")
_ROW_BREAK = re.compile(r"(?:\\r)?\\n(?:\\?\n)?|\n")

# What may stand between two rows, without its white space.
_PREFIX = r"(?:[LuUbrf@]|u8)?"
_SAME_LITERAL = re.compile(rf"[+.\\]?{_PREFIX}")
_NEXT_ROW = re.compile(
    r"(?:\.\w{1,20}\(?\)|\)|\])?"
    r"(?:,(?:new\w{0,20}\[\]|[\w.:]{1,40}\(|\[\.\.\.|vec!)?"
    r"|;?[\w.>-]{1,80}(?:\+=|\[\d{1,3}\]=|\.(?:[aA]ppend|[aA]dd|push|push_back|emplace_back)\())"
    + _PREFIX
)
_TITLE_KEY = re.compile(r"(?:name|title)\W?[:=]$", re.IGNORECASE)
_LONGEST_GAP = 200


@dataclass(slots=True)
class _Item:
    """A string or a list, with what stands before it."""

    board: BoardText
    before: str
    is_whole: bool = False  # It cannot be part of a larger board.


def boards(source: str, symbols: Collection[str]) -> list[BoardText]:
    """Every run of rows, be it a board or not. `symbols` are those that the user has named."""
    if "[" not in source:
        rows = source.count('"') // 2 + source.count("\\n")
        check_count(rows, MAX_LINES // 2, "rows in quotes")
    found = []
    for board in _Scanner(symbols).boards(source, 1):
        if len(board.rows) >= FEWEST_ROWS or board.has_lists or _may_be_small_board(board):
            found.append(board)
            check_levels(len(found))
    return sorted(found, key=lambda board: board.lines[0])


def _may_be_small_board(board: BoardText) -> bool:
    return any("P" in row or "$" in row for row in board.rows)


class _Scanner:
    def __init__(self, symbols: Collection[str], in_comment: bool = False) -> None:
        self._symbols = symbols
        self._in_comment = in_comment
        self._spare: list[BoardText] = []
        self._tokens = 0

    def boards(self, source: str, line: int) -> Iterator[BoardText]:
        run: list[_Item] = []
        title = ""
        for item in self._items(source, line):
            if run and not _continues(run[-1], item):
                for board in _boards_of(run, item.before):
                    yield replace(board, title=title) if title else board
                    title = ""
                run = []
            if "}" in item.before:
                title = ""
            if not item.board.has_lists and _TITLE_KEY.search(item.before):
                title = plain_line(str(item.board.rows[0]))
            else:
                run.append(item)
        yield from (replace(each, title=title or each.title) for each in _boards_of(run, self._end))
        yield from self._spare

    def _items(self, source: str, line: int) -> Iterator[_Item]:
        before, counted, place = "", 0, 0
        while token := _TOKEN.search(source, place):
            check_count(tokens := self._tokens + 1, MAX_LINES // 2, "rows in quotes")
            self._tokens = tokens
            start = token.start()
            line, counted = line + source.count("\n", counted, start), start
            before = (before + "".join(source[place:start].split()))[-_LONGEST_GAP:]
            place = token.end()
            found: list[BoardText] = []
            if token["comment"]:
                self._look_in_comment(token[0], line)
            elif token["key"]:
                before += token[0]
            elif token["cells"] is None:
                found = _strings(token, source, line)
            elif (listed := self._list(token, line)) is not None:
                found = [listed]
            else:  # Its strings are rows.
                before, place = before + token[0][0], start + 1
            for board in found:
                is_whole = len(found) > 1 or (board.has_lists and len(board.rows) > 1)
                yield _Item(board, before, is_whole)
                before = ""
        self._end = before + "".join(source[place:].split(maxsplit=_LONGEST_GAP)[:_LONGEST_GAP])

    def _look_in_comment(self, comment: str, line: int) -> None:
        """People keep spare boards there."""
        if not self._in_comment and comment[0] == "/" and comment.count('"') >= 2 * FEWEST_ROWS:
            inside = re.sub(r"(?m)^[ \t]*+/[/*]+", "", comment)
            found = _Scanner((), in_comment=True).boards(inside, line)
            self._spare += (replace(b, in_comment=True) for b in found if len(b.rows) > 2)

    def _list(self, token: re.Match[str], line: int) -> BoardText | None:
        """A row of cells, or a board with a row on each line. None if it holds no cells."""
        text = token["cells"]
        if not text or ("," not in text and token[0][0] != "["):
            return None
        written = _CELLS.findall(text[: 40 * MAX_SIDE**2 // 4])
        values = {cell: _value(cell) for cell in set(written)}
        cells = list(map(values.__getitem__, written))
        quoted = {cell for cell, value in values.items() if cell and cell != value}
        if quoted and not self._are_cells(cells):
            is_row = len(cells) == 1 and "\\n" not in cells[0]
            return BoardText(cells, [line]) if is_row else None
        stray = next((c for c in values if not c or (quoted and _is_name(c, quoted))), None)
        fault = None
        if token["cut"] is not None:
            fault = ParseError("the array is cut off: a ']' is missing", line)
        elif stray is not None:
            wanted = "a symbol in quotes" if quoted else "a cell"
            place = f"in column {written.index(stray) + 1}"
            fault = ParseError(f"expected {wanted} {place}, not {stray or ','!r}", line)
        lines = enumerate(token[0][1:-1].split("\n") if "\n" in text else (), line)
        rows = {n: row for n, part in lines if (row := list(map(_value, _CELLS.findall(part))))}
        widths = Counter(map(len, rows.values()))
        is_flat = len(rows) >= FEWEST_ROWS and min(widths) > FEWEST_ROWS
        if is_flat and max(widths.values()) >= len(rows) - 1:
            return BoardText(list(rows.values()), list(rows), fault=fault)
        return BoardText([cells], [line], fault=fault)

    def _are_cells(self, strings: list[str]) -> bool:
        """Whether each string stands for one cell, and not for a row."""
        return 2 * sum(
            len(each) <= 2
            or each in self._symbols
            or (each.isalpha() and each.islower() and len(set(each)) > 2)
            for each in strings
        ) > len(strings)


def _value(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] in "".join((*_QUOTES, "`"))
    return (cell[1:-1].strip() if is_quoted else cell) or " "


def _is_name(cell: str, quoted: Collection[str]) -> bool:
    return cell not in quoted and not cell.isdigit()


def _strings(token: re.Match[str], source: str, line: int) -> list[BoardText]:
    """The rows in one string. A string of many lines may hold several boards."""
    if written := token["string"]:
        is_closed = len(written) > 1 and any({written[0], written[-1]} <= set(q) for q in _QUOTES)
        text = written[1:-1] if is_closed else written
        rows = [row for part in _ROW_BREAK.split(text) for row in part.split("\\\n") if row]
        lines = range(line, line + len(rows)) if "\n" in text else [line] * len(rows)
        return [BoardText(rows, lines)] if rows else []
    text = token["raw"] or token["long"]
    if not text or token["endless"] is not None:
        return []
    first, *others = _ROW_BREAK.split(text.removeprefix("\\"))
    # A first row that follows the quotes may have the others lined up below it.
    start = token.start("raw" if token["raw"] else "long")
    column = len(source[max(start - _LONGEST_GAP, 0) : start].rpartition("\n")[2])
    indent = margins.indentation(others)
    rows = [indent[:column] + first if len(indent) >= column else first, *others]
    filled = [y for y, row in enumerate(rows) if row.strip()]
    if not filled:
        return []
    rows, line = rows[filled[0] : filled[-1] + 1], line + filled[0]
    parts = [BoardText(rows, range(line, line + len(rows)))]
    if len(filled) < len(rows) or any(row.lstrip().startswith("; ") for row in rows[:1]):
        parts = bare.boards("\n".join(rows), first_line=line)
    return [bare.dedented(part) for part in parts] if others else parts


def _continues(last: _Item, item: _Item) -> bool:
    if last.board.has_lists != item.board.has_lists or last.is_whole or item.is_whole:
        return False
    return bool(_SAME_LITERAL.fullmatch(item.before) or _NEXT_ROW.fullmatch(item.before))


def _boards_of(run: list[_Item], after: str) -> Iterator[BoardText]:
    """A list of literals holds a row in each, or else a board in each."""
    if not run:
        return
    if run[0].board.has_lists:
        is_nested = run[0].before.endswith(("[", "{", "("))
        board = _joined(run)
        if is_nested and not after.strip(",") and not board.fault:
            fault = ParseError("the array is cut off: a ']' is missing", board.lines[-1])
            board = replace(board, fault=fault)
        if len(board.rows) >= FEWEST_ROWS or run[0].before.endswith("["):
            yield board
        return
    literals: list[list[_Item]] = []
    for item in run:
        if not literals or not _SAME_LITERAL.fullmatch(item.before):
            literals.append([])
        literals[-1].append(item)
    found = list(map(_joined, literals))
    yield from found if any(map(_is_whole, found)) else [_joined(run)]


def _is_whole(board: BoardText) -> bool:
    is_one_line = board.rows[0].count("|") > 1 and "$" in board.rows[0]
    return len(board.rows) >= FEWEST_ROWS or is_one_line


def _joined(items: list[_Item]) -> BoardText:
    if len(items) == 1:
        return items[0].board
    parts = [item.board for item in items]
    return BoardText(
        [row for part in parts for row in part.rows],
        [line for part in parts for line in part.lines],
        fault=next((part.fault for part in parts if part.fault), None),
    )
