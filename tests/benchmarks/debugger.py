"""What the debugger costs: closed, open, in a jump through time, and in memory."""

import random
import statistics
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from game import loads
from game.session import Session
from tests.benchmarks.figure import Figure
from tests.benchmarks.frames import FRAME, SIZE, maze, milliseconds, playing
from tests.ui.display import open_display

MINUTE = 60 * 60
JUMPS = 200


def roam(session, ticks):
    """A player who turns at random four times a second, in a game that does not end."""
    draw = random.Random(1)
    session.set_system("win_check", False)
    for tick in range(ticks):
        if tick % 15 == 0:
            session.steer(draw.choice(["left", "up", "right", "down"]))
        assert session.tick()


def megabytes_after(ticks, keeps_journal):
    session = Session(loads(maze(28, 31))[0])
    if keeps_journal:
        session.history.record = lambda code, start: None
    tracemalloc.start()
    roam(session, ticks)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / 1e6


def frame_times(ui):
    """The median frame with no history, with the panel closed, and open at each tab."""
    from game.ui.debugger.overlays import Layer

    def game(*keys):
        play, frame = playing(ui, maze(28, 31))
        ui.app.screens.append(ui.app.screens[0])  # So that opening the next does not close it.
        ui.app.screens[-1] = play
        play.pilot.stop_waiting()
        ui.press(*keys)
        ui.app.screens[1:] = []
        return play, frame

    bare, without_history = game()
    bare.session.history.record = lambda code, start: bare.session.world.journal.clear()
    _, closed = game("F1", "F1")
    opened = [game("F1", tab, "Escape") for tab in "123456"]
    opened[-1][0].panel._layers.update(Layer)
    ui.app.screens.append(bare)
    times = milliseconds(ui.window, without_history, closed, *(frame for _, frame in opened))
    base, shut, *by_tab = map(statistics.median, times)
    return (
        base,
        shut,
        {play.panel.tab.title: t for (play, _), t in zip(opened, by_tab, strict=True)},
    )


def jump_times(ui):
    """Each jump with the frame that shows it and the inspector open; and replaying it all."""
    play = ui.play(maze(28, 31))
    started = time.perf_counter()
    roam(play.session, 10 * MINUTE)
    replay = time.perf_counter() - started
    ui.press("F1", "2")
    ui.window.frame(FRAME)
    end, times = play.session.length, []
    for tick in [0, end, 0, end - 1, *random.Random(1).sample(range(end), JUMPS)]:
        started = time.perf_counter()
        play.panel.bench.transport.seek(tick)
        ui.window.frame(FRAME)
        ui.window.ctx.finish()
        times.append((time.perf_counter() - started) * 1000)
        assert play.session.world.tick == tick
    return times, replay * 1000


def measure():
    if not open_display():
        sys.exit("This benchmark needs a display or Xvfb")
    from game.ui.window import GameWindow
    from tests.ui.driver import Driver

    window = GameWindow(SIZE)
    window.set_vsync(False)
    with tempfile.TemporaryDirectory() as folder:
        ui = Driver(window, Path(folder))
        jumps, replay = jump_times(ui)
        base, closed, by_tab = frame_times(ui)
        ui.close()
    window.close()
    hour, journal = megabytes_after(60 * MINUTE, False), megabytes_after(60 * MINUTE, True)
    dearest = max(by_tab, key=by_tab.get)
    return [
        Figure(
            "A frame with the debugger closed, 28 x 31 maze",
            f"{closed:.2f} ms ({closed / base - 1:+.1%})",
            f"never opened, and keeping no history: {base:.2f} ms",
            "under 5% more",
            closed < 1.05 * base,
        ),
        Figure(
            "A frame with it open at its dearest tab (the last has every overlay on)",
            f"{dearest}: {by_tab[dearest]:.2f} ms ({by_tab[dearest] / closed:.2f} times)",
            f"closed: {closed:.2f} ms",
            "at most 2 times",
            by_tab[dearest] <= 2 * closed,
        ),
        Figure(
            f"The slowest of {len(jumps)} jumps in a ten-minute game, with its frame",
            f"{max(jumps):.0f} ms (median {statistics.median(jumps):.0f})",
            f"playing it all: {replay:,.0f} ms",
            "within 100 ms",
            max(jumps) <= 100,
        ),
        Figure(
            "Memory added by an hour of play",
            f"{hour:.1f} MB",
            f"keeping the whole journal: {journal:.0f} MB",
            "under 100 MB",
            hour < 100,
        ),
    ]
