"""The arcade mazes and the first chapter."""

from itertools import combinations

from components import Ghost, HouseDoor, NoTurn, Pellet, Player, PowerPellet, Slows
from game.play.session import Session
from systems.helpers.houses import find_houses
from tests.autopilot.shipped import ARCADE, FIRST_CHAPTER, MIXED, each, replayed


def cells_with(world, component):
    return {world.cells[entity] for entity, _ in world.each(component)}


def corridors(world):
    doors = cells_with(world, HouseDoor)
    (start,) = cells_with(world, Player)
    return set(world.grid.flood(start, lambda cell: cell not in doors))


@each(ARCADE + FIRST_CHAPTER + MIXED)
def test_the_recording_wins_within_par_and_loses_no_life(level):
    session, events = replayed(level)
    assert level.title and level.pack.title and level.pace == "realtime"
    assert session.world.tally.status == "won"
    assert session.world.tick <= level.rules.par
    assert "caught" not in events


@each(ARCADE + FIRST_CHAPTER)
def test_corridors_reach_all_the_food_are_one_cell_wide_and_have_no_dead_end(level):
    world = (session := Session(level)).world
    grid, floor = session.world.grid, corridors(world)
    assert cells_with(world, Pellet) | cells_with(world, PowerPellet) <= floor
    for cell in floor:
        right, down = grid.next["right"][cell], grid.next["down"][cell]
        assert len(floor.intersection(grid.neighbours(cell))) >= 2, grid.xy(cell)
        assert not {right, down, grid.next["down"][right]} <= floor, grid.xy(cell)


@each(ARCADE)
def test_an_arcade_maze_has_every_part(level):
    session = Session(level)
    world, grid = session.world, session.world.grid
    assert 27 <= level.width <= 29 and 29 <= level.height <= 31
    assert 220 <= level.counts["pellet"] <= 280
    assert (level.counts["power_pellet"], level.counts["fruit_spot"]) == (4, 1)
    assert (level.rules.difficulty, level.rules.win) == (1, ("pellets", "power_pellets"))

    (house,) = find_houses(world)
    housed = {
        world.kind_of(ghost).name: world.cells[ghost] in house.cells
        for ghost, _ in world.each(Ghost)
    }
    assert housed == {"chaser": False, "ambusher": True, "flanker": True, "shy": True}

    floor = corridors(world)
    mouths = {
        cell
        for cell in floor
        if any(side in floor and grid.distance(cell, side) > 1 for side in grid.neighbours(cell))
    }
    assert mouths and mouths <= cells_with(world, Slows)
    signs = cells_with(world, NoTurn)
    assert signs and all(grid.next["up"][sign] in floor for sign in signs)


def test_there_are_enough_arcade_mazes_and_no_two_are_alike():
    assert len(ARCADE) >= 5
    assert (ARCADE[0].width, ARCADE[0].height) == (28, 31)
    sessions = [Session(level) for level in ARCADE]
    plans = [set(map(each.world.grid.xy, corridors(each.world))) for each in sessions]
    for first, second in combinations(plans, 2):
        assert len(first & second) < len(first | second) / 2


def test_the_first_chapter_teaches_with_wanderers_before_its_one_hunter():
    *gentle, last = FIRST_CHAPTER
    assert all(level.rules.hint for level in FIRST_CHAPTER)
    assert all("ghost" in level.counts and "chaser" not in level.counts for level in gentle)
    assert last.counts["chaser"] == 1
