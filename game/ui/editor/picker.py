"""Choosing one of many things: type to narrow the list down."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PIL.Image import Image

from game.art import palette
from game.ui.input.actions import Action, is_pad
from game.ui.input.events import Event, Pointer, Press
from game.ui.shell.screen import Navigator, Screen
from game.ui.shell.services import Services
from game.ui.widgets.base import ROW
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width
from game.ui.widgets.list_view import ListView
from game.ui.widgets.text_field import TextField

_FOR_THE_LIST = ("Up", "Down", "PageUp", "PageDown", "Enter")


class Option(NamedTuple):
    """An item of a picker's list."""

    name: str
    about: str = ""
    picture: Image | None = None


OnPick = Callable[[Option], object]


class Picker(Screen):
    """A dialog with a searchable list."""

    overlay = True

    def __init__(
        self,
        nav: Navigator,
        services: Services,
        title: str,
        options: Iterable[Option],
        on_pick: OnPick,
        current: str = "",
    ) -> None:
        super().__init__(nav, services)
        self._title, self._on_pick = title, on_pick
        self._all = self._shown = list(options)
        self._search = TextField("Find", on_change=self._narrow)
        self._list = ListView(lambda: self._shown, self._draw_option, self._pick, 18)
        self._list.selected = next((at for at, o in enumerate(self._all) if o.name == current), 0)
        self._panel = services.canvas.box

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer):
            if event.is_click and not self._panel.contains(event.x, event.y):
                self.leave()
            return self._list.handle(event)
        if isinstance(event, Press) and (event.key in _FOR_THE_LIST or is_pad(event.key)):
            return self._list.handle(event) or not event.means(Action.BACK)
        return self._search.handle(event)

    def draw(self, canvas: Canvas) -> None:
        self._panel = canvas.box.inset(8).centred(384, 280)
        canvas.panel(self._panel, palette.TEXT_FAINT)
        heading, rest = self._panel.inset(6).split_top(ROW + 2)
        canvas.text(self._title, heading, palette.ACCENT, "center")
        search, rest = rest.split_top(ROW + 3)
        self._search.draw(canvas, search.split_top(ROW)[0])
        about, rest = rest.split_bottom(2 * LINE + 4)
        self._list.draw(canvas, rest.split_top(rest.height // 18 * 18)[0])
        text = self._list.selected_item.about if self._shown else "Nothing matches."
        canvas.paragraph(text, about.inset(4, 2), palette.MIST)

    def _narrow(self, text: str) -> None:
        """Names that begin so come first, then those that hold it, then descriptions that do."""
        wanted = text.strip().casefold()

        def distance(option: Option) -> tuple[bool, bool, bool]:
            name = option.name.casefold()
            return name != wanted, not name.startswith(wanted), wanted not in name

        found = (each for each in self._all if wanted in f"{each.name} {each.about}".casefold())
        self._shown = sorted(found, key=distance)
        self._list.selected = 0

    def _pick(self, option: Option) -> None:
        self.nav.back()
        self._on_pick(option)

    def _draw_option(self, canvas: Canvas, box: Box, option: Option, selected: bool) -> None:
        if selected:
            canvas.pill(box, palette.SELECTED)
        box = box.inset(3, 0)
        if option.picture:
            icon, box = box.split_left(20)
            canvas.picture(option.picture, icon.split_left(16)[0])
        name, about = box.split_left(max(92, text_width(option.name) + 8))
        canvas.text(option.name, name, palette.ACCENT if selected else palette.TEXT)
        if about.width > 30:
            canvas.text(option.about, about, palette.MIST if selected else palette.TEXT_DIM)
