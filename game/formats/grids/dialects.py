"""The sets of symbols that a grid may be written in, and how to tell which it is, if any."""

from collections import Counter
from itertools import chain

from game.formats.draft import Legend
from game.formats.imported import FLOOR, WALL, BoardText
from game.formats.limits import MAX_SIDE
from game.formats.sokoban.board import LEGEND as SOKOBAN
from game.formats.sokoban.board import RUN_SYMBOLS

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
        **dict.fromkeys("0123456789", ("countdown",)),
    },
    "grid": {"#": WALL, " ": FLOOR},
}
GHOSTS = {"ghost", "chaser", "ambusher", "flanker", "shy", "phantom"}
MAZE_KINDS = {"pellet", "power_pellet", *GHOSTS}
EITHER = "sokoban or olc"


def dialect_of(board: BoardText, extra: Legend) -> str:
    """What the symbols on a board suggest, seen together with the user's legend."""
    rows = (row.strip() if isinstance(row, str) else row for row in board.rows[:MAX_SIDE])
    used = Counter(chain.from_iterable(row[:MAX_SIDE] for row in rows))

    def count(dialect: str, kind: str) -> int:
        legend = {**LEGENDS[dialect], **extra}
        return sum(n for symbol, n in used.items() if kind in legend.get(symbol, ()))

    def own(dialect: str, symbols: str) -> int:
        """How many cells have one of these symbols, in the dialect's own meaning."""
        return sum(used[s] for s in symbols if extra.get(s) in (None, LEGENDS[dialect][s]))

    def is_known(dialect: str) -> bool:
        runs = RUN_SYMBOLS if dialect == "sokoban" and not board.has_lists else ""
        return used.keys() <= {*LEGENDS[dialect], *extra, *runs, "\t"}

    def is_sound(dialect: str) -> bool:
        return is_known(dialect) and count(dialect, "player") == 1

    named = {kind for symbol in used for kind in extra.get(symbol, ())}
    is_maze, is_explained, walls = bool(named & MAZE_KINDS), is_known("grid"), own("sokoban", "#W")
    if own("berkeley", "%") > max(1, walls) and not is_explained:
        return "berkeley"
    if 5 * sum(n for symbol, n in used.items() if symbol.lstrip("-").isdigit()) > 4 * used.total():
        return "grid"
    has_pipes = own("canvas", "-|") > 2 * walls and not (walls and used["$"])
    may_be_canvas = is_known("canvas") and (is_maze or not (is_explained or "crate" in named))
    if board.has_lists and board.is_quoted and (has_pipes or may_be_canvas):
        return "canvas"
    dots, crates, blocks = own("sokoban", "."), count("sokoban", "crate"), own("olc", "+@")
    may_be_goals = dots <= 3 * crates + 3  # More dots must be floor or pellets.
    is_warehouse = own("sokoban", "$") and (may_be_goals or is_known("sokoban"))
    # A puzzle may have pellets or ghosts added, so long as it keeps some symbols of its own.
    has_own_player = "player" not in named and (is_sound("sokoban") or is_sound("olc"))
    is_puzzle = (is_warehouse and (has_own_player or dots)) or (
        blocks and ((has_own_player and used["P"]) or own("olc", "."))
    )
    if (is_maze and not is_puzzle) or max(map(len, used), default=1) > 1:
        return "grid"
    if is_explained and not blocks and not is_warehouse:
        return "grid"
    if is_sound("olc") and not own("sokoban", "$*bB"):
        return EITHER if is_sound("sokoban") and not extra else "olc"
    if is_sound("sokoban"):
        return "sokoban"
    has_block_player = used["P"] or (used["+"] and not (crates and may_be_goals))
    if blocks and has_block_player and used[" "] <= used["."] + 1 and not is_warehouse:
        return "olc"
    has_pieces = may_be_goals and (crates or own("sokoban", "@+"))
    return "sokoban" if is_warehouse or has_pieces else "grid"
