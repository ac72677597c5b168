"""The head-up display: the figures and keys around the board, and the notices over it."""

from typing import NamedTuple

from components import Ghost, Player
from game.art import palette
from game.art.palette import Colour
from game.levels.level import Level
from game.ui.drawing.board_view import BoardView
from game.ui.drawing.camera import filling_cell_size
from game.ui.drawing.painter import painter
from game.ui.play.controller import Controller
from game.ui.play.stats import Stat
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width, wrapped
from game.ui.widgets.key_bar import KEY_BAR, draw_key_bar, draw_key_column

_TOP_BAR = 18
_NARROWEST_COLUMN, _WIDEST_COLUMN = 82, 130
_NARROWEST_BAR_WITH_PLACE = 600
_HISTORY, _WIDEST_HISTORY = 11, 480
_TALL = 20  # Rows.
_MOST_GHOSTS_AVOIDED = 16


class HudContents(NamedTuple):
    """What the HUD shows. While this is unchanged, its last drawing is reused."""

    title: str
    stats: list[Stat]
    message: str
    message_colour: Colour
    keys: list[tuple[str, str]]


class Hud:
    """The HUD's layout. It depends only on the level and the room, so the board never jumps."""

    def __init__(
        self, canvas: Canvas, room: Box, level: Level, title: str, place: str = ""
    ) -> None:
        columns, rows, teaching = level.width, level.height, level.rules.hint or ""
        self.canvas, self.room = canvas, room
        self.key_places: dict[str, Box] = {}
        self._place = place
        self._has_two_lines = bool(place) and room.width < _NARROWEST_BAR_WITH_PLACE
        self._top, rest = room.split_top(_TOP_BAR + LINE * self._has_two_lines)
        self._keys, rest = rest.split_bottom(KEY_BAR + 1)
        lines = max(1, len(wrapped(teaching, room.width - 12, 3)))
        thickness = _HISTORY * (level.pace == "turns")
        history, rest = rest.split_bottom(thickness)
        self.history = history.centred(min(_WIDEST_HISTORY, room.width - 16), thickness)
        self._message, self.board = rest.split_bottom(lines * LINE + 2)

        def cell_size(box: Box) -> int:
            return filling_cell_size(columns, rows, *canvas.rect(box).size)

        between = room.inset(_NARROWEST_COLUMN, 0)
        size, between_bars = cell_size(between), cell_size(self.board)
        self._beside = size > between_bars or (0 < size == between_bars and rows >= _TALL)
        if self._beside:
            spare = (room.width - -(-columns * size // canvas.scale)) // 2
            width = max(_NARROWEST_COLUMN, min(spare, _WIDEST_COLUMN))
            self.board = room.inset(max(width, spare - 8), 0)
            height = max(290, rows * size // canvas.scale)
            flanks = self.board.inset(-width, 0).centred(room.width, min(height, room.height - 8))
            left = min(width, max(_NARROWEST_COLUMN, max(map(text_width, (title, place))) + 10))
            self._top = flanks.split_left(width)[0].split_right(left)[0].inset(5, 0)
            self._keys = flanks.split_right(width)[0].inset(5, 0)
            self.history = flanks.split_right(thickness)[0]
            self._keys = self._keys.split_right(thickness // 2)[1].split_bottom(thickness)[1]

    def draw(self, canvas: Canvas, contents: HudContents) -> None:
        draw = self._draw_columns if self._beside else self._draw_bars
        painter().repeat("hud", (self, contents), lambda: draw(canvas, contents))

    def _draw_bars(self, canvas: Canvas, contents: HudContents) -> None:
        canvas.fill(self._top, palette.PANEL)
        rest = self._top.inset(6, 0)
        place_width = text_width(self._place) + 8 if self._place else 0
        if self._has_two_lines:
            heading, rest = rest.inset(0, 2).split_top(LINE + 1)
            room = rest.width + 10
        else:
            room = rest.width - place_width - min(text_width(contents.title), rest.width // 4)
        shown = []
        for stat in contents.stats:
            room -= text_width(stat.name) + text_width(stat.value) + 14
            if room >= 0:
                shown.append(stat)
        for name, value, colour in reversed(shown):
            box, rest = rest.split_right(text_width(value))
            canvas.text(value, box, colour)
            box, rest = rest.split_right(text_width(name) + 14)
            canvas.text(name, box.inset(4, 0), palette.TEXT_DIM, "right")
        place, title = (heading if self._has_two_lines else rest).split_left(place_width)
        canvas.text(self._place, place, palette.TEXT_DIM)
        canvas.text(contents.title, title, palette.ACCENT)
        message = self._message.inset(6, 1)
        canvas.paragraph(contents.message, message, contents.message_colour, "center")
        self.key_places = draw_key_bar(canvas, self._keys, contents.keys)

    def _draw_columns(self, canvas: Canvas, contents: HudContents) -> None:
        _, rest = self._top.split_top(canvas.paragraph(self._place, self._top, palette.TEXT_DIM))
        title_height = canvas.paragraph(contents.title, rest.split_top(36)[0], palette.ACCENT)
        _, rest = rest.split_top(title_height + 8)
        for name, value, colour in contents.stats:
            size = 2 if name == "Score" and text_width(value) * 2 <= rest.width else 1
            if rest.height >= LINE * (1 + size):
                box, rest = rest.split_top(LINE * (1 + size) + 5)
                label, box = box.split_top(LINE)
                canvas.text(name, label, palette.TEXT_DIM)
                canvas.text(value, box.split_top(LINE * size)[0], colour, size=size)
        keys, rest = self._keys.split_top(len(contents.keys) * KEY_BAR + 8)
        self.key_places = draw_key_column(canvas, keys, contents.keys)
        canvas.paragraph(contents.message, rest, contents.message_colour)


def draw_problem(canvas: Canvas, room: Box, text: str) -> None:
    """A mistake in a file or a mod, under the top bar until it is mended."""
    room = room.split_top(_TOP_BAR)[1].inset(4, 2)
    box, _ = room.split_top(len(wrapped(text, room.width - 12, 7)) * LINE + 8)
    canvas.panel(box, palette.BAD)
    canvas.paragraph(text, box.inset(6, 4), palette.PINK)


def prompt_box(canvas: Canvas, room: Box, prompt: str, view: BoardView) -> Box | None:
    """The player is studying the board, so this is above it or on its top wall, or else None."""
    box = room.centred(text_width(prompt) + 14, LINE + 4)
    top = canvas.box_of(view.camera.board_rect()).y
    box = box._replace(y=max(room.y, top - box.height - 3))
    return box if box.bottom <= top + view.camera.cell_size / canvas.scale else None


def draw_waiting(canvas: Canvas, room: Box, controller: Controller, view: BoardView) -> None:
    """The words over a real-time board that has not started yet."""
    if controller.prompt:
        if box := prompt_box(canvas, room, controller.prompt, view):
            _draw_notice(canvas, box, controller.prompt, 1)
    elif controller.banner:
        world = controller.session.world
        actors = (*world.each(Player), *world.each(Ghost)[:_MOST_GHOSTS_AVOIDED])
        avoid = [canvas.box_of(view.camera.cell_rect(world.cells[actor])) for actor, _ in actors]
        middle = room.centred(text_width(controller.banner) * 2 + 20, 2 * LINE + 6)
        _draw_notice(canvas, _nearest_clear(middle, room, avoid), controller.banner, 2)


def _nearest_clear(box: Box, room: Box, avoid: list[Box]) -> Box:
    reach = (room.height - box.height) // 2
    places = (box._replace(y=box.y + dy) for dy in sorted(range(-reach, reach, 4), key=abs))
    return next((place for place in places if not any(map(place.overlaps, avoid))), box)


def _draw_notice(canvas: Canvas, box: Box, text: str, size: int) -> None:
    canvas.panel(box, palette.ACCENT)
    canvas.text(text, box, palette.ACCENT, "center", size)
