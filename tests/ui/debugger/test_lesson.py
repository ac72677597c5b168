"""Every step of docs/lesson.md, done in the window as the page words it."""

import re
import shlex
from itertools import count
from pathlib import Path

from game.ui.shell.library import Options
from resources.files import DATA

PAGE = (Path(__file__).parents[3] / "docs" / "lesson.md").read_text(encoding="utf-8")
KEYS = {"←": "Left", "↑": "Up", "→": "Right", "↓": "Down"}
PARTS = re.compile(
    r"^```(?P<language>\w+)(?: file=(?P<file>\S+))?\n(?P<text>.*?)^```$"
    r"|^\| Do \| You see \|\n\|---\|---\|\n(?P<rows>(?:\|[^\n]*\n)+)"
    r"|^## (?P<step>\d+)\.",
    re.MULTILINE | re.DOTALL,
)


def launch(ui, command):
    _, *words = shlex.split(command)
    mods = [str(Path(words[at + 1]).absolute()) for at, w in enumerate(words) if w == "--mod"]
    ui.relaunch(Options(mods=tuple(mods), debug="--debug" in words))
    ui.open(DATA / "levels" / "90-lesson.toml" if words[0] == "--debug" else Path(words[0]))
    ui.wait()


def save(ui, path, text, is_diff):
    if is_diff:
        lines, whole = text.splitlines(keepends=True), path.read_text(encoding="utf-8")
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        assert whole.count(old) == 1
        text = whole.replace(old, new)
    path.write_text(text, encoding="utf-8")
    ui.wait(0.5)


def call_at_hand(ui):
    stepper = ui.screen.panel.state.time.stepper
    entry = stepper.log.entries[stepper.cursor]
    return f"{entry.phase} {entry.system}: {entry.words}"


def do(ui, action):
    ui.draw()
    if found := re.fullmatch(r"[Cc]lick \*\*(.*)\*\*", action):
        ui.click_text(found[1])
    elif found := re.fullmatch(r"[Cc]lick the (\w+)", action):
        world = ui.screen.session.world
        entity = min(each for each in world.cells if world.kind_of(each).name == found[1])
        ui.click(*ui.screen.game.view.camera.cell_centre(world.cells[entity]))
    elif found := re.fullmatch(r"type `(.*)`", action):
        ui.type(found[1])
    elif found := re.fullmatch(r"F9 as far as `(.*)`", action):
        ui.press("F9")
        while found[1] not in call_at_hand(ui):
            ui.press("F9")
            assert ui.screen.session.unfinished, action
    else:
        assert re.fullmatch(r"([←↑→↓] ?)+|R|F\d+|Enter|Home|PageDown", action), action
        ui.press(*(KEYS.get(key, key) for key in action.split()))
    ui.wait_until(lambda: not ui.screen.panel.is_busy)


def follow(ui):
    """Do the lesson in the current folder, giving each row's step and its place in that."""
    step, places = 0, count()
    for part in PARTS.finditer(PAGE):
        if part["step"]:
            step, places = int(part["step"]), count()
        elif part["file"]:
            save(ui, Path(part["file"]), part["text"], part["language"] == "diff")
        elif part["language"]:
            launch(ui, part["text"])
        for row in (part["rows"] or "").splitlines():
            _, actions, seen, _ = row.split("|")
            for action in actions.strip().split(", "):
                do(ui, action)
            ui.wait(0.5)
            for words in re.findall("`(.*?)`", seen):
                assert ui.shows(words), f"Step {step}: no {words!r} in {ui.texts()}"
            yield step, next(places)


def test_each_step_shows_what_the_page_says(ui, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    steps = set()
    for step, _ in follow(ui):
        steps.add(step)
        assert ui.layout_faults() == [] or ui.screen.game.problem, step
    # The fourth is a table of its own, which tests/debugger/test_manual.py plays.
    assert steps == {*range(1, 16)} - {4}
