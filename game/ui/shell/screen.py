"""The base class of screens, and the navigator through which one leads to another."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from game.ui.input.actions import Action
from game.ui.input.events import Handler
from game.ui.shell.destinations import Destination, destination_for
from game.ui.shell.services import Services
from game.ui.widgets.canvas import Box, Canvas
from resources.world import World


class Navigator(Protocol):
    """The stack of screens, as a screen sees it. `App` implements it."""

    screens: list["Screen"]  # The top one is the last.

    def push(self, destination: "Destination | Screen") -> None:
        """Cover the top screen. Only a screen's own dialogs and pages come ready built."""

    def go(self, destination: Destination) -> None:
        """Leave every screen that holds no work of the player's, and then push."""

    def replace(self, destination: Destination) -> None:
        """Leave the top screen for another."""

    def back(self, to: "Screen | None" = None) -> None:
        """Leave the top screen, or all of those above `to`. The title always stays."""

    def quit(self, force: bool = False) -> None:
        """Close the window, unless a screen has to ask the player first."""

    def perform(self, action: Action) -> None:
        """Do what that action's key does on the top screen."""


class Screen(Handler):
    """One screen of the stack. Only the top one gets input; an `InputError` becomes a toast."""

    overlay = False  # Whether the screen below shows through,
    shade = 0.7  # and how much darker.
    is_home = False  # Whether it must stay on the stack when the player goes somewhere else.

    def __init__(self, nav: Navigator, services: Services) -> None:
        self.nav, self.services = nav, services

    @property
    def is_on_top(self) -> bool:
        return self.nav.screens[-1] is self

    @property
    def is_busy(self) -> bool:
        """Whether it needs every frame, though its picture may stand still. Motion gets them."""
        return False

    @property
    def backdrop(self) -> "Screen":
        """The topmost screen that is no overlay."""
        return next(screen for screen in reversed(self.nav.screens) if not screen.overlay)

    def open(self) -> None:
        self.nav.push(self)

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Time has passed. This is called at least twice a second, even in a hidden window."""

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
        self.services.sound.play("menu_back")
        self.nav.back()

    def close(self) -> None:
        """The screen has left the stack, or the game is ending, for whatever reason."""

    def may_quit(self) -> bool:
        """To keep the window open, answer no, ask the player, and then quit again."""
        return True

    def turn_level(self, step: int) -> bool:
        """Go to the next level (1) or the previous (-1), even from under a dialog, if it can."""
        return False

    def subject(self, canvas: Canvas) -> Box:
        """What the player is looking at, which messages keep off."""
        return Box()

    def dropped(self, paths: Sequence[Path]) -> bool:
        """Files were dropped on the window. The screens below get those that go unused."""
        return False

    def pasted(self, text: str) -> None:
        """The player pasted text that no text field took."""
        self.nav.go(destination_for(self.services.library.keep(text)))

    def salvage(self) -> str:
        """Something has gone wrong. Save what would be lost, and say where it is."""
        return ""

    def tune(self) -> str | None:
        """The name of the theme whose tune plays here, and on under any overlay."""
        return None

    def audible_world(self) -> World | None:
        """The game whose ghosts set the background sound."""
        return None
