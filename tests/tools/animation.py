"""Films the real window for the README: `python -m tests.tools.animation` writes play.gif again."""

import random
from pathlib import Path

from PIL import Image

from game import load
from game.levels.load import shipped_files
from tests.ui.display import driven_window
from tests.ui.samples import keys

GIF = Path(__file__).parents[2] / "docs" / "images" / "play.gif"
SIZE = (960, 600)
FRAME_SECONDS = 0.05  # Three ticks, and a whole number of a GIF's hundredths of a second.
CHASE, PUZZLE = "Just Desserts", "Standing Guard"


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

    ui.go_home()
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
    yield from film(ui, 2)


def puzzle(ui):
    ui.open(*shipped(PUZZLE))
    yield from film(ui, 0.4)
    for key in keys(ui.screen.session.level.draft.solutions[0].lower()):
        ui.press(key)
        yield from film(ui, 0.15)
    yield from film(ui, 0.5)


def chase(ui):
    """The start of the level's stored win."""
    from game.play.history import CONTROLS
    from game.play.recording import stored_wins

    ui.open(*shipped(CHASE))
    controller = ui.screen.game.controller
    session = controller.session
    codes = stored_wins(session.level)[0].codes(session.level)

    def steer():
        session.pressed, session.held, _ = CONTROLS[next(codes)]

    controller._sync = steer
    controller.stop_waiting()
    yield from film(ui, 5)


def world_map(ui):
    ui.go_home()
    ui.click_text("Campaign")
    for _ in range(3):
        yield from film(ui, 0.4)
        ui.press("PageDown")
    yield from film(ui, 0.4)


def quantized(frames):
    """One palette for a scene and no dithering, so that a frame stores only what moved."""
    samples = frames[::6]
    strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for row, frame in enumerate(samples):
        strip.paste(frame, (0, row * SIZE[1]))
    colours = strip.quantize(255, Image.Quantize.MEDIANCUT)
    return [frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames]


def main():
    random.seed(1)
    with driven_window(SIZE) as ui:
        ui.resize(*SIZE)
        ui.services.preferences.change(mute=True, dead_end_warning=False)
        scenes = (quantized([*scene(ui)]) for scene in (chase, puzzle, world_map, maze))
        frames = [frame for scene in scenes for frame in scene]
    first, *rest = frames
    first.save(GIF, save_all=True, append_images=rest, duration=FRAME_SECONDS * 1000, loop=0)
    print(f"{GIF}: {len(frames) * FRAME_SECONDS:.1f} s, {GIF.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
