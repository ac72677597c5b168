"""The dialog that gives a board an exact size."""

from functools import partial

from game.editor import painting
from game.editor.resizing import Growth
from game.formats.limits import MAX_SIDE
from game.ui.editor.workspace import Workspace
from game.ui.shell.dialog import Dialog
from game.ui.widgets.controls import Button, Choice, Toggle
from game.ui.widgets.form import button_row
from game.ui.widgets.text_field import TextField
from resources.errors import InputError

# How many halves of the change go to the left and top.
_ANCHORS = {
    "top left": (0, 0),
    "top right": (2, 0),
    "centre": (1, 1),
    "bottom left": (0, 2),
    "bottom right": (2, 2),
}


class ResizeDialog(Dialog):
    """Asks for a width, a height and an anchor."""

    def __init__(self, work: Workspace) -> None:
        super().__init__(work.nav, work.services, "Board size")
        self._document = document = work.document
        self._anchor, self._keep_walls = "top left", True
        self._sides = [
            TextField(name, str(length), lambda text: self._apply(), _length)
            for name, length in (("Width", document.page.width), ("Height", document.page.height))
        ]
        crop = self.closing(lambda: painting.crop_to_contents(document))
        set_anchor = partial(setattr, self, "_anchor")
        set_keep_walls = partial(setattr, self, "_keep_walls")
        options = [
            Choice("Keep in place", list(_ANCHORS), lambda: self._anchor, set_anchor),
            Toggle("Outer walls move too", lambda: self._keep_walls, set_keep_walls),
            Button("Crop to what is drawn", crop),
        ]
        ends = button_row({"Resize": self._apply, "Cancel": self.leave})
        self.form.set([*self._sides, *options, ends])

    def _apply(self) -> None:
        page, halves = self._document.page, _ANCHORS[self._anchor]
        width, height = (_length(side.value) for side in self._sides)
        wider, taller = width - page.width, height - page.height
        left, top = wider * halves[0] // 2, taller * halves[1] // 2
        growth = Growth(left, top, wider - left, taller - top)
        painting.resize(self._document, growth, self._keep_walls)
        self.nav.back()


def _length(text: str) -> int:
    text = text.strip()
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_SIDE):
        raise InputError(f"A side is from 1 to {MAX_SIDE} cells long")
    return int(text)
