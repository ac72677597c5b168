from pathlib import Path

import pytest
from PIL import Image

from game.art.layout import ROWS, TILES
from game.art.sheet import SHIPPED, load_sheet, sheet_names
from game.art.themes import THEMES
from resources.errors import InputError
from tests.tools.sheets import build_all

RED = (255, 0, 0, 255)


@pytest.fixture
def folder(home):
    (home / "sheets").mkdir(parents=True)
    return home / "sheets"


def test_the_shipped_pictures_are_what_their_text_describes():
    built = build_all()
    assert {path.stem for path in built} == {"default", "high-contrast", "logo", *THEMES}
    for path, image in built.items():
        with Image.open(path) as stored:
            assert stored.tobytes() == image.tobytes(), "run python -m tests.tools.sheets"


@pytest.mark.parametrize("name", ["default", "high-contrast"])
def test_a_shipped_sheet_has_every_tile(name):
    with Image.open(SHIPPED / f"{name}.png") as image:
        blank = [
            t for t, (x, y) in TILES.items() if not image.crop((x, y, x + 16, y + 16)).getbbox()
        ]
    assert blank == []


def test_the_manual_gives_the_layout_that_users_sheets_rely_on():
    manual = (Path(__file__).parents[2] / "docs" / "sheets.md").read_text(encoding="utf-8")
    for number, names in enumerate(ROWS):
        assert len(names) <= 16
        assert f"| {number} | {' '.join(f'`{name}`' for name in names)} |" in manual


def test_a_users_sheet_may_be_short_and_the_default_fills_its_gaps(folder):
    image = Image.new("RGBA", (256, 16))
    image.paste(RED, (0, 0, 16, 16))
    image.convert("P").save(folder / "Rosé.PNG")
    assert sheet_names() == ["default", "high-contrast", "Rosé"]
    sheet = load_sheet("Rosé")
    assert sheet.tile("wall").getpixel((0, 0)) == RED
    assert sheet.tile("wall_l") is load_sheet().tile("wall_l")
    assert sheet.tile("crate") is load_sheet().tile("crate")


def test_a_sheet_painted_all_over_for_the_released_layout_gets_the_newer_tiles(folder):
    Image.new("RGBA", (256, 160), RED).save(folder / "old.png")
    sheet = load_sheet("old")
    assert sheet.tile("covered_2").getpixel((0, 0)) == RED
    newer = list(TILES)[list(TILES).index("covered_2") + 1 :]
    assert "boulder" in newer
    assert all(sheet.tile(name) is load_sheet().tile(name) for name in newer)


def test_a_copy_that_kept_its_name_stands_beside_the_original(folder):
    Image.new("RGB", (256, 16), RED).save(folder / "default.png")
    assert load_sheet("my default").tile("wall").getpixel((0, 0)) == RED
    assert load_sheet("default").tile("wall").getpixel((0, 0)) != RED


def test_a_sheet_is_read_again_once_it_is_saved(folder):
    Image.new("RGB", (256, 16), RED).save(folder / "mine.png")
    first = load_sheet("mine")
    assert load_sheet("mine") is first
    Image.new("RGB", (256, 32), "blue").save(folder / "mine.png")
    assert load_sheet("mine").tile("wall").getpixel((0, 0)) == (0, 0, 255, 255)


@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ((128, 16), "is 256 pixels wide .* this is 128"),
        ((256, 20), "256 x 20 pixels is not a whole number"),
        ((256, 4096), "at most 2048"),
    ],
)
def test_a_sheet_of_the_wrong_size_is_refused(folder, size, cause):
    Image.new("RGBA", size).save(folder / "mine.png")
    with pytest.raises(InputError, match=f"mine.png: .*{cause}"):
        load_sheet("mine")


@pytest.mark.parametrize("length", [0, 5, 60, 900])
def test_a_cut_off_file_is_refused(folder, length):
    (folder / "mine.png").write_bytes((SHIPPED / "default.png").read_bytes()[:length])
    with pytest.raises(InputError, match=r"mine\.png: not a readable PNG"):
        load_sheet("mine")


def test_an_unknown_sheet_gets_the_nearest_name():
    with pytest.raises(InputError, match="the nearest is 'high-contrast'"):
        load_sheet("hi-contrast")
