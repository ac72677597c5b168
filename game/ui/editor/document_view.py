"""The picture of the level being edited, kept in step with the document."""

from collections.abc import Iterator
from functools import partial

from arcade.types import Rect

from components import Joined
from game.art.appearance import AROUND, Appearance, joined_on_map, stack_appearances
from game.art.sheet import Sheet
from game.art.terrain import Terrain
from game.editor.document import Document
from game.editor.level_kinds import LevelKinds
from game.editor.page import Rows
from game.formats.draft import Stack
from game.ui.drawing.camera import Camera
from game.ui.drawing.overlay import Overlay
from game.ui.drawing.scene import Scene
from resources.catalogue import FLOOR, WALL, Template

_DEEPEST_STACK = 16
_MOST_CELLS_REFRESHED = 3000  # Past this, starting afresh is quicker.


class DocumentView:
    """Draws a document's map with no world behind it, and redraws the cells that change."""

    def __init__(self, document: Document, sheet: Sheet) -> None:
        self._document, self._sheet = document, sheet
        self._rows, self._kinds = document.page.rows, document.level_kinds
        self._index = document.contents.index
        self._build()

    def follow(self, sheet: Sheet, rect: Rect) -> None:
        rows, kinds = self._document.page.rows, self._document.level_kinds
        old_rows, old_kinds, old_index = self._rows, self._kinds, self._index
        self._rows, self._kinds, self._index = rows, kinds, self._document.contents.index
        same_size = (len(rows), len(rows[0])) == (len(old_rows), len(old_rows[0]))
        same_looks = sheet is self._sheet and (
            kinds is old_kinds
            or _agree(kinds, old_kinds, set("".join(rows)) & set("".join(old_rows)))
        )
        self._sheet = sheet
        changed = list(_changed_cells(old_rows, rows)) if same_size and rows != old_rows else []
        if not (same_size and same_looks and len(changed) <= _MOST_CELLS_REFRESHED):
            old = self.scene
            self._build()
            self.camera.rect = rect
            if self._index == old_index and (same_size or _scrolls(old.camera)):
                _aim_alike(self.camera, old.camera)
            old.close()
        elif changed:
            self._refresh(changed)
        self.camera.rect = rect

    def _build(self) -> None:
        width, height = len(self._rows[0]), len(self._rows)
        self.camera = Camera(width, height)
        self.overlay = Overlay(self.camera)
        self._looks: dict[Stack, list[Appearance]] = {}
        walls = bytes(WALL in self._stack_at(cell) for cell in range(width * height))
        terrain = Terrain(width, height, walls, lambda cell: True)  # Any cell can be painted.
        self.scene = Scene(terrain, self.camera, self._sheet, self._things_at)

    def _refresh(self, cells: list[int]) -> None:
        width, size = self.camera.width, self.camera.width * self.camera.height
        near = {cell + dy * width + dx for cell in cells for dx, dy in AROUND}
        pieces = {cell for cell in near if 0 <= cell < size and self._has_piece(cell)}
        for cell in pieces.union(cells):
            self.scene.terrain.set(cell, WALL in self._stack_at(cell))
            if self.scene.is_built(cell):
                for depth in range(_DEEPEST_STACK):
                    self.scene.hide(cell * _DEEPEST_STACK + depth)
                for key, looks in self._things_at(cell):
                    self.scene.show(key, cell, looks)
        self.scene.repaint_terrain(cells)

    def _stack_at(self, cell: int) -> Stack:
        y, x = divmod(cell, len(self._rows[0]))
        return self._kinds.stack(self._rows[y][x])

    def _things_at(self, cell: int) -> Iterator[tuple[int, Appearance]]:
        names, kinds = self._stack_at(cell)[:_DEEPEST_STACK], self._kinds.kinds
        if names not in self._looks:
            known = [kinds[name] for name in names if name in kinds]
            strays = [name for name in names if name not in kinds and name != FLOOR]
            self._looks[names] = stack_appearances(known) + [Appearance("unknown")] * len(strays)
        things = self._looks[names]
        if self._has_piece(cell):
            things = joined_on_map(things, partial(self._kinds_at, cell))
        return enumerate(things, cell * _DEEPEST_STACK)

    def _has_piece(self, cell: int) -> bool:
        return any(kind.has(Joined) for kind in self._kinds_at(cell, 0, 0))

    def _kinds_at(self, cell: int, dx: int, dy: int) -> list[Template]:
        y, x = divmod(cell, len(self._rows[0]))
        if not (0 <= y + dy < len(self._rows) and 0 <= x + dx < len(self._rows[0])):
            return []
        names, kinds = self._kinds.stack(self._rows[y + dy][x + dx]), self._kinds.kinds
        return [kinds[name] for name in names[:_DEEPEST_STACK] if name in kinds]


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
