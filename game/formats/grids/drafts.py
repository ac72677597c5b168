"""Turn a board into a level, by the rules of its dialect."""

import re
from dataclasses import replace

from game.formats import margins
from game.formats.draft import Draft, Legend, Stack
from game.formats.errors import ParseError
from game.formats.grids.dialects import GHOSTS, LEGENDS, MAZE_KINDS
from game.formats.imported import FEWEST_ROWS, BoardText, checked_draft, symbols_of
from game.formats.sokoban.board import BoardReader
from game.formats.symbols import symbolised

_OPEN = {"floor", "pellet", "power_pellet"}
_GHOSTS_ADDED = 2
_LINE_NUMBER = re.compile(r"\d{1,7}")


class Drafter:
    """Makes the levels of one file."""

    def __init__(self, dialect: str, name: str, extra: Legend) -> None:
        self._dialect, self._name, self._extra = dialect, name, extra
        self._legend = {**LEGENDS[dialect], **extra}
        self._sokoban = BoardReader(name, extra)

    def filled(self, draft: Draft, board: BoardText) -> Draft:
        doubt = board.doubt or _distortion(board)
        if self._dialect == "sokoban" and not board.has_lists and not board.fault:
            draft = self._sokoban.filled(draft, [*map(str, board.rows)], board.lines)
        else:
            board = self._without_margins(board)
            draft = checked_draft(replace(draft, legend=self._legend), board, self._name)
            draft = draft if draft.error else self._with_rules(draft, board)
        if doubt and not draft.error and not draft.warnings:
            draft = self._warned(draft, doubt.cause, doubt.line)
        if not board.blank or draft.error:
            return draft
        cause = "a blank line parts the rows of one board"
        if draft.settings["pace"] == "realtime":  # A row of floor may run right across a maze.
            return self._warned(draft, f"{cause}, and is read as floor", board.blank)
        return replace(draft, error=ParseError(cause, board.blank).message(self._name))

    def _without_margins(self, board: BoardText) -> BoardText:
        if board.has_lists or board.is_quoted:
            return board
        rows = margins.cropped([str(row).expandtabs() for row in board.rows])
        # A space is no symbol of olc's, so rows of one width may be indented anyhow.
        if self._dialect == "olc" and len({len(row.strip()) for row in rows}) == 1:
            rows = [row.strip() for row in rows]
        return replace(board, rows=rows)

    def _with_rules(self, draft: Draft, board: BoardText) -> Draft:
        if self._dialect == "berkeley":
            return self._as_berkeley(draft, board)
        if self._dialect == "sokoban":
            return self._sokoban.filled(draft, draft.rows, board.lines)
        width = max(map(len, board.rows))
        short = [y for y, row in enumerate(board.rows) if board.has_lists and len(row) < width]
        if short and (board.is_quoted or not any(" " in row for row in board.rows)):
            cause = f"row {short[0] + 1} has {len(board.rows[short[0]])} cells of {width}"
            draft = self._warned(draft, f"{cause}: the rest is floor", board.lines[short[0]])
        if self._dialect == "olc":
            return replace(draft, settings={"pace": "turns", "player_covers_goals": True})
        padded = (symbol for row in board.rows for symbol in (*row, *" " * (width - len(row))))
        return self._by_kinds(draft, list(map(self._legend.__getitem__, padded)), width)

    def _as_berkeley(self, draft: Draft, board: BoardText) -> Draft:
        """The first row sets the width and the indentation. With no `P`, `1` is the player."""
        if set(symbols_of("player", self._legend)).isdisjoint("".join(draft.rows)):
            draft = replace(draft, legend={**self._legend, "1": ("player",), **self._extra})
        first, rows = draft.rows[0], []
        width = len(first.lstrip())
        for y, row in enumerate(draft.rows):
            # A row that is short without its leading spaces begins with floor.
            start = min(len(row) - len(row.lstrip()), max(len(first) - width, len(row) - width))
            rows.append(row[start : start + width])
            if rest := row[start + width :]:
                cause = f"row {y + 1} is longer than the first, so its {rest[:20]!r} is left out"
                draft = self._warned(draft, cause, board.lines[y])
        return replace(draft, rows=tuple(rows), settings={"pace": "realtime"})

    def _by_kinds(self, draft: Draft, stacks: list[Stack], width: int) -> Draft:
        """Pellets or ghosts make a maze. Anything else plays in turns, as Sokoban does."""
        kinds = set[str]().union(*set(stacks))
        settings: dict[str, object] = {"pace": "turns", "strength": 1}
        if self._dialect == "canvas" or kinds & MAZE_KINDS:
            # Saved progress depends on how a canvas array has always been read.
            is_grid = self._dialect == "grid"
            wrap = _wraps(
                stacks, width, _OPEN | {*GHOSTS, "player", "tunnel"} if is_grid else _OPEN
            )
            settings = {"pace": "realtime", "wrap": True} if wrap else {"pace": "realtime"}
            if not _add_actors(stacks, width, wrap, is_grid):
                cause = ParseError("the board has no open cell for the player", draft.line)
                draft = replace(draft, error=cause.message(self._name))
        elif kinds - {"floor", "wall"} == {"player", "goal"}:  # A maze with a way out.
            settings["player_covers_goals"] = True
        rows, legend = symbolised(stacks, width)
        return replace(draft, rows=tuple(rows), legend=legend, settings=settings)

    def _warned(self, draft: Draft, cause: str, line: int) -> Draft:
        warning = ParseError(cause, line).message(self._name)
        return replace(draft, warnings=(*draft.warnings, warning))


def _distortion(board: BoardText) -> ParseError | None:
    """What an editor or a web page seems to have added to the rows."""
    rows = [row.strip() for row in board.rows if isinstance(row, str)]
    if "\t" in "".join(rows):
        line = next(y for y, row in zip(board.lines, rows, strict=True) if "\t" in row)
        return ParseError("a tab inside this row is read as several cells of floor", line)
    if len(rows) < FEWEST_ROWS:
        return None
    if not any(row[1::2].strip() for row in rows):
        return ParseError("the space after each symbol is read as floor", board.lines[0])
    first = _LINE_NUMBER.match(rows[0])
    if first and all(row.startswith(str(n)) for n, row in enumerate(rows, int(first[0]))):
        return ParseError("the rows' numbers are read as part of the board", board.lines[0])
    return None


def _wraps(stacks: list[Stack], width: int, passable: set[str]) -> bool:
    """Whether two openings face each other across the board."""
    top, left = stacks[:width], stacks[::width]
    bottom, right = stacks[-width:], stacks[width - 1 :: width]
    pairs = zip(top + left, bottom + right, strict=True)
    return any(passable.issuperset(one + other) for one, other in pairs)


def _add_actors(stacks: list[Stack], width: int, wrap: bool, may_look: bool) -> bool:
    """Add a player and ghosts where there are none. Say whether there is room for a player."""
    is_open = list(map(_OPEN.issuperset, stacks))
    start = next((cell for cell, stack in enumerate(stacks) if "player" in stack), None)
    if start is None:
        if not any(is_open):
            return False
        start = is_open.index(True)
        pellets = [cell for cell, stack in enumerate(stacks) if is_open[cell] and "pellet" in stack]
        if (
            may_look
            and pellets
            and set(_nearest_first(start, is_open, width, wrap)).isdisjoint(pellets)
        ):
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
