"""The panel beside the board: its layout, and who gets each key and click."""

import math
from collections.abc import Callable

from game.art import palette
from game.debugger.breakpoints import Breakpoint
from game.ui.debugger import tab_strip, time_bar
from game.ui.debugger.break_tab import BreakTab
from game.ui.debugger.find_tab import FindTab
from game.ui.debugger.footer import Focus, key_hints, note_for
from game.ui.debugger.frame_cache import FrameCache
from game.ui.debugger.inspect_tab import InspectTab
from game.ui.debugger.overlays import OverlayKind, Overlays, OverlaysTab
from game.ui.debugger.source_dock import SourceDock
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.step_tab import StepTab
from game.ui.debugger.systems_tab import SystemsTab
from game.ui.debugger.tab import Tab
from game.ui.debugger.what_if_tab import WhatIfTab
from game.ui.debugger.why_tab import WhyTab
from game.ui.drawing.display_list import DisplayList
from game.ui.drawing.painter import painter
from game.ui.input.actions import Action
from game.ui.input.events import Event, Pointer, Press, Typed, types_text
from game.ui.play.gameplay import Gameplay
from game.ui.play.side_panel import SidePanel
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width, wrapped
from game.ui.widgets.key_bar import KEY_BAR, draw_key_bar

_WIDTH, _FULL_WIDTH = 284, 312
_ROOM_FOR_THE_HUD = 328
_ROOM_FOR_A_MAZE = 240
_CLICK_SLACK = 6  # Pixels. A pointer that has moved further is panning the board.
_READING_INTERVAL = 0.5
_REDRAW_INTERVAL = 0.125  # Seconds, unless there is input. Without a GPU it costs a whole board.
_NAVIGATION = (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT, Action.CONFIRM)


class Debugger(SidePanel):
    """The side panel that holds the time bar and the tabs."""

    def __init__(self, game: Gameplay, on_close: Callable[[], None]) -> None:
        self.game, self._on_close = game, on_close
        self.focus = Focus.BOARD
        self._page = 0
        self._overlays_shown: set[OverlayKind] = set()
        self._breakpoints: list[Breakpoint] = []
        self._dock = SourceDock(game)
        self._canvas = game.services.canvas
        self._scaled_from: Canvas | None = None
        self._box = self._close_box = Box()
        self._tab_boxes: list[Box] = []
        self._is_hovered = self._is_grabbed = False
        self._refusal_is_new = False
        self._board_press: tuple[float, float] | None = None
        self._frames: list[float] = []
        self._frame_time, self._until_reading = "", 0.0
        self._cache, self._until_redraw, self._is_new_frame = FrameCache(), 0.0, False
        self._picture, self._tick_at_reading = DisplayList(), -1
        self._attach()

    @property
    def is_busy(self) -> bool:
        return self.tab.is_working or self.state.stops.progress is not None

    @property
    def tab(self) -> Tab:
        return self._tabs[self._page]

    def session_replaced(self) -> None:
        self.state.close()
        self._dock.pane.level_replaced()
        if self.game.session.level.title != self.state.session.level.title:  # Ids mean others.
            self._breakpoints[:] = (b for b in self._breakpoints if not getattr(b, "entity", None))
        hides_idle = self.state.time.hides_idle
        self._attach()
        self.state.time.hides_idle = hides_idle

    def close(self) -> None:
        self.state.close()
        self._cache.close()
        self._dock.close()

    def update(self, seconds: float) -> None:
        self._until_redraw -= seconds
        self._is_new_frame = True
        self.state.time.update()
        self.state.stops.update()
        self._refresh(seconds)
        self._overlays.update()
        self._frames.append(self.game.services.frame_seconds)
        self._until_reading -= seconds
        if self._until_reading <= 0:
            # A still game keeps its reading, or showing a new one would be all that it measured.
            if self._tick_at_reading != self.state.world.tick or not self._frame_time:
                self._frame_time = f"{1000 * sum(self._frames) / len(self._frames):.1f} ms"
            self._tick_at_reading = self.state.world.tick
            self._frames, self._until_reading = [], _READING_INTERVAL

    def handle(self, event: Event) -> bool:
        self._refresh()
        self._until_redraw = 0
        if isinstance(event, Typed):
            return self.tab.busy and self.tab.handle(event)
        return super().handle(event)

    def on_press(self, press: Press) -> bool:
        if self.tab.busy and press.means(Action.BACK):
            self.tab.cancel()
            return True
        if self.tab.busy and (self.tab.handle(press) or types_text(press)):
            return True
        if self.state.stops.progress is not None and press.means(Action.BACK):
            self.state.stops.cancel()
            return True
        if press.key in ("Tab", "Shift+Tab"):
            self.tab.cancel()
            places = len(Focus) - (not self._dock.pane.is_open)
            self.focus = Focus((self.focus.value + (1 if press.key == "Tab" else -1)) % places)
            return True
        has_keys = self.focus is not Focus.BOARD or self.tab.busy
        if has_keys and len(press.key) > 1 and self._navigate(press):
            return True
        if press.actions or press.letter:  # A key that the game uses keeps that meaning.
            return self.state.time.on_game_key(press)
        digit = press.key.removeprefix("Shift+")
        if digit in map(str, range(1, len(self._tabs) + 1)):
            self._turn_to(int(digit) - 1)
            self.focus = Focus.TAB
            return True
        if press.key == "F10" and not press.repeat:
            self._dock.pane.toggle()
            return True
        return self._time_bar.on_shortcut(press)

    def on_pointer(self, pointer: Pointer) -> bool:
        if self._dock.on_pointer(pointer):
            self._is_hovered = False
            return True
        pointer = self._canvas.locate(pointer)
        self._is_hovered = self._box.contains(pointer.x, pointer.y)
        if pointer.kind == "down":
            self._is_grabbed = self._is_hovered
        if not (self._is_grabbed if pointer.kind in ("drag", "up") else self._is_hovered):
            return self._on_board(pointer)
        pages = [box.contains(pointer.x, pointer.y) for box in self._tab_boxes]
        if pointer.is_click and self._close_box.contains(pointer.x, pointer.y):
            self._on_close()
        elif pointer.is_click and any(pages):
            self._turn_to(pages.index(True))
        elif not self._time_bar.handle(pointer):
            if pointer.is_click:
                self._forget_news()
            self.tab.handle(pointer)
        return True

    def canvas_for(self, canvas: Canvas) -> Canvas:
        """Smaller text than the menus have, but not so small as one pixel if there is room."""
        menus = self.game.services.canvas
        if self._scaled_from is not menus:
            dense, has_room = menus.dense(), menus.box.width >= _WIDTH + _ROOM_FOR_A_MAZE
            self._canvas = menus if dense.scale == 1 and has_room else dense
            self._scaled_from, self._until_redraw = menus, 0
        return self._canvas

    def width(self, canvas: Canvas) -> int:
        wanted = max(_WIDTH, min(_FULL_WIDTH, canvas.box.width - _ROOM_FOR_THE_HUD))
        return min(wanted, canvas.box.width * 2 // 3)

    def room_left(self, room: Box) -> Box:
        return self._dock.take_from(self._canvas, room)

    def draw_overlay(self) -> None:
        self._refresh()
        self._overlays.draw()
        self.state.mark_refusal()
        for tab in self._tabs_at_work():
            tab.mark_board()

    def draw(self, canvas: Canvas, box: Box) -> None:
        is_new_frame, self._is_new_frame = self._is_new_frame, False
        is_due = not is_new_frame or self._until_redraw <= 0 or box != self._box
        if is_due:
            with painter().recording() as self._picture:
                self._paint(canvas, box)
            self._until_redraw = _REDRAW_INTERVAL
        canvas.flush()
        painter().submit(self._cache.show, canvas.rect(box), self._picture)
        self._dock.draw(self.focus is Focus.SOURCE, is_due)

    def _paint(self, canvas: Canvas, box: Box) -> None:
        self._box = box
        canvas.fill(box, palette.PANEL)
        edge, rest = box.split_left(1)
        canvas.fill(edge, palette.BORDER if self.focus is Focus.BOARD else palette.ACCENT)
        top, rest = rest.inset(3, 0).split_top(16)
        self._draw_top(canvas, top)
        bar, rest = rest.split_top(time_bar.HEIGHT)
        self._time_bar.draw(canvas, bar, self.focus is Focus.TIMELINE)
        tabs, rest = rest.split_top(tab_strip.HEIGHT)
        titles = [tab.title for tab in self._tabs]
        self._tab_boxes = tab_strip.draw_tab_strip(canvas, tabs, titles, self._page)
        keys, rest = rest.split_bottom(KEY_BAR + 1)
        draw_key_bar(canvas, keys, key_hints(self.state, self.tab, self.focus))
        text, colour = note_for(self.tab, self.focus, self._tab_is_in_use, self._refusal_is_new)
        note, rest = rest.split_bottom(max(2, len(wrapped(text, rest.width - 6, 5))) * LINE + 3)
        canvas.fill(note.split_top(1)[0], palette.BORDER)
        canvas.paragraph(text, note.split_top(2)[1].inset(3, 0), colour)
        self.tab.draw(canvas, rest.inset(0, 2), self._tab_is_in_use)

    @property
    def _tab_is_in_use(self) -> bool:
        return self.focus is Focus.TAB or self._is_hovered or self.tab.busy

    def _attach(self) -> None:
        state = DebuggerState(self.game, self._open_tab, self._dock.pane, self._breakpoints)
        self.state = state
        self._inspector, self._steps = InspectTab(state), StepTab(state)
        self._tabs: list[Tab] = [
            SystemsTab(state),
            self._inspector,
            FindTab(state),
            WhyTab(state),
            WhatIfTab(state),
            OverlaysTab(state, self._overlays_shown),
            self._steps,
            BreakTab(state),
        ]
        self._time_bar = time_bar.TimeBar(state)
        self._overlays = Overlays(state, self._overlays_shown)

    def _refresh(self, seconds: float = 0) -> None:
        """The game can change between any two calls, and a tab must never act on stale data."""
        before = self.state.refusals
        self.state.follow()
        self._refusal_is_new |= self.state.refusals > before
        for tab in self._tabs_at_work():
            tab.update(seconds)
        if self.focus is Focus.SOURCE and not self._dock.pane.is_open:
            self.focus = Focus.BOARD

    def _tabs_at_work(self) -> list[Tab]:
        """Inside a system, the plan and the source follow the steps whichever tab is showing."""
        is_unseen = self.state.time.stepper.is_inside and self.tab is not self._steps
        return [self.tab, self._steps] if is_unseen else [self.tab]

    def _turn_to(self, page: int) -> None:
        self.tab.cancel()
        self._page = page % len(self._tabs)
        self._forget_news()

    def _forget_news(self) -> None:
        """It takes the place of a tab's help until the tab is used."""
        self._refusal_is_new, self.state.stops.news = False, ""

    def _open_tab(self, title: str) -> None:
        self._turn_to([tab.title for tab in self._tabs].index(title))
        if self.tab is self._inspector:
            self._inspector.show_selection()

    def _navigate(self, press: Press) -> bool:
        if press.means(Action.BACK):
            self.focus = Focus.BOARD
        elif press.key in ("PageDown", "PageUp") and not self.tab.busy:
            return False  # They turn the level everywhere. With Shift, or on a gamepad, the tab.
        elif self.focus is Focus.SOURCE and not self.tab.busy:
            return self._dock.pane.handle(press)
        elif step := press.axis(Action.PREVIOUS, Action.NEXT):
            self._turn_to(self._page + step)
        elif not press.means(*_NAVIGATION):
            return False
        elif not (self.tab.busy or (press.repeat and press.means(Action.CONFIRM))):
            self._forget_news()
            (self._time_bar if self.focus is Focus.TIMELINE else self.tab).handle(press)
        return True

    def _on_board(self, pointer: Pointer) -> bool:
        """A click inspects. The game keeps dragging, the wheel, and a click with Shift."""
        if pointer.kind == "down":
            self._board_press = pointer.pixel if pointer.is_click and not pointer.shift else None
        elif pointer.kind == "up" and self._board_press:
            is_click = math.dist(self._board_press, pointer.pixel) <= _CLICK_SLACK
            cell = self.game.view.camera.cell_at(*pointer.pixel)
            if is_click and cell is not None:
                self.state.select_cell(cell)
                if not isinstance(self.tab, BreakTab):  # It watches what is selected.
                    self._open_tab("Inspect")
            return True
        return False

    def _draw_top(self, canvas: Canvas, box: Box) -> None:
        self._close_box, rest = box.split_right(14)
        canvas.text("✗", self._close_box, palette.TEXT_DIM, "center")
        title, rest = rest.split_left(text_width("Debugger") + 2)
        canvas.text("Debugger", title, palette.ACCENT)
        figures = f"frame {self._frame_time}  ·  {len(self.state.world.cells):,} entities"
        canvas.text(figures, rest.inset(4, 0), palette.TEXT_DIM, "right")
