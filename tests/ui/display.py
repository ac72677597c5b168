"""A display for window tests and benchmarks."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

_kept_alive = []


def open_display():
    """Connect to a display, and say whether there is one.

    An Xvfb of our own comes first, so that test processes do not fight over the keyboard focus or
    take it from the user. It ends by itself when this process does, however that happens.
    """
    if _kept_alive or sys.platform != "linux":
        return True
    if shutil.which("Xvfb"):
        reader, writer = os.pipe()
        # With -r a key does not repeat, however long a busy machine takes to let go of it.
        options = f"-displayfd {writer} -screen 0 3840x2160x24 -nolisten tcp -terminate -r"
        quiet = subprocess.DEVNULL
        server = subprocess.Popen(
            ["Xvfb", *options.split()], pass_fds=[writer], stdin=quiet, stdout=quiet, stderr=quiet
        )
        os.close(writer)
        with os.fdopen(reader) as pipe:
            number = pipe.readline().strip()
        if not number:
            raise RuntimeError("Xvfb did not start")
        os.environ["DISPLAY"] = f":{number}"
        _kept_alive.append(server)
    if not os.environ.get("DISPLAY"):
        return False
    import pyglet

    _kept_alive.append(pyglet.display.get_display())
    return True


@contextmanager
def driven_window(size):
    """A driver on a window and saves of its own, for a script that runs outside pytest."""
    if not open_display():
        sys.exit("This needs a display or Xvfb")
    from game.ui.shell.window import GameWindow
    from tests.ui.driver import Driver

    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, CHOMPOBAN_HOME=folder),
        closing(GameWindow(size)) as window,
        closing(Driver(window, Path(folder))) as ui,
    ):
        yield ui
