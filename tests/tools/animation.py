"""Films the real window for the README: `python -m tests.tools.animation` writes play.gif again."""

import random
from pathlib import Path

from PIL import Image

from game import load
from game.levels.load import shipped_files
from tests.ui.display import driven_window
from tests.ui.samples import keys

GIF = Path(__file__).parents[2] / "docs" / "images" / "play.gif"
SIZE = (800, 640)
FRAME_SECONDS = 0.05  # Three ticks, and a whole number of a GIF's hundredths of a second.
PUZZLE, MIXED = "Two Abreast", "Loading Dock"


def shipped(title):
    """The file and the number of the level with this title."""
    places = ((path, level) for path in shipped_files() for level in load(path))
    return next((path, level.number) for path, level in places if level.title == title)


def film(ui, seconds):
    for _ in range(round(seconds / FRAME_SECONDS)):
        ui.wait(FRAME_SECONDS)
        yield ui.screenshot()


def hand_over(ui):
    """Have the autopilot steer before each tick of the game on screen."""
    from game.autopilot.pilot import Autopilot

    controller = ui.screen.game.controller
    autopilot = Autopilot(controller.session)
    controller._sync = autopilot.steer
    controller.stop_waiting()


def maze(ui):
    from components import Scared

    ui.click_text("Classic")
    ui.click_text("Start")
    hand_over(ui)
    world = ui.screen.session.world
    lead_in = []
    # The first power pellet once the ghosts are out, with the second that leads up to it.
    while world.tick < 400 or world.count(Scared):
        ui.wait()
    while not world.count(Scared):
        assert world.tally.status == "playing", "No power pellet was left to film"
        lead_in = [*lead_in[-24:], *film(ui, FRAME_SECONDS)]
    yield from lead_in
    yield from film(ui, 3)


def puzzle(ui):
    ui.open(*shipped(PUZZLE))
    yield from film(ui, 0.4)
    for key in keys(ui.screen.session.level.draft.solutions[0].lower()):
        ui.press(key)
        yield from film(ui, 0.15)
    yield from film(ui, 0.5)


def mixed(ui):
    """The level's stored win, from just before its first push."""
    from game.play.recording import stored_wins

    ui.open(*shipped(MIXED))
    play = ui.screen
    session = stored_wins(play.session.level)[0].replay(play.session.level)
    session.seek(0)
    while not session.world.tally.pushes:
        session.advance()
    session.seek(session.world.tick - 60)
    play.game.start(play.controller_for(session, play.game.timestep))
    play.game.controller.step = session.advance
    play.game.controller.stop_waiting()
    yield from film(ui, 4.5)


def save(frames):
    """One palette for all and no dithering, so pixels stay exact and a frame stores what moved."""
    samples = frames[::6]
    strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for row, frame in enumerate(samples):
        strip.paste(frame, (0, row * SIZE[1]))
    colours = strip.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(GIF, save_all=True, append_images=rest, duration=FRAME_SECONDS * 1000, loop=0)


def main():
    random.seed(1)
    with driven_window(SIZE) as ui:
        ui.resize(*SIZE)
        ui.services.preferences.change(mute=True, dead_end_warning=False)
        frames = [*maze(ui), *puzzle(ui), *mixed(ui)]
    save(frames)
    print(f"{GIF}: {len(frames) * FRAME_SECONDS:.1f} s, {GIF.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
