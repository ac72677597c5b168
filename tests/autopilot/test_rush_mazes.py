"""Rush's mazes, and the autopilot that plays them. `verify` replays their stored runs."""

import shutil
from functools import cache

import pytest

from components import Absorbs, Block, Gate, Kickable, Pellet, Player, Refills
from components.values import DIRECTIONS
from game import load
from game.autopilot.lanes import LONGEST_LANE, Lanes
from game.autopilot.pilot import RUSH_DELAY, Autopilot, fly
from game.cli.autopilot import main
from game.editor.opening import open_document
from game.levels.load import RUSH_FILE
from game.play.recording import record, stored_wins
from game.play.session import Session
from game.play.snapshot import state_of
from game.play.verification import fault_of
from tests.autopilot.rush_players import MAZES, STUCK, Camper, Pacifist, play, resting_places
from tests.boards import level
from tests.editor.desk import put
from tests.systems.test_interface import copies, undeclared_writes  # noqa: F401 (a fixture)

ICEHOUSE = MAZES[0]
each_maze = pytest.mark.parametrize("maze", MAZES, ids=lambda maze: maze.title)


def cells_with(maze, *components):
    """For the board and then each pattern, the cells that hold one of these."""
    size = maze.width * maze.height
    found = [set() for _ in range(maze.rules.patterns + 1)]
    for cell, stack in maze.stacks():
        if any(kind.has(component) for kind in stack for component in components):
            found[cell // size].add(cell % size)
    return found


def reached(ways, start, shut):
    found = [start]
    for cell in found:
        found += (to for to in set(ways[cell].values()) if to not in found and to not in shut)
    return set(found)


@cache
def opening():
    return record(fly(Session(ICEHOUSE, 0), RUSH_DELAY, ticks=1500))


@each_maze
def test_a_maze_has_a_stored_five_minute_run_and_medals_that_rise(maze):
    (run,) = stored_wins(maze)
    assert (maze.width, maze.height, run.ending.status, run.ticks) == (21, 15, "won", 18_000)
    bronze, silver, gold = maze.rules.medals
    assert 0 < bronze < silver < gold and bronze < run.ending.score


@each_maze
def test_every_pattern_can_be_cleared_with_all_gates_shut_and_all_pits_open(maze):
    lanes, (start,) = Lanes(maze), cells_with(maze, Player)[0]
    shut = set().union(*cells_with(maze, Gate, Absorbs))
    open_cells = reached(lanes.player, start, shut)
    assert set().union(*cells_with(maze, Pellet, Refills)) <= open_cells
    for cell in reached(lanes.player, start, ()):
        assert start in reached(lanes.player, cell, shut), "the player could be shut in"
        assert start in reached(lanes.ghost, cell, shut), "a ghost could be shut in"


@each_maze
def test_every_pattern_has_pellets_and_ice_in_each_half_and_the_boards_walls(maze):
    for cells in (*cells_with(maze, Pellet), *cells_with(maze, Kickable)):
        assert min(sum((cell % 21 < 10) == left for cell in cells) for left in (True, False)) >= 4
    walls = Session(maze).world.grid.walls
    assert not any(walls[cell] for cells in cells_with(maze, Pellet, Block) for cell in cells)


@each_maze
def test_a_puck_slides_for_ever_only_between_belts(maze, monkeypatch):
    monkeypatch.setattr("game.autopilot.lanes.LONGEST_LANE", longest := 4 * LONGEST_LANE)
    lanes = Lanes(maze)
    furthest = max(len(lanes.lane(cell, way)) for cell in lanes.player for way in DIRECTIONS)
    assert (furthest == longest) == (maze.title == "Carousel")


@each_maze
def test_a_short_soak_refills_and_leaves_no_ghost_stuck(maze):
    run = play(maze, 1, ticks=1800)
    assert run.events["refilled"] and run.events["crushed"] and run.longest["stuck"] < STUCK


def test_the_soak_would_see_a_stuck_ghost():
    rows = list(ICEHOUSE.draft.rows)
    rows[5] = rows[5].replace("=", "#")
    assert play(ICEHOUSE.with_draft(rows=tuple(rows)), 0, ticks=1400).longest["stuck"] > STUCK


def test_the_pacifist_eats_but_touches_no_block():
    events = play(ICEHOUSE, 0, Pacifist, ticks=900).events
    assert events["pellet"] > 30 and not events["kicked"]


def test_the_camper_stands_still():
    corner = 13 * 21 + 19
    assert corner in resting_places(Lanes(ICEHOUSE))
    session = Session(ICEHOUSE, 0)
    camper, cells = Camper(session, RUSH_DELAY, corner), []
    for _ in range(240):
        camper.steer()
        session.tick()
        cells.append(session.world.cells[session.world.each(Player)[0][0]])
    assert set(cells[180:]) == {corner}


@pytest.mark.parametrize("delay", [0, RUSH_DELAY])
def test_the_autopilot_takes_its_delay_to_react(delay):
    corridor = level("#P" + "." * 20 + "A#", kinds='[kind.all]\nsymbol = "A"\nRefills = {}')
    session = Session(corridor, 0)
    pilot, world = Autopilot(session, delay), session.world
    while world.tick < 200 and session.held != "left":
        if world.tick == 20:
            with world:
                world.spawn("chaser", 7)
        pilot.steer()
        session.tick()
    assert 20 + delay < world.tick < 20 + 2 * delay + 15


def test_a_run_replays_and_rewinds():
    session = opening().replay(ICEHOUSE)
    assert opening().discrepancy(session) is None
    assert any(refills.rounds for _, refills in session.world.each(Refills))
    end = state_of(session.world)
    session.seek(0)
    assert state_of(session.world) == state_of(Session(ICEHOUSE, 0).world)
    session.seek(1500)
    assert state_of(session.world) == end


def test_the_systems_declare_what_they_write_and_work_as_mods(copies):  # noqa: F811
    assert set(undeclared_writes(ICEHOUSE, opening())) == set()
    assert opening().discrepancy(opening().replay(load(RUSH_FILE, copies)[0])) is None


def test_the_autopilot_remakes_a_run(tmp_path):
    first = "[[level]]".join(RUSH_FILE.read_text(encoding="utf-8").split("[[level]]")[:2])
    brief = '[level.kind.rusher]\nextends = "rusher"\nTimer = { turns = 10 }\n'
    (path := tmp_path / "brief.toml").write_text(first + brief, encoding="utf-8")
    assert main([str(path)]) == 0
    (maze,) = load(path)
    assert stored_wins(maze)[0].ticks == 300 and fault_of(maze) is None


def test_the_editor_paints_a_pattern(tmp_path):
    document = open_document(shutil.copyfile(RUSH_FILE, tmp_path / "mine.toml")).document
    put(document, (9, 15 + 13), "puck")
    assert (13 * 21 + 9, "puck") in Session(document.level()).world.grid.patterns[0]
