"""Where the player can go, as data. `game.ui.routes` makes a screen of each."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from game.formats.reading import AS_FOUND, ReadAs
from game.levels.campaign import Stop
from game.levels.level import Level
from game.play.recording import Recording
from game.play.session import Session
from game.ui.shell.level_file import LevelFile

if TYPE_CHECKING:
    from game.bot import Bot


class Destination(Struct, frozen=True):
    """A screen to show, with all that is needed to build it."""


class Title(Destination, frozen=True):
    """The title menu."""


class RushLobby(Destination, frozen=True):
    """Rush's mazes and the daily run."""


class Lobby(Destination, frozen=True):
    """Classic mode's options and top ten."""


class Mods(Destination, frozen=True):
    """The list of mods."""


class Settings(Destination, frozen=True):
    """The player's settings."""


class Help(Destination, frozen=True):
    """How to play. With a level, only that level's tiles are explained."""

    level: Level | None = None


class WorldMap(Destination, frozen=True):
    """The campaign's map, by default where the player has got to."""

    stop: Stop | None = None


class PlayStop(Destination, frozen=True):
    """A level of the campaign, after its world's card if the player is new to that world."""

    stop: Stop


class WorldCard(Destination, frozen=True):
    """The card that opens a world, and leads to this stop in it."""

    stop: Stop


class Ending(Destination, frozen=True):
    """The end of the campaign."""


class Browse(Destination, frozen=True):
    """The level browser, by default at the first of the extras."""

    file: LevelFile | None = None
    index: int = 0


class PlayLevel(Destination, frozen=True):
    """A level of a file, played for records. Or a recording's replay, or the legend form."""

    file: LevelFile
    index: int
    day: date | None = None  # For that day's daily run, in a level that is played for score.


class PlayArcade(Destination, frozen=True):
    """A game of Classic mode."""

    mazes: Sequence[Level]


class Playtest(Destination, frozen=True):
    """A game that stores nothing."""

    session: Session
    on_win: Callable[[Session], object] | None = None


class Replay(Destination, frozen=True):
    """A recording, played back."""

    file: LevelFile
    level: Level
    recording: Recording


class WatchBot(Destination, frozen=True):
    """A level of a file, played by a bot."""

    file: LevelFile
    index: int
    bot: "Bot"


class Edit(Destination, frozen=True):
    """The editor, by default on a new pack."""

    path: Path | None = None
    number: int | None = None
    how: ReadAs = AS_FOUND


def destination_for(file: LevelFile) -> Destination:
    """A file of one level plays at once, and a collection opens in the browser."""
    if file.needs_legend(0) and all(level.error for level in file.levels):
        return PlayLevel(file, 0)
    return PlayLevel(file, file.playable(None)) if len(file.levels) == 1 else Browse(file)
