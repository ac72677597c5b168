"""Hot reloading of a level in play, when its file or one of its mods is saved."""

from collections.abc import Callable

from game.art import palette
from game.ui.play.gameplay import Gameplay
from game.ui.shell.level_file import LevelFile
from resources.errors import InputError, LevelError, ModError

_INTERVAL = 0.4


class Reloader:
    """Polls a level's file, and calls `carry_over` with the level's index in each new version."""

    def __init__(self, game: Gameplay, file: LevelFile, carry_over: Callable[[int], None]) -> None:
        self._game, self._file, self._carry_over = game, file, carry_over
        self._version = file.version
        self._until_look = _INTERVAL

    def update(self, seconds: float) -> None:
        self._until_look -= seconds
        if self._until_look > 0:
            return
        self._until_look = _INTERVAL
        game, file = self._game, self._file
        file.reload()
        # By version, as a screen on top of this one may have been the first to read the file.
        if file.version == self._version:
            return
        self._version = file.version
        game.problem = ""
        try:
            self._carry_over(self._new_index())
        except InputError as error:
            game.problem = f"{error}\nPlay goes on with the last good version."
            game.failure = error if isinstance(error, ModError) and error.__cause__ else None
        else:
            game.services.toast(f"Reloaded {file.path.name}", palette.GOOD)

    def _new_index(self) -> int:
        file, old = self._file, self._game.session.level
        if file.error:
            raise file.raised or LevelError(file.error)
        namesakes = [level.number for level in file.levels if level.title == old.title]
        return file.playable(namesakes[0] if len(namesakes) == 1 else old.number)
