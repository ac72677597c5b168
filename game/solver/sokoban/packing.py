"""Orders in which the targets can be filled, found by emptying them again."""

from collections.abc import Generator

from game.solver.sokoban.board import cells_of
from game.solver.sokoban.direction import Direction
from game.solver.sokoban.features import FeatureSearch, Style
from game.solver.sokoban.macros import Layout
from game.solver.sokoban.patterns import Patterns
from game.solver.sokoban.plans import Draining, Stage, Staged


def any_order(direction: Direction) -> Staged:
    return Staged(direction, [Stage(0, direction.targets, direction.board.floor)])


def layers(direction: Direction) -> Staged:
    """Last come the targets whose crates could be taken straight out again, and so on inward."""
    board, packed = direction.board, direction.targets
    sources, pulling = direction.starts & ~packed, not direction.pulling
    stages = []
    while packed:
        layout, free, outer = Layout(board, packed), board.floor ^ packed, 0
        for cell in cells_of(packed):
            span = layout.range_of(1 << cell, free, board.floor, pulling=pulling, until=sources)
            if span.cells & sources:
                outer |= 1 << cell
        inner = packed ^ outer if outer else 0
        stages.append(Stage(inner, packed, board.floor))
        packed = inner
    return Staged(direction, stages)


def parking(
    direction: Direction, opposite: Direction, patterns: Patterns, style: Style, limit: int
) -> Generator[None, None, Staged]:
    """Play the easier puzzle from the far end, and read its moves backwards.

    A crate that had to be moved aside there has to be parked here. If `limit` work is not enough,
    the crates that are left come first, in any order.
    """
    board, plan = direction.board, Draining(opposite)
    search = FeatureSearch(opposite, patterns, plan, style)
    best, least, done = None, 0, 0
    before = board.work
    for node in search.positions(sinks=opposite.targets & ~opposite.starts):
        left = plan.progress(node.crates, node.reach, node.sinks).left
        if best is None or left < least:
            best, least = node, left
        done += board.work - before
        if not left or done > limit:
            break
        yield
        before = board.work
    assert best
    stages = [Stage(0, best.crates, board.floor)]
    while best.parent:
        stages.append(Stage(best.crates, best.parent.crates, best.reach))
        best = best.parent
    return Staged(direction, [stage for stage in reversed(stages) if stage.before != stage.after])
