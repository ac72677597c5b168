"""What the foot of the panel says: a note, and the keys that apply."""

from enum import Enum

from game.art import palette
from game.art.palette import Colour
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.tab import Tab
from game.ui.debugger.why_tab import WhyTab


class Focus(Enum):
    """Who gets the arrow keys and Enter. Letters steer the game unless a tab is busy."""

    BOARD = 0
    TAB = 1
    TIMELINE = 2
    SOURCE = 3


def note_for(tab: Tab, focus: Focus, is_in_use: bool, refusal_is_new: bool) -> tuple[str, Colour]:
    """News if there is any, and otherwise the tab's help."""
    state = tab.state
    is_stepping = state.session.unfinished is not None
    if (done := state.stops.progress) is not None:
        return f"Searching the timeline: {done:.0%}. Escape gives up.", palette.INFO
    if focus is Focus.TIMELINE:
        return "Go to any tick. New input from there replaces what came after.", palette.MIST
    if focus is Focus.SOURCE:
        return "F10 closes the source, and opens it again.", palette.MIST
    if state.stops.news and not (tab.busy or is_stepping):
        return state.stops.news, palette.ACCENT
    if state.refused and refusal_is_new and not isinstance(tab, WhyTab):
        refusal = state.refused.refusal
        return f"Refused by {refusal.system}: {refusal.reason}", palette.PINK
    takes_moves = state.world.turns and not state.game.is_watched
    if takes_moves and state.game.timestep.paused and not (is_in_use or is_stepping):
        return "Paused: a move now waits for F7, F8 or F9. F5 goes back to play.", palette.ACCENT
    return tab.help, palette.MIST


def key_hints(state: DebuggerState, tab: Tab, focus: Focus) -> list[tuple[str, str]]:
    if tab.busy:
        return [("Enter", "Done"), ("Esc", "Cancel")]
    if focus is Focus.BOARD:
        return [("Tab", "Panel"), ("1-8", "Tabs"), ("[ ]", "Scrub"), ("F10", "Source")]
    if focus is Focus.SOURCE:
        sideways = "Call" if state.source.failure else "Page"
        return [("↑↓", "Scroll"), ("←→", sideways), ("Enter", "Size"), ("Esc", "Board")]
    if focus is Focus.TIMELINE:
        leap = "10 turns" if state.world.turns else "Second"
        return [("←→", "Tick"), ("↑↓", leap), ("Home", "Start"), ("Esc", "Board")]
    return [("Enter", tab.choose), ("1-8", "Tabs"), ("Tab", "Time"), ("Esc", "Board")]
