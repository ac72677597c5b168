"""A move before it is made: the wish for it, and then who would go where."""

from dataclasses import dataclass
from typing import Literal

from components.values import Direction
from resources.events import Refusal

Cause = Literal["walk", "push", "pull", "slide", "drag", "drive"]


@dataclass(slots=True)
class MoveIntent:
    """An actor's wish to take a step in this tick."""

    entity: int
    direction: Direction
    may_push: bool = False
    head_start: int = 0  # Thousandths of a tick saved in real time.
    optional: bool = False  # If refused, it waits for the other optional ones and tries again.


@dataclass(slots=True)
class Veto:
    """A reason to refuse a step, and the cell to blame if that is not the mover's own."""

    reason: str
    cell: int


@dataclass(slots=True, eq=False)
class Step:
    """One entity's part in a plan."""

    entity: int
    origin: int
    target: int  # Set when the step is routed.
    direction: Direction
    cause: Cause
    optional: int | None = None  # The optional mover that this step stands or falls with.
    via: tuple[int, ...] = ()  # The portals that it passes through.


class Plan:
    """The steps of one move, all taken or none. The first is that of the entity that asked."""

    __slots__ = (
        *("_cells", "steps", "movers", "may_push", "refusal", "cleared"),
        *("left_behind", "has_fallback", "is_fallback", "head_start"),
        "__dict__",  # A mod may leave a note on a plan, for its own `react`.
    )

    def __init__(self, cells: dict[int, int], first: Step, may_push: bool) -> None:
        self._cells = cells
        self.steps = [first]
        self.movers = {first.entity}
        self.may_push = may_push
        self.refusal: Refusal | None = None
        self.cleared: tuple[int, ...] = ()  # Entities that will be gone, so are in nobody's way.
        self.left_behind: tuple[int, ...] = ()  # Optional movers that have been refused.
        self.has_fallback = False  # A system could route this another way if it is refused...
        self.is_fallback = False  # ...and this is that second try.
        self.head_start = 0  # Thousandths of a tick saved in real time.

    def add(self, entity: int, behind: Step, cause: Cause = "drag", optional: bool = False) -> None:
        """Move an entity the same way as the step `behind`, unless it is moving already.

        If an optional mover is refused, the plan goes ahead without it and all that it brought.
        """
        if entity in self.movers or (optional and entity in self.left_behind):
            return
        cell, group = self._cells[entity], entity if optional else behind.optional
        self.steps.append(Step(entity, cell, cell, behind.direction, cause, group))
        self.movers.add(entity)

    def clear(self, entity: int) -> None:
        """Count an entity as gone. The system that says so sees to it when it reacts."""
        self.cleared += (entity,)
