"""Write a level as Sokoban text."""

import textwrap
from collections.abc import Iterator

from game.formats.sokoban import collection as sokoban
from game.formats.sokoban.board import LEGEND
from game.levels.level import Level
from game.levels.pack import LoadedPack
from resources.errors import InputError

_SYMBOLS = {tuple(sorted(LEGEND[symbol])): symbol for symbol in "#.$*@+"}
_MOVES_PER_LINE = 70


def to_sokoban(level: Level) -> str:
    """Text that other programs open. Raises InputError if the level would play otherwise there."""
    if obstacle := next(_obstacles(level), None):
        raise InputError(f"this level cannot be written as Sokoban text: {obstacle}")
    draft = level.draft
    credits = {"Title": draft.title, "Author": draft.author}
    lines = _rows(level) + [f"{key}: {text}" for key, text in credits.items() if text]
    for solution in draft.solutions:
        if set(filter(str.isalpha, solution.lower())) <= set("lurd"):  # No wait, and no action.
            lines += ["", "Solution", *textwrap.wrap("".join(solution.split()), _MOVES_PER_LINE)]
    return "\n".join(lines) + "\n"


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
    read_back = sokoban.read("\n".join(written), "", {}).drafts
    if [draft.rows for draft in read_back] == [tuple(rows)] and level.width == max(map(len, rows)):
        return written
    # Sokoban text has no edge but its walls.
    wall = "#" * (level.width + 2)
    return [wall, *(f"#{row.ljust(level.width)}#" for row in rows), wall]
