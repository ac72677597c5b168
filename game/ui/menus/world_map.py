"""The campaign's map: a world at a time, with the player's token on the chosen level."""

import math

from PIL.Image import Image

from game.art import palette
from game.art.themes import THEMES
from game.art.trail import Point, Trail
from game.art.world_map import cursor_picture, map_picture, radius_of
from game.levels.campaign import CampaignWorld, Stop, next_stop, whole_path, worlds
from game.levels.journey import Totals
from game.ui.input.actions import Action
from game.ui.input.events import Pointer, Press
from game.ui.menus.actors import player_picture
from game.ui.menus.stop_details import StopDetails
from game.ui.shell.destinations import PlayStop
from game.ui.shell.screen import Navigator, Screen
from game.ui.shell.services import Services
from game.ui.widgets.canvas import LINE, Box, Canvas
from game.ui.widgets.controls import Button
from game.ui.widgets.key_bar import KEY_BAR, draw_key_bar

_TABS = 2 * LINE + 7
_DETAILS_WIDTH, _DETAILS_HEIGHT = 162, 62
_NARROWEST_MAP = 440  # With the details beside it.
_WALK_SPEED, _LONGEST_WALK = 260, 0.45  # Units a second, or faster to be there in these seconds.
_WORLD_KEYS = {"Tab": 1, "Shift+Tab": -1, "Pad RT": 1, "Pad LT": -1}


class WorldMapScreen(Screen):
    """Every stop can be chosen and played: nothing is locked."""

    title = "Campaign"

    def __init__(self, nav: Navigator, services: Services, stop: Stop | None) -> None:
        super().__init__(nav, services)
        self.stop = stop or services.journey.current() or whole_path()[-1]
        self.trail: Trail | None = None
        self.totals: dict[int, Totals] = {}  # By world, as each is counted.
        self._left_at: dict[int, Stop] = {}
        self._details = StopDetails(services)
        self._back = Button("◀ Back", self.leave)
        self._is_on_back = False
        self._picture: tuple[object, Image] | None = None
        self._walk: list[Point] = []  # What is left of the token's way.
        self._speed, self._facing = 0.0, "right"
        self._map = self._panel = Box()
        self._tabs: list[Box] = []

    @property
    def world(self) -> CampaignWorld:
        return worlds()[self.stop.world - 1]

    @property
    def is_busy(self) -> bool:
        return bool(self._walk) or len(self.totals) < len(worlds())

    def tune(self) -> str | None:
        return self.world.theme

    def shown(self) -> None:
        self.services.progress.refresh()
        self.totals, self._picture = {}, None
        self._details.forget()

    def update(self, seconds: float) -> None:
        if self._walk:
            steps = math.ceil(self._speed * seconds)
            (x, y), (x2, y2) = self._walk[0], self._walk[min(6, len(self._walk) - 1)]
            across, down = "right" if x2 > x else "left", "down" if y2 > y else "up"
            if (x, y) != (x2, y2):
                self._facing = across if abs(x2 - x) >= abs(y2 - y) else down
            del self._walk[:steps]
        # A world to a frame, as counting one reads its level files.
        for world in (self.world, *worlds()):
            if world.number not in self.totals:
                self.totals[world.number] = self.services.journey.totals(world.stops)
                break

    def on_press(self, press: Press) -> bool:
        if press.key in _WORLD_KEYS:
            self._turn_to((self.stop.world - 1 + _WORLD_KEYS[press.key]) % len(worlds()) + 1)
        elif press.direction:
            self._step(press.direction, press.repeat)
        elif step := press.axis(Action.PREVIOUS, Action.NEXT):
            self._choose(next_stop(self.stop, step))
        elif press.means(Action.CONFIRM):
            self._play()
        elif press.key in ("Home", "End"):
            self._choose(self.world.path[-(press.key == "End")])
        elif press.key in (str(world.number) for world in worlds()):
            self._turn_to(int(press.key))
        else:
            return False
        return True

    def on_pointer(self, pointer: Pointer) -> bool:
        point = pointer.x, pointer.y
        self._is_on_back = self._back.box.contains(*point)
        under = self._stop_at(pointer.x - self._map.x, pointer.y - self._map.y)
        if pointer.kind == "move" or pointer.is_click:
            self._choose(under)
        if pointer.notches:
            self._turn_to(max(1, min(self.stop.world - pointer.notches, len(worlds()))))
        elif pointer.is_click and (under or self._panel.contains(*point)):
            self._play()
        elif pointer.is_click and self._is_on_back:
            self.leave()
        elif pointer.is_click:
            for number, tab in enumerate(self._tabs, 1):
                if tab.contains(*point):
                    self._turn_to(number)
        return True

    def draw(self, canvas: Canvas) -> None:
        tabs, rest = canvas.box.split_top(_TABS)
        footer, rest = rest.split_bottom(KEY_BAR + 2)
        is_wide = rest.width >= _NARROWEST_MAP + _DETAILS_WIDTH
        self._panel, self._map = (
            rest.split_right(_DETAILS_WIDTH) if is_wide else rest.split_bottom(_DETAILS_HEIGHT)
        )
        self._draw_map(canvas)
        self._draw_tabs(canvas, tabs)
        self._details.draw(canvas, self._panel, self.stop)
        back, footer = footer.split_left(54)
        self._back.draw(canvas, back.inset(2, 1), self._is_on_back)
        bindings = self.services.bindings
        keys = [
            ("←↑↓→", "Move"),
            (bindings.label(Action.CONFIRM), "Play"),
            ("LT RT" if bindings.prefer_pad else "Tab", "World"),
            (bindings.label(Action.NEXT), "Next level"),
            (bindings.label(Action.BACK), "Back"),
        ]
        draw_key_bar(canvas, footer, keys)

    def _draw_map(self, canvas: Canvas) -> None:
        services, world, box, trail = self.services, self.world, self._map, self.trail
        if not trail or (trail.world, trail.width, trail.height) != (world, box.width, box.height):
            self.trail, self._walk = (trail := Trail(world, box.width, box.height)), []
        if not self._picture or self._picture[0] != (trail, services.sheet):
            records = {stop: services.journey.record(stop) for stop in world.stops}
            picture = map_picture(trail, records, services.library.levels_in(world), services.sheet)
            self._picture = (trail, services.sheet), picture
        canvas.picture(self._picture[1], box)
        x, y = trail.places[self.stop]
        canvas.picture(cursor_picture(radius_of(self.stop)), Box(box.x + x, box.y + y, 1, 1))
        x, y = self._walk[0] if self._walk else (x, y)
        token = player_picture(services.sheet, self._facing, len(self._walk) // 8)
        # It stands on the stop's rim, and so leaves its number in sight.
        rise = 9 if len(self._walk) > 6 else radius_of(self.stop) + 5
        canvas.picture(token, Box(box.x + x - 8, box.y + y - rise - 8, 16, 16))

    def _draw_tabs(self, canvas: Canvas, box: Box) -> None:
        canvas.fill(box, palette.PANEL)
        canvas.fill(box.split_bottom(1)[0], THEMES[self.world.theme].accent)
        self._tabs = box.columns(len(worlds()))
        for world, tab in zip(worlds(), self._tabs, strict=True):
            accent, is_open = THEMES[world.theme].accent, world == self.world
            if is_open:
                canvas.fill(tab, palette.BORDER)
                canvas.fill(tab.split_bottom(2)[0], accent)
            name, figures = tab.inset(1, 2).split_top(LINE)
            canvas.text(world.title, name, accent if is_open else palette.TEXT_DIM, "center")
            if totals := self.totals.get(world.number):
                words = f"{totals.solved}/{totals.levels} ★{totals.stars}"
                colour = palette.TEXT if is_open else palette.TEXT_FAINT
                colour = palette.GOOD if totals.solved == totals.levels else colour
                colour = palette.ACCENT if totals.stars == totals.levels else colour
                canvas.text(words, figures.split_top(LINE)[0], colour, "center")

    def _stop_at(self, x: int, y: int) -> Stop | None:
        places = self.trail.places.items() if self.trail else ()
        near = (stop for stop, at in places if math.dist(at, (x, y)) <= radius_of(stop) + 3)
        return next(near, None)

    def _step(self, direction: str, is_held: bool) -> None:
        """Past either end of the road lies another world, though not for a key that is held."""
        trail, path = self.trail, self.world.path
        if not trail or trail.world != self.world:
            return
        stop = trail.towards(self.stop, direction)
        if stop is None and not is_held:
            if self.stop == path[0] and direction in "lu":
                stop = next_stop(self.stop, -1)
            elif self.stop == path[-1] and direction != "u":
                stop = next_stop(self.stop, 1)
        self._choose(stop)

    def _turn_to(self, number: int) -> None:
        if number != self.stop.world:
            path, record = worlds()[number - 1].path, self.services.journey.record
            unsolved = (stop for stop in path if not record(stop).solved)
            self._choose(self._left_at.get(number) or next(unsolved, path[0]))

    def _choose(self, stop: Stop | None) -> None:
        if stop is None or stop == self.stop:
            return
        trail, self._left_at[self.stop.world] = self.trail, self.stop
        is_on_trail = trail and stop in trail.places and self.stop in trail.places
        if trail and is_on_trail and not self.services.settings.reduced_motion:
            self._walk += trail.route(self.stop, stop)
            self._speed = max(_WALK_SPEED, len(self._walk) / _LONGEST_WALK)
        self.stop = stop
        self.services.sound.play("menu_move")

    def _play(self) -> None:
        self.nav.push(PlayStop(self.stop))
        self.services.sound.play("menu_select")
