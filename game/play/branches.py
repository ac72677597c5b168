"""Copies of a game take turns in one world.

A world with its systems is dear to build, and a search wants thousands of positions. So a copy is
only a `Branch`: a history, and a form for each entity, most of them shared with other branches.
Before a branch is used it is checked out, which changes the entities that differ and no others.
"""

from collections import deque
from operator import itemgetter

from game.play.feed import EntityFeed
from game.play.forms import (
    ABSENT,
    Form,
    Values,
    form_of,
    resource_reader,
    restore_form,
    restore_values,
)
from game.play.recording import record_timeline
from game.play.session import Session
from resources.catalogue import stray_attributes
from resources.state import RESOURCES
from systems.schedule import BUILT_IN

_SEQUENCES = list, tuple, deque, set, bytearray


class Branch:
    """One game's session and, as of the last `SharedWorld.catch_up`, its position."""

    __slots__ = ("feed", "forms", "journal", "kept", "refusal", "resources", "session", "tick")

    def __init__(self, session: Session) -> None:
        self.session = session
        self.journal = session.simulation.journal
        self.tick, self.refusal = session.world.tick, session.world.refusal
        self.forms: dict[int, Form] = {}
        self.resources: list[Values] = []
        self.kept: object = None  # By mods, where the journal does not see it.
        self.feed: EntityFeed | None = None  # A game that is only played pays for none of this.

    def replayed(self) -> Session:
        """The same game in a world of its own, at the cost of its length."""
        old = self.session
        new = record_timeline(old).replay(old.level)
        new.seek(self.tick)
        new.world.refusal = self.refusal
        new.pressed, new.held, new.action = old.pressed, old.held, old.action
        return new


class SharedWorld:
    """A world, and the branch that it shows. It is freed with the last game that holds it."""

    def __init__(self, session: Session) -> None:
        self.simulation = session.simulation
        self.world = session.world
        self.current = Branch(session)
        self._mods = [s for s in self.simulation.scheduler.systems if type(s) not in BUILT_IN]
        # A form holds only fields, yet a mod can write to other attributes.
        modded = self.world.catalogue.components.values() if self._mods else ()
        self._has_strays = any(map(stray_attributes, modded))
        self._resources = resource_reader(self.world)
        self._reindexed = self.world.reindexed

    def catch_up(self) -> Branch:
        """The current branch, with its position brought up to date."""
        world, branch = self.world, self.current
        if self._mods:
            branch.kept = self._kept_by_mods()
        if branch.feed is None or world.reindexed != self._reindexed:
            branch.feed, branch.forms = EntityFeed(branch.session.watch()), {}
            branch.feed.entities.update(world.cells)
        if changed := branch.feed.entities:
            forms = branch.forms
            with world:
                for entity in changed:
                    forms[entity] = form = form_of(world, entity)
                    if form is ABSENT:
                        del forms[entity]
            changed.clear()
        branch.resources = self._resources()
        branch.tick, branch.refusal = world.tick, world.refusal
        return branch

    def fork(self) -> Branch:
        """A copy of the current branch."""
        branch = self.catch_up()
        twin = Branch(branch.session.fork())
        twin.journal = branch.journal.since(0)
        twin.forms, twin.resources, twin.kept = branch.forms.copy(), branch.resources, branch.kept
        twin.feed = EntityFeed(twin.session.watch())
        return twin

    def check_out(self, new: Branch) -> bool:
        """Show another branch. Returns False if a mod has left a mark that this could not undo."""
        world, old = self.world, self.catch_up()
        if old.kept != new.kept:
            return False
        with world:
            for resource, was, values in zip(RESOURCES, old.resources, new.resources, strict=True):
                if was != values:
                    restore_values(world, None, resource, values)
            for entity in set(map(itemgetter(0), old.forms.items() ^ new.forms.items())):
                forms = old.forms.get(entity, ABSENT), new.forms.get(entity, ABSENT)
                restore_form(world, entity, *forms)
        self.simulation.resume(new.journal, new.tick)
        world.refusal, self.current = new.refusal, new
        return True

    def _kept_by_mods(self) -> object:
        """What differs once a mod has kept state on `self`, or changed esper's world directly."""
        with self.world:
            self.world.follow_esper()
        if self._has_strays or self.world.reindexed != self._reindexed:
            return object()
        return [_contents(vars(system)) for system in self._mods]


def _contents(value: object, depth: int = 4) -> object:
    """A copy of the containers in a value. Anything else stands for itself."""
    if depth and isinstance(value, dict):
        return {key: _contents(each, depth - 1) for key, each in value.items()}
    if depth and isinstance(value, _SEQUENCES):
        return [_contents(each, depth - 1) for each in value]
    return value
