"""Lends the Sokoban search the parts of a board that are plain: a gate's plates, or the goals.

It plays by stricter rules, with every oddity as a wall, so its failure proves nothing.
"""

from collections.abc import Generator

from game.solver.lines.board import Board
from game.solver.lines.estimate import Estimator
from game.solver.lines.layout import WAYS
from game.solver.lines.position import CELL, ENDLESS, MOVES_SHIFT, Position, Search, Share, Trail
from game.solver.sokoban import search as sokoban
from game.solver.sokoban.board import Puzzle, cells_of


def is_nearly_plain(board: Board) -> bool:
    """Whether the board is plain Sokoban with no crate to spare, but for its lines."""
    puzzle = _as_puzzle(board, board.start, board.layout.goals)
    if puzzle is None or board.gates or board.portals or board.walker.covers:
        return False
    return len(board.start.pieces) == len(puzzle.crates) == len(puzzle.goals)


def in_stages(board: Board, estimator: Estimator, share: Share) -> Search:
    """Open one gate after another, and then cover the goals. Each stage's end is shared."""
    position, trail = board.start, None
    for _ in range(len(board.layout.channels) + 1):
        if not (estimate := estimator.estimate(position)):
            break
        for targets in estimate.plates or [_goals_for_blocks(board, estimator, position)]:
            puzzle = _as_puzzle(board, position, targets)
            if puzzle and (moves := (yield from _solved(board, puzzle))):
                break
        else:
            break
        position, trail = _played(board, position, trail, moves)
        if board.is_won(position):
            return board.spell(trail)
        share(position, trail)
    return None


def _goals_for_blocks(board: Board, estimator: Estimator, position: Position) -> int:
    """If blocks are too few, the player takes the goal that is farthest from them."""
    goals, pieces = board.layout.goals, position.pieces
    tables = estimator.relaxation.terrain(0, position).goals
    if not (0 < len(pieces) < goals.bit_count() and board.walker.covers):
        return goals
    choices = cells_of(board.walker.covers)
    return goals ^ 1 << max(choices, key=lambda goal: min(map(tables[goal].__getitem__, pieces)))


def _as_puzzle(board: Board, position: Position, targets: int) -> Puzzle | None:
    layout = board.layout
    held = sum(plates for plates, _ in layout.channels if not plates & ~position.pressed)
    floor = board.open_floor & ~(board.portals | board.shut(position.pressed))
    for piece in position.pieces:
        board.budget.check()
        sort, cell = board.sort_of(piece), 1 << (piece & CELL)
        is_plain = len(sort.ways) == len(WAYS) and piece >> MOVES_SHIFT == ENDLESS
        is_fit = sort.weight <= layout.strength and not targets & ~(sort.covers | sort.presses)
        if not (is_plain and is_fit) or cell & held:
            floor &= ~cell
        for way in WAYS:
            floor &= sort.enters[way]
    if not (floor >> position.player & 1 and targets & ~position.blocks):
        return None

    def cells(bits: int) -> frozenset[int]:
        return frozenset(map(layout.grid_cell, cells_of(bits)))

    width = layout.stride - 1
    return Puzzle(
        width,
        layout.inside.bit_count() // width,
        walls=cells(layout.inside & ~floor),
        crates=cells(position.blocks & floor),
        goals=cells(targets & (floor | ~position.blocks)),
        player=layout.grid_cell(position.player),
    )


def _solved(board: Board, puzzle: Puzzle) -> Generator[None, None, str | None]:
    search = sokoban.steps(puzzle, board.budget)
    try:
        while True:
            work = next(search)
            board.work += work
            yield
    except StopIteration as finished:
        moves: str | None = finished.value
        return moves


def _played(board: Board, position: Position, trail: Trail, moves: str) -> tuple[Position, Trail]:
    """As far as the moves can be made, or until the player's help on a goal has won."""
    cell = position.player
    for letter in moves:
        way = "lurd".index(letter.lower())
        if letter.isupper():
            if not (push := board.push(position, cell, way)):
                break
            position, trail = board.after(position, push), (trail, push)
            if board.is_won(position):
                break
        cell += board.steps[way]
    return position, trail
