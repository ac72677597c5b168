"""Turn a board into a level, by the rules of its dialect."""

from collections.abc import Callable
from dataclasses import replace

from game.formats.draft import Draft, Legend, Stack
from game.formats.errors import ParseError
from game.formats.grids.dialects import GHOSTS, LEGENDS, MAZE_KINDS
from game.formats.imported import BoardText, checked_draft
from game.formats.sokoban.board import BoardReader
from game.formats.symbols import symbolised

_OPEN = {"floor", "pellet", "power_pellet"}
_PASSABLE = {*_OPEN, *GHOSTS, "player", "tunnel"}
_GHOSTS_ADDED = 2


def drafter(dialect: str, name: str, extra: Legend) -> Callable[[BoardText], Draft]:
    legend = {**LEGENDS[dialect], **extra}
    sokoban = BoardReader(name, extra)

    def draft_of(board: BoardText) -> Draft:
        if dialect == "berkeley":
            return _berkeley(board, name, extra)
        draft = checked_draft(Draft("", (), legend), board, name)
        if dialect == "olc":
            return replace(draft, settings={"pace": "turns", "player_covers_goals": True})
        if dialect != "sokoban":
            return draft if draft.error else _by_kinds(draft, board, name, dialect == "canvas")
        if board.fault or (board.has_lists and draft.error):
            return draft
        return sokoban.filled(Draft(board.title, ()), list(map("".join, board.rows)), board.lines)

    return draft_of


def _berkeley(board: BoardText, name: str, extra: Legend) -> Draft:
    """The first row sets the width and the indentation. With no `P`, `1` is the player."""
    legend = {**LEGENDS["berkeley"], **extra}
    players = [symbol for symbol, names in legend.items() if "player" in names]
    if not any(symbol in row for symbol in players for row in board.rows):
        legend = {**LEGENDS["berkeley"], "1": ("player",), **extra}
    draft = checked_draft(Draft("", (), legend, settings={"pace": "realtime"}), board, name)
    if draft.error:
        return draft
    first = draft.rows[0]
    if len(set(map(len, draft.rows[1:]))) == 1 and len(first) == len(draft.rows[1]):
        return draft
    width = len(first.lstrip())
    rows, warnings = [], []
    for y, row in enumerate(draft.rows):
        # A row that is short without its leading spaces begins with floor.
        start = min(len(row) - len(row.lstrip()), max(len(first) - width, len(row) - width))
        rows.append(row[start : start + width])
        if rest := row[start + width :]:
            cause = f"row {y + 1} is longer than the first, so its {rest[:20]!r} is left out"
            warnings.append(ParseError(cause, board.lines[y]).message(name))
    return replace(draft, rows=tuple(rows), warnings=tuple(warnings))


def _by_kinds(draft: Draft, board: BoardText, name: str, is_maze: bool) -> Draft:
    """Pellets or ghosts make a maze. Anything else plays in turns, as Sokoban does."""
    width = max(map(len, board.rows))
    padded = (symbol for row in board.rows for symbol in (*row, *" " * (width - len(row))))
    stacks = list(map(draft.legend.__getitem__, padded))
    kinds = set[str]().union(*set(stacks))
    settings: dict[str, object] = {"pace": "turns", "strength": 1}
    if is_maze or kinds & MAZE_KINDS:
        wrap = _wraps(stacks, width)
        settings = {"pace": "realtime", "wrap": True} if wrap else {"pace": "realtime"}
        if not _add_actors(stacks, width, wrap):
            cause = "the board has no open cell for the player"
            draft = replace(draft, error=ParseError(cause, draft.line).message(name))
        short = (y for y, row in enumerate(board.rows) if board.has_lists and len(row) < width)
        if (y := next(short, None)) is not None:
            cause = f"row {y + 1} has {len(board.rows[y])} cells of {width}: the rest is floor"
            draft = replace(draft, warnings=(ParseError(cause, board.lines[y]).message(name),))
    elif kinds - {"floor", "wall"} == {"player", "goal"}:  # A maze with a way out.
        settings["player_covers_goals"] = True
    rows, legend = symbolised(stacks, width)
    return replace(draft, rows=tuple(rows), legend=legend, settings=settings)


def _wraps(stacks: list[Stack], width: int) -> bool:
    """Whether two openings face each other across the board."""
    top, left = stacks[:width], stacks[::width]
    bottom, right = stacks[-width:], stacks[width - 1 :: width]
    pairs = zip(top + left, bottom + right, strict=True)
    return any(_PASSABLE.issuperset(one + other) for one, other in pairs)


def _add_actors(stacks: list[Stack], width: int, wrap: bool) -> bool:
    """Add a player and ghosts where there are none. Say whether there is room for a player."""
    is_open = list(map(_OPEN.issuperset, stacks))
    start = next((cell for cell, stack in enumerate(stacks) if "player" in stack), None)
    if start is None:
        if not any(is_open):
            return False
        start = is_open.index(True)
        pellets = [cell for cell, stack in enumerate(stacks) if is_open[cell] and "pellet" in stack]
        if pellets and set(_nearest_first(start, is_open, width, wrap)).isdisjoint(pellets):
            start = pellets[0]  # The first open cell lies outside the walls.
        stacks[start] = (*stacks[start], "player")
    if all(map(GHOSTS.isdisjoint, stacks)):
        for cell in _nearest_first(start, is_open, width, wrap)[1:][-_GHOSTS_ADDED:]:
            stacks[cell] = (*stacks[cell], "ghost")
    return True


def _nearest_first(start: int, is_open: list[bool], width: int, wrap: bool) -> list[int]:
    """Not `Grid.flood`: this order places the ghosts, and so is part of a level's saved key."""
    height = len(is_open) // width
    unseen = is_open.copy()
    unseen[start] = False
    reached = [start]
    for cell in reached:
        y, x = divmod(cell, width)
        for to_x, to_y in ((x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)):
            beside = to_y % height * width + to_x % width
            if unseen[beside] and (wrap or (0 <= to_x < width and 0 <= to_y < height)):
                unseen[beside] = False
                reached.append(beside)
    return reached
