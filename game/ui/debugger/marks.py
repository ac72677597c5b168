"""Marks on the board that more than one part of the debugger makes."""

from collections.abc import Iterable, Iterator

from game.art import palette
from game.art.palette import Colour
from game.ui.debugger.state import DebuggerState

_MOST_OUTLINES = 60  # More are a mesh that hides the board, so they are only tinted.


def in_sight(bench: DebuggerState) -> Iterable[int]:
    """At least the entities that can be seen, at a cost that the window bounds."""
    world, (columns, rows) = bench.world, bench.view.camera.visible()
    if len(world.cells) <= len(columns) * len(rows):
        return world.cells
    return (entity for cell in bench.view.visible_cells() for entity in world.grid.occupants[cell])


def in_view(bench: DebuggerState, entities: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Those that are alive and in sight, each with its cell."""
    cells, width = bench.world.cells, bench.world.grid.width
    columns, rows = bench.view.camera.visible()
    for entity in entities:
        cell = cells.get(entity)
        if cell is not None and cell // width in rows and cell % width in columns:
            yield entity, cell


def highlight(bench: DebuggerState, entities: Iterable[int], colour: Colour) -> None:
    overlay, tint = bench.view.overlay, palette.faded(colour, 0.2)
    cells = {cell for _, cell in in_view(bench, entities)}
    for cell in cells:
        overlay.fill(cell, tint)
        if len(cells) <= _MOST_OUTLINES:
            overlay.outline(cell, colour)


def mark_refusal(bench: DebuggerState) -> None:
    """The line of blocks that would have moved, and the culprit."""
    if bench.refused:
        refusal, overlay = bench.refused.refusal, bench.view.overlay
        highlight(bench, refusal.movers[1:], palette.WHITE)
        overlay.fill(refusal.culprit, palette.faded(palette.BAD, 0.25))
        overlay.outline(refusal.culprit, palette.BAD)
