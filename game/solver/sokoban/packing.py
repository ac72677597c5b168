"""An order in which the goals can be filled, found by emptying them again."""

from game.solver.sokoban.board import Board, cells_of, position_key


def packing_order(board: Board) -> list[int]:
    """Groups of goals, first to last. Filling one group never seals off a later one."""
    groups = []
    packed = board.goals
    sources = board.crates & ~board.goals
    while packed:
        removable = sum(
            1 << goal for goal in cells_of(packed) if _comes_out(board, goal, packed, sources)
        )
        # If none comes out alone, some must be parked on the way, which is the search's job.
        groups.append(removable or packed)
        packed ^= groups[-1]
    return groups[::-1]


def _comes_out(board: Board, goal: int, packed: int, sources: int) -> bool:
    """Whether the crate on `goal` can be pulled to one of `sources`, past the other packed ones."""
    floor = board.floor ^ packed ^ 1 << goal
    waiting = [(goal, reach) for reach in board.regions(floor ^ 1 << goal)]
    seen = set()
    while waiting:
        board.budget.check()
        cell, reach = waiting.pop()
        for _, new in board.pulls(1 << cell, reach, floor):
            if sources >> new & 1:
                return True
            walk = board.reach_after(reach, floor ^ 1 << new, 2 * new - cell, new)
            key = position_key(new, walk)
            if key not in seen:
                seen.add(key)
                waiting.append((new, walk))
    return False
