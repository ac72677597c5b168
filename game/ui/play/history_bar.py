"""The slider that goes through a game in turns, undone moves included."""

from game.art import palette
from game.ui.input.events import Pointer
from game.ui.play.gameplay import Gameplay
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width

_KNOB = 5


class HistoryBar:
    """A level or upright track, with the move's number. A drag seeks once a frame at most."""

    def __init__(self, game: Gameplay) -> None:
        self._game = game
        self.is_held = False
        self.track = Box()
        self._axis, self._start, self._span = 0, 0.0, 1.0  # The knob's travel, in pixels.
        self._wanted: int | None = None

    def on_pointer(self, pointer: Pointer) -> bool:
        session, was_held = self._game.session, self.is_held
        is_over = self.track.width > 0 and self.track.inset(-1).contains(pointer.x, pointer.y)
        if pointer.kind in ("down", "up", "move"):
            self.is_held = pointer.is_click and is_over
        if self.is_held or (was_held and pointer.kind == "up"):
            share = (pointer.pixel[self._axis] - self._start) / self._span
            self._wanted = round(share * session.length)
        elif pointer.kind == "scroll" and is_over:
            tick = session.world.tick if self._wanted is None else self._wanted
            self._wanted = tick + pointer.notches
        else:
            return False
        return True

    def update(self) -> None:
        if self._wanted is not None:
            tick, self._wanted = self._wanted, None
            self._game.timestep.paused |= self._game.is_replay
            self._game.seek(tick)

    def draw(self, canvas: Canvas, box: Box) -> None:
        tick, length = self._game.session.world.tick, self._game.session.length
        if not (box.width and box.height and length):
            self.track = Box()
            return
        width = text_width(f"{length}/{length}") + 6  # At most, so that the track stays still.
        if box.height > box.width:
            self.track, travel = box, canvas.rect(box.inset(0, _KNOB // 2))
            words = Box(box.x - width, box.bottom - LINE, width - 2, LINE)
            self._axis, self._start, self._span = 1, travel.top, -travel.height
            groove = box.centred(3, box.height)
            played, undone = groove.split_top((groove.height - _KNOB) * tick // length)
            knob = Box(groove.x - 3, played.bottom, 9, _KNOB)
        else:
            words, self.track = box.split_right(width)
            travel = canvas.rect(self.track.inset(_KNOB // 2, 0))
            self._axis, self._start, self._span = 0, travel.left, max(1, travel.width)
            groove = self.track.centred(self.track.width, 3)
            played, undone = groove.split_left((groove.width - _KNOB) * tick // length)
            knob = Box(played.right, groove.y - 3, _KNOB, 9)
        canvas.text(f"{tick}/{length}", words, palette.TEXT_DIM, "right")
        canvas.fill(played, palette.INFO)
        canvas.fill(undone, palette.TEXT_FAINT)
        canvas.pill(knob, palette.ACCENT if self.is_held else palette.TEXT)
