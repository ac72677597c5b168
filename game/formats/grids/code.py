"""Find the boards in source code and JSON.

What stands between two strings, or two lists, says whether they are rows of one board.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import chain, pairwise

from game.formats.draft import Legend
from game.formats.errors import ParseError
from game.formats.grids import bare
from game.formats.grids.likeness import judged
from game.formats.grids.literals import AMISS, CELL, CUT_OFF, Literal, literals
from game.formats.imported import FEWEST_ROWS, BoardText, is_text
from game.formats.limits import MAX_LITERALS, check_count, check_levels
from game.formats.text import plain_line

# A comma, a join or an appending statement, perhaps with a call round each row.
_NEXT_ROW = re.compile(
    r"(?:\.\w{1,20}\((?:''|\"\")?\)|\)|\](?=,\[\.))?[,;+.\\-]?"
    r"(?:new\w{0,20}\[\]|(?<=,)[\w.:]{1,40}\(|\[\.\.\.|vec!"
    r"|[\w.>-]{1,80}(?:\+=|\[\d{1,3}\]=|\.(?:[aA]ppend|[aA]dd|push|push_back|emplace_back)\())?"
    r"(?:[LuUbrf]|u8)?"
)
# One list ends and another begins, or the strings are printed.
_NEXT_BOARD = re.compile(
    r"[\])};].*(?<!\+=)[\[{]|[\])}],?\(|[\w'\"]:|[\])}][,;]?[\w.]++=|print|cout|log|puts|Write"
)
_LOOSE_CELL = re.compile(rf"^,?{CELL}[,\]}}]|[\[{{](?:{CELL},?)+$")
_RUN_LENGTHS = re.compile(r"[^|]*+\|[^$*]*+[$*][^|]*+\|")
# Unlike a program's list of its symbols, such as "#@$.".
_BOARD_IN_A_ROW = re.compile(r"[^P]*+P|#[^$]*+\$.*#$|" + _RUN_LENGTHS.pattern)
_TITLE_KEY = re.compile(r"(?i)(?:name|title)\W?[:=]$")
_WIDTH = re.compile(r"(?i)(?:width|cols|columns)\W{1,4}([1-9]\d{0,2})\b")


def check_size(source: str) -> None:
    """Counting is far quicker than reading."""
    if len(source) > MAX_LITERALS:
        check_levels(len(re.findall(r"\],?\s*+\]", source)) - 1)
        rows = len(re.findall(r'"(?<=[^\s,\["]{2}")|\\n', source))
        check_count(rows + source.count("[") + source.count("{"), MAX_LITERALS, "rows in code")


def boards(source: str, extra: Legend, line: int = 1) -> list[BoardText]:
    """The boards in order. Their lines count from `line`."""
    found: list[BoardText] = []
    run: list[Literal] = []
    comments: list[tuple[str, int]] = []
    title, widths = "", set(map(int, _WIDTH.findall(source)))
    for literal in literals(source, extra, line, comments):
        before, text = literal
        if run and not _continues(run[-1].text, before, text):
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


def _continues(last: BoardText, before: str, text: BoardText) -> bool:
    is_same_sort = last.has_lists == text.has_lists
    if not text.rows or (is_same_sort and _NEXT_ROW.fullmatch(before)):
        return bool(text.rows)
    # On the very next line a row belongs to the board, whatever slip stands before it.
    if text.lines[0] - last.lines[-1] != 1:
        return False
    if any(each.fault and (is_same_sort or not each.has_lists) for each in (last, text)):
        return not re.search(r"[\[\]{}]|[^+]=", before)
    rows = last.rows[-1], text.rows[0]
    are_rows = all(len(row) > 2 and (last.has_lists or not is_text(str(row))) for row in rows)
    return is_same_sort and are_rows and not _NEXT_BOARD.search(before)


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
    is_quoted = all(text.is_quoted or text.fault for _, text in run)
    if is_quoted and not any(is_text(row) for row in rows if not row.isspace()):
        return [BoardText(rows, lines, is_quoted=True)]
    return bare.boards(rows, lines, extra)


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
