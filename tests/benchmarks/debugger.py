"""What the debugger costs: closed, open, in a jump through time, and in memory."""

import random
import statistics
import time
from itertools import chain, count

from game import loads
from game.debugger.breakpoints import OnChange, OnEvent, OnRefusal
from game.play.session import Session
from tests.benchmarks.figure import Figure
from tests.benchmarks.frames import (
    FRAME,
    FRAMES_A_ROUND,
    SIZE,
    maze,
    milliseconds,
    peak_megabytes,
    playing,
)
from tests.ui.display import driven_window

MINUTE = 60 * 60
JUMPS = 200
TABS = 8
NEVER_MET = (OnChange("Countdown"), OnEvent("spent"), OnRefusal("countdown", any_plan=True))


def roam(session, ticks):
    """A player who turns at random four times a second, in a game that does not end."""
    draw = random.Random(1)
    session.set_system("win_check", False)
    for tick in range(ticks):
        if tick % 15 == 0:
            session.steer(draw.choice(["left", "up", "right", "down"]))
        assert session.tick()


def keep_no_history(session):
    session.history.record = lambda code, start: session.world.journal.cut()


def megabytes_for_an_hour():
    """How far the process's peak grows with history, and if the whole journal were kept instead."""
    usual, hoarding = (Session(loads(maze(28, 31))[0]) for _ in range(2))
    hoarding.history.record = lambda code, start: None
    peaks = [peak_megabytes()]
    for session in (usual, hoarding):
        roam(session, 60 * MINUTE)
        peaks.append(peak_megabytes())
    return peaks[1] - peaks[0], peaks[2] - peaks[1]


def frame_times(ui):
    """The mean frame with no history, with the panel closed, and open in three ways."""
    from game.ui.debugger.overlays import OverlayKind

    def game(*keys):
        play, frame = playing(ui, maze(28, 31))
        ui.press(*keys)
        ui.app.screens.pop()  # Or opening the next would close it.
        return play, frame

    def touring(overlays=(), breakpoints=()):
        """A frame function that turns to the next tab with each round."""
        (play, frame), frames = game("F1"), count()
        play.panel._overlays_shown.update(overlays)
        for each in breakpoints:
            play.panel.state.stops.toggle(each)
        if breakpoints:
            play.panel.state.source.toggle()

        def toured():
            play.panel._turn_to(next(frames) // FRAMES_A_ROUND)
            frame()

        return toured

    def dearest_tab(times):
        rounds = [times[at : at + FRAMES_A_ROUND] for at in range(0, len(times), FRAMES_A_ROUND)]
        return max(statistics.mean(chain(*rounds[tab::TABS])) for tab in range(TABS))

    (bare, never_opened), (_, closed) = game(), game("F1", "F1")
    keep_no_history(bare.session)
    tours = touring(), touring(OverlayKind), touring(breakpoints=NEVER_MET)
    ui.app.screens.append(bare)
    base, shut, *shown = milliseconds(ui.window, never_opened, closed, *tours)
    return statistics.mean(base), statistics.mean(shut), *map(dearest_tab, shown)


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
        play.panel.state.time.seek(tick)
        ui.window.frame(FRAME)
        ui.window.ctx.finish()
        times.append((time.perf_counter() - started) * 1000)
        assert play.session.world.tick == tick
    return times, replay * 1000


def search_times(ui):
    """Each frame of a search back through all of that game, which finds nothing."""
    stops = ui.screen.panel.state.stops
    ui.press("End")
    for each in NEVER_MET:
        stops.toggle(each)
    stops.find(backwards=True)
    times = []
    while stops.progress is not None:
        started = time.perf_counter()
        ui.window.frame(FRAME)
        ui.window.ctx.finish()
        times.append((time.perf_counter() - started) * 1000)
    return times


def measure():
    hour, journal = megabytes_for_an_hour()  # First, while the peak is still the present size.
    with driven_window(SIZE) as ui:
        ui.window.set_vsync(False)
        jumps, replay = jump_times(ui)
        search = search_times(ui)
        base, closed, opened, overlaid, watching = frame_times(ui)
    return [
        Figure(
            "A frame with the debugger closed, 28 x 31 maze",
            f"{closed:.2f} ms ({closed / base - 1:+.1%})",
            f"never opened, and keeping no history: {base:.2f} ms",
            "under 5% more",
            closed < 1.05 * base,
        ),
        *(
            Figure(
                f"A frame with it open at its dearest tab{extra}",
                f"{frame:.2f} ms ({frame / closed:.2f} times)",
                f"closed: {closed:.2f} ms",
                "at most 2 times",
                frame <= 2 * closed,
            )
            for extra, frame in (
                ("", opened),
                (", and all five overlays on", overlaid),
                (", with the source and three breakpoints", watching),
            )
        ),
        Figure(
            f"The slowest of {len(jumps)} jumps in a ten-minute game, with its frame",
            f"{max(jumps):.0f} ms (median {statistics.median(jumps):.0f})",
            f"playing it all: {replay:,.0f} ms",
            "within 100 ms",
            max(jumps) <= 100,
        ),
        Figure(
            "The slowest frame of a breakpoint's search back through all of that game",
            f"{max(search):.0f} ms (median {statistics.median(search):.0f})",
            f"the whole search: {sum(search):,.0f} ms",
            "within 100 ms",
            max(search) <= 100,
        ),
        Figure(
            "Memory added by an hour of play",
            f"{hour:.1f} MB",
            f"keeping the whole journal: {journal:.0f} MB",
            "under 100 MB",
            hour < 100,
        ),
    ]
