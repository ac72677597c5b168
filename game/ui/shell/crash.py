"""What the player sees after an unexpected exception."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from game.art import palette
from game.ui.shell.dialog import Dialog

if TYPE_CHECKING:
    from game.ui.shell.app import App


class CrashScreen(Dialog):
    overlay = False  # Drawing the screen below may be what failed.
    colour = palette.BAD

    def __init__(self, app: "App", error: Exception, salvaged: Iterable[str]) -> None:
        notes = [note for note in salvaged if note]
        print(*notes, sep="\n", file=sys.stderr)
        message = "\n\n".join([f"{type(error).__name__}: {error}"[:300], *notes])
        choices = [
            ("Carry on", None),
            ("Title menu", lambda: app.pop_to(app.screens[0])),
            ("Quit", app.quit),
        ]
        super().__init__(app, "Something went wrong", message, choices)
