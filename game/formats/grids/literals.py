"""Pick the strings and the lists of cells out of source code or JSON.

No language is parsed, so a fragment will do, and so will a program with a slip in it.
"""

import re
from collections.abc import Iterator
from itertools import count, groupby
from typing import NamedTuple

from game.formats import margins
from game.formats.draft import Legend
from game.formats.errors import ParseError
from game.formats.imported import FEWEST_ROWS, BoardText, has_words
from game.formats.limits import MAX_BETWEEN_ROWS, MAX_LITERALS, check_count

CUT_OFF = "the array is cut off: a ']' is missing"
AMISS = "a quote or a bracket is missing here, or is one too many"

# Word processors curl quotes, and not always the right way round.
_QUOTES = ("'\u2018\u2019\u201a", '"\u201c\u201d\u201e', "`")
QUOTE = "".join(_QUOTES)
CELL = rf"(?:-?\d{{1,4}}+|[{QUOTE}].?[{QUOTE}])"

_COMMENT = (
    r"/\*(?s:.*?)(?:\*/|\Z)|//.*+(?:\n[ \t]*+//.*+)*+|\#(?!define|['\"][,\]}]).*+|--\ [a-z].*+"
)
_QUOTED = "|".join(rf"[{q}][^{q}\n]*+[{q}]" for q in _QUOTES)
_STRING = "|".join(rf"[{q}](?:[^{q}\\\n]++|\\(?s:.))*+[{q}]?" for q in _QUOTES)
_BOXED_ROW = r"\S[^'\"\n]{3,}+['\"]\]"  # As in [["####"], ["#@$."]].
# A backtick among a board's symbols is a slip, and does not end its string.
# A long string that lacks its closing quote ends where the next begins.
_SLIPPED_ROW = r"[ #]*+[`'\"][ #]*+\n[ \t]*+[#]"
_IN_A_ROW = r"(?<![(\[])(?<![,=][ ])`(?:[-#$@.*+ ]++(?<=[#])`?,?$|\n[ ]*+[#])"
_TOKEN = re.compile(
    rf"""(?=[-\[({{/#@R\d{QUOTE}])(?!(?<=\w\w)['\u2019][a-z]{{1,2}}\b)(?:
        (?P<comment>{_COMMENT}) | ```
        | R"(?P<tag>\w{{0,16}})\( (?P<raw>(?s:.*?)) (?:\)(?P=tag)"|\Z)
        | (?:(?P<quote>'{{3}}|"{{3}}|`(?=[^`'"\n]*+\n|{_SLIPPED_ROW})) | (?<=[ =(])@(?P<at>"))
            (?![,\]}}]) (?:\\\n)? (?P<long>(?s:.*?))
            (?:(?!{_IN_A_ROW})(?P=quote) | (?P=at) | (?<=,)(?=\n[ \t]*+(?P=quote)\ *+\#))
        | (?:(?<![\w\])])[\[(]|\{{) (?!{_BOXED_ROW})  # A list with no list in it.
            (?P<cells>(?>(?:(?!'{{3}}|"{{3}})
                (?:{_COMMENT}|{_QUOTED}|[^\]\[(){{}}#/{QUOTE}-]++|[/-]))*))
            (?:[\])}}]|(?P<cut>\Z))
        | (?P<stray>(?:(?<!\w){CELL}|[\[{{][^,\n\[({{:]{{0,6}}+),  # Cells in no such list.
            (?:[^,\n\[({{]{{0,9}}+,){{2,999}})
        | (?P<boxed>\[(?={_BOXED_ROW}))? (?P<string>{_STRING}) (?(boxed)\]) (?P<key>\ *+:(?!,|$))?
    )""",
    re.MULTILINE | re.VERBOSE,
)
_CELLS = re.compile(rf"{_COMMENT}|L(?=['\"])|({_QUOTED}|[^\s,][^\s,{QUOTE}]*+)")
_ROW_BREAK = re.compile(r"(?:\\r)?\\n(?:\\?\n)?|\n")
# What a row becomes with a quote too few or too many: an unclosed string, or a "comment".
_LOST = r"[Q][^Q]*+|#[^Q]*+(?:[Q][^Q]*+[Q][^Q]*+)*[Q][ ,;+)\]}]*+|.*\\n.[Q]"
_LOST_QUOTE = re.compile("|".join(_LOST.replace("Q", quotes) for quotes in _QUOTES))
_AFTER_STRING = re.compile(r"(?m) *+(?:[,;)\]}+a-z]|\.\w|# \w|//|$)")
_ARGUMENTS = re.compile(r"(?:[a-zA-Z_]\(|=)[^\n\[{]*+\Z")
_LONGEST_GAP = 200


class Literal(NamedTuple):
    before: str  # The code since the last one, without its white space.
    text: BoardText  # A string's rows, or a list's cells line by line.


def literals(
    source: str, extra: Legend, line: int, comments: list[tuple[str, int]]
) -> Iterator[Literal]:
    """The last is empty. Comments that have strings in them are added to `comments`."""
    was_damaged = False
    for _, group in groupby(_scanned(source, extra, line, comments), lambda each: each[1].lines[0]):
        (before, first), *others = found = list(group)
        before = before.partition("\n")[2] if was_damaged else before
        damaged = [text for _, text in found if text.fault and text.fault.cause == AMISS]
        is_one_row = len(found) < _LONGEST_GAP and all(len(text.rows) == 1 for _, text in found)
        if was_damaged := bool(damaged) and is_one_row:  # Anything on that line may be misread.
            opens_above = first.has_lists and first.is_quoted and before.rstrip().endswith("=")
            before = before if opens_above else before.rpartition("\n")[0]
            first, others = damaged[0], []
        yield from (Literal("".join(gap.split()), text) for gap, text in [(before, first), *others])


def _scanned(
    source: str, extra: Legend, line: int, comments: list[tuple[str, int]]
) -> Iterator[tuple[str, BoardText]]:
    before, counted, place = "", 0, 0
    counter, last_row = count(1), 0
    while token := _TOKEN.search(source, place):
        check_count(number := next(counter), MAX_LITERALS, "strings, lists and comments")
        check_count(number - last_row, MAX_BETWEEN_ROWS, "strings and lists with no row among them")
        start, written = token.start(), token[0]
        line, counted = line + source.count("\n", counted, start), start
        before = (before + source[place:start])[-_LONGEST_GAP:]
        place, text = token.end(), None
        if token["stray"] and _ARGUMENTS.search(before):
            before += written
        elif token["stray"] or (_LOST_QUOTE.fullmatch(written) and not has_words(written)):
            row = _cells(written) if token["stray"] else written
            text = BoardText([row], [line], fault=ParseError(AMISS, line))
        elif token["comment"]:
            comments += [(written, line)] * (written[0] == "/" and '"' in written)
        elif token["key"] or len(written) == 3 or (len(written) == 2 and before.strip() != ","):
            before += written  # A key, one character or none is no row.
        elif token["cells"] is None:
            text = _string(token, source, line)
        elif (text := _list(token, line, extra)) is None:  # Its strings are rows.
            before, place = before + written[0], start + 1
        if written[0] == "#" or (text and max(map(len, text.rows)) >= FEWEST_ROWS):
            last_row = number
        if text:
            yield before, text
            before = ""
    yield before + source[place : place + _LONGEST_GAP], BoardText((), (0,))


def _string(token: re.Match[str], source: str, line: int) -> BoardText | None:
    if written := token["string"]:
        is_closed = any({written[0], written[-1]} <= set(quotes) for quotes in _QUOTES)
        text = re.sub(r"(?<!\\n)\\\n", "\n", written[1:-1] if is_closed else written)
        rows = _ROW_BREAK.split(text.removeprefix("\\n").removesuffix("\\n").removesuffix("\\r"))
        lines = range(line, line + len(rows)) if "\n" in text else [line] * len(rows)
        return BoardText(rows, lines, is_quoted=True)
    if not (text := token["raw"] or token["long"]):
        return None
    first, *others = _ROW_BREAK.split(text)
    # A first row that follows the quotes may have the others lined up below it.
    start = token.start("raw" if token["raw"] else "long")
    column = len(source[max(start - _LONGEST_GAP, 0) : start].rpartition("\n")[2])
    rows = ["", margins.indentation(others)[:column] + first, *others, ""]
    line += source.count("\n", token.start(), start)
    ends_early = not _AFTER_STRING.match(source, token.end())
    fault = ParseError(AMISS, line + len(others)) if ends_early else None
    return BoardText(rows, range(line - 1, line + len(rows) - 1), fault=fault)


def _list(token: re.Match[str], line: int, extra: Legend) -> BoardText | None:
    """None if it is a list of rows, or no list."""
    parts = token["cells"].split("\n")
    written = {y: row for y, part in enumerate(parts, line) if (row := _cells(part))}
    distinct = set[str]().union(*written.values())
    quoted = {cell: cell[1:-1].strip() or " " for cell in distinct if cell[0] in QUOTE}
    long = [cell for cell in quoted.values() if len(cell) > 2 and cell not in extra]
    are_names = (cell.isidentifier() and len(set(cell)) > 2 and not cell.isupper() for cell in long)
    if not written or (quoted and ":" in distinct and token[0][0] == "{") or not all(are_names):
        return None
    fault = ParseError(CUT_OFF, line) if token["cut"] is not None else None
    if quoted and (names := [cell for cell in distinct - quoted.keys() if not cell.isdigit()]):
        fault = ParseError(f"expected a symbol in quotes, not {min(names)[:20]!r}", line)
    rows = [[quoted.get(cell, cell) for cell in row] for row in written.values()]
    return BoardText(rows, [*written], fault=fault, is_quoted=True)


def _cells(text: str) -> list[str]:
    return [*filter(None, _CELLS.findall(text))]
