"""The pane under the board that shows code, and an error's traceback."""

from bisect import bisect_left
from pathlib import Path

from game.art import palette
from game.debugger.source import Failure, Place, path_of, place_of_class
from game.ui.input.actions import Action
from game.ui.input.events import Pointer, Press
from game.ui.play.gameplay import Gameplay
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width, wrapped
from game.ui.widgets.scroller import BAR_WIDTH, Scroller

_GUTTER = 26
_LINES_ABOVE = 3
_MOST_FRAMES = 5  # In view at once.


class SourcePane(Widget):
    """A file with one line lit. Once the user has closed it, a mere selection leaves it closed."""

    def __init__(self, game: Gameplay) -> None:
        self._game = game
        self.is_open = self.is_large = self._is_dismissed = False
        self.place: Place | None = None
        self.failure: Failure | None = None
        self._frame = 0
        self._scroller, self._reveal = Scroller(), False
        self._close_box = self._size_box = Box()
        self._frame_boxes: dict[int, Box] = {}

    def open(self, place: Place | None) -> None:
        self._is_dismissed = False
        self.show(place)

    def show(self, place: Place | None) -> None:
        self.follow(place)
        self.is_open = self.place is not None and not self._is_dismissed

    def follow(self, place: Place | None) -> None:
        """Go there, but stay closed if it is."""
        if place:
            self.place, self.failure, self._reveal = place, None, True

    def open_failure(self, failure: Failure) -> None:
        """At the innermost call that is a mod's, as that is where its author can mend it."""
        mods, frames = self._game.session.world.catalogue.mod_files, failure.frames
        if frames:
            self.open(frames[-1])
            self.failure, own = failure, [n for n, each in enumerate(frames) if each.file in mods]
            self._select_frame(own[-1] if own else len(frames) - 1)

    def toggle(self) -> None:
        systems = self._game.session.world.catalogue.systems
        self.place = self.place or place_of_class(systems["movement"])
        self._is_dismissed, self.is_open, self._reveal = self.is_open, not self.is_open, True

    def level_replaced(self) -> None:
        """Keep to the same line of a mod that has been saved again."""
        catalogue, self.failure = self._game.session.world.catalogue, None
        if self.place and catalogue.mod_files:
            places = map(place_of_class, catalogue.systems.values())
            mods = {
                Path(each.file).name: each for each in places if each.file in catalogue.mod_files
            }
            if new := mods.get(Path(self.place.file).name):
                self.place = self.place._replace(file=new.file, text=new.text)

    def on_press(self, press: Press) -> bool:
        page = self.box.height // LINE - 3
        lines = press.axis(Action.UP, Action.DOWN) + page * press.axis(Action.PREVIOUS, Action.NEXT)
        step = press.axis(Action.LEFT, Action.RIGHT)
        if press.means(Action.CONFIRM):
            self._change_size()
        elif step and self.failure:
            self._select_frame(self._frame + step)
        else:
            self._scroller.scroll_by((lines + page * step) * LINE)
        return bool(lines or step) or press.means(Action.CONFIRM)

    def on_pointer(self, pointer: Pointer) -> bool:
        if pointer.is_click and self._close_box.contains(pointer.x, pointer.y):
            self.toggle()
        if pointer.is_click and self._size_box.contains(pointer.x, pointer.y):
            self._change_size()
        for index, box in self._frame_boxes.items():
            if pointer.is_click and box.contains(pointer.x, pointer.y):
                self._select_frame(index)
        return self._scroller.on_pointer(pointer)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        if (place := self.place) is None:
            return
        canvas.fill(self.box, palette.INK)
        edge, rest = self.box.split_top(1)
        canvas.fill(edge, palette.ACCENT if focused else palette.BORDER)
        self._frame_boxes = {}
        if self.failure:
            rest = self._draw_failure(canvas, rest, self.failure)
        head, rest = rest.split_top(LINE + 3)
        canvas.fill(head, palette.PANEL_RAISED)
        self._close_box, head = head.split_right(14)
        canvas.text("✗", self._close_box, palette.TEXT_DIM, "center")
        self._size_box, head = head.split_right(20)
        canvas.text("Aa", self._size_box, palette.INFO, "center")
        name, head = head.inset(3, 0).split_right(min(text_width(place.name), head.width // 3))
        canvas.text(place.name, name, palette.TEXT_DIM)
        where = path_of(place, self._game.session.level) + f":{place.line}" * bool(place.line)
        while text_width(where) > head.width - 6 and len(where) > 2:  # The end says the most.
            where = f"…{where[2:]}"
        canvas.text(where, head, palette.INFO)
        if place.text:
            self._draw_code(canvas, rest.split_top(rest.height // LINE * LINE)[0], place)
        else:
            words = f"There is no source to show for {place.name}: its file cannot be read."
            canvas.paragraph(words, rest.inset(4), palette.WARNING)

    def _change_size(self) -> None:
        self.is_large, self._reveal = not self.is_large, True

    def _select_frame(self, index: int) -> None:
        if self.failure:
            self._frame = max(0, min(index, len(self.failure.frames) - 1))
            self.place, self._reveal = self.failure.frames[self._frame], True

    def _draw_failure(self, canvas: Canvas, box: Box, failure: Failure) -> Box:
        """Returns the room that is left."""
        frames, inner = failure.frames, box.width - 6
        count = min(len(frames), _MOST_FRAMES, max(1, box.height // LINE // 3))
        first = max(0, min(self._frame - count // 2, len(frames) - count))
        for index in range(first, first + count):
            row, box = box.split_top(LINE)
            self._frame_boxes[index], frame = row, frames[index]
            canvas.fill(row, palette.SELECTED if index == self._frame else palette.PANEL)
            number, rest = row.inset(3, 0).split_left(_GUTTER + 4)
            canvas.text(f"{index + 1}/{len(frames)}", number, palette.TEXT_DIM)
            where, code = rest.split_left(rest.width * 2 // 5)
            canvas.text(f"{frame.label} in {frame.name.rpartition('.')[2]}", where, palette.INFO)
            canvas.text(frame.code, code, palette.MIST)
        message, box = box.split_top(len(wrapped(failure.message, inner, 3)) * LINE + 2)
        canvas.paragraph(failure.message, message.inset(3, 1), palette.PINK)
        return box

    def _draw_code(self, canvas: Canvas, box: Box, place: Place) -> None:
        from game.ui.debugger.listing import rows_of  # Pygments is slow to import.

        rows, scroller = rows_of(place.text, box.width - _GUTTER - BAR_WIDTH), self._scroller
        scroller.fit(box, len(rows) * LINE)
        if self._reveal:
            lit = bisect_left(rows, place.line, key=lambda row: row.line)
            is_heading = place.code.startswith(("class ", "def ", "@"))
            above = 1 if is_heading else max(_LINES_ABOVE, box.height // LINE // 2)
            scroller.scroll_by((lit - above) * LINE - scroller.offset)
            self._reveal = False
        first = scroller.offset // LINE
        with scroller.showing(canvas):
            for index, (line, runs) in enumerate(rows[first : first + box.height // LINE], first):
                row = Box(box.x, box.y + (index - first) * LINE, box.width - BAR_WIDTH, LINE)
                if line == place.line:
                    canvas.fill(row, palette.BORDER)
                gutter, code = row.split_left(_GUTTER)
                if not index or rows[index - 1].line != line:
                    colour = palette.ACCENT if line == place.line else palette.TEXT_FAINT
                    canvas.text(str(line), gutter.split_right(5)[1], colour, "right")
                for left, text, colour in runs:
                    canvas.text(text, code.split_left(left)[1], colour)
