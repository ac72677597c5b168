"""Takes the debugger's screenshots for the manual: `python -m tests.tools.debugger_pictures`."""

import tempfile
from contextlib import chdir
from pathlib import Path

from resources.files import DATA
from tests.ui.debugger.test_lesson import follow
from tests.ui.debugger.test_tabs import way_down_to
from tests.ui.display import driven_window

IMAGES = Path(__file__).parents[2] / "docs" / "images"
# By the lesson's step, and the row of its table.
AFTER_ROWS = {(5, 1): "why-not", (6, 1): "inspect", (8, 0): "what-if", (9, 2): "step"}
AFTER_ROWS |= {(14, 1): "traceback"}


def take(ui, name):
    ui.wait(6)  # Until any toast has gone.
    for _ in range(60):
        ui.window.frame(1 / 60)
    ui.screenshot().quantize(255).save(IMAGES / f"debugger-{name}.png", optimize=True)


def take_all(ui):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for row in follow(ui):
            if row in AFTER_ROWS:
                take(ui, AFTER_ROWS[row])

    ui.relaunch()
    ui.play((DATA / "levels" / "90-lesson.toml").read_text(encoding="utf-8"))
    ui.press("R", "F1", "1")
    ui.press(*way_down_to(ui, "pellet_pickup"), "Enter", "D")
    take(ui, "systems")

    ui.resize(1920, 1080)
    ui.play((DATA / "arcade.toml").read_text(encoding="utf-8"))
    ui.press("F1", "Left", "6", *["Enter", "Down"] * 5)
    ui.wait(8)
    ui.press("F5")
    take(ui, "overlays")


if __name__ == "__main__":
    with driven_window((1280, 720)) as driver:
        take_all(driver)
