"""The slider that goes through a game in turns, undone moves included."""

from game.art import palette
from game.ui.input.events import Pointer
from game.ui.play.gameplay import Gameplay
from game.ui.widgets.canvas import Box, Canvas, text_width

HEIGHT = 11
_KNOB = 5


class HistoryBar:
    """A track with the place in moves beside it. A drag seeks once a frame, not once an event."""

    def __init__(self, game: Gameplay) -> None:
        self._game = game
        self.is_held = False
        self.track = Box()
        self._left = self._span = 0.0  # Of the knob's travel, in pixels, which are finer.
        self._wanted: int | None = None

    def on_pointer(self, pointer: Pointer) -> bool:
        session, was_held = self._game.session, self.is_held
        is_over = self.track.width > 0 and self.track.inset(-3, -1).contains(pointer.x, pointer.y)
        if pointer.kind in ("down", "up", "move"):
            self.is_held = pointer.is_click and is_over
        if self.is_held or (was_held and pointer.kind == "up"):
            self._wanted = round((pointer.pixel[0] - self._left) / self._span * session.length)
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
        if not (box.width and length):
            self.track = Box()
            return
        # As wide as the text can get, so that the track stays still under a drag.
        words, self.track = box.split_right(text_width(f"{length}/{length}") + 6)
        canvas.text(f"{tick}/{length}", words, palette.TEXT_DIM, "right")
        travel = canvas.rect(self.track.inset(_KNOB // 2, 0))
        self._left, self._span = travel.left, max(1, travel.width)
        groove = self.track.centred(self.track.width, 3)
        played, undone = groove.split_left((groove.width - _KNOB) * tick // length)
        canvas.fill(played, palette.INFO)
        canvas.fill(undone, palette.TEXT_FAINT)
        knob = Box(played.right, groove.y - 3, _KNOB, 9)
        canvas.pill(knob, palette.ACCENT if self.is_held else palette.TEXT)
