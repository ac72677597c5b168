"""What a game's screen needs from a panel beside the board, such as the debugger."""

from collections.abc import Callable

from game.ui.input.events import Handler
from game.ui.play.gameplay import Gameplay
from game.ui.widgets.canvas import Box, Canvas


class SidePanel(Handler):
    """A panel beside the board. It sees all input first, except the key that closes it."""

    @property
    def is_busy(self) -> bool:
        """As `Screen.is_busy`."""
        return False

    def canvas_for(self, canvas: Canvas) -> Canvas:
        """The canvas for the whole screen while the panel is open: the same object each frame."""
        return canvas

    def width(self, canvas: Canvas) -> int:
        raise NotImplementedError

    def room_left(self, room: Box) -> Box:
        """What the game keeps of the room beside the panel."""
        return room

    def draw(self, canvas: Canvas, box: Box) -> None:
        raise NotImplementedError

    def draw_overlay(self) -> None:
        """Draw over the board, clipped to it."""

    def update(self, seconds: float) -> None:
        """Called once a frame, after the game has advanced, and also while it is paused."""

    def session_replaced(self) -> None:
        """The game's session and view are new ones."""

    def close(self) -> None:
        """The panel is going away."""


MakePanel = Callable[[Gameplay, Callable[[], None]], SidePanel]  # The function closes the panel.
