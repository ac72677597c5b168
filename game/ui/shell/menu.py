"""Screens that are mostly a form."""

from collections.abc import Iterable

from game.art import palette
from game.ui.input.actions import Action
from game.ui.input.events import Event, Pointer, Press
from game.ui.shell.screen import Navigator, Screen
from game.ui.shell.services import Services
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.controls import Button
from game.ui.widgets.form import Form
from game.ui.widgets.key_bar import KEY_BAR, draw_key_bar

_HEADER = 32


class FormScreen(Screen):
    """A screen that gives its input to a form, and plays the menu sounds."""

    def __init__(self, nav: Navigator, services: Services, widgets: Iterable[Widget] = ()) -> None:
        super().__init__(nav, services)
        self.form = Form(widgets)

    def handle(self, event: Event) -> bool:
        before = self.form.focused
        if not self.form.handle(event):
            if self.form.focused is not before:
                self.services.sound.play("menu_move")
            return super().handle(event)
        is_confirm = isinstance(event, Press) and event.means(Action.CONFIRM)
        if isinstance(event, Press) and event.direction:
            self.services.sound.play("menu_move")
        elif is_confirm or (isinstance(event, Pointer) and event.is_click):
            self.services.sound.play("menu_select")
        return True


class MenuScreen(FormScreen):
    """A whole page: a title, a way back for the mouse, the form and the keys."""

    width = 360

    def __init__(
        self, nav: Navigator, services: Services, title: str, widgets: Iterable[Widget] = ()
    ) -> None:
        super().__init__(nav, services, widgets)
        self.title = title
        self._back = Button("◀ Back", self.leave)
        self._back_lit = False

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer):
            self._back_lit = self._back.box.contains(event.x, event.y)
            if self._back_lit and self._back.handle(event):
                return True
        return super().handle(event)

    def key_hints(self) -> list[tuple[str, str]]:
        label = self.services.bindings.label
        choose = label(Action.CONFIRM) if self.form.focusable else ""
        return [("↑↓", "Move"), (choose, "Choose"), (label(Action.BACK), "Back")]

    def draw(self, canvas: Canvas) -> None:
        header, rest = canvas.box.split_top(_HEADER)
        footer, body = rest.split_bottom(KEY_BAR + 2)
        canvas.fill(header, palette.PANEL)
        canvas.fill(header.split_bottom(1)[0], palette.BORDER)
        self._back.draw(canvas, Box(6, 8, 52, 15), self._back_lit)
        canvas.text(self.title, header.inset(62, 0), palette.ACCENT, "center", size=2)
        draw_key_bar(canvas, footer, self.key_hints())
        self.draw_body(canvas, body.inset(6, 5))

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        self.form.draw(canvas, box.centred(self.width, box.height))
