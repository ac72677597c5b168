"""The sets of symbols that a grid may be written in, and how to tell which it is."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from game.formats.draft import Legend
from game.formats.imported import FLOOR, WALL, BoardText
from game.formats.limits import MAX_SIDE
from game.formats.sokoban.board import LEGEND as SOKOBAN
from game.formats.sokoban.board import RUN_SYMBOLS

_DIGITS = "0123456789"
LEGENDS: dict[str, Legend] = {
    "sokoban": SOKOBAN,
    "berkeley": {
        "%": WALL,
        " ": FLOOR,
        ".": ("pellet",),
        "o": ("power_pellet",),
        "P": ("player",),
        **dict.fromkeys("G1234", ("ghost",)),
    },
    "canvas": {
        **dict.fromkeys("-|12345678+[]^_b", WALL),
        ".": ("pellet",),
        "p": ("power_pellet",),
        " ": FLOOR,
    },
    "olc": {
        "#": WALL,
        ".": FLOOR,
        "P": ("player",),
        "+": ("crate",),
        "-": ("horizontal",),
        "|": ("vertical",),
        "@": ("goal",),
        **dict.fromkeys(_DIGITS, ("countdown",)),
    },
    "grid": {"#": WALL, " ": FLOOR},
}
GHOSTS = {"ghost", "chaser", "ambusher", "flanker", "shy", "phantom"}
MAZE_KINDS = {"pellet", "power_pellet", *GHOSTS}
EITHER = "sokoban or olc"

_VOTERS = 50


def dialect_of(boards: Sequence[BoardText], extra: Legend) -> str:
    """That of most boards, so that a slip in one cannot change the rules of the others."""
    votes: Counter[str] = Counter()
    for board in boards[:_VOTERS]:
        symbols = Symbols(board, extra)
        dialect = symbols.dialect()
        votes[dialect] += 4 if dialect in ("grid", EITHER) else 5 + symbols.is_sound(dialect)
    return max(votes, key=votes.__getitem__, default="grid")


class Symbols:
    """The symbols on one board, seen together with the user's legend."""

    def __init__(self, board: BoardText, extra: Legend) -> None:
        rows = [row[:MAX_SIDE] for row in board.rows[:MAX_SIDE]]
        self.used = Counter(chain.from_iterable(rows))
        self._rim = Counter(symbol for symbol in (*rows[0], *rows[-1]) if symbol != " ")
        self._has_lists = board.has_lists
        self._extra = extra
        self._named = {kind for symbol in self.used for kind in extra.get(symbol, ())}
        self._is_maze = not MAZE_KINDS.isdisjoint(self._named)

    def dialect(self) -> str:
        if self._is_berkeley():
            return "berkeley"
        if self._is_canvas():
            return "canvas"
        if any(len(symbol) > 1 for symbol in self.used.keys() & self._extra.keys()):
            return "grid"
        is_sokoban, is_olc = self._is_sokoban(), self._is_olc()
        if is_olc and self.is_sound("sokoban") and self.is_sound("olc") and not is_sokoban:
            return "olc" if self._own("olc", "|" + _DIGITS) or self._extra else EITHER
        if is_sokoban and is_olc:
            return max(("sokoban", "olc"), key=lambda d: (self.is_sound(d), self._has_player(d)))
        return "sokoban" if is_sokoban else "olc" if is_olc else "grid"

    def is_sound(self, dialect: str) -> bool:
        return self.is_known(dialect) and self._has_player(dialect)

    def is_known(self, dialect: str) -> bool:
        runs = RUN_SYMBOLS if dialect == "sokoban" and self.used["|"] > 1 else ""
        return self.used.keys() <= {*LEGENDS[dialect], *self._extra, *runs}

    def is_numeric(self) -> bool:
        numbers = sum(n for symbol, n in self.used.items() if symbol.lstrip("-").isdigit())
        return 5 * numbers > 4 * (self.used.total() - self.used[" "])

    def count(self, dialect: str, kind: str) -> int:
        legend = {**LEGENDS[dialect], **self._extra}
        return sum(n for symbol, n in self.used.items() if kind in legend.get(symbol, ()))

    def _has_player(self, dialect: str) -> bool:
        return self.count(dialect, "player") == 1

    def _own(self, dialect: str, symbols: str) -> int:
        """How many cells have one of these symbols, in the dialect's own meaning."""
        legend = LEGENDS[dialect]
        return sum(self.used[s] for s in symbols if self._extra.get(s, legend[s]) == legend[s])

    def _needs(self, dialect: str) -> bool:
        """Whether the dialect explains what the user's legend leaves out."""
        return self.is_known(dialect) and not self.is_known("grid")

    def _is_berkeley(self) -> bool:
        if "%" in self._extra:
            return self._extra["%"] == WALL and "%" in self.used and self._needs("berkeley")
        return self._rim["%"] > 1 and 2 * self._rim["%"] >= self._rim.total()

    def _is_canvas(self) -> bool:
        if not self._has_lists or self.is_numeric():
            return False
        has_pipes = self._own("canvas", "-|") > self.used["#"] + self.used["W"]
        return has_pipes or (self._needs("canvas") and "crate" not in self._named)

    def _is_sokoban(self) -> bool:
        """It has crates, and not so many dots that they must be floor or pellets."""
        dots, crates = self._own("sokoban", "."), self.count("sokoban", "crate")
        is_known, is_plausible = self.is_known("sokoban"), dots <= 3 * crates + 3
        if self._has_lists and self.is_numeric():
            return False
        if self._own("sokoban", "$"):
            if self._is_maze:
                return is_plausible and "." not in self._extra
            return is_plausible or is_known
        if self._is_maze or not is_plausible:
            return False
        if crates:
            return is_known or self._own("sokoban", "@+.") > 0
        return self._own("sokoban", "@+") == 1 and (dots > 0 or is_known)

    def _is_olc(self) -> bool:
        """Dots are its floor, and it has its player, or else its goals and blocks."""
        player, floor, goals, crates = (self._own("olc", symbol) for symbol in "P.@+")
        if not goals and not crates:
            is_other_game = self._is_maze or "crate" in self._named
            return player > 0 and not is_other_game and self._needs("olc")
        has_spaces = self.used[" "] >= max(2, self.used["."]) and not self.is_known("olc")
        if has_spaces or (self._is_maze and not floor):
            return False
        return player > 0 or (floor > 1 and goals > 0 and self._own("olc", "+-|") > 0)
