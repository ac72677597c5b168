"""A pack may use the pictures in its own folder, and no others."""

import os

import pytest
from PIL import Image

from game import load
from game.art.appearance import kind_appearance
from game.art.pictures import picture, problem_with
from game.art.sheet import load_sheet
from game.formats.toml.writing import inline
from game.play.recording_file import recording_text
from game.play.session import Session
from tests.boards import level_text

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
OUTSIDE = [
    "../red.png",
    "art/../../red.png",
    "..\\red.png",
    "../pack2/red.png",
    "TMP/red.png",
    "Q:\\red.png",
    "Q:red.png",
    "\\red.png",
    "\\\\server.invalid\\share\\red.png",
    "//server.invalid/share/red.png",
    "\\\\?\\Q:\\red.png",
]


@pytest.fixture
def folder(tmp_path):
    for place in (".", "pack", "pack/art", "pack2"):
        (tmp_path / place).mkdir(exist_ok=True)
        Image.new("RGB", (16, 16), "red").save(tmp_path / place / "red.png")
    return tmp_path / "pack"


def looks_of(folder, name, recorded=False):
    sheet = inline(name.replace("TMP", str(folder.parent)))
    path = folder / "pack.toml"
    text = level_text("Px", f"[kind.x]\nsymbol = 'x'\nLook = {{ sheet = {sheet} }}")
    path.write_text(text, encoding="utf-8")
    if recorded:
        path.write_text(recording_text(Session(load(path)[0])), encoding="utf-8")
    (level,) = load(path)
    assert level.error is None
    return kind_appearance(level.catalogue.kinds["x"])


def assert_stands_in(looks, cause="outside its pack's folder"):
    sheet = load_sheet()
    assert cause in problem_with(sheet, looks)
    assert picture(sheet, looks).tobytes() == sheet.tile("unknown").tobytes()


@pytest.mark.parametrize("recorded", [False, True])
@pytest.mark.parametrize("name", OUTSIDE)
def test_a_picture_outside_is_not_read(folder, name, recorded):
    assert_stands_in(looks_of(folder, name, recorded))


@pytest.mark.parametrize("name", ["red.png", "./art/red.png", "art\\red.png", "TMP/pack/red.png"])
def test_a_picture_inside_is_read(folder, name):
    assert picture(load_sheet(), looks_of(folder, name)).getcolors() == [(256, (255, 0, 0, 255))]


@posix_only
def test_links_lead_nowhere_outside_but_the_folder_may_be_one(folder):
    (folder / "link.png").symlink_to("../red.png")
    (folder / "up").symlink_to("..")
    (folder.parent / "alias").symlink_to(folder)
    for name in ("link.png", "up/red.png", "up/../red.png"):
        assert_stands_in(looks_of(folder, name))
    assert problem_with(load_sheet(), looks_of(folder.parent / "alias", "red.png")) is None


@posix_only
def test_a_pipe_is_not_waited_for(folder):
    os.mkfifo(folder / "pipe.png")
    assert_stands_in(looks_of(folder, "pipe.png"), "not a file")
