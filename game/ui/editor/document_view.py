"""The picture of the level being edited, kept in step with the document."""

from collections.abc import Iterator

from arcade.types import Rect

from game.art.sheet import Sheet
from game.editor.document import Document
from game.editor.level_kinds import LevelKinds
from game.editor.page import Rows
from game.formats.draft import Stack
from game.ui.drawing.camera import Camera
from game.ui.drawing.map_view import MapView

_MOST_CELLS_REFRESHED = 3000  # Past this, starting afresh is quicker.


class DocumentView:
    def __init__(self, document: Document, sheet: Sheet) -> None:
        self._document, self._sheet = document, sheet
        self._rows, self._kinds = document.page.rows, document.level_kinds
        self._index = document.contents.index
        self.view = self._new_view()

    def follow(self, sheet: Sheet, rect: Rect) -> None:
        rows, level_kinds = self._document.page.rows, self._document.level_kinds
        old_rows, old_kinds, old_index = self._rows, self._kinds, self._index
        self._rows, self._kinds, self._index = rows, level_kinds, self._document.contents.index
        same_size = (len(rows), len(rows[0])) == (len(old_rows), len(old_rows[0]))
        same_looks = sheet is self._sheet and (
            level_kinds is old_kinds
            or _agree(level_kinds, old_kinds, set("".join(rows)) & set("".join(old_rows)))
        )
        self._sheet = sheet
        changed = list(_changed_cells(old_rows, rows)) if same_size and rows != old_rows else []
        if same_size and same_looks and len(changed) <= _MOST_CELLS_REFRESHED:
            if changed:
                self.view.refresh(changed)
        else:
            old, self.view = self.view, self._new_view()
            self.view.camera.rect = rect
            if self._index == old_index and (same_size or _scrolls(old.camera)):
                _aim_alike(self.view.camera, old.camera)
            old.close()
        self.view.camera.rect = rect

    def close(self) -> None:
        self.view.close()

    def _new_view(self) -> MapView:
        size = len(self._rows[0]), len(self._rows)
        return MapView(*size, self._stack_at, self._kinds.kinds, self._sheet)

    def _stack_at(self, cell: int) -> Stack:
        y, x = divmod(cell, len(self._rows[0]))
        return self._kinds.stack(self._rows[y][x])


def _agree(first: LevelKinds, second: LevelKinds, symbols: set[str]) -> bool:
    return first.kinds == second.kinds and all(first.stack(s) == second.stack(s) for s in symbols)


def _changed_cells(old: Rows, new: Rows) -> Iterator[int]:
    for y, (before, after) in enumerate(zip(old, new, strict=True)):
        if before != after:
            yield from (y * len(after) + x for x, each in enumerate(after) if each != before[x])


def _scrolls(camera: Camera) -> bool:
    return tuple(map(len, camera.visible())) != (camera.width, camera.height)


def _aim_alike(camera: Camera, model: Camera) -> None:
    step = 1 if model.cell_size > camera.cell_size else -1
    size = None
    while (model.cell_size - camera.cell_size) * step > 0 and camera.cell_size != size:
        size = camera.cell_size
        camera.zoom_by(step)
    camera.pan(model.corner[0] - camera.corner[0], model.corner[1] - camera.corner[1])
