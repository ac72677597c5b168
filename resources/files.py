"""Where shipped data and the user's own files are."""

import os
from importlib.resources import files
from pathlib import Path

import platformdirs

DATA = Path(str(files("resources") / "data"))


def home() -> Path:
    """The folder for saves, settings and the user's levels, mods, sheets and recordings."""
    chosen = os.environ.get("CHOMPOBAN_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("chompoban", appauthor=False)
