"""The board as the designer works on it: a cursor that the mouse and the keys both move."""

import math
from bisect import bisect_left
from collections.abc import Sequence

from components.values import BY_LETTER, OFFSET
from game.art import palette
from game.art.colouring import coloured
from game.art.layout import TILE
from game.art.pictures import kind_picture
from game.art.sheet import Sheet
from game.editor import painting
from game.editor.brush import Brush, Tool
from game.editor.checks import Finding
from game.editor.document import Document
from game.editor.resizing import Growth
from game.editor.shapes import Point
from game.levels.fields import FieldError, checked
from game.ui.drawing.camera import Camera
from game.ui.drawing.painter import painter
from game.ui.editor.document_view import DocumentView
from game.ui.editor.resize_handles import THICKNESS, ResizeHandles
from game.ui.input.actions import Action
from game.ui.input.events import Handler, Pointer, Press, Release
from game.ui.shell.services import Services
from game.ui.widgets.canvas import Box, Canvas
from resources.catalogue import FLOOR
from resources.rules import Rules

SEVERITY_COLOURS = {"error": palette.BAD, "warning": palette.WARNING, "note": palette.INFO}
_LEAP = 5
_MOST_MARKS = 2000
# The arrow key moves the right or bottom edge that way; with Shift, the left or top one.
_EDGE_KEYS = {
    "Ctrl+Right": Growth(right=1),
    "Ctrl+Left": Growth(right=-1),
    "Ctrl+Down": Growth(bottom=1),
    "Ctrl+Up": Growth(bottom=-1),
    "Ctrl+Shift+Left": Growth(left=1),
    "Ctrl+Shift+Right": Growth(left=-1),
    "Ctrl+Shift+Up": Growth(top=1),
    "Ctrl+Shift+Down": Growth(top=-1),
}


class BoardEditor(Handler):
    """The editor's canvas: draws the map, and turns input into strokes, pans and resizes."""

    def __init__(self, services: Services, document: Document, brush: Brush) -> None:
        self._services, self._document, self._brush = services, document, brush
        self._view = DocumentView(document, self._sheet)
        self._handles = ResizeHandles()
        self._cursor: Point = document.page.width // 2, document.page.height // 2
        self._is_panning = False
        self._held_by_key = False
        self.box = services.canvas.box

    @property
    def camera(self) -> Camera:
        self._view.follow(self._sheet, self._services.canvas.rect(self.box.inset(THICKNESS)))
        return self._view.camera

    @property
    def _sheet(self) -> Sheet:
        try:
            colours = self._document.level_kinds.draft.settings.get("colours", ())
            return coloured(self._services.sheet, checked(Rules, {"colours": colours})["colours"])
        except FieldError:  # The level's checks say what is wrong.
            return self._services.sheet

    @property
    def cursor(self) -> Point:
        return self._on_board(self._cursor)

    def status(self) -> str:
        page, stroke = self._document.page, self._brush.stroke
        if self._handles.side:
            left, top, right, bottom = self._handles.growth or Growth()
            return f"Drag to resize: {page.width + left + right} x {page.height + top + bottom}"
        if stroke and stroke.tool is Tool.BOX:
            width, height = (abs(a - b) + 1 for a, b in zip(stroke.start, stroke.end, strict=True))
            return f"Box of {width} x {height}"
        names = " + ".join(painting.stack_at(self._document, self.cursor)) or FLOOR
        return f"{self.cursor[0]}, {self.cursor[1]}: {names}"

    def go_to(self, point: Point) -> None:
        x, y = self._cursor = self._on_board(point)
        camera = self.camera
        room, cell = camera.rect, camera.cell_rect(y * camera.width + x)
        dx = max(0, room.left - cell.left) - max(0, cell.right - room.right)
        dy = max(0, room.bottom - cell.bottom) - max(0, cell.top - room.top)
        if dx or dy:  # A little further, to show what comes next.
            camera.pan(*(way and way + math.copysign(camera.cell_size, way) for way in (dx, dy)))

    def let_go(self) -> None:
        """Drop any drag. What it has painted stays."""
        self._brush.stroke, self._handles.growth, self._is_panning = None, None, False

    def close(self) -> None:
        self._view.scene.close()

    def on_press(self, press: Press) -> bool:
        brush, shift = self._brush, "Shift+" in press.key
        if press.key in _EDGE_KEYS:
            self.let_go()
            painting.resize(self._document, _EDGE_KEYS[press.key])
        elif press.direction:
            dx, dy = OFFSET[BY_LETTER[press.direction]]
            steps = _LEAP if shift and not brush.stroke else 1
            self.go_to((self.cursor[0] + dx * steps, self.cursor[1] + dy * steps))
            brush.drag(self.cursor)
        elif press.means(Action.CONFIRM) and brush.stroke and brush.stroke.tool is Tool.BOX:
            brush.release()
        elif press.means(Action.CONFIRM) or press.key in ("Delete", "Shift+Delete"):
            if not press.repeat:
                self._held_by_key = True
                brush.press(self.cursor, shift, None if press.means(Action.CONFIRM) else Tool.ERASE)
        elif press.means(Action.BACK) and (brush.stroke or self._handles.growth is not None):
            self.let_go()
        elif step := press.axis(Action.ZOOM_OUT, Action.ZOOM_IN):
            self.camera.zoom_by(step)
            self.go_to(self.cursor)
        elif press.means(Action.ZOOM_RESET):
            self.camera.reset()
        else:
            return False
        return True

    def on_release(self, release: Release) -> bool:
        stroke = self._brush.stroke
        is_brush_key = release.means(Action.CONFIRM) or release.key.endswith("Delete")
        # A box that has not been dragged out waits for a second press, at its other corner.
        if stroke and is_brush_key and (stroke.tool is not Tool.BOX or stroke.start != stroke.end):
            self._brush.release()
        return True

    def on_pointer(self, pointer: Pointer) -> bool:
        camera, brush = self.camera, self._brush
        inside = self.box.contains(pointer.x, pointer.y)
        if pointer.kind == "drag":
            self._drag(pointer, camera)
        elif pointer.kind == "up":
            if growth := self._handles.growth:
                painting.resize(self._document, growth)
            if not self._held_by_key:
                brush.release()
            self._handles.growth, self._is_panning = None, False
        elif not inside:
            self._handles.side = None
        elif pointer.kind == "scroll":
            if pointer.notches:
                camera.zoom_by(1 if pointer.notches > 0 else -1, pointer.pixel)
        else:
            self._handles.hover(camera, self._services.canvas.scale, pointer.pixel)
            cell = camera.cell_at(*pointer.pixel)
            if cell is not None:
                self._cursor = cell % camera.width, cell // camera.width
            if pointer.kind == "down":
                self._begin(pointer, on_board=cell is not None)
        return inside

    def draw(self, canvas: Canvas, box: Box, findings: Sequence[Finding], focused: bool) -> None:
        self.box = box
        camera, view = self.camera, self._view
        view.scene.draw()
        with canvas.clipped(box):
            if camera.cell_size >= TILE:
                view.overlay.grid(palette.faded(palette.STEEL, 0.12))
            self._handles.draw(camera, canvas.scale)
        with painter().clipped(camera.rect):
            self._mark(findings, camera)
            self._draw_brush(camera, focused)

    def _begin(self, pointer: Pointer, on_board: bool) -> None:
        self.let_go()
        self._held_by_key = False
        if self._handles.side and pointer.is_click:
            self._handles.press(pointer.pixel)
        elif pointer.button == "middle" or self._brush.tool is Tool.PAN or not on_board:
            self._is_panning = True
        else:
            other = Tool.ERASE if pointer.button == "right" else Tool.PICK if pointer.ctrl else None
            self._brush.press(self.cursor, pointer.shift, other)
            self._services.sound.play("paint")

    def _drag(self, pointer: Pointer, camera: Camera) -> None:
        if self._is_panning:
            camera.pan(*pointer.delta)
        elif self._handles.growth is not None:
            self._handles.drag(camera, pointer.pixel)
        elif self._brush.stroke and not self._held_by_key:
            room, (x, y) = camera.rect, pointer.pixel
            x, y = min(max(x, room.left), room.right - 1), min(max(y, room.bottom + 1), room.top)
            column, row = (math.floor(value + 0.5) for value in camera.board_point(x, y))
            self._cursor = self._on_board((column, row))
            self._brush.drag(self._cursor)

    def _mark(self, findings: Sequence[Finding], camera: Camera) -> None:
        columns, rows = camera.visible()
        for finding in findings:
            colour = SEVERITY_COLOURS[finding.severity]
            first = bisect_left(finding.cells, rows.start * camera.width)
            for cell in finding.cells[first : first + _MOST_MARKS]:
                if cell % camera.width in columns and cell // camera.width in rows:
                    self._view.overlay.outline(cell, colour)

    def _draw_brush(self, camera: Camera, focused: bool) -> None:
        brush, size, (left, top) = self._brush, camera.cell_size, camera.corner
        wash = palette.faded(palette.ACCENT, 0.35)
        for y, start, stop in brush.pending():
            width = (stop - start) * size
            painter().rect(left + start * size, top - (y + 1) * size, width, size, wash)
        if brush.mirrors:
            area, colour = camera.board_rect(), palette.faded(palette.INFO, 0.7)
            middle = left + camera.width * size / 2
            painter().rect(middle - 1, area.bottom, 2, area.height, colour)
        cell = self.cursor[1] * camera.width + self.cursor[0]
        kind = self._document.level_kinds.kinds.get(brush.kind)
        paints = focused and brush.tool in (Tool.PAINT, Tool.FILL, Tool.BOX)
        if kind and paints and size >= TILE and not painting.stack_at(self._document, self.cursor):
            place, faint = camera.cell_rect(cell), palette.faded(palette.WHITE, 0.45)
            picture = kind_picture(self._services.sheet, kind)
            painter().picture(picture, place.left, place.bottom, int(size // TILE), faint)
        self._view.overlay.outline(cell, palette.ACCENT if focused else palette.TEXT_FAINT)

    def _on_board(self, point: Point) -> Point:
        page = self._document.page
        return max(0, min(point[0], page.width - 1)), max(0, min(point[1], page.height - 1))
