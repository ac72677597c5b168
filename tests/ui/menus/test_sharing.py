"""Zips in the window, and the questions that opening a file can raise."""

import pytest

from game.ui.play.sharing import save_recording
from game.ui.shell.destinations import Browse, Edit, Mods
from tests.zips import CART, PACK, png, python_cart, unzipped, write_files, write_zip

ONE_LEVEL = PACK.partition('[[level]]\ntitle = "Lane"')[0]


@pytest.fixture
def ran(tmp_path):
    return tmp_path / "ran"


def coded(path, ran, pack=ONE_LEVEL, extra=""):
    return write_zip(path, {"pack.toml": pack, "mods/cart.py": python_cart(ran) + extra})


def is_playing(ui):
    return hasattr(ui.screen, "session") and "cart" in ui.screen.session.level.counts


def test_a_zips_code_is_asked_about_once_and_again_when_it_changes(ui, tmp_path, home, ran):
    path = coded(tmp_path / "a.zip", ran)
    ui.app.dropped([path])
    assert ui.shows("a.zip brings Python code: mods/cart.py") and ui.layout_faults() == []
    ui.press("Enter")
    assert not ran.exists()
    ui.app.dropped([path])
    ui.press("Down", "Enter")
    assert is_playing(ui)
    recording = save_recording(ui.screen.session)
    ui.relaunch()
    for same in (recording, coded(tmp_path / "b.zip", ran, ONE_LEVEL.replace("Yard", "Dock"))):
        ui.app.dropped([same])
        assert is_playing(ui)
    ran.unlink()
    ui.app.dropped([coded(path, ran, extra="# changed")])
    assert ui.shows("Run its code?") and not ran.exists()


def test_the_browser_lists_a_zip_without_running_it(ui, home, ran):
    path = coded(home / "levels" / "gift.zip", ran, PACK)
    ui.app.push(Browse(ui.services.library.file(path)))
    assert ui.shows("has not run") and not ran.exists()
    ui.press("Enter")
    ui.click_text("Run it, and remember")
    assert ui.shows("Yard") and ui.shows("Lane")


def test_a_zip_in_play_has_its_sheet_and_reloads(ui, tmp_path):
    files = {"mods/cart.toml": CART, "sheets/night.png": png("blue", (256, 16))}
    ui.open(path := write_zip(tmp_path / "a.zip", {"p": f'sheet = "night"\n{PACK}', **files}))
    assert ui.screen.game.view.sheet.name == "night"
    write_zip(path, {"p": PACK.replace("#PC@#", "#P  C@#"), **files})
    ui.wait_until(lambda: ui.screen.session.level.width == 7)


def test_mods_at_hand_are_offered_and_then_the_level_opens(ui, home, tmp_path, ran):
    write_files(home, {"mods/cart.py": python_cart(ran)})
    files = {"p.toml": ONE_LEVEL.replace('"cart"', '"cart", "van"'), "mods/van.toml": "[kind.van]"}
    ui.app.dropped([write_files(tmp_path, files) / "p.toml"])
    assert ui.shows("switched off: cart.py, van.toml") and not ran.exists()
    ui.click_text("Enable")
    assert is_playing(ui)
    recording = save_recording(ui.screen.session)
    ui.relaunch()
    ui.app.dropped([recording])
    assert is_playing(ui)
    ui.app.push(Mods())
    ui.click_text("van")
    assert ui.services.settings.mods == ("cart",)


def test_a_mod_that_does_not_load_is_not_enabled(ui, home):
    write_files(home, {"mods/cart.py": "1 / 0"})
    ui.app.dropped([ui.write(ONE_LEVEL)])
    ui.click_text("Enable")
    assert ui.shows("ZeroDivisionError") and ui.services.settings.mods == ()


def test_the_editor_exports_a_zip_and_asks_before_it_opens_one_with_code(ui, home, ran):
    write_files(home, {"mods/cart.py": python_cart(ran), "levels/yard.toml": PACK})
    ui.services.preferences.change(mods=["cart"])
    ui.app.push(Edit(home / "levels/yard.toml"))
    ui.press("Ctrl+E", "Enter")
    path = home / "levels/yard.zip"
    assert set(unzipped(path)) == {"pack.toml", "mods/cart.py"}
    ui.app.dropped([path])
    ui.click_text("Run it, and remember")
    assert ui.screen.work.file.path == path
