"""A monkey at the controls, and a long evening's play."""

import gc
import multiprocessing
import os
import random
from collections import Counter

import esper

from tests.ui.samples import DOOMED, PUZZLE, ROOM, level, pack

EVENTS = 20_000
SIZES = [(800, 600), (1280, 720), (811, 907), (1400, 610), (300, 200)]
CLIPBOARD = ["rrr", "3(ul", "", "#####\n#@$.#\n#####", PUZZLE, "\x00\x1b[31m倉庫"]
# Left alone, a monkey spends its life in whichever screen is hardest to leave.
STARTS = [
    *(
        (page,)
        for page in ("Rush", "Campaign", "Levels", "Classic", "Editor", "Mods", "Settings", "Help")
    ),
    ("Classic", "Start"),
    ("Rush", "Daily run"),
    ("Settings", "Controls"),
    ("Editor",),
    (PUZZLE,),
    (DOOMED,),
    (PUZZLE, "F1"),
    (DOOMED, "F1"),
    (PUZZLE, "Escape", "Watch a solution", "The level's solution"),
]


class Monkey:
    def __init__(self, ui, seed):
        from pyglet.window import key

        self.ui, self.window, self.random = ui, ui.window, random.Random(seed)
        common = [key.LEFT, key.RIGHT, key.UP, key.DOWN] * 12 + [key.ENTER, key.TAB] * 6
        rare = "ESCAPE ESCAPE SPACE BACKSPACE DELETE HOME END PAGEUP PAGEDOWN LSHIFT"
        rare += "".join(f" F{number}" for number in range(1, 13) if number != 11)
        printable = map(ord, "abcdefghijklmnopqrstuvwxyz0123456789=-[],")
        self.symbols = [*common, *(getattr(key, name) for name in rare.split()), *printable]
        self.modifiers = [0] * 12 + [key.MOD_CTRL, key.MOD_CTRL, key.MOD_SHIFT]
        self.deeds = {
            self.tap: 520,
            self.hold: 20,
            self.click: 220,
            self.drag: 40,
            self.scroll: 40,
            self.hover: 40,
            self.press_pad: 50,
            self.look_away: 10,
            self.copy: 10,
            self.resize: 4,
        }

    def act(self):
        (deed,) = self.random.choices(list(self.deeds), list(self.deeds.values()))
        deed()

    def start_somewhere(self, steps):
        from game.ui.widgets.base import read

        self.ui.app.keys.release_all()
        self.ui.go_home()
        self.ui.services.preferences.reset_keys()
        self.ui.resize(*self.random.choice(SIZES[:2]))
        for step in steps:
            if "[[level]]" in step:
                self.ui.play(step)
            elif step in ("F1", "Escape"):
                self.ui.press(step)
            else:
                form = self.ui.screen.form
                next(
                    each for each in form.widgets if read(getattr(each, "text", "")) == step
                ).activate()
        self.ui.draw()

    def hold(self):
        symbol, modifiers = self.random.choice(self.symbols), self.random.choice(self.modifiers)
        self.window.on_key_release(symbol, modifiers)
        self.window.on_key_press(symbol, modifiers)
        if symbol < 127 and not modifiers:
            self.window.on_text(chr(symbol))
        return symbol, modifiers

    def tap(self):
        self.window.on_key_release(*self.hold())

    def press_pad(self):
        button = "Pad " + self.random.choice("A B X Y Up Down Left Right Start LB RB".split())  # noqa: SIM905
        self.ui.hold(button)
        self.ui.release(button)

    def point(self):
        return [self.random.randrange(-5, side + 5) for side in self.window.get_size()]

    def click(self, drags=0):
        button, point = self.random.choice([1, 1, 1, 1, 2, 4]), self.point()
        self.window.on_mouse_press(*point, button, 0)
        for _ in range(drags):
            (x, y), point = point, self.point()
            self.window.on_mouse_drag(*point, point[0] - x, point[1] - y, button, 0)
        self.window.on_mouse_release(*point, button, 0)

    def drag(self):
        self.click(drags=2)

    def scroll(self):
        self.window.on_mouse_scroll(*self.point(), 0, self.random.choice([-3, -1, 0, 0.2, 1]))

    def hover(self):
        self.window.on_mouse_motion(*self.point(), 1, 1)

    def look_away(self):
        self.window.on_deactivate()

    def copy(self):
        self.ui.copy(self.random.choice(CLIPBOARD))

    def resize(self):
        self.ui.resize(*self.random.choice(SIZES))


def test_20000_random_events_raise_no_exception(ui, monkeypatch, tmp_path):
    seed = int(os.environ.get("CHOMPOBAN_MONKEY_SEED", "1"))
    random.seed(seed)
    monkeypatch.chdir(tmp_path)  # The monkey types the names of files to save.
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("pyglet.app.exit", lambda: None)
    monkeypatch.setattr(ui.window, "set_fullscreen", lambda fullscreen: None)
    monkey, seen = Monkey(ui, seed), Counter()
    for number in range(EVENTS):
        if number % 200 == 0:
            monkey.start_somewhere(STARTS[number // 200 % len(STARTS)])
        screen = ui.screen
        monkey.act()
        if number % 3 == 0:
            ui.app.update(monkey.random.choice([0, 1 / 144, 1 / 60, 0.1, 3]))
        if number % 60 == 0 or (ui.screen is not screen and number % 2):
            ui.window.ctx.screen.scissor = (0, 0, 1, 1)  # The drawing code matters, not its pixels.
            ui.draw()
            ui.window.ctx.screen.scissor = None
        seen[type(ui.screen).__name__.removesuffix("Screen")] += 1
        seen["Debugger"] += getattr(ui.screen, "panel", None) is not None
    screens = "Title Browser Level Replay Lobby Arcade Mods Settings Controls Help Editor Debugger"
    assert all(seen[name] >= 30 for name in screens.split()), seen


def resource_counts(ui):
    import arcade

    from resources.world import World

    ui.draw()
    ui.window.flip()
    for _ in range(2):  # A session's finaliser lets go of its world.
        gc.collect()
    ui.window.ctx.gc()
    kinds = (World, arcade.BasicSprite, arcade.SpriteList, arcade.Texture)
    types = Counter(map(type, gc.get_objects()))
    counts = {k.__name__: sum(n for t, n in types.items() if issubclass(t, k)) for k in kinds}
    stats = ui.window.ctx.stats
    for name in ("texture", "buffer", "framebuffer", "vertex_array", "program"):
        made, freed = getattr(stats, name)
        counts[f"GL {name}"] = made - freed
    counts["esper contexts"] = len(esper.list_worlds())
    counts["processes"] = len(multiprocessing.active_children())
    return counts


def test_opening_and_leaving_200_levels_leaks_nothing(ui):
    boards = [ROOM, "########/#P.o G.#/########"]
    text = pack(*(level(boards[n % 2] + "/" + "#" * (n % 20), f"Level {n}") for n in range(220)))
    ui.resize(800, 600)
    ui.window.on_file_drop(0, 0, [str(ui.write(text))])
    browser = ui.screen

    def play(numbers):
        for number in numbers:
            browser._play(number)
            ui.press("Right", "H" if number % 100 == 0 else "Z")
            ui.draw()
            ui.app.back(to=browser)

    play(range(20))
    before = resource_counts(ui)
    play(range(20, 220))
    after = resource_counts(ui)
    assert {name: after[name] - before[name] for name in before if after[name] > before[name]} == {}
    assert after["processes"] == 0
