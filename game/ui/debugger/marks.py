"""Marks on the board that more than one part of the debugger makes."""

import math
from collections.abc import Iterable, Iterator

from game.art import palette
from game.art.palette import Colour
from game.ui.debugger.state import DebuggerState

_MOST_OUTLINES = 60  # More are a mesh that hides the board, so they are only tinted.


def in_sight(state: DebuggerState) -> Iterable[int]:
    """At least the entities that can be seen, at a cost that the window bounds."""
    world, camera = state.world, state.view.camera
    if len(world.cells) <= math.prod(map(len, camera.visible())):
        return world.cells
    return (entity for cell in camera.visible_cells() for entity in world.grid.occupants[cell])


def in_view(state: DebuggerState, entities: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Those that are alive and in sight, each with its cell."""
    cells, width = state.world.cells, state.world.grid.width
    columns, rows = state.view.camera.visible()
    for entity in entities:
        cell = cells.get(entity)
        if cell is not None and cell // width in rows and cell % width in columns:
            yield entity, cell


def highlight(state: DebuggerState, entities: Iterable[int], colour: Colour) -> None:
    overlay, tint = state.view.overlay, palette.faded(colour, 0.2)
    cells = {cell for _, cell in in_view(state, entities)}
    for cell in cells:
        overlay.fill(cell, tint)
        if len(cells) <= _MOST_OUTLINES:
            overlay.outline(cell, colour)


def mark_refusal(state: DebuggerState) -> None:
    """The line of blocks that would have moved, and the culprit."""
    if state.refused:
        refusal, overlay = state.refused.refusal, state.view.overlay
        highlight(state, refusal.movers[1:], palette.WHITE)
        overlay.fill(refusal.culprit, palette.faded(palette.BAD, 0.25))
        overlay.outline(refusal.culprit, palette.BAD)
