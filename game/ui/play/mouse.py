"""The mouse on the board: click to walk, click twice to push, drag to pan, wheel to zoom."""

from game.art import palette
from game.ui.drawing.board_view import BoardView
from game.ui.input.events import Pointer
from game.ui.play.controller import Controller
from game.ui.play.turns import TurnController

_DRAG_THRESHOLD = 8  # Pixels. A hand that moves less than this meant to click.


class MouseControls:
    """Turns pointer events on the board into moves and camera changes."""

    def __init__(self, controller: Controller, view: BoardView) -> None:
        self._controller, self._view = controller, view
        self.picked: int | None = None  # The cell of the block that waits for a destination.
        self._targets: set[int] = set()
        self._picked_at_tick = 0
        self._hovered: int | None = None
        self._dragged: float | None = None  # How far, since a button went down on the board.

    def on_pointer(self, pointer: Pointer) -> bool:
        view = self._view
        on_board = view.camera.rect.point_in_rect(pointer.pixel)
        self._hovered = view.camera.cell_at(*pointer.pixel) if on_board else None
        if pointer.kind == "down":
            self._dragged = 0 if on_board else None
        elif pointer.kind == "scroll" and on_board and pointer.notches:
            view.camera.zoom_by(1 if pointer.notches > 0 else -1, around=pointer.pixel)
        elif pointer.kind == "drag" and self._dragged is not None:
            self._dragged += abs(pointer.delta[0]) + abs(pointer.delta[1])
            if self._dragged > _DRAG_THRESHOLD:
                view.camera.pan(*pointer.delta)
        elif pointer.kind == "up" and self._dragged is not None:
            clicked, self._dragged = self._dragged <= _DRAG_THRESHOLD, None
            if clicked:
                self._click(self._hovered if pointer.button == "left" else None)
        return on_board

    def drop(self) -> None:
        self.picked, self._targets, self._hovered = None, set(), None

    def draw(self) -> None:
        overlay = self._view.overlay
        if self.picked is not None and self._picked_at_tick != self._controller.session.world.tick:
            self.drop()
        if self.picked is not None:
            overlay.outline(self.picked, palette.ACCENT)
            for cell in self._targets.intersection(self._view.camera.visible_cells()):
                overlay.dot(cell, palette.ACCENT)
        if self._hovered is not None and isinstance(self._controller, TurnController):
            overlay.outline(self._hovered, palette.faded(palette.TEXT, 0.4))

    def _click(self, cell: int | None) -> None:
        from game.solver.paths import block_at, push_to, walk_to  # Slow to import at launch.

        controller, picked, targets = self._controller, self.picked, self._targets
        self.drop()
        if not isinstance(controller, TurnController) or not controller.playing:
            return
        if cell is None or cell == picked:
            return
        controller.finish_walk()
        session = controller.session
        session.finish_tick()
        if picked is not None and cell in targets:
            moves = push_to(session, picked, cell)
        elif block_at(session, cell) is not None:
            self._pick(cell)
            return
        else:
            moves = walk_to(session, cell) if picked is None else None
        if moves is None:
            controller.sounds.append("menu_denied")
        else:
            controller.walk(moves)

    def _pick(self, cell: int) -> None:
        from game.solver.paths import push_targets

        session = self._controller.session
        self.picked, self._picked_at_tick = cell, session.world.tick
        self._targets = push_targets(session, cell) - {cell}
        self._controller.sounds.append("menu_move" if self._targets else "menu_denied")

    @property
    def message(self) -> str:
        if self._targets:
            return "Click a dot to push the block there."
        return "" if self.picked is None else "That block cannot move."
