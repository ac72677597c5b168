"""What the application asks of every screen."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from game.ui.input.events import Handler
from game.ui.widgets.canvas import Canvas
from resources.world import World

if TYPE_CHECKING:
    from game.ui.shell.app import App


class Screen(Handler):
    """Only the top screen gets input and time. An `InputError` from its input becomes a toast."""

    overlay = False  # Whether the screen below shows through,
    shade = 0.7  # and how much darker.
    is_home = False  # Whether it must stay on the stack when the player goes somewhere else.

    def __init__(self, app: "App") -> None:
        self.app = app

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """A frame's worth of time has passed."""

    def update_covered(self, seconds: float) -> None:
        """As `update`, while the screen shows through an overlay."""

    def shown(self) -> None:
        """The screen is now on top, for the first time or again."""

    def hidden(self) -> None:
        """The screen will miss the release of whatever is held now."""

    def lost_focus(self) -> None:
        """The player has turned to another window."""

    def leave(self) -> None:
        """The player asks to go back."""
        self.app.sound.play("menu_back")
        self.app.pop()

    def close(self) -> None:
        """The screen has left the stack."""

    def may_quit(self) -> bool:
        """To keep the window open, answer no, ask the player, and then call `app.quit`."""
        return True

    def dropped(self, paths: Sequence[Path]) -> bool:
        """Files were dropped on the window. The screens below get those that go unused."""
        return False

    def pasted(self, text: str) -> None:
        """The player pasted text that no text field took."""
        from game.ui.play.opening import open_text

        open_text(self.app, text)

    def salvage(self) -> str:
        """Something has gone wrong. Save what would be lost, and say where it is."""
        return ""

    def audible_world(self) -> World | None:
        """The game whose ghosts set the background sound."""
        return None
