"""A panel over the screen below, with a message and things to choose."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from game.art import palette
from game.ui.input.events import Pointer
from game.ui.shell.menu import FormScreen
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width
from game.ui.widgets.controls import Button, Label
from game.ui.widgets.form import Row
from game.ui.widgets.text_field import TextField

if TYPE_CHECKING:
    from game.ui.shell.app import App

Then = Callable[[], object] | None


class Dialog(FormScreen):
    """A choice closes the dialog and then calls its function, if it has one."""

    overlay = True
    colour = palette.ACCENT

    def __init__(
        self,
        app: "App",
        title: str,
        message: str = "",
        choices: Iterable[tuple[str, Then]] = (),
        widgets: Iterable[Widget] = (),
    ) -> None:
        super().__init__(app)
        self.title = title
        self.width = 340 if len(message) > 120 else 240
        self._panel = Box()
        words = [Label(message, palette.MIST, "center"), Label("")] if message else []
        buttons = [Button(text, self.closing(then), align="center") for text, then in choices]
        self.form.set([*words, *widgets, *buttons])

    def closing(self, then: Then) -> Callable[[], None]:
        """A function that closes the dialog and then calls `then`."""
        return partial(self._choose, then)

    def on_pointer(self, pointer: Pointer) -> bool:
        if (
            pointer.is_click
            and self._panel.width
            and not self._panel.contains(pointer.x, pointer.y)
        ):
            self.leave()
        return True

    def draw(self, canvas: Canvas) -> None:
        room = canvas.box.inset(8)
        width = min(self.width, room.width)
        size = 2 if text_width(self.title) * 2 <= width - 16 else 1
        heading = LINE * size + 5
        self._panel = room.centred(width, self.form.height(width - 12) + heading + 12)
        canvas.panel(self._panel, palette.TEXT_FAINT)
        top, rest = self._panel.inset(6).split_top(heading)
        canvas.text(self.title, top.split_bottom(4)[1], self.colour, "center", size)
        self.form.draw(canvas, rest)

    def _choose(self, then: Then) -> None:
        if self.app.screen is self:
            self.app.pop()
        if then:
            then()


def ask_text(app: "App", title: str, value: str, on_submit: Callable[[str], object]) -> None:
    """Ask for a line of text. `on_submit` may raise `InputError` to refuse it in place."""

    def submit(text: str) -> None:
        app.pop()
        try:
            on_submit(text)
        except Exception:
            app.push(dialog)
            raise

    field = TextField("", value, submit)
    buttons = [
        Button("OK", field.submit, align="center"),
        Button("Cancel", app.pop, align="center"),
    ]
    dialog = Dialog(app, title, widgets=[field, Row(buttons)])
    dialog.width = 340
    app.push(dialog)
