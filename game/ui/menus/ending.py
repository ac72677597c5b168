"""The end of the campaign: a scene, and then the player's totals and where to go next."""

from functools import partial

from game.art import palette
from game.art.themes import THEMES
from game.levels.campaign import all_stops, worlds
from game.levels.journey import Totals
from game.ui.input.events import Event, Pointer, Press
from game.ui.menus import last_scene
from game.ui.shell import destinations as to
from game.ui.shell.menu import FormScreen
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.canvas import LINE, Box, Canvas
from game.ui.widgets.controls import Button, Label

_PANEL_HEIGHT = 140
_STORY = "The way out led home, and nothing is after your supper."


class EndingScreen(FormScreen):
    """Any key or click skips the scene."""

    def __init__(self, nav: Navigator, services: Services) -> None:
        journey = services.journey
        self.totals = [journey.totals(world.stops) for world in worlds()]
        self.whole = journey.totals(all_stops())
        goal = journey.next_goal()
        choices = [
            *([(f"Next: {goal.title}", to.PlayStop(goal), "")] if goal else []),
            ("The map", to.WorldMap(goal), ""),
            ("Rush", to.RushLobby(), "Beat the clock"),
            ("Extras", to.Browse(), "And collections"),
            ("Editor", to.Edit(), "Make your own"),
        ]
        buttons = [Button(name, partial(nav.go, place), note) for name, place, note in choices]
        super().__init__(nav, services, [Label(_left_to_do(self.whole), palette.TEXT), *buttons])
        self._time = last_scene.LENGTH if services.settings.reduced_motion else 0.0

    @property
    def is_busy(self) -> bool:
        return self._time < last_scene.LENGTH

    def tune(self) -> str | None:
        return worlds()[0].theme

    def handle(self, event: Event) -> bool:
        if not self.is_busy:
            return super().handle(event)
        if isinstance(event, Press) or (isinstance(event, Pointer) and event.is_click):
            self._time = last_scene.LENGTH
        return True

    def update(self, seconds: float) -> None:
        before, self._time = self._time, min(last_scene.LENGTH, self._time + min(seconds, 0.1))
        for time, sound in last_scene.SOUNDS.items():
            if before < time <= self._time:
                self.services.sound.play(sound)

    def draw(self, canvas: Canvas) -> None:
        room = canvas.box.centred(canvas.box.width, 400)
        below, stage = room.split_bottom(_PANEL_HEIGHT + 8)
        last_scene.draw_scene(canvas, stage, self.services.sheet, self._time)
        if self.is_busy:
            canvas.text("Any key skips this.", below, palette.TEXT_FAINT, "center")
            return
        title, story = stage.split_bottom(44)[1].centred(stage.width, 4 * LINE).split_top(3 * LINE)
        canvas.text("Supper at last!", title, palette.ACCENT, "center", 3)
        canvas.text(_STORY, story, palette.TEXT, "center")
        panel = below.inset(4).centred(480, _PANEL_HEIGHT)
        canvas.panel(panel)
        table, menu = panel.inset(8, 7).split_left(panel.width * 2 // 5)
        self._draw_totals(canvas, table)
        self.form.draw(canvas, menu.split_left(8)[1])

    def _draw_totals(self, canvas: Canvas, box: Box) -> None:
        rows = [
            (world.title, THEMES[world.theme].accent, totals)
            for world, totals in zip(worlds(), self.totals, strict=True)
        ]
        pitch = min(LINE + 5, box.height // (len(rows) + 1))
        for name, colour, totals in (*rows, ("In all", palette.TEXT, self.whole)):
            row, box = box.split_top(pitch)
            if totals is self.whole:
                canvas.fill(row.split_top(1)[0], palette.BORDER)
            stars, row = row.split_right(34)
            solved, row = row.split_right(54)
            canvas.text(name, row, colour)
            canvas.text(f"✓ {totals.solved}/{totals.levels}", solved, palette.GOOD, "right")
            canvas.text(f"★ {totals.stars}", stars, palette.ACCENT, "right")


def _left_to_do(totals: Totals) -> str:
    counts = (
        (totals.levels - totals.solved, "level", "to solve"),
        (totals.with_hints, "level", "to win without hints"),
        (totals.levels - totals.stars, "star", "to earn"),
    )
    left = [f"{count} {noun}{'s' * (count > 1)} {aim}" for count, noun, aim in counts if count]
    return f"Still left: {', '.join(left)}." if left else "Every level, and every star. Well done!"
