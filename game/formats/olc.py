"""A reader for the boards of javidx9's sliding-block framework, bare or as C++ strings."""

import re
from collections.abc import Iterator
from dataclasses import replace

from game.formats.draft import Draft, Legend, Pack
from game.formats.imported import FLOOR, WALL, BoardText, bare_boards, checked_draft, is_mostly
from game.formats.limits import MAX_LINES, check_count, check_levels

_LEGEND: Legend = {
    "#": WALL,
    ".": FLOOR,
    "P": ("player",),
    "+": ("crate",),
    "-": ("horizontal",),
    "|": ("vertical",),
    "@": ("goal",),
    **dict.fromkeys("0123456789", ("countdown",)),
}
_SETTINGS = {"pace": "turns", "player_covers_goals": True}

_TOKEN = re.compile(
    r"""(?P<comment>/\*[\s\S]*?(?:\*/|\Z)|//[^\n]*+(?:\n[ \t]*+//[^\n]*+)*+)"""
    r"""|(?:L|u8|u|U)?(?:R"(?P<end>\w{0,16})\((?P<raw>[\s\S]*?)(?:\)(?P=end)"|\Z)"""
    r"""|"(?P<string>(?:[^"\\\n]++|\\.)*+)"?)|'\\?.'"""
)
# What stands between two rows that are not one literal: a comma, or an appending statement.
_NEXT_ROW = re.compile(r"\)?(?:[,+]|;?[\w.>-]{1,80}(?:\+=|\.(?:append|push_back|emplace_back)\())")
_Row = tuple[str, int]


def read(text: str, name: str, extra: Legend) -> Pack:
    legend = {**_LEGEND, **extra}
    symbols = set(legend)
    check_count(text.count('"') // 2 + text.count("\\n"), MAX_LINES // 2, "rows in quotes")
    quoted = _quoted_boards(text, 1, with_comments=True) if '"' in text else ()
    boards = [board for board in quoted if _is_board(board, symbols)]
    if not boards and ("#" in text or "P" in text):
        found = bare_boards(text, lambda line: _is_row(line, symbols))
        bare = (replace(board, rows=[str(row).strip() for row in board.rows]) for board in found)
        boards = [board for board in bare if _is_board(board, symbols)]
    check_levels(len(boards))
    boards.sort(key=lambda board: board.lines[0])
    draft = Draft("", (), legend, settings=_SETTINGS)
    return Pack("olc", tuple(checked_draft(draft, board, name) for board in boards))


def _is_row(line: str, symbols: set[str]) -> bool:
    if len(line) > 1 and line[0] == line[-1] == "#":
        return True
    return len(line) > 2 and ("#" in line or "." in line) and is_mostly(line, symbols)


def _is_board(board: BoardText, symbols: set[str]) -> bool:
    cells = "".join(map(str, board.rows))
    if len(board.rows) > 2 and "#" in cells and ("." in cells or "P" in cells):
        return is_mostly(cells, symbols)
    return "P" in cells and ("." in cells or "@" in cells) and symbols.issuperset(cells)


def _quoted_boards(source: str, line: int, with_comments: bool) -> Iterator[BoardText]:
    """Each run of strings. People keep spare boards in comments, so those count too."""
    literals: list[list[_Row]] = []  # Neighbouring strings, which C++ joins, are one literal.
    between = ""
    counted = end = 0
    for token in _TOKEN.finditer(source):
        line, counted = line + source.count("\n", counted, token.start()), token.start()
        between, end = (between + "".join(source[end:counted].split()))[:200], token.end()
        if token["comment"]:
            if with_comments and '"' in token[0]:
                inside = re.sub(r"(?m)^[ \t]*+/[/*]+", "", token[0])
                boards = _quoted_boards(inside, line, with_comments=False)
                yield from (board for board in boards if len(board.rows) > 2)
        elif rows := _rows(token, line):
            if between and not _NEXT_ROW.fullmatch(between):
                yield from _boards(literals)
                literals = []
            if between or not literals:
                literals.append([])
            literals[-1] += rows
            between = ""
    yield from _boards(literals)


def _rows(token: re.Match[str], line: int) -> list[_Row]:
    if token["raw"]:
        rows = enumerate(token["raw"].split("\n"), line)
        return [(row.strip(), number) for number, row in rows if row.strip()]
    return [(row, line) for row in (token["string"] or "").split("\\n") if row]


def _boards(literals: list[list[_Row]]) -> Iterator[BoardText]:
    """A list of literals holds a row in each, or else a board in each."""
    if all(len(literal) == 1 for literal in literals):
        literals = [[literal[0] for literal in literals]] if literals else []
    for literal in literals:
        rows, lines = zip(*literal, strict=True)
        yield BoardText(rows, lines)
