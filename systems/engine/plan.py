"""A move that has been asked for but not made: who would go where."""

from typing import Literal, NamedTuple

from components.values import Direction
from resources.events import Refusal

Cause = Literal["walk", "push", "pull", "slide", "drag"]


class Veto(NamedTuple):
    """A reason to refuse a step, and the cell to blame if that is not the mover's own."""

    reason: str
    cell: int


class Step:
    """One entity's part in a plan."""

    __slots__ = ("cause", "direction", "entity", "optional", "origin", "target", "via")

    def __init__(
        self, entity: int, origin: int, direction: Direction, cause: Cause, optional: int | None
    ) -> None:
        self.entity = entity
        self.origin = origin
        self.target = origin  # Set when the step is routed.
        self.direction = direction
        self.cause = cause
        self.optional = optional  # The optional mover that this step stands or falls with.
        self.via: tuple[int, ...] = ()  # The portals that it passes through.


class Plan:
    """All of its steps are taken, or none. The first is that of the entity that asked."""

    # Few plans change these, so they are not set for each new one.
    refusal: Refusal | None = None
    cleared: tuple[int, ...] = ()  # Entities that will be gone, and so are in nobody's way.
    left_behind: tuple[int, ...] = ()  # Optional movers that have been refused.
    has_fallback = False  # A system could route this another way if it is refused...
    is_fallback = False  # ...and this is that second try.
    head_start = 0  # Thousandths of a tick saved in real time.

    def __init__(self, cells: dict[int, int], first: Step, may_push: bool) -> None:
        self._cells = cells
        self.steps = [first]
        self.movers = {first.entity}
        self.may_push = may_push

    def add(self, entity: int, behind: Step, cause: Cause = "drag", optional: bool = False) -> None:
        """Move an entity the same way as the step `behind`, unless it is moving already.

        If an optional mover is refused, the plan goes ahead without it and all that it brought.
        """
        if entity in self.movers or (optional and entity in self.left_behind):
            return
        group = entity if optional else behind.optional
        self.steps.append(Step(entity, self._cells[entity], behind.direction, cause, group))
        self.movers.add(entity)

    def clear(self, entity: int) -> None:
        """Count an entity as gone. The system that says so removes it when it reacts."""
        self.cleared += (entity,)
