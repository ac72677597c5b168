"""Write levels as Sokoban text."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path

from game.formats.draft import unclaimed_games
from game.formats.grids import reader
from game.formats.sokoban.board import LEGEND
from game.formats.text import plain_line
from game.levels.level import Level
from game.levels.pack import LoadedPack
from resources.errors import InputError

_SYMBOLS = {tuple(sorted(LEGEND[symbol])): symbol for symbol in "#.$*@+"}
_MOVES_PER_LINE = 70
_REWRITTEN = re.compile(r"collection *:|comment(?:[-_ ]end)? *:$", re.IGNORECASE)

Games = list[tuple[str, str]]  # Move lists, each after its title and any lines of notes.


def to_sokoban(level: Level) -> str:
    """Text that other programs open. Raises InputError if the level would play otherwise there."""
    if obstacle := obstacle_to(level):
        raise InputError(f"this level cannot be written as Sokoban text: {obstacle}")
    return _entry(level, "", _own_games(level))


def obstacle_to(level: Level) -> str | None:
    """Why the level would play otherwise in a Sokoban program, if it would."""
    return next(_obstacles(level), None)


def whole_entry(level: Level) -> str:
    """With the level's own move lists, each under its title and above its notes."""
    notes, *sections = _split_notes(level)
    games = zip(chain(sections, repeat("")), _own_games(level), strict=False)
    return _entry(level, notes, [(section or title, moves) for section, (title, moves) in games])


def entry_with(level: Level, games: Games) -> str:
    """With these in place of the level's move lists, and of the notes that tell of those."""
    return _entry(level, _split_notes(level)[0], games)


def _split_notes(level: Level) -> list[str]:
    """The notes on the level, then for each move list its title and notes, if it has a title."""
    lines = level.draft.notes.splitlines()
    sections = []
    for title in reversed(level.draft.move_titles):
        is_found = title and title in lines
        start = len(lines) - (1 + lines[::-1].index(title) if is_found else 0)
        sections.append("\n".join(lines[start:]))
        del lines[start:]
    return ["\n".join(lines), *reversed(sections)]


def collection(first: Level, entries: Iterable[str]) -> str:
    """A `.sok` file of these entries, under the heading of the file that `first` is from."""
    pack = first.pack
    title = pack.title or plain_line(Path(first.source.name).stem)
    # Never one line alone, which other programs would take for the first board's title.
    header = [f"Collection: {title}", f"Author: {pack.author}".rstrip(), *_comment(pack.notes)]
    return "\n".join([*header, "", *entries])


def _entry(level: Level, notes: str, games: Games) -> str:
    credits = {"Title": level.draft.title, "Author": level.draft.author}
    lines = _rows(level) + [f"{key}: {text}" for key, text in credits.items() if text]
    lines += _comment(notes)
    for heading, moves in games:
        title, _, remarks = heading.partition("\n")
        wrapped = textwrap.wrap("".join(moves.split()), _MOVES_PER_LINE)
        lines += ["", title, *wrapped, *_comment(remarks)]
    return "\n".join(lines) + "\n"


def _comment(notes: str) -> list[str]:
    """Behind a semicolon, no line can pass for a row or for moves."""
    kept = "\n".join(line for line in notes.splitlines() if not _REWRITTEN.match(line)).strip()
    lines = [f"; {line}".rstrip() for line in kept.splitlines()]
    return ["Comment:", *lines, "Comment-End:"] if lines else []


def _own_games(level: Level) -> Games:
    saved = unclaimed_games(level.draft)  # Some of these win, so their title says neither.
    return [
        ("Moves", saved[moves]) if moves in saved else ("Solution", moves)
        for moves in level.draft.solutions
        if set(filter(str.isalpha, moves.lower())) <= set("lurd")  # No wait, and no action.
    ]


def _obstacles(level: Level) -> Iterator[str]:
    if level.error:
        yield level.error
    built_in = LoadedPack().scope.kinds
    for name in level.counts:
        if (name,) not in _SYMBOLS:
            yield f"Sokoban has no {name}"
        elif level.scope.kinds[name].components != built_in[name].components:
            yield f"its {name} is not the usual one"
    for symbol in set("".join(level.draft.rows)):
        if (names := _names(level, symbol)) and names not in _SYMBOLS:
            yield f"Sokoban has no cell with {' and '.join(names)}"
    rules = level.rules
    if rules.pace != "turns":
        yield "it runs in real time"
    if rules.strength != 1 and (rules.strength == 0 or level.counts.get("crate", 0) > 1):
        yield "Sokoban's player pushes one crate at a time, as with strength = 1"
    if rules.wrap or rules.player_covers_goals or rules.win not in ((), ("goals",)):
        yield "Sokoban has no wrap, player_covers_goals or other win"


def _names(level: Level, symbol: str) -> tuple[str, ...]:
    return tuple(sorted(template.name for template in level.symbols[symbol]))


def _rows(level: Level) -> list[str]:
    used = set("".join(level.draft.rows))
    symbols = str.maketrans({key: _SYMBOLS.get(_names(level, key), " ") for key in used})
    rows = [row.translate(symbols).rstrip() for row in level.draft.rows]
    written = [row or "-" for row in rows]
    read_back = reader.read("\n".join(written), "", {}, "sokoban").drafts
    if [draft.rows for draft in read_back] == [tuple(rows)] and level.width == max(map(len, rows)):
        return written
    # Sokoban text has no edge but its walls.
    wall = "#" * (level.width + 2)
    return [wall, *(f"#{row.ljust(level.width)}#" for row in rows), wall]
