"""The switches of the overlays."""

from functools import partial

from game.ui.debugger.overlays import Layer
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.tab import FormTab
from game.ui.widgets.controls import Label, Toggle


class OverlaysTab(FormTab):
    title = "Overlays"
    choose = "Switch"

    def __init__(self, bench: DebuggerState, shown: set[Layer]) -> None:
        super().__init__(bench)
        self._shown = shown
        rows = [
            (
                Toggle(
                    layer.value[0], partial(shown.__contains__, layer), partial(self._set, layer)
                ),
                Label(layer.value[1]),
            )
            for layer in Layer
        ]
        self.form.set(widget for row in rows for widget in row)

    @property
    def help(self) -> str:
        return "Overlays stay on the board whichever tab is showing."

    def _set(self, layer: Layer, on: bool) -> None:
        (self._shown.add if on else self._shown.discard)(layer)
