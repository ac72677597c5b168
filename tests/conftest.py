import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure():
    """Run in the background, we ignore some signals, and so would the games that tests signal."""
    for number in (getattr(signal, name) for name in ("SIGINT", "SIGHUP") if hasattr(signal, name)):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)  # Unlike ignoring, a handler is not inherited.


def pytest_itemcollected(item):
    if "display" in item.fixturenames:
        item.add_marker("window")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the user's saves, settings and mods."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CHOMPOBAN_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def corpus():
    """The folder of other people's level files, which is not part of this project."""
    folder = os.environ.get("CHOMPOBAN_CORPUS")
    if not folder or not Path(folder).is_dir():
        pytest.skip("CHOMPOBAN_CORPUS does not name a folder of outside level files")
    return Path(folder)
