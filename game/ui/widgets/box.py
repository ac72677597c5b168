"""Rectangles in UI units, and the cuts that lay a screen out."""

from itertools import pairwise, product
from typing import NamedTuple


class Box(NamedTuple):
    """A rectangle. The origin is at the top left, and `y` grows downward."""

    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def overlaps(self, other: "Box") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def inset(self, dx: int, dy: int | None = None) -> "Box":
        dy = dx if dy is None else dy
        width, height = max(0, self.width - 2 * dx), max(0, self.height - 2 * dy)
        return Box(self.x + dx, self.y + dy, width, height)

    def centred(self, width: int, height: int) -> "Box":
        """A box in the middle of this one, and no larger."""
        width, height = min(width, self.width), min(height, self.height)
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        return Box(x, y, width, height)

    def clear_of(self, other: "Box", room: "Box") -> "Box":
        """This box, moved within `room` no further than it must to cover the least of `other`."""
        xs = (self.x, other.x - self.width, other.right)
        ys = (self.y, other.y - self.height, other.bottom)
        places = [
            self._replace(
                x=max(room.x, min(x, room.right - self.width)),
                y=max(room.y, min(y, room.bottom - self.height)),
            )
            for x, y in product(xs, ys)
        ]

        def cost(box: Box) -> tuple[int, int]:
            across = max(0, min(box.right, other.right) - max(box.x, other.x))
            down = max(0, min(box.bottom, other.bottom) - max(box.y, other.y))
            return across * down, abs(box.x - self.x) + abs(box.y - self.y)

        return min(places, key=cost)

    def columns(self, count: int, gap: int = 0) -> list["Box"]:
        edges = [self.x + (self.width + gap) * index // count for index in range(count + 1)]
        return [Box(x, self.y, end - x - gap, self.height) for x, end in pairwise(edges)]

    # Each split returns the strip that was asked for, then the rest.

    def split_top(self, height: int) -> tuple["Box", "Box"]:
        x, y, width, whole = self
        height = max(0, min(height, whole))
        return Box(x, y, width, height), Box(x, y + height, width, whole - height)

    def split_bottom(self, height: int) -> tuple["Box", "Box"]:
        rest, strip = self.split_top(self.height - height)
        return strip, rest

    def split_left(self, width: int) -> tuple["Box", "Box"]:
        x, y, whole, height = self
        width = max(0, min(width, whole))
        return Box(x, y, width, height), Box(x + width, y, whole - width, height)

    def split_right(self, width: int) -> tuple["Box", "Box"]:
        rest, strip = self.split_left(self.width - width)
        return strip, rest
