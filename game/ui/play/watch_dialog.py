"""The list of a level's solutions and saved games, each with its counts."""

from collections.abc import Callable
from functools import partial

from game.play.recording import Recording, stored_wins
from game.play.session import Session
from game.play.stored_games import StoredGame
from game.ui.play.file_games import FileGames
from game.ui.play.progress_saver import ProgressSaver
from game.ui.shell.dialog import Dialog
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.controls import Button

_PATIENCE = 0.2  # Seconds of replaying before the list opens. The counts may follow later.


class WatchDialog(Dialog):
    """`watch` is given a recording, and whether it is a hint. `take_up` is given a saved game."""

    def __init__(
        self,
        nav: Navigator,
        services: Services,
        saver: ProgressSaver,
        stored: FileGames,
        watch: Callable[[Recording, bool], None],
        take_up: Callable[[Session], None],
    ) -> None:
        own, self._wins = saver.own_wins(), stored_wins(stored.level)
        message = "" if own else "This level has none stored, and you have not won it yet."
        if self._wins or any(win.is_hinted for win in own):
            message = "A solution that you did not find alone counts as a hint."
        super().__init__(nav, services, "Watch", message)
        self.width = 300
        self._stored, self._watch, self._take_up = stored, watch, take_up
        stored.work(_PATIENCE)
        rows = [
            Button(name, self.closing(partial(watch, recording, is_hinted)), counts)
            for name, recording, counts, is_hinted in own
        ]
        for index in range(len(self._wins)):
            choose = self.closing(partial(self._open, index))
            rows.append(Button(partial(self._name, index), choose, partial(self._counts, index)))
        self.form.set([*self.form.widgets, *rows, Button("Back", self.closing(None))])
        saved = (n for n, game in enumerate(stored.games) if game.result == "unfinished")
        if (first := next(saved, None)) is not None:  # Enter then gives nothing away.
            self.form.focus(rows[len(own) + first])

    @property
    def is_busy(self) -> bool:
        return self._stored.is_busy

    def _game(self, index: int) -> StoredGame | None:
        return self._stored.games[index] if self._stored.games else None

    def _name(self, index: int) -> str:
        is_saved = (game := self._game(index)) and game.result == "unfinished"
        number = f" {index + 1}" if self._wins[1:] else ""
        return ("Continue saved game" if is_saved else "The level's solution") + number

    def _counts(self, index: int) -> str:
        if not (game := self._game(index)):
            return "…" * self.is_busy
        counts = f"{game.moves} moves, {game.pushes} pushes"
        return f"Fails after {game.moves} moves" if game.reason else counts

    def _open(self, index: int) -> None:
        if (game := self._game(index)) and game.result == "unfinished":
            session = self._wins[index].replay(self._stored.level)
            session.seek(game.position)
            self._take_up(session)
        else:
            self._watch(self._wins[index], True)
