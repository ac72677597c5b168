"""The editor's toolbars: the top bar, the tools and palette at the side, and the status line."""

from collections.abc import Sequence

from game.art import palette
from game.art.palette import Colour
from game.editor.brush import Tool
from game.ui.editor.board_editor import SEVERITY_COLOURS
from game.ui.editor.commands import Command
from game.ui.editor.kind_palette import SWATCH
from game.ui.editor.workspace import Workspace
from game.ui.input.actions import Action
from game.ui.input.events import Pointer
from game.ui.widgets.base import ROW
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width
from game.ui.widgets.key_bar import KEY_BAR, draw_key_bar
from game.ui.widgets.scroller import BAR_WIDTH

_BAR = 17
_STATUS = 14
_MARGIN = 3


class Toolbars:
    """Draws the editor's bars, and finds the command under the pointer."""

    def __init__(self, work: Workspace, commands: dict[str, Command]) -> None:
        self._work, self._commands = work, commands
        self._places: list[tuple[Box, str]] = []  # Each button, and the command that it gives.
        self._pointer: tuple[int, int] | None = None

    def command_at(self, pointer: Pointer) -> str | None:
        self._pointer = pointer.x, pointer.y
        return self._hovered()

    def forget_pointer(self) -> None:
        self._pointer = None

    def draw(self, canvas: Canvas) -> Box:
        """Returns the room that is left for the board."""
        hovered, self._places = self._hovered(), []
        bar, rest = canvas.box.split_top(_BAR)
        keys, rest = rest.split_bottom(KEY_BAR)
        columns = 5 if canvas.box.width < 560 else 6
        side, rest = rest.split_left(columns * SWATCH + BAR_WIDTH + 2 * _MARGIN)
        status, board = rest.split_bottom(_STATUS)
        for panel in (bar, keys, side):
            canvas.fill(panel, palette.PANEL)
        canvas.fill(status, palette.PANEL_RAISED)
        self._draw_bar(canvas, bar.inset(_MARGIN, 2))
        self._draw_side(canvas, side.inset(_MARGIN, 1))
        self._draw_status(canvas, status.inset(4, 0), hovered)
        self._draw_keys(canvas, keys)
        return board

    def _hovered(self) -> str | None:
        pointer = self._pointer
        names = (name for box, name in self._places if pointer and box.contains(*pointer))
        return next(names, None)

    def _draw_bar(self, canvas: Canvas, box: Box) -> None:
        work, contents = self._work, self._work.document.contents
        place = f"{contents.index + 1} / {len(contents.pages)}"
        for name, label in (("Menu", "Menu"), ("◀", "◀"), ("Levels", place), ("▶", "▶")):
            button, box = box.split_left(text_width(label) + 9)
            self._button(canvas, button.split_right(2)[1], name, label)
        for name in ("Save", "Play", "Solve", "Settings", "Redo", "Undo"):
            button, box = box.split_right(text_width(name) + 9)
            label = "Stop" if name == "Solve" and work.solver.is_busy else name
            self._button(canvas, button.split_left(2)[1], name, label)
        mark, box = box.inset(3, 0).split_left(8 if work.file.is_modified else 0)
        canvas.text("•", mark, palette.ACCENT)
        title, name = contents.page.title, work.file.name
        words, rest = box.split_left(text_width(title) + 8 if title else 0)
        canvas.text(title, words)
        if rest.width > 30 or not title:
            canvas.text(name, rest, palette.TEXT_DIM)

    def _draw_side(self, canvas: Canvas, box: Box) -> None:
        work, tools = self._work, [tool.value for tool in Tool]
        for names in (tools[:3], tools[3:], ("Mirror", "Size", "Find")):
            row, box = box.split_top(ROW)
            self._buttons(canvas, row.split_bottom(2)[1], names)
        row, box = box.split_bottom(ROW)
        self._buttons(canvas, row.inset(0, 1), ("New kind", "Edit"))
        grid, about = box.split_top((box.height - 4 * LINE - 4) // SWATCH * SWATCH + 2)
        work.kind_palette.draw(canvas, grid.inset(0, 1), work.kind_palette.is_active)
        option = work.kind_palette.described
        name, about = about.inset(2, 1).split_top(LINE)
        canvas.text(option.name, name, palette.ACCENT)
        canvas.paragraph(option.about, about, palette.TEXT_DIM)

    def _draw_status(self, canvas: Canvas, box: Box, hovered: str | None) -> None:
        work = self._work
        if hovered and hovered != "Checks" and not work.solver.is_busy:
            command = self._commands[hovered]
            key = command.key_label(work.services.bindings)
            canvas.text(f"{command.about} ({key})", box, palette.MIST)
            return
        verdict, colour = self._verdict()
        where = work.board.status()
        room = max(box.width // 3, box.width - text_width(verdict) - 10)
        right, left = box.split_right(min(text_width(where), room))
        canvas.text(where, right, palette.TEXT_DIM, "right")
        canvas.text(verdict, left.split_right(8)[1], colour)
        self._places.append((left.split_left(text_width(verdict))[0], "Checks"))

    def _verdict(self) -> tuple[str, Colour]:
        work, checker = self._work, self._work.checker
        if work.solver.is_busy:
            return work.solver.status(), palette.INFO
        if checker.findings:
            worst, count = checker.findings[0], len(checker.findings)
            mark = f"1 of {count}:" if count > 1 else "•" if worst.severity == "note" else "✗"
            return f"{mark} {worst.text}", SEVERITY_COLOURS[worst.severity]
        if not checker.is_current:
            return "Checking…", palette.TEXT_FAINT
        if checker.has_stored_win:
            return "✓ The stored win holds", palette.GOOD
        return "✓ No faults found", palette.GOOD

    def _draw_keys(self, canvas: Canvas, box: Box) -> None:
        work, bindings = self._work, self._work.services.bindings
        use = "Choose" if work.kind_palette.is_active else work.brush.tool.value
        shown = ("Play", "Menu", "Leave", "Solve", "Save", "Undo", "New kind", "Levels")
        hints = [(self._commands[name].key_label(bindings), name) for name in shown]
        other = ("Tab", "Board" if work.kind_palette.is_active else "Palette")
        places = draw_key_bar(canvas, box, [(bindings.label(Action.CONFIRM), use), other, *hints])
        self._places += ((place, name) for name, place in places.items() if name in shown)

    def _buttons(self, canvas: Canvas, box: Box, names: Sequence[str]) -> None:
        for name, place in zip(names, box.columns(len(names), gap=2), strict=True):
            self._button(canvas, place, name, name)

    def _button(self, canvas: Canvas, box: Box, name: str, label: str) -> None:
        work, contents = self._work, self._work.document.contents
        is_idle = {
            "Undo": not work.document.can_undo,
            "Redo": not work.document.can_redo,
            "◀": contents.index == 0,
            "▶": contents.index == len(contents.pages) - 1,
        }.get(name, False)
        is_on = name == work.brush.tool or (name == "Mirror" and work.brush.mirrors)
        is_hovered = self._pointer is not None and box.contains(*self._pointer)
        resting = palette.PINE if name == "Play" else palette.PANEL_RAISED
        canvas.pill(box, palette.SELECTED if is_on else palette.BORDER if is_hovered else resting)
        colour = palette.TEXT_FAINT if is_idle else palette.ACCENT if is_on else palette.TEXT
        canvas.text(label, box, colour, "center")
        self._places.append((box, name))
