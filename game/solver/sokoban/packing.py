"""Orders in which the targets can be filled, found by emptying them again."""

from collections.abc import Generator

from game.solver.sokoban.board import cells_of
from game.solver.sokoban.direction import Direction
from game.solver.sokoban.features import FeatureSearch, Style
from game.solver.sokoban.macros import Layout
from game.solver.sokoban.plans import Draining, Stage

_MOST_WORK = 12_000


def layers(direction: Direction) -> list[Stage]:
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
    return stages[::-1]


def parking(opposite: Direction, style: Style) -> Generator[None, None, list[Stage]]:
    """Play the easier puzzle in the `opposite` direction, and read it backwards.

    A crate that had to be moved aside there has to be parked here. If that takes too long, the
    crates that are left come first, in any order.
    """
    board, plan = opposite.board, Draining(opposite)
    search = FeatureSearch(opposite, plan, style)
    ranked, work, resumed = [], 0, board.work
    for node in search.positions(sinks=opposite.targets & ~opposite.starts):
        ranked.append((left := plan.progress(node.crates, node.reach, node.sinks).left, node))
        work += board.work - resumed
        if not left or work > _MOST_WORK:
            break
        yield
        resumed = board.work
    _, node = min(ranked, key=lambda each: each[0])
    stages = [Stage(0, node.crates, board.floor)]
    while parent := node.parent:
        if node.crates != parent.crates:
            source = node.sinks ^ parent.sinks | node.crates & ~parent.crates
            stages.append(Stage(node.crates, parent.crates, node.reach, source))
        node = parent
    return stages


def loosen(direction: Direction, stages: list[Stage]) -> Generator[None, None, list[Stage]]:
    """Let a stage wait for later ones, as long as they leave its crate a way from its source."""
    board, loosened = direction.board, []
    for index, stage in enumerate(stages):
        before, after, _, source, _ = stage
        harmless = 0
        for later in stages[index + 1 :] if source else ():
            cell = later.after & ~(later.before | before | after | source) & direction.targets
            if cell and not later.before & later.source:
                crates = before & after | harmless | cell
                reach = board.flood(source, board.floor & ~(crates | after))
                if direction.basin(after & ~before, crates, reach) & source:
                    harmless |= cell
                board.work += 2
                yield
        loosened.append(stage._replace(harmless=harmless))
    return loosened
