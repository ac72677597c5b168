"""The switches of the overlays."""

from functools import partial

from game.ui.debugger.overlays import OverlayKind
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.tab import FormTab
from game.ui.widgets.controls import Label, Toggle


class OverlaysTab(FormTab):
    title = "Overlays"
    choose = "Switch"

    def __init__(self, state: DebuggerState, shown: set[OverlayKind]) -> None:
        super().__init__(state)
        self._shown = shown
        rows = [
            (
                Toggle(kind.value[0], partial(shown.__contains__, kind), partial(self._set, kind)),
                Label(kind.value[1]),
            )
            for kind in OverlayKind
        ]
        self.form.set(widget for row in rows for widget in row)

    @property
    def help(self) -> str:
        return "Overlays stay on the board whichever tab is showing."

    def _set(self, kind: OverlayKind, on: bool) -> None:
        (self._shown.add if on else self._shown.discard)(kind)
