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
Turn = Literal["clockwise", "anticlockwise", "back", "slash", "backslash", "flip_x", "flip_y"]
TURNED: dict[str, dict[Direction, Direction]] = {
    turn: {way: DIRECTIONS[index] for way, index in zip(DIRECTIONS, becomes, strict=True)}
    for turn, becomes in {
        "clockwise": (1, 2, 3, 0),
        "anticlockwise": (3, 0, 1, 2),
        "back": (2, 3, 0, 1),
        "slash": (3, 2, 1, 0),
        "backslash": (1, 0, 3, 2),
        "flip_x": (2, 1, 0, 3),
        "flip_y": (0, 3, 2, 1),
    }.items()
}
BY_LETTER: dict[str, Direction] = {direction[0]: direction for direction in DIRECTIONS}

Corner = Literal["top_left", "top_right", "bottom_left", "bottom_right"]
Count = Annotated[int, Meta(ge=0, le=9999)]
Points = Annotated[int, Meta(ge=0, le=1_000_000)]
Coordinate = Annotated[int, Meta(ge=-9999, le=9999)]
Name = Annotated[str, Meta(min_length=1, max_length=40)]

# The titles below let tools tell these from plain numbers and text.
Deadline = Annotated[int, Meta(ge=0, title="deadline")]  # A value of `World.now`.
Condition = Annotated[str, Meta(max_length=200, title="condition")]  # As in "keys > 0".
KindName = Annotated[str, Meta(min_length=1, title="kind")]
KindNames = Annotated[tuple[str, ...], Meta(title="kinds")]
Selector = Annotated[tuple[str, ...], Meta(title="selector")]  # Component names and tags.
