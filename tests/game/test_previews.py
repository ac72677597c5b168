"""A preview says what the ghost then does, and leaves the game as it was."""

import random

import pytest

from components import Ghost
from game import loads
from game.mod import System, Target
from game.play.previews import MOST_GHOSTS, previews
from game.play.session import Session
from game.play.snapshot import state_of
from tests import boards

BOARDS = [
    "#########/#P..+..C#/#.#.#.#.#/#A..o..F#/#.#.#.#.#/#Y.....M#/#########",
    "#########/#P.O#B.C#/#.___.>.#/#.S.=.+A#/#########",
]


def session_of(board, **settings):
    return Session(boards.level(board, pace="turns", **settings))


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("seed", range(4))
def test_each_ghost_ends_the_turn_where_its_preview_said(board, seed):
    session, draws, checked = session_of(board), random.Random(seed), 0
    world = session.world
    for _ in range(60):
        before = state_of(world)
        shown, cells = previews(session), dict(world.cells)
        assert state_of(world) == before
        if not session.move(letter := draws.choice("lurdw")):
            continue
        if world.tally.status != "playing":
            session.seek(world.tick - 1)
            continue
        for each in shown:
            ends = [step.cell for step, letters in each.steps.items() if letter in letters]
            assert [world.cells[each.ghost]] == (ends or [cells[each.ghost]])
            assert not (each.rests and ends)
            checked += 1
    assert checked >= 20


def test_a_step_that_depends_on_the_move_says_on_which():
    session = session_of("#######/#..P..#/#.###.#/#.....#/###C###/#######")
    session.move("w")
    (preview,) = previews(session)
    ways = {step.direction: letters for step, letters in preview.steps.items()}
    assert (ways, preview.is_sure, preview.target) == ({"left": "lw", "right": "r"}, False, (3, 1))


def test_a_ghost_that_is_shut_in_rests_and_a_phantom_does_not():
    assert [each.rests for each in previews(session_of("#P.+C#M+.#"))] == [True, False]


@pytest.mark.parametrize(("gap", "target"), [(8, (1, 0)), (7, (0, 1))])
def test_the_shy_ghost_shows_its_radius_and_backs_off_inside_it(gap, target):
    (preview,) = previews(session_of("#P" + "." * (gap - 1) + "Y#"))
    assert (preview.shy_within, preview.target) == (8, target)


def test_there_are_none_in_real_time_or_for_a_crowd():
    assert not previews(Session(boards.level("#P..C#", pace="realtime")))
    crowd = session_of("#P.." + "C" * (MOST_GHOSTS + 1) + "#")
    assert crowd.world.count(Ghost) > MOST_GHOSTS
    assert not previews(crowd)


def test_a_mods_rule_shows_in_it_and_does_not_count_it_as_a_move():
    class Lure(System):
        name = "lure"

        def setup(self):
            self.turns, self.ticks = 0, []
            self.world.add(self.world.each(Ghost)[0][0], Target(7, 0))

        def process(self):
            self.turns += 1
            self.ticks.append(self.world.tick)

    text = boards.level_text("#P..C...#", pace="turns")
    session = Session(loads(text, lambda registry: registry.system(Lure))[0])
    assert previews(session)[0].target == (7, 0)
    session.move("w")
    (lure,) = (each for each in session.simulation.scheduler.systems if each.name == "lure")
    assert (lure.turns, lure.ticks) == (1, [1])
