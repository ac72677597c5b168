"""A recording played a tick at a time, for tools that look at every change."""

from collections.abc import Iterator

from game.levels.level import Level
from game.play.history import CONTROLS
from game.play.recording import Recording, misfit
from game.play.session import Session
from resources.errors import InputError
from resources.journal import Journal

_MOST_COPIED = 1_900_000  # Components: a crate in every cell of the largest board.


def check_room_for_copy(level: Level) -> None:
    """A comparison or a trace holds everything twice, which must still fit in a gigabyte."""
    if level.size > _MOST_COPIED:
        raise InputError(
            f"level {level.number} has {level.size:,} components, "
            f"past the limit of {_MOST_COPIED:,} for a comparison or a trace"
        )


class Rerun:
    """A replay that bypasses the session's history, so any length takes the same memory."""

    def __init__(self, level: Level, recording: Recording, lenient: bool = False) -> None:
        """If `lenient`, an edit that does not fit is skipped."""
        self._level, self._lenient = level, lenient
        self._simulation = Session(
            level, recording.seed, recording.disabled, recording.score
        ).simulation
        self.world = self._simulation.world
        self._codes = recording.completed_codes(level)
        self._interventions = recording.interventions()

    def ticks(self) -> Iterator[Journal]:
        """Play on, giving each tick's changes, with the toggles and edits that followed it.

        The first is tick 0. The last may be a refused move, which has none.
        """
        yield self._finish_tick()
        for code in self._codes:
            if self.world.tally.status != "playing":
                return
            if not self._simulation.step(*CONTROLS[code]):
                yield Journal()
                return
            yield self._finish_tick()

    def _finish_tick(self) -> Journal:
        world = self.world
        for intervention in self._interventions.get(world.tick, ()):
            try:
                intervention.apply(world)
            except InputError as error:
                if not self._lenient:
                    raise misfit(self._level, world.tick, error) from None
        return world.journal.cut()
