"""The mouse on the board: click to walk, drag or click a block to push, pan and zoom."""

from typing import TYPE_CHECKING

from game.art import palette
from game.ui.drawing.board_view import BoardView
from game.ui.input.events import Pointer
from game.ui.play.controller import Controller
from game.ui.play.turns import TurnController

if TYPE_CHECKING:
    from game.solver.obstacles import Obstacle
    from game.solver.paths import Reach

_DRAG_THRESHOLD = 8  # Pixels. A hand that moves less than this meant to click.
_PATIENCE = 1.0  # Seconds more to look for one route, where not all were found in time.


class MouseControls:
    """Turns pointer events on the board into moves and camera changes."""

    def __init__(self, controller: Controller, view: BoardView) -> None:
        self._controller, self._view = controller, view
        self.picked: int | None = None  # The cell of the block that waits for a destination.
        self.obstacle: Obstacle | None = None  # Why a block did not go.
        self._reach: Reach | None = None  # Of that block.
        self._targets: set[int] = set()
        self._shown_at_tick = 0
        self._grabbed: int | None = None  # The cell of the block that the button went down on.
        self._hovered: int | None = None
        self._dragged: float | None = None  # How far, since a button went down on the board.

    def on_pointer(self, pointer: Pointer) -> bool:
        view = self._view
        on_board = view.camera.rect.point_in_rect(pointer.pixel)
        self._hovered = view.camera.cell_at(*pointer.pixel) if on_board else None
        if pointer.kind == "down":
            self._dragged = 0 if on_board else None
            self._grabbed = self._hovered if pointer.is_click and self._has_block() else None
        elif pointer.kind == "scroll" and on_board and pointer.notches:
            view.camera.zoom_by(1 if pointer.notches > 0 else -1, around=pointer.pixel)
        elif pointer.kind == "drag" and self._dragged is not None:
            self._dragged += abs(pointer.delta[0]) + abs(pointer.delta[1])
            if self._dragged > _DRAG_THRESHOLD and self._grabbed is None:
                view.camera.pan(*pointer.delta)
            elif self._dragged > _DRAG_THRESHOLD and self._grabbed not in (None, self.picked):
                self._pick(self._grabbed or 0)
        elif pointer.kind == "up" and self._dragged is not None:
            clicked, self._dragged = self._dragged <= _DRAG_THRESHOLD, None
            grabbed, self._grabbed = self._grabbed, None
            if clicked:
                self._click(self._hovered if pointer.button == "left" else None)
            elif grabbed is not None and grabbed == self.picked and self._hovered != grabbed:
                self._push(grabbed, self._hovered)
        return on_board

    def drop(self) -> None:
        self.picked, self._targets, self._hovered, self.obstacle = None, set(), None, None
        if self._grabbed is not None:
            self._grabbed = self._dragged = None

    def draw(self) -> None:
        overlay, hovered = self._view.overlay, self._hovered
        is_showing = self.picked is not None or self.obstacle
        if is_showing and self._shown_at_tick != self._controller.session.world.tick:
            self.drop()
        if self.obstacle:
            overlay.fill(self.obstacle.culprit, palette.faded(palette.BAD, 0.35))
            overlay.outline(self.obstacle.culprit, palette.BAD)
            if self.obstacle.reached is not None:
                overlay.dot(self.obstacle.reached, palette.WARNING)
        if self.picked is not None:
            overlay.outline(self.picked, palette.ACCENT)
            for cell in self._targets.intersection(self._view.camera.visible_cells()):
                overlay.dot(cell, palette.ACCENT)
        if hovered is not None and self._grabbed is not None and self.picked not in (None, hovered):
            colour = palette.GOOD if hovered in self._targets else palette.BAD
            overlay.fill(hovered, palette.faded(colour, 0.35))
            overlay.outline(hovered, colour)
        elif hovered is not None and isinstance(self._controller, TurnController):
            overlay.outline(hovered, palette.faded(palette.TEXT, 0.4))

    @property
    def message(self) -> str:
        if self.obstacle:
            words = "from the dot, " * (self.obstacle.reached is not None) + self.obstacle.cause
            return f"{words[:1].upper()}{words[1:]}."
        if self._targets:
            is_dragging = self._grabbed is not None
            return f"{'Let go on' if is_dragging else 'Click'} a dot to push the block there."
        return "" if self.picked is None else "That block cannot move."

    def _settled(self) -> TurnController | None:
        """The controller with every move played, if the mouse may make another."""
        controller = self._controller
        if not isinstance(controller, TurnController):
            return None
        controller.finish_walk()
        controller.session.finish_tick()
        return controller if controller.playing else None

    def _has_block(self) -> bool:
        from game.solver.paths import block_at  # Slow to import at launch.

        if self._hovered is None or not self._settled():
            return False
        return block_at(self._controller.session, self._hovered) is not None

    def _click(self, cell: int | None) -> None:
        from game.solver.paths import block_at, walk_to

        picked, targets = self.picked, self._targets
        self.drop()
        if cell is None or cell == picked or not (controller := self._settled()):
            return
        if cell not in targets and block_at(controller.session, cell) is not None:
            self._pick(cell)
        elif picked is not None:
            self._push(picked, cell)
        elif (moves := walk_to(controller.session, cell)) is None:
            controller.sounds.append("menu_denied")
        else:
            controller.walk(moves)

    def _pick(self, cell: int) -> None:
        from game.solver.paths import reach_of

        session = self._controller.session
        self.picked, self.obstacle, self._shown_at_tick = cell, None, session.world.tick
        self._reach = reach_of(session, cell)
        self._targets = set(self._reach.routes)
        self._controller.sounds.append("menu_move" if self._targets else "menu_denied")

    def _push(self, cell: int, target: int | None) -> None:
        from game.solver.obstacles import why_not
        from game.solver.paths import reach_of

        self.drop()
        reach, controller = self._reach, self._settled()
        if target is None or not (controller and reach):
            return
        session = controller.session
        if session.world.tick != self._shown_at_tick:
            return
        moves = reach.moves_to(target)
        if not (reach.is_complete or session.world.grid.walls[target]):
            reach = reach_of(session, cell, _PATIENCE, target)
            moves = reach.moves_to(target) or moves
        if moves:
            controller.walk(moves)
        else:
            self.obstacle = why_not(session, cell, target, reach)
            controller.sounds.append("menu_denied")
