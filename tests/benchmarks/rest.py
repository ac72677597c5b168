"""What the window costs while nothing happens, and its longest frame once a level has opened.

Both run pyglet's real event loop. A share of a core is the process's CPU time, with the threads
of a software renderer, so other work on the machine hardly changes it.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import pyglet

from game.art.palette import BACKGROUND
from game.saves.settings import SettingsStore
from game.ui.shell import destinations
from game.ui.shell.library import ARCADE_FILE
from resources.files import DATA
from tests.benchmarks.figure import Figure
from tests.ui.display import driven_window, open_display
from tests.ui.real_input import xdotool

SIZE = (1280, 720)
PUZZLE = DATA / "levels" / "46-portals.toml"  # Portals have an idle animation.
SETTLING, RESTING, DRAWING = 3, 6, 2  # Seconds.
LONGEST_FRAME = 33  # Milliseconds.
PLAYS = {  # A key every fifth of a second, and none for a dot.
    "a puzzle": (PUZZLE, "RIGHT DOWN . . . Z R H" + " ." * 10 + " H . . P . P . B . . ."),
    "a maze": (ARCADE_FILE, "LEFT . . . . UP . . . RIGHT . . DOWN . . P . P . Z LEFT" + " ." * 50),
}


def run_for(seconds):
    """Run the event loop, and return the share of a core that it took."""
    pyglet.clock.schedule_once(lambda _: pyglet.app.exit(), seconds)
    started, used = time.perf_counter(), time.process_time()
    pyglet.app.run(None)
    return (time.process_time() - used) / (time.perf_counter() - started)


def shares(ui):
    """Of the game's own loop, and of one that draws every frame, with its frames a second."""
    window, frames = ui.window, []

    def draw_regardless(seconds):
        frames.append(seconds)
        ui.app.update(seconds)
        window.clear(BACKGROUND)
        ui.app.draw()
        window.flip()

    window.loop.start()
    run_for(SETTLING)
    resting = run_for(RESTING)
    window.loop.stop()
    pyglet.clock.schedule_interval(draw_regardless, 1 / 60)
    drawing = run_for(DRAWING)
    pyglet.clock.unschedule(draw_regardless)
    return resting, drawing, len(frames) / DRAWING


def share_figure(ui, name, fraction):
    resting, drawing, rate = shares(ui)
    return Figure(
        f"CPU: {name}",
        f"{resting:.2%} of a core (1/{drawing / resting:.0f})",
        f"drawing every frame: {drawing:.0%}, at {rate:.0f} a second",
        f"at most 1/{fraction}",
        resting <= drawing / fraction,
    )


def key_figure(ui):
    """A key that arrives in the middle of a rest, and the frames that follow it."""
    window, frames, pressed = ui.window, [], []

    def frame(seconds, frame=window.frame):
        changed = frame(seconds)
        if pressed:
            frames.append((changed, (time.perf_counter() - pressed[0]) * 1000))
        return changed

    def press(_):
        pressed.append(time.perf_counter())
        tap(window, "RIGHT")

    window.frame = frame
    window.loop.start()
    pyglet.clock.schedule_once(press, SETTLING + 0.1)
    run_for(SETTLING + 0.5)
    window.loop.stop()
    del window.frame
    number = [changed for changed, _ in frames].index(True)
    result = f"frame {number + 1}, drawn {frames[number][1]:.1f} ms after the key"
    return Figure("A key at rest to its first effect", result, "", "the next frame", number == 0)


def tap(window, name):
    symbol = getattr(pyglet.window.key, name)
    window.dispatch_event("on_key_press", symbol, 0)
    window.dispatch_event("on_key_release", symbol, 0)


def play_and_time(path, keys):
    """Launch the game, press the keys, and print each later frame's wall and CPU seconds."""
    from game.ui import launch

    times, keys = [], keys.split()

    def open_window(*arguments, opened=launch._open_window):
        window = opened(*arguments)

        def frame(seconds, frame=window.frame):
            started, used = time.perf_counter(), time.thread_time()
            if len(times) % 12 == 11 and (key := keys.pop(0)) != ".":
                tap(window, key)
            changed = frame(seconds)
            window.ctx.finish()
            times.append((time.perf_counter() - started, time.thread_time() - used))
            window.loop.wake()
            if not keys:
                window.stop()
            return changed

        window.frame = frame
        return window

    launch._open_window = open_window
    launch.play(Path(path))
    print(json.dumps(times))


def frame_times(path, keys):
    """In a new process with new saves, where everything is used for the first time."""
    code = f"from {__name__} import play_and_time; play_and_time({str(path)!r}, {keys!r})"
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, CHOMPOBAN_HOME=home):
        SettingsStore().update(window_size=SIZE)
        done = subprocess.run([sys.executable, "-c", code], check=True, stdout=subprocess.PIPE)
    return json.loads(done.stdout)


def longest_frame_figure(name, path, keys):
    # A hitch of the game's own comes in every run, and one from other work does not.
    runs = [frame_times(path, keys) for _ in range(3)]
    longest, own = (
        min(max(frame[part] for frame in run) for run in runs) * 1000 for part in (0, 1)
    )
    return Figure(
        f"The longest of {len(runs[0])} frames in {name}, from its opening",
        f"{longest:.1f} ms",
        f"the most CPU time on the main thread: {own:.1f} ms",
        f"at most {LONGEST_FRAME} ms",
        longest <= LONGEST_FRAME,
    )


def measure():
    open_display()
    figures = [longest_frame_figure(name, *play) for name, play in PLAYS.items()]
    with driven_window(SIZE) as ui:
        ui.open(PUZZLE)
        figures += [share_figure(ui, "an idle puzzle", 8), key_figure(ui)]
        xdotool("windowunmap", ui.window._window)  # As a window manager minimises it.
        figures.append(share_figure(ui, "that puzzle, minimised", 30))
        ui.go_home()
        figures.append(share_figure(ui, "the title and its demo, minimised", 30))
        xdotool("windowmap", ui.window._window)
        ui.open(ARCADE_FILE)
        ui.press("P")
        figures.append(share_figure(ui, "a paused maze", 30))
        menus = {"the settings": destinations.Settings(), "the level list": destinations.Browse()}
        for name, menu in menus.items():
            ui.app.go(menu)
            figures.append(share_figure(ui, name, 30))
    return figures
