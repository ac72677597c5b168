"""Any world that the campaign may hold fits on its map, and every stop can be reached."""

import math
import random
from itertools import combinations, pairwise
from pathlib import Path

import pytest

from game.art.trail import Trail
from game.levels.campaign import CampaignWorld, Stop, worlds

# The room for the map in windows from 800 x 600 up, wide and tall.
SIZES = [(400, 190), (511, 273), (440, 252), (490, 312), (533, 336), (450, 690), (700, 312)]


def world_of(seed):
    luck = random.Random(seed)
    length = luck.choice([1, 2, 9, *range(13, 23)])
    crowded = luck.randint(1, length)
    sides = [luck.choice([crowded, crowded, luck.randint(1, length)]) for _ in range(4)]
    numbers = sorted([*((n, False) for n in range(1, length + 1)), *((n, True) for n in sides)])
    stops = (Stop(1, *each, Path(), str(index)) for index, each in enumerate(numbers))
    return CampaignWorld(seed % 6 + 1, "", "", "", tuple(stops))


@pytest.mark.parametrize("size", SIZES)
def test_stops_stand_apart_on_the_map_and_the_arrow_keys_reach_them_all(size):
    for world in (*worlds(), *map(world_of, range(8))):
        trail = Trail(world, *size)
        assert set(trail.places) == set(world.stops)
        assert all(10 <= x <= size[0] - 10 for x, _ in trail.places.values())
        assert all(10 <= y <= size[1] - 10 for _, y in trail.places.values())
        assert min(math.dist(*pair) for pair in combinations(trail.places.values(), 2)) >= 22
        reached = [world.path[0]]
        for stop in reached:
            reached += {trail.towards(stop, way) for way in "lurd"} - {None, *reached}
        assert set(reached) == set(world.stops)


def test_a_route_runs_from_stop_to_stop_without_a_jump():
    trail = Trail(world_of(3), 490, 312)
    for start, end in combinations(trail.places, 2):
        for first, last in ((start, end), (end, start)):
            route = trail.route(first, last)
            assert (route[0], route[-1]) == (trail.places[first], trail.places[last])
            assert max(math.dist(*pair) for pair in pairwise(route)) < 4
