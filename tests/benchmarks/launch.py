"""Launch to first frame, and a key press to its first visible effect."""

import statistics
import subprocess
import sys
import time

from game.saves.settings import SettingsStore
from game.ui.shell.library import ARCADE_FILE
from tests.benchmarks.figure import Figure
from tests.ui.display import driven_window, open_display
from tests.ui.samples import ROOM, level, pack

SIZE = (1280, 720)
ROUNDS = 7
LAUNCHES = 21
LAUNCH_RATIO = 1.5

EMPTY_WINDOW = f"""
import os, arcade
window = arcade.Window(*{SIZE}, antialiasing=False)
window.clear()
window.flip()
window.ctx.finish()
os._exit(0)
"""
# The command line as it is, except that the process ends once a frame has been shown.
THE_GAME = """
import os, sys
from game.cli import main
from game.ui import launch

def open_window(*arguments, opened=launch._open_window):
    window = opened(*arguments)
    def flip(flipped=window.flip):
        flipped()
        window.ctx.finish()
        os._exit(len(window.app.screens) != len(sys.argv))
    window.flip = flip
    return window

launch._open_window = open_window
main()
"""


def seconds_to_first_frame(*arguments):
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", *map(str, arguments)], check=True)
    return time.perf_counter() - started


def launch_figures():
    SettingsStore().update(window_size=SIZE)
    launches = {
        "empty": [EMPTY_WINDOW],
        "the title menu": [THE_GAME],
        "a 28 x 31 maze named on the command line": [THE_GAME, ARCADE_FILE],
    }
    times = {name: [] for name in launches}
    for arguments in launches.values():
        seconds_to_first_frame(*arguments)
    for _ in range(LAUNCHES):
        for name, arguments in launches.items():
            times[name].append(seconds_to_first_frame(*arguments))
    empty = min(times.pop("empty"))  # Other work on the machine only ever adds time.
    for name, samples in times.items():
        seconds = min(samples)
        yield Figure(
            f"Launch to first frame: {name}",
            f"{seconds:.2f} s, {seconds / empty:.2f} times",
            f"an empty Arcade window: {empty:.2f} s",
            f"at most {LAUNCH_RATIO} times",
            seconds <= LAUNCH_RATIO * empty,
        )


def frames_after(ui, text, key):
    """The board in the frames after a real key press, and how long the first took."""
    from tests.ui.real_input import xdotool

    play = ui.play(text)
    play.game.controller.stop_waiting()
    ui.wait(0.5)
    ui.draw()
    xdotool("windowfocus", ui.window._window, *(["key", key] if key else []))
    time.sleep(0.05)
    started = time.perf_counter()
    ui.pump()
    rect, frames, took = play.game.view.camera.rect, [], None
    board = (rect.left, SIZE[1] - rect.top, rect.right, SIZE[1] - rect.bottom)
    for _ in range(10):
        ui.wait()
        ui.draw()
        ui.window.ctx.finish()
        took = took or time.perf_counter() - started
        frames.append(ui.screenshot().crop(board))
    ui.go_home()
    ui.services.progress.clear_position(play.level.file.key(0))
    return frames, took


def key_figures():
    with driven_window(SIZE) as ui:
        for name, pace in (("turns", "turns"), ("real time", "realtime")):
            text = pack(level(ROOM, pace=f'"{pace}"', seed=1))
            untouched, _ = frames_after(ui, text, None)
            assert untouched == frames_after(ui, text, None)[0], (
                "Only the key may change the picture"
            )
            runs = [frames_after(ui, text, "Right") for _ in range(ROUNDS)]
            frame = max(
                next(n for n, (a, b) in enumerate(zip(frames, untouched, strict=True), 1) if a != b)
                for frames, _ in runs
            )
            took = statistics.median(took for _, took in runs)
            yield Figure(
                f"A key press to its first visible effect, in {name}",
                f"frame {frame}, drawn {took * 1000:.1f} ms after the key is read",
                "the same frames with no key",
                "the next frame",
                frame == 1,
            )


def measure():
    if not open_display():
        sys.exit("This benchmark needs a display or Xvfb")
    return [*launch_figures(), *key_figures()]
