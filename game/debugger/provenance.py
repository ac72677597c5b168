"""Who changed this? The last change of each field, from the journal."""

from typing import NamedTuple

from game.play.session import Session
from resources.catalogue import field_names
from resources.journal import CELL


class Origin(NamedTuple):
    """Who made a change, and when."""

    system: str
    tick: int


class Provenance:
    """Follows one entity, or the resources if `entity` is None."""

    def __init__(self, session: Session, entity: int | None) -> None:
        self._session, self._entity = session, entity
        self._feed = session.watch()
        self._origins: dict[tuple[str, str | None], Origin] = {}
        self._read_up_to = 0
        self.refresh()

    def refresh(self) -> None:
        """Read what is new in the journal, or all of it after a jump in time."""
        session = self._session
        if self._feed.take().jumped:
            self._origins, self._read_up_to = {}, 0
        found: dict[tuple[str, str | None], Origin] = {}
        for tick, change in session.history.latest_changes(self._entity, session.unfinished):
            if tick < self._read_up_to:
                break
            whole = () if change.field else (CELL, *field_names(change.component))
            for field in (change.field, *whole):
                if (key := (change.component.__name__, field)) not in found:
                    found[key] = Origin(change.system, tick)
        self._origins |= found
        self._read_up_to = session.world.tick

    def origin(self, component: str, field: str | None = None) -> Origin | None:
        """Of a field, or with none, of the component's coming or going. None means set-up.

        A position changes as a whole, in the field `CELL`.
        """
        return self._origins.get((component, field))

    def came_or_went(self) -> set[str]:
        """The components that have been added or removed at some time."""
        return {component for component, field in self._origins if field is None}
