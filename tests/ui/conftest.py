import os
import random

import pytest

from tests.ui.display import open_display


@pytest.fixture(autouse=True)
def same_luck():
    """The window draws a fresh seed for each real-time game, and a maze for the title."""
    random.seed(1)


@pytest.fixture(scope="session")
def display():
    if not open_display():
        excuse = pytest.fail if os.environ.get("CI") else pytest.skip
        excuse("Window tests need a display or Xvfb")


@pytest.fixture(scope="session")
def window(display):
    """The one window of this process: making one takes as long as dozens of tests."""
    from game.ui.shell.window import GameWindow

    window = GameWindow((1280, 720))
    yield window
    window.close()


@pytest.fixture
def ui(window, tmp_path, home):
    """A fresh application at its title menu."""
    from tests.ui.driver import Driver

    driver = Driver(window, tmp_path)
    yield driver
    driver.close()
