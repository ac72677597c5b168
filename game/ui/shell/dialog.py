"""A panel over the screen below, with a message and things to choose."""

import sys
from collections.abc import Callable, Iterable
from functools import partial

from game.art import palette
from game.ui.input.actions import Action
from game.ui.input.events import Event, Pointer, Press
from game.ui.shell.menu import FormScreen
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width
from game.ui.widgets.controls import Button, Label
from game.ui.widgets.form import button_row
from game.ui.widgets.text_field import Callback, TextField

Then = Callable[[], object] | None
Choices = Iterable[tuple[str, Then]]


class Dialog(FormScreen):
    """A modal dialog. A choice closes it and then calls its function, if it has one."""

    overlay = True
    colour = palette.ACCENT
    keeps_clear = False  # Whether it is about the subject of the screen below, and so stands aside.

    def __init__(
        self, nav: Navigator, services: Services, title: str, text: str = "", choices: Choices = ()
    ) -> None:
        super().__init__(nav, services)
        self.title = title
        self.width = 340 if len(text) > 120 else 240
        self._panel = Box()
        words = [Label(text, palette.MIST, "center"), Label("")] if text else []
        buttons = [Button(name, self.closing(then), align="center") for name, then in choices]
        self.form.set([*words, *buttons])

    def closing(self, then: Then) -> Callable[[], None]:
        """A function that closes the dialog and then calls `then`."""
        return partial(self._choose, then)

    def handle(self, event: Event) -> bool:
        step = event.axis(Action.PREVIOUS, Action.NEXT) if isinstance(event, Press) else 0
        return (step != 0 and self.backdrop.turn_level(step)) or super().handle(event)

    def on_pointer(self, pointer: Pointer) -> bool:
        is_outside = self._panel.width and not self._panel.contains(pointer.x, pointer.y)
        if pointer.is_click and is_outside:
            self.leave()
        return True

    def draw(self, canvas: Canvas) -> None:
        room = canvas.box.inset(8)
        width = min(self.width, room.width)
        size = 2 if text_width(self.title) * 2 <= width - 16 else 1
        heading = LINE * size + 5
        self._panel = room.centred(width, self.form.height(width - 12) + heading + 12)
        if self.keeps_clear:
            self._panel = self._panel.clear_of(self.backdrop.subject(canvas), canvas.box.inset(2))
        canvas.panel(self._panel, palette.TEXT_FAINT)
        top, rest = self._panel.inset(6).split_top(heading)
        canvas.text(self.title, top.split_bottom(4)[1], self.colour, "center", size)
        self.form.draw(canvas, rest)

    def _choose(self, then: Then) -> None:
        if self.is_on_top:
            self.nav.back()
        if then:
            then()


class TextDialog(Dialog):
    """Asks for a line of text. `on_submit` may raise `InputError` to refuse it in place."""

    def __init__(
        self, nav: Navigator, services: Services, title: str, value: str, on_submit: Callback
    ) -> None:
        super().__init__(nav, services, title)
        field = TextField("", value, partial(self._submit, on_submit), selected=True)
        self.form.set([field, button_row({"OK": field.submit, "Cancel": nav.back})])
        self.width = 340

    def _submit(self, on_submit: Callback, text: str) -> None:
        self.nav.back()
        try:
            on_submit(text)
        except Exception:
            self.open()
            raise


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
