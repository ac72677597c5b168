"""The card that opens a world."""

from components import Block, Ghost
from game.art import palette
from game.art.layout import TILE
from game.art.themes import THEMES
from game.art.world_map import cast_of
from game.levels.campaign import Stop, next_stop, worlds
from game.ui.input.actions import Action
from game.ui.input.events import Pointer, Press
from game.ui.menus.actors import player_picture
from game.ui.shell.destinations import PlayLevel
from game.ui.shell.screen import Navigator, Screen
from game.ui.shell.services import Services
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width, wrapped
from game.ui.widgets.key_bar import KEY_BAR, draw_key_bar

_ENTRANCE = 1.2  # Seconds.
_WIDTH = 340
_PITCH = 2 * TILE + 4


class WorldCardScreen(Screen):
    """The world's name and words, with its ghosts and blocks. It leads on to `stop`."""

    def __init__(self, nav: Navigator, services: Services, stop: Stop) -> None:
        super().__init__(nav, services)
        self.stop, self.world = stop, worlds()[stop.world - 1]
        self._levels = services.library.levels_in(self.world)
        self._cast = [cast_of(self._levels, services.sheet, part)[:4] for part in (Ghost, Block)]
        self._age = _ENTRANCE if services.settings.reduced_motion else 0.0

    def tune(self) -> str | None:
        return self.world.theme

    def update(self, seconds: float) -> None:
        self._age = min(_ENTRANCE, self._age + seconds)

    def on_press(self, press: Press) -> bool:
        if press.means(Action.CONFIRM, Action.NEXT):
            self._play(self.stop)
        elif press.means(Action.PREVIOUS):
            self._play(next_stop(self.stop, -1) or self.stop)
        else:
            return False
        return True

    def on_pointer(self, pointer: Pointer) -> bool:
        if pointer.is_click:
            self._play(self.stop)
        return True

    def draw(self, canvas: Canvas) -> None:
        world, theme, label = self.world, THEMES[self.world.theme], self.services.bindings.label
        footer, room = canvas.box.split_bottom(KEY_BAR + 2)
        canvas.picture(theme.backdrop(room.width, room.height), room)
        lines = len(wrapped(world.card, _WIDTH - 40))
        card = room.centred(_WIDTH, (6 + lines) * LINE + 2 * TILE + 44)
        canvas.panel(card, theme.accent)
        number, rest = card.inset(20, 12).split_top(LINE)
        canvas.text(f"World {world.number} of {len(worlds())}", number, palette.TEXT_DIM, "center")
        title, rest = rest.split_top(3 * LINE + 4)
        size = 3 if text_width(world.title) * 3 <= title.width else 1
        canvas.text(world.title, title, theme.accent, "center", size)
        words, rest = rest.split_top(lines * LINE + 8)
        canvas.paragraph(world.card, words, palette.TEXT, "center")
        counts, stage = rest.split_bottom(LINE)
        self._draw_cast(canvas, stage.inset(-18, 0))
        sides = len(world.stops) - len(world.path)
        aside = f", and {sides} off the path" if sides else ""
        canvas.text(f"{len(world.path)} levels{aside}", counts, palette.TEXT_DIM, "center")
        keys = [(label(Action.CONFIRM), "Begin"), (label(Action.BACK), "Back")]
        draw_key_bar(canvas, footer, keys)

    def _draw_cast(self, canvas: Canvas, stage: Box) -> None:
        """The player comes in, with the ghosts behind, to where the blocks stand."""
        (ghosts, blocks), still_to_go = self._cast, (1 - self._age / _ENTRANCE) ** 2
        player = player_picture(self.services.sheet, "right", int(still_to_go * 24))
        left = stage.x + (stage.width - (len(ghosts) + 1 + len(blocks)) * _PITCH) // 2
        with canvas.clipped(stage):
            for place, picture in enumerate([*ghosts, player, *blocks]):
                behind = round(still_to_go * stage.width * 0.7) if place <= len(ghosts) else 0
                x = left + place * _PITCH - behind
                canvas.picture(picture, stage._replace(x=x, width=_PITCH), 2)

    def _play(self, stop: Stop) -> None:
        self.nav.replace(PlayLevel(*self.services.library.locate(stop)))
        self.services.sound.play("menu_select")
