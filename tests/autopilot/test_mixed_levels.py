"""The levels that need blocks and running together."""

import pytest

from components import Ghost, Goal
from game.autopilot.pilot import fly
from game.autopilot.puzzle import Puzzle
from game.play.recording import record, stored_wins
from game.play.session import Session
from tests import boards
from tests.autopilot.forts import MOST_SHELTER, sheltered_share
from tests.autopilot.players import play_heedlessly
from tests.autopilot.shipped import MIXED, PLANNED, each, replayed, titled


def test_there_are_enough_and_each_has_a_line_of_teaching():
    assert len(MIXED) >= 10
    assert len({level.pack.title for level in MIXED}) >= 2
    assert all(level.rules.hint for level in MIXED)


@each(PLANNED)
def test_it_needs_a_push_even_with_no_ghosts(level):
    puzzle = Puzzle(level)
    assert puzzle.pushes_left(puzzle.start) >= 1


@each(PLANNED)
def test_no_fort_makes_it_trivial(level):
    assert sheltered_share(level) <= MOST_SHELTER


@each(PLANNED)
def test_a_player_who_ignores_the_ghosts_loses(level):
    assert play_heedlessly(level).world.tally.status == "lost"


@pytest.mark.parametrize("title", ["Moving Day", "Two-Way Door", "Cold Shoulder", "Curling"])
def test_the_recording_is_the_autopilots_own_at_200_ms(title):
    (stored,) = stored_wins(level := titled(title))
    assert record(fly(Session(level, stored.seed), delay=12)) == stored


@pytest.mark.parametrize(
    ("title", "event"),
    [
        ("Two-Way Door", "spent"),
        ("Hold the Gate", "gate_opened"),
        ("Night Watch", "gate_shut"),
        ("Drawbridge", "absorbed"),
        ("Cold Shoulder", "ghost_eaten"),
        ("The Long Gallery", "ghost_eaten"),
    ],
)
def test_the_recording_uses_what_the_level_teaches(title, event):
    assert event in replayed(titled(title))[1]


@pytest.mark.parametrize(
    ("title", "system"),
    [("Loading Dock", "sliding"), ("Special Delivery", "portals"), ("Curling", "sliding")],
)
def test_the_recording_fails_without_the_featured_system(title, system):
    (stored,) = stored_wins(level := titled(title))
    session = Session(level, stored.seed, [system])
    for code in stored.codes(level):
        session.play(code)
    assert session.world.tally.status != "won"


def test_the_sprinters_end_up_walled_off():
    world = replayed(titled("Shut the Door"))[0].world
    sprinters = [each for each, _ in world.each(Ghost) if world.kind_of(each).name == "sprinter"]
    _, goal_row = world.grid.xy(world.cells[world.each(Goal)[0][0]])
    assert len(sprinters) == 2
    assert all(world.grid.xy(world.cells[each])[1] < goal_row for each in sprinters)


@pytest.mark.parametrize(("ghost", "is_trivial"), [("C", True), ("M", False)])
def test_the_fort_search_finds_a_ghost_lured_into_a_dead_end_unless_it_is_a_phantom(
    ghost, is_trivial
):
    board = f"#########/#{ghost}....###/#.###.###/#.P.+ @ #/#.###.###/#.....###/#########"
    assert (sheltered_share(boards.level(board)) > MOST_SHELTER) == is_trivial


def test_the_fort_search_finds_a_room_that_the_player_can_seal_from_inside():
    board = "##########/#....#  C#/#.##.# # #/#.P.+@   #/#.##.#####/#....#####/##########"
    assert sheltered_share(boards.level(board)) > 0.9
