"""A position as a small value that can be hashed, and that the world can be put back into.

Everything is learnt from the journal, so a mod's components need no help. Each entity or resource
that has ever changed gets a slot, and a position is a tuple with a `Piece` for each slot.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any

from components import Eyes, Fruit, Position, Scared
from game.levels.fields import titled
from resources.catalogue import values_of
from resources.grid import OFF_BOARD
from resources.journal import CELL, Journal
from resources.state import Fright, Release, Wave
from resources.world import World

Owner = int | type  # An entity, or the class of a resource.
Parts = Mapping[type, Mapping[str, Any]]
# What about an owner can bear on the outcome, given its parts; None if nothing.
StateKey = Callable[[Owner, Parts], Hashable]
Pieces = tuple["Piece", ...]

# The timers of the modelled systems, which care only how long each has to run.
DEADLINES: dict[type, list[str]] = {
    timer: titled(timer, "deadline") for timer in (Scared, Eyes, Fruit, Fright, Wave, Release)
}


class Form:
    """All of one owner's components but its position. Equal forms are one object."""

    __slots__ = ("bridges", "deadlines", "owner", "parts", "pieces", "state_key")

    def __init__(self, owner: Owner, parts: Parts, state_key: Hashable) -> None:
        self.owner = owner
        self.parts = parts
        self.state_key = state_key
        self.deadlines = [parts[part][name] for part in parts for name in DEADLINES.get(part, ())]
        self.pieces: dict[int, Piece] = {}
        self.bridges: dict[Form, Journal] = {}


class Piece:
    """A form in a cell. Adding up the random `code`s of a position's pieces gives its key."""

    __slots__ = ("after", "cell", "code", "form")

    def __init__(self, form: Form, cell: int, code: int) -> None:
        self.form = form
        self.cell = cell
        self.code = code
        self.after: dict[Hashable, Piece] = {}  # What each change has been seen to make of it.


class Tracker:
    """Moves a world between positions, unjournalled. The `walker`'s cell is left out of keys."""

    def __init__(self, world: World, state_key: StateKey, walker: int) -> None:
        self._world = world
        self._state_key = state_key
        self._walker = walker
        self._forms: dict[tuple[Owner, str], Form] = {}
        self._codes: dict[Hashable, int] = defaultdict(partial(random.Random(0).getrandbits, 128))
        self._timed: set[int] = set()  # The slots that have had a deadline.
        self.slots: dict[Owner, int] = {}
        self.root: list[Piece] = []
        self.shown: list[Piece] = []  # What the world holds now.
        self.size = 0  # Bytes that are new since someone last zeroed this.
        self.track(walker)

    def track(self, owner: Owner) -> int:
        """Give a slot to an owner that has never changed, and so is as it was at the root."""
        world = self._world
        found = world.components_of(owner) if isinstance(owner, int) else [world.resource(owner)]
        parts = {type(part): values_of(part) for part in found if not _is_position(type(part))}
        slot = self.slots[owner] = len(self.root)
        cell = world.cells.get(owner, OFF_BOARD) if isinstance(owner, int) else OFF_BOARD
        self.root.append(self._piece(self._form(owner, parts), cell))
        self.shown.append(self.root[slot])
        return slot

    def track_before(self, changes: Journal, owner: Owner) -> int:
        """As `track`, while the world shows changes that are to be taken back."""
        self._world.undo(changes)
        try:
            return self.track(owner)
        finally:
            self._world.redo(changes)

    def changed(self, piece: Piece, component: type, field: str | None, value: Any) -> Piece:
        """The piece after one change of the journal."""
        if component is Position and field is not None:
            return piece.form.pieces.get(value) or self._piece(piece.form, value)
        change: Hashable = (component, field, repr(value))
        after = piece.after.get(change)
        if after is None:
            parts, cell = dict(piece.form.parts), piece.cell
            if _is_position(component):
                cell = self._world.grid.cell(value["x"], value["y"]) if value else OFF_BOARD
            elif field is not None:
                parts[component] = {**parts[component], field: value}
            elif value is None:
                del parts[component]
            else:
                parts[component] = value
            after = piece.after[change] = self._piece(self._form(piece.form.owner, parts), cell)
            self.size += 250
        return after

    def timers(self, pieces: list[Piece], now: int) -> int:
        """The part of a key that says how long each deadline has to run."""
        code = 0
        for slot in self._timed:
            if any(deadlines := pieces[slot].form.deadlines):
                code += self._codes[
                    slot, *(max(when - now, 0) if when else -1 for when in deadlines)
                ]
        return code

    def code(self, fact: Hashable) -> int:
        return self._codes[fact]

    def show(self, pieces: Pieces) -> None:
        """Put the world into a position. Slots that are newer than it are as at the root."""
        wanted = [*pieces, *self.root[len(pieces) :]]
        for old, new in zip(self.shown, wanted, strict=True):
            if old is not new:
                self._swap(old, new)
        self.shown = wanted

    def put_walker(self, cell: int) -> None:
        old = self.shown[0]
        if old.cell != cell:
            self.shown[0] = new = old.form.pieces.get(cell) or self._piece(old.form, cell)
            self._swap(old, new)

    def _swap(self, old: Piece, new: Piece) -> None:
        world, owner = self._world, old.form.owner
        if old.cell == new.cell:
            pass
        elif OFF_BOARD in (old.cell, new.cell):
            x, y = world.grid.xy(new.cell)
            place = None if new.cell == OFF_BOARD else {"x": x, "y": y}
            world.restore(owner, world.registered(Position), None, place)
        else:
            world.restore(owner, Position, CELL, new.cell)
        if old.form is not new.form:
            bridge = old.form.bridges.get(new.form)
            if bridge is None:
                bridge = old.form.bridges[new.form] = _bridge(old.form, new.form)
                self.size += 150 + 48 * len(bridge)
            world.redo(bridge)

    def _form(self, owner: Owner, parts: Parts) -> Form:
        parts = dict(sorted(parts.items(), key=lambda item: item[0].__name__))
        name = (owner, repr(parts))
        if name not in self._forms:
            form = self._forms[name] = Form(owner, parts, self._state_key(owner, parts))
            self.size += 1200 + 3 * len(name[1])
            if any(form.deadlines) and form.state_key is not None:
                self._timed.add(self.slots[owner])
        return self._forms[name]

    def _piece(self, form: Form, cell: int) -> Piece:
        if cell not in form.pieces:
            place = None if form.owner == self._walker else cell
            code = 0 if form.state_key is None else self._codes[form.state_key, place]
            form.pieces[cell] = Piece(form, cell, code)
            self.size += 400
        return form.pieces[cell]


def _is_position(component: type) -> bool:
    return component.__name__ == Position.__name__  # A mod can replace the class.


def _bridge(old: Form, new: Form) -> Journal:
    """The changes that turn one form into another."""
    entity = old.owner if isinstance(old.owner, int) else None
    changes = Journal()
    for part in {**old.parts, **new.parts}:
        before, after = old.parts.get(part), new.parts.get(part)
        if before is None or after is None:
            changes.record(("", entity, part, None, before, after))
            continue
        for field, value in after.items():
            if value != before[field]:
                changes.record(("", entity, part, field, before[field], value))
    return changes
