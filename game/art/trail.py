"""Where a world's road runs on its map, and where each stop stands."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, pairwise, permutations, product

from game.levels.campaign import CampaignWorld, Stop

Point = tuple[int, int]  # From the top left.

_MARGIN = 22
_LEAST_ROW = 54  # Room for a side level between two rows of the road.
_CLEARANCE = 25  # Wanted between a side level and anything else.
_SPURS = (28, 34, 42, 52)
_WAYS = {"l": (-1, 0), "u": (0, -1), "r": (1, 0), "d": (0, 1)}


class Trail:
    """A road that winds down a map of any size, with the side levels on spurs off it."""

    def __init__(self, world: CampaignWorld, width: int, height: int) -> None:
        self.world, self.width, self.height = world, width, height
        path = world.path
        rows = round(math.sqrt(len(path) * height / width))
        self.road = list(self._wind(max(1, min(rows, height // _LEAST_ROW))))
        lengths = [0.0, *accumulate(math.dist(*pair) for pair in pairwise(self.road))]
        # The set piece is larger, and stands further from the stop before it.
        pitch = (lengths[-1] - _MARGIN) / (len(path) - 0.7)
        self.along = {
            stop: bisect_left(lengths, _MARGIN + pitch * index) for index, stop in enumerate(path)
        }
        self.along[path[-1]] = len(self.road) - 1
        self.places = {stop: self.road[index] for stop, index in self.along.items()}
        self.joins: dict[Stop, Stop] = {}  # What each side level's spur comes from.
        for stop in world.stops:
            if stop.side:
                self._branch(stop)

    def clearance(self, point: Point) -> float:
        """How far a point is from the road, the stops and the map's edge."""
        x, y = point
        edge = min(x, y, self.width - x, self.height - y) + _CLEARANCE // 2
        road = min(math.dist(point, other) for other in self.road[::4]) + 4
        return min(edge, road, *(math.dist(point, other) for other in self.places.values()))

    def route(self, start: Stop, end: Stop) -> list[Point]:
        """The way between two stops, by the spurs and the road."""
        if start == end:
            return [self.places[end]]
        if start.side and not self._leads_to(start, end):
            onward = self.joins[start]
            return line(self.places[start], self.places[onward]) + self.route(onward, end)
        if end.side:
            before = self.joins[end]
            return self.route(start, before) + line(self.places[before], self.places[end])
        first, last = self.along[start], self.along[end]
        return self.road[min(first, last) : max(first, last) + 1][:: 1 if first < last else -1]

    def towards(self, start: Stop, direction: str) -> Stop | None:
        """Where an arrow key leads. Each stop that is joined to `start` has a key of its own."""
        x, y = self.places[start]

        def bearing(stop: Stop, way: str) -> float:
            """1 for a stop that lies straight that way, and -1 for one behind."""
            (x2, y2), (dx, dy) = self.places[stop], _WAYS[way]
            return ((x2 - x) * dx + (y2 - y) * dy) / (math.hypot(x2 - x, y2 - y) or 1)

        joined = [stop for stop in self.places if self._are_joined(start, stop)]
        keys = max(permutations(_WAYS, len(joined)), key=lambda k: sum(map(bearing, joined, k)))
        if direction in keys:
            return joined[keys.index(direction)]
        ahead = [stop for stop in self.places if bearing(stop, direction) > 0.6]
        return min(ahead, key=lambda stop: math.dist((x, y), self.places[stop]), default=None)

    def _are_joined(self, first: Stop, second: Stop) -> bool:
        if first.side or second.side:
            return self.joins.get(first) == second or self.joins.get(second) == first
        return abs(first.number - second.number) == 1

    def _leads_to(self, start: Stop, end: Stop) -> bool:
        return end.side and (self.joins[end] == start or self._leads_to(start, self.joins[end]))

    def _wind(self, rows: int) -> Iterator[Point]:
        """Rows from side to side, joined by bends. All sway alike, so they stay apart."""
        pitch = self.height / rows
        bend = min(round(pitch / 2), 40)
        left, right = _MARGIN + bend, self.width - _MARGIN - bend
        sway, waves = min(pitch / 7, 16), math.tau / max(150, self.width / 2.6)

        def swayed(x: float, y: float) -> Point:
            return round(x), round(y + 3 + sway * math.sin(x * waves + self.world.number * 2))

        for row in range(rows):
            y, way, is_last = (row + 0.5) * pitch, -1 if row % 2 else 1, row == rows - 1
            start, end = (left, right)[::way]
            for x in range(start if row else 0, end + way * (bend - 14) * is_last, way):
                yield swayed(x, y)
            steps = 0 if is_last else round(pitch * 1.6)
            for angle in (math.pi * step / steps for step in range(steps)):
                yield swayed(
                    end + way * bend * math.sin(angle), y + pitch * (1 - math.cos(angle)) / 2
                )

    def _branch(self, stop: Stop) -> None:
        """Put a side level in the clear, beside its stop or else another side level of it."""
        root = self.world.path[max(0, stop.number - 1)]
        starts = [root, *(other for other in self.joins if other.number == stop.number)]
        # With two spurs at most, a stop has no more neighbours than there are arrow keys.
        starts = [start for start in starts if list(self.joins.values()).count(start) < 2]
        choices = []
        for start, length, turn in product(starts, _SPURS, range(16)):
            (x, y), angle = self.places[start], turn * math.tau / 16
            point = round(x + length * math.cos(angle)), round(y + length * math.sin(angle))
            room = self.clearance(point)
            taken = [self.places[other] for other, join in self.joins.items() if join == start]
            is_crowded = any(math.dist(point, other) < 1.4 * length for other in taken)
            is_under_token = abs(point[0] - x) < 20 and point[1] < y
            cost = -min(room, _CLEARANCE), is_crowded, is_under_token, start != root, length, -room
            choices.append((cost, point, start))
        _, self.places[stop], self.joins[stop] = min(choices)


def line(start: Point, end: Point) -> list[Point]:
    """Points about a pixel apart."""
    steps = max(1, round(math.dist(start, end)))
    (x, y), (x2, y2) = start, end
    return [(x + (x2 - x) * at // steps, y + (y2 - y) * at // steps) for at in range(steps + 1)]
