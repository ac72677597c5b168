"""The text between Sokoban boards: titles, authors, solutions and notes.

A file of n boards has n + 1 gaps. Most of a gap tells of the board above it, but its end may be
the title of the board below.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from game.formats.draft import Draft, Pack
from game.formats.text import plain, plain_line

_PROPERTY = re.compile(
    r"(title|author|copyright|collection|set|id|comment|comment[-_ ]end|description|e-?mail"
    r"|homepage|web ?site|difficulty|date[ a-z]{0,20}|solver|optimizer|optimality|time)"
    r" *+:(.*)",
    re.IGNORECASE,
)
_MOVE_TEXT = r"(?=[^lurd]*+[lurd])[lurd0-9()*\[\]{} ]++"
_MOVES = re.compile(
    rf"(?P<heading>(?:best )?solution[^:]{{0,40}}: *+)?({_MOVE_TEXT})", re.IGNORECASE
)
_MOVES_HEADING = re.compile(r"solution|save|moves|pushes", re.IGNORECASE)
_SOLUTION_TITLE = re.compile(r"\W*+(?:best )?solution", re.IGNORECASE)
_NAME_LIKE_MOVES = re.compile(r"[LURD][lurd]{1,5}|.{1,12}\d")  # "Lulu", "R2".
_SUBTITLE = re.compile(r"'.*'|\".*\"")
_BEFORE_NUMBER = re.compile(r"\D{0,20}(?=\d)")
_MOST_BLANK_LINES = 20  # More tell nothing, and only take memory.
_BLANK_LINES = re.compile(rf"\n{{{_MOST_BLANK_LINES},}}")
_WORD = re.compile(r"[^\W_]")


class _LineType(Enum):
    BLANK = auto()
    TEXT = auto()
    PROPERTY = auto()
    COMMENT = auto()  # Between `Comment:` and `Comment-End:`.
    MOVES = auto()


@dataclass
class _Line:
    type: _LineType
    text: str = ""
    key: str = ""  # Of a property, in lower case; `text` is then the whole line.
    marked: bool = False  # It began with a semicolon.


class _Game(NamedTuple):
    moves: str
    title: str
    is_solution: bool  # By its title. Any other may be unfinished.


_Gap = list[_Line]


def described(raw_gaps: list[list[str]]) -> Pack:
    """A pack with a draft, as yet without rows, for each board between these gaps."""
    gaps = [_classified(gap) for gap in raw_gaps]
    for line in gaps[0]:
        if line.type is _LineType.MOVES:  # There is no board yet for moves to follow.
            line.type = _LineType.TEXT
    for gap in gaps[1:-1]:
        _prefer_title(gap)
    if _properties_stand_above(gaps):
        for index in range(len(gaps) - 1, 0, -1):
            gaps[index][:0] = _cut(gaps[index - 1], _last_paragraph(gaps[index - 1]))
    if _labels_stand_below(gaps):
        titles = [_title(gap, _label_below(gap)) for gap in gaps[1:]]
    else:
        titles = [_title(gap, _title_above(gap)) for gap in gaps[:-1]]
    header = gaps[0]
    author = _value(header, "author", "copyright")
    drafts = tuple(
        Draft(
            title=_value(gap, "title") or title,
            rows=(),
            author=_value(gap, "author", "copyright") or author,
            notes=_notes(gap),
            solutions=tuple(game.moves.replace("*", "") for game in games),
            saved_games=tuple(game.moves for game in games if not game.is_solution),
            move_titles=tuple(game.title for game in games),
        )
        for gap, title, games in zip(gaps[1:], titles, map(_games, gaps[1:]), strict=True)
    )
    title = _value(header, "collection", "title", "set") or _heading(header)
    return Pack("sokoban", drafts, title, author, notes=_notes(header))


def _classified(lines: list[str]) -> _Gap:
    if len(lines) > _MOST_BLANK_LINES:
        lines = _BLANK_LINES.sub("\n" * _MOST_BLANK_LINES, "\n".join(lines)).split("\n")
    gap = [_line(line) for line in map(str.strip, lines) if not line.startswith("::")]
    opened = None
    for index, line in enumerate(gap):
        if line.key == "comment":
            opened = index
        elif line.key.startswith("comment") and opened is not None:
            for inner in gap[opened + 1 : index]:
                inner.type, inner.key = _LineType.COMMENT, ""
            opened = None
    return gap


def _line(raw: str) -> _Line:
    text = raw.lstrip("; \t")
    marked = text != raw
    if not _WORD.search(text):
        return _Line(_LineType.BLANK)
    if found := _PROPERTY.fullmatch(text):
        return _Line(_LineType.PROPERTY, text, found[1].lower(), marked)
    if (found := _MOVES.fullmatch(text)) and (found["heading"] or not marked):
        return _Line(_LineType.MOVES, found[2], "solution" if found["heading"] else "")
    return _Line(_LineType.TEXT, text, marked=marked)


def _prefer_title(gap: _Gap) -> None:
    """A word in the place of a title is one, though it is spelled with the letters of moves."""
    span = _last_paragraph(gap)
    if len(span) == 1 and span.start > 0:
        line = gap[span.start]
        above = next((other.text for other in gap[span.start - 1 :: -1] if other.text), "")
        is_word = _NAME_LIKE_MOVES.fullmatch(line.text) and not _MOVES_HEADING.search(above)
        if line.type is _LineType.MOVES and is_word and not line.key:
            line.type = _LineType.TEXT


def _last_paragraph(gap: _Gap) -> range:
    stop = len(gap)
    while stop and gap[stop - 1].type is _LineType.BLANK:
        stop -= 1
    start = stop
    while start and gap[start - 1].type is not _LineType.BLANK:
        start -= 1
    return range(start, stop)


def _title_above(gap: _Gap) -> range:
    """The lines at the gap's end that name the board below."""
    span = _last_paragraph(gap)
    lines = gap[span.start : span.stop]
    if not lines or lines[0].type is _LineType.PROPERTY:
        return range(0)
    if len(lines) == 1:
        return span if lines[0].type is _LineType.TEXT else range(0)
    if len(lines) == 2 and lines[0].type is _LineType.TEXT and _SUBTITLE.fullmatch(lines[1].text):
        return span
    if all(line.marked for line in lines):
        for index in (0, len(lines) - 1):
            if lines[index].text.removeprefix("Level ").isdigit():
                return span[index : index + 1]
    return range(0)


def _label_below(gap: _Gap) -> range:
    """The `; 1` at the gap's start that may name the board above."""
    for index, line in enumerate(gap):
        if line.type is not _LineType.BLANK:
            return range(index, index + (line.marked and line.type is _LineType.TEXT))
    return range(0)


def _labels_stand_below(gaps: list[_Gap]) -> bool:
    """Between two boards a label could be either's, so the file's two ends decide."""
    first, last = _title_above(gaps[0]), _label_below(gaps[-1])
    if not first or not last:
        return bool(last)
    inner = gaps[1:-1]
    for end, span, labels in ((gaps[0], first, _title_above), (gaps[-1], last, _label_below)):
        series = {_stem(gap[label.start]) for gap in inner if (label := labels(gap))}
        if _stem(end[span.start]) in (series - {None} if inner else {"", "Level "}):
            return end is gaps[-1]
    # With no numbers to go by, a label belongs to the board that it is nearer to.
    leaning = sum(
        (len(gap) - label.stop > label.start) - (len(gap) - label.stop < label.start)
        for gap in inner
        if (label := _label_below(gap)) and _title_above(gap) in (label, range(0))
    )
    return leaning > 0


def _stem(line: _Line) -> str | None:
    """What stands before a numbered title's number."""
    found = _BEFORE_NUMBER.match(line.text)
    return found[0] if found else None


def _properties_stand_above(gaps: list[_Gap]) -> bool:
    """Against the custom, every board may have its `Title:` just above, and the last none below."""
    return not _value(gaps[-1], "title") and all(
        any(gap[index].key == "title" for index in _last_paragraph(gap)) for gap in gaps[:-1]
    )


def _cut(gap: _Gap, span: range) -> _Gap:
    lines = gap[span.start : span.stop]
    del gap[span.start : span.stop]
    return lines


def _title(gap: _Gap, span: range) -> str:
    return plain_line(" ".join(line.text for line in _cut(gap, span)))


def _heading(header: _Gap) -> str:
    """The file's first line, if it stands alone."""
    is_alone = [line.type for line in header[:2]] == [_LineType.TEXT, _LineType.BLANK]
    return plain_line(header[0].text) if is_alone else ""


def _value(gap: _Gap, *keys: str) -> str:
    texts = (line.text for key in keys for line in gap if line.key == key)
    values = (plain_line(text.partition(":")[2].strip()) for text in texts)
    return next(filter(None, values), "")


def _notes(gap: _Gap) -> str:
    kept = (
        line.text
        for line in gap
        if line.type is not _LineType.MOVES and line.key not in ("title", "author")
    )
    return plain(re.sub(r"\n{3,}", "\n\n", "\n".join(kept))).strip()


def _games(gap: _Gap) -> list[_Game]:
    games: list[tuple[list[str], str, bool]] = []
    follows_moves, above = False, _Line(_LineType.BLANK)
    for line in gap:
        if line.type is _LineType.MOVES:
            if line.key or not follows_moves:
                title = plain(above.text) if above.type is _LineType.TEXT and not line.key else ""
                games.append(([], title, bool(line.key or _SOLUTION_TITLE.match(above.text))))
            games[-1][0].append(line.text)
        follows_moves = line.type is _LineType.MOVES
        above = line if line.text else above
    joined = (_Game("".join(game[0]).replace(" ", ""), *game[1:]) for game in games)
    # Reverse-mode and many-player games cannot be played here.
    return [game for game in joined if not re.search(r"[\[\]{}]", game.moves)]
