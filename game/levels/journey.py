"""How far a player has come in the campaign. It reads no level that it is not asked about."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.levels.campaign import Stop, all_stops, next_stop, whole_path
from game.saves.progress import Progress, Summary


class Totals(NamedTuple):
    """The counts for some stops."""

    levels: int
    solved: int
    stars: int
    with_hints: int  # Of those solved.


class Journey:
    """A player's records and place in the campaign. `key_of` gives a stop's key in `progress`."""

    def __init__(self, progress: Progress, key_of: Callable[[Stop], str]) -> None:
        self._progress, self._key_of = progress, key_of

    def record(self, stop: Stop) -> Summary:
        return self._progress.summary(self._key_of(stop))

    def totals(self, stops: Iterable[Stop]) -> Totals:
        records = [self.record(stop) for stop in stops]
        return Totals(
            len(records),
            sum(record.solved for record in records),
            sum(record.par_met for record in records),
            sum(record.only_with_hints for record in records),
        )

    def visit(self, stop: Stop, won: bool = False) -> None:
        self._progress.record_visit(stop.name, won)

    @property
    def has_begun(self) -> bool:
        return bool(self._visits()) or self.current() != whole_path()[0]

    def has_entered(self, world: int) -> bool:
        return any(stop.world == world for stop, _ in self._visits())

    def current(self) -> Stop | None:
        """The stop last played, or the next if that was won. None comes after the last of all."""
        for stop, won in self._visits():
            return next_stop(stop, 1) if won else stop
        if not self._progress.summaries():
            return whole_path()[0]
        # Release 1.0 kept no place, and went to the first level that was not solved.
        return next((stop for stop in whole_path() if not self.record(stop).solved), None)

    def next_goal(self) -> Stop | None:
        """The first stop still to solve, with the path first, or else the first with no star."""
        stops = (*whole_path(), *all_stops())
        unsolved = (stop for stop in stops if not self.record(stop).solved)
        unstarred = (stop for stop in all_stops() if not self.record(stop).par_met)
        return next(unsolved, None) or next(unstarred, None)

    def _visits(self) -> list[tuple[Stop, bool]]:
        """Latest first, without stops that the campaign no longer has."""
        stops = {stop.name: stop for stop in all_stops()}
        return [(stops[name], won) for name, won in self._progress.visits() if name in stops]
