import multiprocessing
import time

import pytest

from game.play.recording import record
from game.play.session import Session
from game.solver.answer import DeadEnd, Failure, Hint
from game.solver.hint_client import HintClient
from game.solver.hint_server import Counsel, Question
from tests.solver.tools import ENDLESS, turn_based

ROOM = "      /P +  @/      "


def after(moves, board=ROOM, **options):
    session = Session(turn_based(board, **options))
    assert all(map(session.move, moves))
    return session


def ask(topic, session):
    return Counsel(session.level).answer(Question(topic, record(session)))


def reply_of(adviser):
    deadline = time.monotonic() + 120
    while (reply := adviser.poll()) is None:
        assert adviser.busy
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return reply


@pytest.fixture
def adviser():
    others = multiprocessing.active_children()
    adviser = HintClient()
    yield adviser
    adviser.close()
    assert set(multiprocessing.active_children()) <= set(others)


def test_a_hint_runs_up_to_the_next_push():
    assert ask("hint", after("")) == Hint("solved", "rR", 0)
    assert ask("hint", after("rr")) == Hint("solved", "R", 2)


def test_a_hint_with_no_push_left_runs_to_the_win():
    assert ask("hint", after("", "P .")) == Hint("solved", "rr", 0)


def test_following_hints_wins():
    session = after("", "      / + H  /P@  @ /      ")
    counsel = Counsel(session.level)
    for _ in range(20):
        hint = counsel.answer(Question("hint", record(session)))
        assert all(map(session.move, hint.moves.lower()))
    assert session.world.tally.status == "won"


def test_a_stored_solution_is_used_only_if_it_wins():
    assert ask("hint", after("", solution="udrrrr")).moves == "udrR"
    assert ask("hint", after("", solution="udrr")).moves == "rR"


def test_a_dead_end_names_the_last_position_that_could_be_won():
    assert ask("dead_end", after("urr")) == DeadEnd(False, 3)
    assert ask("dead_end", after("urrd")) == DeadEnd(True, 4, 3)
    assert ask("dead_end", after("urrdlrlrlrlrlud")) == DeadEnd(True, 15, 3)
    assert ask("hint", after("urrdl")) == Hint("unsolvable", "", 5, 3)
    assert ask("dead_end", after("r", "P #@+")) == DeadEnd(True, 1, None)


def test_being_caught_is_a_dead_end():
    assert ask("dead_end", after("r", ".P C")) == DeadEnd(True, 1, 0)


def test_a_level_with_nothing_to_win_has_no_dead_end():
    assert not ask("dead_end", after("r", "P+ ")).dead


def test_switches_count():
    session = after("", "P#+ @")
    session.set_system("collision", False)
    assert ask("hint", session).moves == "rR"


def test_only_the_latest_question_is_answered(adviser):
    adviser.ask_solution(turn_based(ENDLESS), seconds=600, optimal="moves")
    while not adviser.states:
        assert adviser.poll() is None
        time.sleep(0.01)
    adviser.ask_dead_end(after("urrd"))
    adviser.ask_hint(after("", "Ps @", mods=["sticky"], legend={"s": "sticky"}))
    assert reply_of(adviser) == Hint("solved", "R", 0)
    assert (adviser.poll(), adviser.busy) == (None, False)

    adviser.ask_solution(turn_based("P+@"))
    assert reply_of(adviser).moves == "R"
    adviser.ask_solution(turn_based("+@"))
    assert "no player" in reply_of(adviser).message


def test_a_process_that_dies_is_reported_and_replaced(adviser):
    others = set(multiprocessing.active_children())
    adviser.ask_hint(after(""))
    (process,) = set(multiprocessing.active_children()) - others
    process.kill()
    assert isinstance(reply_of(adviser), Failure)
    adviser.ask_hint(after(""))
    assert reply_of(adviser).moves == "rR"


def test_a_mod_that_cannot_be_sent_is_reported(adviser):
    adviser.ask_hint(after("", mods=[lambda registry: None]))
    assert isinstance(reply_of(adviser), Failure)
