"""The types of components' fields. Their limits are checked wherever a user supplies a value."""

from typing import Annotated, Literal

from msgspec import Meta

Direction = Literal["left", "up", "right", "down"]
DIRECTIONS: tuple[Direction, ...] = ("left", "up", "right", "down")
OFFSET: dict[Direction, tuple[int, int]] = {
    "left": (-1, 0),
    "up": (0, -1),
    "right": (1, 0),
    "down": (0, 1),
}
OPPOSITE: dict[Direction, Direction] = {
    "left": "right",
    "up": "down",
    "right": "left",
    "down": "up",
}
BY_LETTER: dict[str, Direction] = {direction[0]: direction for direction in DIRECTIONS}

Corner = Literal["top_left", "top_right", "bottom_left", "bottom_right"]
Count = Annotated[int, Meta(ge=0, le=9999)]
Points = Annotated[int, Meta(ge=0, le=1_000_000)]
Coordinate = Annotated[int, Meta(ge=-9999, le=9999)]

# The titles below let tools tell these from plain numbers and text.
Deadline = Annotated[int, Meta(ge=0, title="deadline")]  # A value of `World.now`.
KindName = Annotated[str, Meta(min_length=1, title="kind")]
Selector = Annotated[tuple[str, ...], Meta(title="selector")]  # Component names and tags.
