"""The switches of the overlays."""

from functools import partial

from game.ui.debugger.overlays import OverlayKind
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.tab import FormTab
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label, Toggle


class OverlaysTab(FormTab):
    """The tab with a switch for each overlay."""

    title = "Overlays"
    choose = "Switch"
    help = "Overlays stay on the board whichever tab is showing."

    def __init__(self, state: DebuggerState, shown: set[OverlayKind]) -> None:
        super().__init__(state)
        rows: list[Widget] = []
        for kind in OverlayKind:
            name, about = kind.value
            get = partial(shown.__contains__, kind)
            rows += Toggle(name, get, partial(_switch, shown, kind)), Label(about)
        self.form.set(rows)


def _switch(shown: set[OverlayKind], kind: OverlayKind, on: bool) -> None:
    (shown.add if on else shown.discard)(kind)
