"""The screen shown after an unexpected exception."""

import sys

from game.art import palette
from game.ui.shell.dialog import Dialog
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services


class CrashScreen(Dialog):
    """A dialog that names the error, and says where each screen saved its work."""

    overlay = False  # Drawing the screen below may be what failed.
    colour = palette.BAD

    def __init__(self, nav: Navigator, services: Services, error: Exception) -> None:
        notes = [note for screen in nav.screens if (note := screen.salvage())]
        print(*notes, sep="\n", file=sys.stderr)
        message = "\n\n".join([f"{type(error).__name__}: {error}"[:300], *notes])
        choices = [
            ("Carry on", None),
            ("Title menu", lambda: nav.back(to=nav.screens[0])),
            ("Quit", lambda: nav.quit(force=True)),
        ]
        super().__init__(nav, services, "Something went wrong", message, choices)
