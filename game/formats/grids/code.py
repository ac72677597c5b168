"""Find the boards in source code and JSON.

What stands between two strings, or two lists, says whether they are rows of one board.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise

from game.formats import margins
from game.formats.draft import Legend
from game.formats.errors import ParseError
from game.formats.grids import bare
from game.formats.grids.likeness import is_edge, judged
from game.formats.grids.literals import AMISS, CELL, CUT_OFF, Literal, literals
from game.formats.imported import FEWEST_ROWS, BoardText, is_text
from game.formats.limits import MAX_LITERALS, MAX_SIDE, check_count, check_levels, fits
from game.formats.text import plain_line

_APPEND = "(?:[aA]ppend|[aA]dd|push|push_back|emplace_back)"
# A comma, a join or an appending statement, perhaps with a call round each row.
_NEXT_ROW = re.compile(
    r"(?:\.\w{1,20}\((?:''|\"\")?\)|\)|\](?=,\[\.))?[,;+.\\-]?"
    r"(?:new\w{0,20}\[\]|(?<=,)[\w.:]{1,40}\(|\[\.\.\.|vec!"
    rf"|[\w.>-]{{1,80}}(?:\+=|\[\d{{1,3}}\]=|\.{_APPEND}\())?"
    r"(?:[LuUbrf]|u8)?"
)
# One list ends and another begins, or the strings are printed.
_NEXT_BOARD = re.compile(
    r"[\])};].*(?<!\+=)[\[{]|[\])}],?\(|[\w'\"]:|[\])}][,;]?[\w.]++=|\w=[\[{]"
    r"|print|cout|log|puts|Write"
)
_ROW_NUMBER = re.compile(r"(?<![\d*])(\d{1,3})[\]'\"]?([=:,]|\+=)(?:L|\w++\()?$")
_BRACKETED = re.compile(r"[\[({][^\][(){}]*+[\])}]")
_ITEM = r"[^\][(){}=:;,]++"
_ROW_PREFIX = r"(?:L|\[\.\.\.|\w++\()?"
_IN_ONE_LIST = re.compile(
    rf"[^\][(){{}}=:;]*+{_ROW_PREFIX}|(?:[^=:{{}}]|(?<=\+)=)*(?:\+=|\.{_APPEND}\()L?"
)
_NOT_A_ROW = r"(?!(?:\d++|NULL|nullptr|null|None|nil)[,\])}])"
_ITEM_BEFORE = re.compile(rf"(?:[\[({{,]{_NOT_A_ROW}{_ITEM},|\*\w++\+|\+\[){_ROW_PREFIX}$")
_ITEM_AFTER = re.compile(rf",?(?:{_NOT_A_ROW}{_ITEM}[,\])}};]|\]\+\[|\]\*\w)")
_LOOSE_CELL = re.compile(rf"^,?{CELL}[,\]}}]|[\[{{](?:{CELL},?)+$")
_RUN_LENGTHS = re.compile(r"[^|]*+\|[^$*]*+[$*][^|]*+\|")
# Unlike a program's list of its symbols, such as "#@$.".
_BOARD_IN_A_ROW = re.compile(r"[^P]*+P|#[^$]*+\$.*#$|" + _RUN_LENGTHS.pattern)
_TITLE_KEY = re.compile(r"(?i)(?:name|title)\W?[:=]$")
_WIDTH = re.compile(r"(?i)(?:width|cols|columns)\W{1,4}([1-9]\d{0,2})\b")
_MOST_LINES_APART = 9


def check_size(source: str) -> None:
    """Counting is far quicker than reading."""
    if len(source) > MAX_LITERALS:
        check_levels(len(re.findall(r"\],?\s*+\]", source)) - 1)
        rows = len(re.findall(r'"(?<=[^\s,\["]{2}")|\\n', source))
        rows += max(source.count("(") - source.count(")"), 0)
        check_count(rows + source.count("[") + source.count("{"), MAX_LITERALS, "rows in code")


def boards(source: str, extra: Legend, line: int = 1) -> list[BoardText]:
    """The boards in order. Their lines count from `line`."""
    found: list[BoardText] = []
    run: list[Literal] = []
    comments: list[tuple[str, int]] = []
    title, widths = "", set(map(int, _WIDTH.findall(source)))
    for literal in literals(source, extra, line, comments):
        before, text = literal
        if run and (named := _named_rows(run, literal)):
            run = named
            continue
        if run and (row := _next_row(run, literal)):
            literal = row
        elif run:
            for board in _boards_of(run, before, extra, widths):
                found.append(replace(board, title=title or board.title))
                title = ""
            check_levels(len(found))
            run = []
        title = "" if "}" in before else title
        if _TITLE_KEY.search(before) and len(text.rows) == 1 and not text.has_lists:
            title = plain_line(str(text.rows[0]))
        else:
            run.append(literal)
    for comment, start in comments:  # People keep spare boards there.
        inside = boards(re.sub(r"/[/*]*+", " ", comment), extra, start)
        found += (replace(each, in_comment=True) for each in inside if len(each.rows) > 2)
    return sorted(found, key=lambda board: board.lines[0])


def _named_rows(run: list[Literal], literal: Literal) -> list[Literal]:
    """The rows that a list such as `[top, middle, top]` names, if it names only such."""
    named = []
    for cell in chain(*literal.text.rows) if literal.text.has_lists and len(run) > 1 else ():
        if not (rows := [row for row in run[:MAX_SIDE] if row.before.endswith(f"{cell}=")]):
            return []
        named.append(rows[-1])
    return named


def _next_row(run: list[Literal], literal: Literal) -> Literal | None:
    """The literal if it belongs to this run, with a fault if what stands before it is a row too."""
    (above, last), (before, text) = run[-1], literal
    if not text.rows:
        return None
    is_same_sort, distance = last.has_lists == text.has_lists, text.lines[0] - last.lines[-1]
    is_whole = any(len(each.rows) > FEWEST_ROWS and not each.has_lists for each in (last, text))
    if is_whole and (last.fault or text.fault):
        return None  # A board is not harmed by its neighbour's slip.
    is_single = is_same_sort and len(last.rows) == len(text.rows) == 1
    rows = last.rows[-1], text.rows[0]
    step = _step(above, before) if is_single and not all("@" in row for row in rows) else 0
    if step < 0 and _step(run[0].before, before) == 0:
        return None  # The count begins again.
    if step == 1 or (is_same_sort and _NEXT_ROW.fullmatch(before)):
        return literal
    is_damaged = any(each.fault and (is_same_sort or not each.has_lists) for each in (last, text))
    if distance <= 1 and is_damaged and not re.search(r"[\[\]{}]|[^+]=", before):
        return literal
    if not is_same_sort or any(
        len(row) < 3 if last.has_lists else is_text(str(row)) for row in rows
    ):
        return None
    is_expression = step or distance != 1 or re.search(r"\*|..,$", before)
    is_open = len(run) < FEWEST_ROWS or not all(map(is_edge, rows))
    is_inside = step or _IN_ONE_LIST.fullmatch(_flattened(before))
    is_alike = is_single and distance < _MOST_LINES_APART and _ends(rows[0]) & _ends(rows[1])
    if is_alike and is_expression and is_open and is_inside:
        fault = _unwritten(before, last.lines[-1] + (distance > 1))
        if step:
            fault = ParseError("a numbered row is missing or out of order", text.lines[0])
        return Literal(f",{before}", replace(text, fault=text.fault or fault))
    # On the very next line a row belongs to the board, whatever slip stands before it.
    is_next = distance == 1 and min(map(len, rows)) > 2 and not _NEXT_BOARD.search(before)
    return literal if is_next else None


def _step(above: str, before: str) -> int:
    """How far the number before a row has risen, as from `map[0]=` to `map[1]=`."""
    one, other = _ROW_NUMBER.search(above[-20:]), _ROW_NUMBER.search(before[-20:])
    return int(other[1]) - int(one[1]) if one and other and one[2] == other[2] else 0


def _ends(row: Sequence[str]) -> set[str]:
    """The symbols that may be its side walls."""
    cells = [cell for cell in row if cell != " "]
    return {*cells[:1], *cells[-1:]} - {"\\"}


def _flattened(code: str) -> str:
    return _BRACKETED.sub("_", _BRACKETED.sub("_", code))


def _unwritten(code: str, line: int) -> ParseError:
    cause = f"a row is not written out, at {code.strip(',;')[:40]!r}, and code is never run"
    return ParseError(cause, line)


def _cut_end(run: list[Literal], after: str, board: BoardText) -> ParseError | None:
    """A fault if the board is open at an end where its list goes on."""
    opening, between = run[0].before, run[1].before if run[1:] else ","
    if "," in between:
        above = _ITEM_BEFORE.search(_flattened(opening))
        below = _ITEM_AFTER.match(_flattened(after.removeprefix(between.partition(",")[0])))
    else:  # Each row is appended by a statement.
        above = re.search(rf"({re.escape(between.lstrip(');'))}).+\1$", opening)
        below = re.match(re.escape(between), after)
    if len(run) == 1 and not (above and below and re.search(r"\[[^(]*$", _flattened(opening))):
        return None  # A board of one row may be a function's argument.
    is_listed = ("," in between or len(between) > 2) and len(board.rows) == len(run)
    if not (is_listed and (above or below) and fits(board.rows)):
        return None
    rows = ["".join(cell[0] for cell in row) for row in board.rows]
    if _RUN_LENGTHS.match(rows[0]) or margins.is_enclosed(rows, rows[0].strip()[:1]):
        return None
    is_spread = board.lines[0] != board.lines[-1]
    if above and not is_edge(board.rows[0]):
        return _unwritten(opening[-20:], board.lines[0] - is_spread)
    if below and not is_edge(board.rows[-1]):
        return _unwritten(after[:20], board.lines[-1] + is_spread)
    return None


def _boards_of(run: list[Literal], after: str, extra: Legend, widths: set[int]) -> list[BoardText]:
    opening, faults = run[0].before, [text.fault for _, text in run if text.fault]
    sound = [text for _, text in run if not text.fault]
    if faults and len(sound) > len(faults):  # It is judged as if the damaged row were like another.
        copy = replace(sound[-1], rows=sound[-1].rows[-1:], lines=sound[-1].lines[-1:])
        run = [Literal(",", text) for text in (*sound, copy)]
    if 2 * sum(text.has_lists for _, text in run) < len(run):
        found = _boards_of_strings(run, extra)
    else:
        texts = [text for _, text in run]
        is_nested = opening.endswith(("[", "{", "("))
        if not (is_nested or opening.endswith("=") or any(text.is_quoted for text in texts)):
            return []  # These cells are in no list at all.
        if sum(map(len, texts[0].rows)) < FEWEST_ROWS and not (run[1:] or opening.endswith("[")):
            return []
        gaps = [
            (texts[0], f"={opening}"),
            *((text, gap) for gap, text in run[1:]),
            (texts[-1], after[:5]),
        ]
        gaps *= len(run) > 1  # A flat list may stand among other numbers.
        faults += (
            ParseError(AMISS, text.lines[-1]) for text, gap in gaps if _LOOSE_CELL.search(gap)
        )
        faults += [ParseError(CUT_OFF, texts[-1].lines[-1])] * (is_nested and not after.strip(","))
        found = _boards_of_lists(texts, widths, bool(faults))
        found = [each for each in found if len(each.rows) >= FEWEST_ROWS or opening.endswith("[")]
    if not faults and len(found) == 1 and (cut := _cut_end(run, after, found[0])):
        faults = [cut]
    if faults and found:
        index = sum(board.lines[0] <= faults[0].line for board in found[1:])
        found[index] = replace(found[index], fault=faults[0])
    return list(judged(found, extra))


def _boards_of_strings(run: list[Literal], extra: Legend) -> list[BoardText]:
    """A list of strings holds a row in each, or a board in each, perhaps with titles."""
    starts = [y for y, (before, _) in enumerate(run) if not y or re.search(r",|[^+]=", before)]
    rows: list[str] = []
    lines: list[int] = []
    for start, stop in pairwise([*starts, len(run)]):  # Strings that the language joins.
        joined = ["".join(row) for _, text in run[start:stop] for row in text.rows]
        numbers = [line for _, text in run[start:stop] for line in text.lines]
        is_whole = len(joined) >= FEWEST_ROWS or _RUN_LENGTHS.match(joined[0])
        rows += ["", *joined, ""] if is_whole else joined
        lines += [numbers[0], *numbers, numbers[-1]] if is_whole else numbers
    filled = [y for y, row in enumerate(rows) if row]
    if len(filled) < FEWEST_ROWS and not any(map(_BOARD_IN_A_ROW.match, rows)):
        return []
    rows, lines = rows[filled[0] : filled[-1] + 1], lines[filled[0] : filled[-1] + 1]
    if len(rows) == 1:
        rows = _folded(rows[0])
        lines *= len(rows)
    is_quoted = all(text.is_quoted or text.fault for _, text in run)
    if is_quoted and not any(is_text(row) for row in rows if not row.isspace()):
        return [BoardText(rows, lines, is_quoted=True)]
    return bare.boards(rows, lines, extra)


def _folded(row: str) -> list[str]:
    """A walled rectangle may be written with nothing between its rows."""
    walls = len(row) - len(row.lstrip("#"))
    for width in range(FEWEST_ROWS, min(len(row) // FEWEST_ROWS, walls, MAX_SIDE) + 1):
        frame = row[:width] + row[-width:] + row[::width] + row[width - 1 :: width]
        if not frame.strip("#") and not len(row) % width:
            return [row[start : start + width] for start in range(0, len(row), width)]
    return [row]


def _boards_of_lists(lists: list[BoardText], widths: set[int], is_damaged: bool) -> list[BoardText]:
    """A list of lists holds a row in each, perhaps wrapped, or a flat board in each."""
    if len(lists) == 1 or all(map(_has_a_row_a_line, lists)):
        return [_unflattened(each, widths) for each in lists]
    parts = [each.rows if is_damaged else [[*chain.from_iterable(each.rows)]] for each in lists]
    lines = [y for each, rows in zip(lists, parts, strict=True) for y in each.lines[: len(rows)]]
    return [BoardText([list(row) for rows in parts for row in rows], lines, is_quoted=True)]


def _has_a_row_a_line(flat: BoardText) -> bool:
    ((width, count),) = Counter(map(len, flat.rows)).most_common(1)
    return width > FEWEST_ROWS and count >= max(len(flat.rows), FEWEST_ROWS) - 1


def _unflattened(flat: BoardText, widths: set[int]) -> BoardText:
    """A flat list has a row on each line, or else the width that the program declares."""
    cells, line = [*chain.from_iterable(flat.rows)], flat.lines[0]
    fitting = sorted(w for w in widths if 2 < w <= len(cells) / FEWEST_ROWS and not len(cells) % w)
    if _has_a_row_a_line(flat) and (not fitting or len(set(map(len, flat.rows))) == 1):
        return flat
    width = min(fitting, default=len(cells))
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    doubt = ParseError(f"its width could be any of {fitting}: put each row on a line", line)
    return replace(flat, rows=rows, lines=[line] * len(rows), fault=doubt if fitting[1:] else None)
