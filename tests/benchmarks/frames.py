"""Whole frames of the real play screen: the tick, the board, the HUD and the buffer swap.

The things compared take turns in short rounds, so that a busy moment slows both alike.
"""

import resource
import statistics
import sys
import time
from itertools import count

from game.art.board import compose
from game.autopilot.pilot import RUSH_DELAY, fly
from game.levels.campaign import worlds
from game.levels.load import RUSH_FILE
from game.play.session import Session
from game.ui.shell.destinations import PlayLevel
from tests.benchmarks.figure import Figure
from tests.boards import level_text
from tests.mazes import lattice
from tests.ui.display import driven_window

ROUNDS, FRAMES_A_ROUND = 120, 15
SIZE = (1280, 720)
FULL_HD_DEFAULT = (1850, 1000)  # The window that opens on a 1920 x 1080 screen.
LAPTOP = (1366, 768)
FRAME = 1 / 60
MINUTE = 3600  # Ticks.
KEYS = ("Right", "Down", "Right", "Down", "Left", "Down", "Right", "Up")


def maze(width, height):
    return level_text(lattice(width, height, "CAFY"), difficulty=1, lives=999, seed=1)


def playing(ui, text):
    """A function that runs one frame of this level, with a player who keeps on the move."""
    play = ui.play(text)
    frames = count()

    def frame():
        number = next(frames)
        if number % 20 == 0:
            turn = number // 20
            ui.release(KEYS[(turn - 1) % len(KEYS)])
            ui.hold(KEYS[turn % len(KEYS)])
        ui.app.screens[-1] = play
        ui.window.on_expose()  # So that even a frame in which nothing moves is drawn.
        ui.window.frame(FRAME)

    frame()
    return play, frame


def rushing(ui):
    """A function that runs one frame of Rush, as the autopilot played it from a minute in."""
    file = ui.services.library.read(ui.services.library.file(RUSH_FILE))
    flown = fly(Session(file.levels[0], seed=1), RUSH_DELAY, ticks=2 * MINUTE)
    ui.app.go(PlayLevel(file, 0))
    play, session = ui.screen, Session(flown.level, flown.seed)
    for code in flown.history.inputs[:MINUTE]:
        session.play(code)
    play.game.take(session)
    # Its keys are known beforehand, so that its thinking is no part of a frame.
    session.tick = lambda: session.play(flown.history.inputs[session.world.tick])

    def frame():
        play.game.controller.stop_waiting()
        ui.window.on_expose()
        ui.window.frame(FRAME)

    frame()
    return play, frame


def rush_figure(ui, clock=time.perf_counter):
    play, frame = rushing(ui)
    baseline = bare(ui.window, sprites_of(play.game.view)[0], play.game.view)
    ours, same = map(statistics.mean, milliseconds(ui.window, frame, baseline, clock=clock))
    assert play.session.world.tick > MINUTE + ROUNDS * FRAMES_A_ROUND // 2
    return Figure(
        "A whole frame of Rush, 1280 x 720",
        f"{ours:.2f} ms ({ours / same:.2f} times)",
        f"bare Arcade, the same sprites: {same:.2f} ms",
        "at most 1.4 times",
        ours <= 1.4 * same,
    )


def stretching_figure(ui):
    """What a maze that fills a small laptop's screen costs, by each way of drawing it."""
    ui.resize(*LAPTOP)
    play, frame = playing(ui, maze(28, 31))
    camera = play.game.view.camera

    def drawn(zoom, is_slow):
        def one():
            camera.reset()
            camera.zoom_by(zoom)
            play._is_slow = is_slow
            frame()

        return one

    ways = drawn(0, is_slow=False), drawn(0, is_slow=True), drawn(-1, is_slow=False)
    even, uneven, whole = map(statistics.mean, milliseconds(ui.window, *ways))
    return Figure(
        "A frame of that maze at 1366 x 768, in cells of 24 pixels",
        f"{even:.2f} ms, or {uneven:.2f} ms as software OpenGL draws it",
        f"in cells of 16: {whole:.2f} ms",
        "under 16.7 ms in software",
        uneven < 16.7,
    )


def backdrop_figure(ui, clock=time.perf_counter):
    """The Glacier has the most scenery. The same walls and floor are drawn without it."""
    stop = worlds()[3].stops[0]
    file = ui.services.library.open(stop.file)
    ui.app.go(PlayLevel(file, [level.title for level in file.levels].index(stop.title)))
    scene = ui.screen.game.view._sprites.scene

    def drawn(backdrop, clears_depth=False):
        def frame():
            if clears_depth:
                ui.window.clear()
            scene._backdrop = backdrop
            ui.window.on_expose()
            ui.window.frame(FRAME)

        return frame

    ways = drawn(scene._backdrop), drawn(None), drawn(None, clears_depth=True)
    ours, least, plain = map(statistics.mean, milliseconds(ui.window, *ways, clock=clock))
    return Figure(
        "A frame of the Glacier's first level, with its backdrop",
        f"{ours:.2f} ms ({ours / plain:.2f} times)",
        f"with none, and Arcade's own clear: {plain:.2f} ms (with ours: {least:.2f} ms)",
        "at most 1.1 times",
        ours <= 1.1 * plain,
    )


def bare(window, sprites, view):
    """A function that does nothing but draw these sprites, in one list."""
    import arcade

    sprite_list = arcade.SpriteList()
    zoom, (left, top) = view.camera.cell_size / 16, view.camera.corner
    for image, x, y in sprites:
        texture = arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
        sprite_list.append(arcade.BasicSprite(texture, zoom, left + x * zoom, top + y * zoom))

    def frame():
        window.clear()
        sprite_list.draw(pixelated=True)
        window.flip()

    return frame


def sprites_of(view):
    """The view's sprites over its terrain as one sprite; and over a sprite a tile, as is usual."""
    scene, terrain = view._sprites.scene, view._sprites.scene.terrain
    sprites = [(sprite.texture.image, *sprite.position) for sprite in scene.sprites.values()]
    whole = compose(terrain, [], view.sheet)
    tiles = terrain.tiles(view.sheet, 0, 0, terrain.width, terrain.height)
    return (
        [(whole, whole.width / 2, -whole.height / 2), *sprites],
        [(tile, x * 16 + 8, -y * 16 - 8) for x, y, tile in tiles] + sprites,
    )


def milliseconds(window, *frames, clock=time.perf_counter):
    """How long each run of each function took."""
    times = [[] for _ in frames]
    for _ in range(ROUNDS):
        for frame, taken in zip(frames, times, strict=True):
            for _ in range(FRAMES_A_ROUND):
                started = clock()
                frame()
                window.ctx.finish()
                taken.append((clock() - started) * 1000)
    return times


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def slow_frames(measure, times, bare_times):
    slowest, bare_slowest = (statistics.quantiles(each, n=100)[-1] for each in (times, bare_times))
    result = f"{slowest:.1f} ms (mean {statistics.mean(times):.1f})"
    baseline = f"bare Arcade: {bare_slowest:.1f} ms"
    return Figure(measure, result, baseline, "under 16.7 ms", slowest < 16.7)


def measure():
    with driven_window(SIZE) as ui:
        window = ui.window
        window.set_vsync(False)
        rush, backdrop = rush_figure(ui), backdrop_figure(ui)
        play, small = playing(ui, maze(28, 31))
        baselines = [
            bare(window, sprites, play.game.view) for sprites in sprites_of(play.game.view)
        ]
        ours, same, tiled = milliseconds(window, small, *baselines)
        _, large = playing(ui, maze(512, 512))
        play, small = playing(ui, maze(28, 31))
        on_large, on_small = map(statistics.mean, milliseconds(window, large, small))
        memory = peak_megabytes()
        stretching = stretching_figure(ui)
        play, small = playing(ui, maze(28, 31))
        ui.resize(*FULL_HD_DEFAULT)
        small()
        baseline = bare(window, sprites_of(play.game.view)[0], play.game.view)
        in_large_window = milliseconds(window, small, baseline)

    slow = slow_frames("99% of those frames", ours, same)
    frame, same, tiled = map(statistics.mean, (ours, same, tiled))
    return [
        Figure(
            "A whole frame with HUD, 28 x 31 maze, 1280 x 720",
            f"{frame:.2f} ms ({frame / same:.2f} times)",
            f"bare Arcade, the same sprites: {same:.2f} ms (a sprite a tile: {tiled:.2f} ms)",
            "at most 1.4 times",
            frame <= 1.4 * same,
        ),
        slow,
        stretching,
        rush,
        backdrop,
        slow_frames("99% of them at 1850 x 1000", *in_large_window),
        Figure(
            "A frame on a 512 x 512 maze",
            f"{on_large:.2f} ms ({on_large / on_small:.2f} times)",
            f"28 x 31 in the same window: {on_small:.2f} ms",
            "at most 2 times",
            on_large <= 2 * on_small,
        ),
        Figure("Peak memory with that maze", f"{memory:.0f} MB", "", "under 500 MB", memory < 500),
    ]
