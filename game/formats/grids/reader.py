"""The reader for every format that is a grid of symbols, bare, in a table or in code."""

import re
from collections import Counter
from dataclasses import replace

from game.formats.draft import Draft, Legend, Pack
from game.formats.errors import ParseError
from game.formats.grids import bare, code, tables
from game.formats.grids.dialects import EITHER, LEGENDS, dialect_of
from game.formats.grids.drafts import Drafter
from game.formats.grids.likeness import (
    stands_bare,
    without_headings,
    without_other_code,
    without_other_tables,
)
from game.formats.imported import FEWEST_ROWS, BoardText
from game.formats.sokoban import notes

_FORUM_TAG = re.compile(r"(?i)\[/?(?:code|pre|tt)\]")
# On a lone row, the mark is a slip of the hand.
_MAIL = re.compile(
    r"(?m)(?:^[ \t]*+>.*+\n?){2,}+|^[ \t]*+>(?=.*(?:\||[a-z]{3}| \d)|$)|\A>.*+\s*+\Z"
)
_MAIL_QUOTES = re.compile(r"(?m)^[ \t]*+>(?: ?>)*+")
_TWO_LINES_TOGETHER = re.compile(r"\S[ \t]*+\n[ \t]*+\S")
_SIGNS_OF_CODE = "\"'`[{(\u2018\u2019\u201c\u201d"
_SYNTAX = re.compile("[\"'`,].*[\"'`,]")
_VOTERS = 30


def read(text: str, name: str, extra: Legend, dialect: str | None = None) -> Pack:
    """The levels in a text, if any. `dialect` overrules what their symbols suggest."""
    text = _as_typed(text)
    lines = text.split("\n")
    boards, is_code = _boards(text, lines, extra)
    boards = without_other_tables(without_other_code(boards, extra) if is_code else boards)
    dialect = dialect or _dialect(boards, extra, is_code)
    if dialect != "olc":
        boards = [b for b in boards if not b.in_comment and (b.has_lists or dialect != "canvas")]
    if dialect != "grid" and not is_code:
        legend = {**LEGENDS[dialect], **extra}
        boards = [each for board in boards for each in without_headings(board, legend)]
    if dialect == "sokoban" and boards and not is_code and not boards[0].has_lists:
        edges = [0, *(edge for b in boards for edge in (b.lines[0] - 1, b.lines[-1])), len(lines)]
        pack = notes.described([lines[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)])
    else:
        pack = Pack(dialect, tuple(Draft(board.title, ()) for board in boards))
    drafts = map(Drafter(dialect, name, extra).filled, pack.drafts, boards)
    return replace(pack, drafts=tuple(drafts))


def _boards(text: str, lines: list[str], extra: Legend) -> tuple[list[BoardText], bool]:
    """The boards, and whether they are written in code."""
    code.check_size(text)
    in_table = tables.boards(lines, extra)
    in_text = in_table or bare.boards(lines, range(1, len(lines) + 1), extra)
    may_be_code = sum(map(text.count, _SIGNS_OF_CODE)) >= max(len(in_text), 1)
    if not may_be_code or not (in_code := code.boards(text, extra)):
        return in_text, False
    # A collection's notes may quote a board, and a program's long strings look like a collection.
    plain = (board for board in in_text if not any(map(_SYNTAX.search, map("".join, board.rows))))
    rivals = max(sum(not board.is_doubtful for board in plain), bool(in_table))
    is_code = sum(not board.fault for board in in_code) >= rivals
    if not is_code:
        in_code = [b for b in in_code if b.is_quoted and not (b.fault or b.is_doubtful or in_table)]
        in_code = [b for b in in_code if len(set(b.lines)) >= FEWEST_ROWS]
    if in_table or not in_code:
        return in_code or in_text, is_code
    # Boards in code take their lines, and bare ones are sought in what is left.
    taken = {y for board in in_code if not board.fault for y in _span(board)}
    left = [bare.TAKEN if y in taken else line for y, line in enumerate(lines, 1)]
    others = bare.boards(left, range(1, len(lines) + 1), extra)
    others = [board for board in others if not is_code or stands_bare(board, extra)]
    taken = {y for board in others for y in _span(board)}
    others += (board for board in in_code if not board.fault or taken.isdisjoint(_span(board)))
    return sorted(others, key=lambda board: board.lines[0]), is_code


def _span(board: BoardText) -> range:
    return range(min(board.lines), max(board.lines) + 1)


def _as_typed(text: str) -> str:
    """Without a forum's tags, an e-mail's quoting, or the blank lines of a paste from the web."""
    text = _FORUM_TAG.sub("", text) if "[" in text else text
    if ">" in text:
        text = _MAIL.sub(lambda quoted: _MAIL_QUOTES.sub("", quoted[0]), text)
    if _TWO_LINES_TOGETHER.search(text) or ("|" in text and "P" not in text):
        return text
    return re.sub(r"\n[ \t]*+\n", "\n", text)


def _dialect(boards: list[BoardText], extra: Legend, is_code: bool) -> str:
    """That of most boards, so that a slip in one cannot change the rules of the others."""
    votes: Counter[str] = Counter()
    for board in [board for board in boards[:_VOTERS] if not board.fault] or boards[:1]:
        dialect = dialect_of(board, extra)
        is_known = set[str]().union(*board.rows) <= {*LEGENDS.get(dialect, ()), *extra}
        votes[dialect] += 1 + 2 * is_known + (dialect not in ("grid", EITHER))
    dialect = max(votes, key=votes.__getitem__, default="grid")
    if dialect == EITHER and not is_code:
        if all({*"#.P \t"}.issuperset(row) for board in boards for row in board.rows):
            return "grid"  # With nothing to push, it is neither.
        raise ParseError(
            "this could be either the sokoban or the olc format: choose with --format sokoban "
            "or --format olc, or say what its symbols are with --legend"
        )
    return "olc" if dialect == EITHER else dialect
