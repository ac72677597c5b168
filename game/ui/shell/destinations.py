"""Where the player can go, as data. `game.ui.routes` makes a screen of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from game.formats.draft import Legend
from game.levels.level import Level
from game.play.recording import Recording
from game.play.session import Session
from game.ui.shell.level_file import LevelFile


@dataclass(frozen=True)
class Destination:
    """A screen to show, with all that is needed to build it."""


class Title(Destination):
    """The title menu."""


class Lobby(Destination):
    """Arcade mode's options and top ten."""


class Mods(Destination):
    """The list of mods."""


class Settings(Destination):
    """The player's settings."""


@dataclass(frozen=True)
class Help(Destination):
    """How to play. With a level, only that level's tiles are explained."""

    level: Level | None = None


@dataclass(frozen=True)
class Browse(Destination):
    """The level browser, by default at the first unsolved level."""

    file: LevelFile | None = None
    index: int = 0


@dataclass(frozen=True)
class PlayLevel(Destination):
    """A level of a file, played for records. If the file is a recording, its replay."""

    file: LevelFile
    index: int


@dataclass(frozen=True)
class PlayArcade(Destination):
    """A game of arcade mode."""

    mazes: Sequence[Level]


@dataclass(frozen=True)
class Playtest(Destination):
    """A game that stores nothing."""

    session: Session
    on_win: Callable[[Session], object] | None = None


@dataclass(frozen=True)
class Replay(Destination):
    """A recording, played back."""

    file: LevelFile
    level: Level
    recording: Recording


@dataclass(frozen=True)
class Edit(Destination):
    """The editor, by default on a new pack."""

    path: Path | None = None
    number: int | None = None
    format: str | None = None
    legend: Legend | None = None


def destination_for(file: LevelFile) -> Destination:
    """A file of one level plays at once, and a collection opens in the browser."""
    return PlayLevel(file, file.playable(None)) if len(file.levels) == 1 else Browse(file)
