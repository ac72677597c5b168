"""Takes the screenshots of docs/debugging.md: `python -m tests.tools.debugger_pictures`."""

from pathlib import Path

from resources.files import DATA
from tests.ui.display import driven_window

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def take(ui, name):
    for _ in range(60):
        ui.window.frame(1 / 60)
    ui.screenshot().quantize(255).save(IMAGES / f"debugger-{name}.png", optimize=True)


def take_all(ui):
    ui.play((DATA / "levels" / "90-lesson.toml").read_text(encoding="utf-8"))
    ui.press("F1", "1", *["Down"] * 8, "Enter", "D")
    take(ui, "systems")
    ui.press("Enter", "R", "Escape", *["Right"] * 5, "4")
    take(ui, "why-not")
    ui.press("Down", "Down", "Enter", *["Down"] * 7, "Right", "Enter")
    take(ui, "inspect")
    ui.press("5", *["Down"] * 10, "Enter")
    take(ui, "what-if")

    ui.resize(1920, 1080)
    ui.play((DATA / "arcade.toml").read_text(encoding="utf-8"))
    ui.press("F1", "Left", "6", *["Enter", "Down"] * 5)
    ui.wait(8)
    ui.press("F5")
    take(ui, "overlays")


if __name__ == "__main__":
    with driven_window((1280, 720)) as driver:
        take_all(driver)
