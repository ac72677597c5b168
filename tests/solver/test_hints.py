import multiprocessing
import time
from contextlib import suppress

import pytest

from game import load
from game.play.recording import record
from game.play.session import Session
from game.solver import hint_server
from game.solver.answer import Answer, DeadEnd, Failure, Hint
from game.solver.hint_client import HintClient
from game.solver.hint_server import HintServer, Question
from game.solver.solve import solve_position
from game.solver.waypoints import waypoints_of
from tests.solver.tools import ENDLESS, turn_based
from tests.solver.workers import reply_of

ROOM = "      /P +  @/      "


def after(moves, board=ROOM, **options):
    session = Session(turn_based(board, **options))
    assert all(map(session.move, moves))
    return session


def ask(topic, session):
    return HintServer(session.level).answer(Question(topic, record(session)))


@pytest.fixture
def client():
    others = multiprocessing.active_children()
    client = HintClient()
    yield client
    client.close()
    assert set(multiprocessing.active_children()) <= set(others)


def test_a_hint_runs_up_to_the_next_push():
    assert ask("hint", after("")) == Hint("solved", "rR", 0)
    assert ask("hint", after("rr")) == Hint("solved", "R", 2)


def test_a_hint_with_no_push_left_runs_to_the_win():
    assert ask("hint", after("", "P .")) == Hint("solved", "rr", 0)


def test_following_hints_wins():
    session = after("", "      / + H  /P@  @ /      ")
    server = HintServer(session.level)
    for _ in range(20):
        hint = server.answer(Question("hint", record(session)))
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


def test_a_late_switch_outlasts_the_look_at_the_stored_solution():
    session = after("du", "P#+ @/     ", solution="drrrrul")
    session.set_system("collision", False)
    assert ask("hint", session).moves == "rR"


class Player:
    """Asks about a dead end after each step. Once `is_hard`, a search takes all its time."""

    def __init__(self, monkeypatch, board):
        self.session, self.now, self.searches = after("", board), 0, []
        self.is_hard, self.patience = True, 60
        self._server = HintServer(self.session.level, clock=lambda: self.now)
        self._solve = hint_server.solve_position
        monkeypatch.setattr(hint_server, "solve_position", self._search)

    def play(self, moves):
        for move in moves:
            assert self.session.move(move)
            verdict = None
            with suppress(InterruptedError):
                verdict = self._server.answer(Question("dead_end", record(self.session)))
        return verdict

    def _search(self, session, seconds, *others, **options):
        self.searches.append(seconds)
        if not self.is_hard:
            return self._solve(session, seconds, *others, **options)
        self.now += min(seconds, self.patience)
        if self.patience < seconds:
            raise InterruptedError
        return Answer("gave_up", None, 0, seconds, 0)


def test_a_hard_level_gets_one_long_search_and_then_a_glance_at_each_push(monkeypatch):
    player = Player(monkeypatch, "        /P +    @/        ")
    player.play("udud" + "rrr" + "lr")
    assert player.searches == [4, 0.2, 0.2]
    player.now += 40
    player.play("r")
    assert player.searches[3:] == [2]


def test_searches_that_are_cut_short_use_the_allowance_up_too(monkeypatch):
    player = Player(monkeypatch, ENDLESS)
    player.patience = 1
    player.play("ududud")
    assert player.searches == [4, 3, 2, 1, 0.2, 0.2]


def test_a_dead_end_is_still_seen_once_the_allowance_is_spent(monkeypatch):
    player = Player(monkeypatch, ROOM)
    player.play("urr")
    player.is_hard = False
    assert player.play("d") == DeadEnd(True, 4, 3)


def test_a_stroll_from_a_position_that_can_be_won_needs_no_search(monkeypatch):
    player = Player(monkeypatch, ROOM)
    player.is_hard = False
    assert player.play("urrrrddll") == DeadEnd(False, 9)
    assert len(player.searches) == 1


def test_a_hint_rejoins_the_stored_solution_when_no_search_can_finish(monkeypatch):
    player = Player(monkeypatch, ROOM)
    session = after("rrulldd", solution="rrrr")
    assert ask("hint", session).moves in ("urrR", "rurR", "rruR")
    assert player.searches and max(player.searches) <= hint_server.PROMPT_SECONDS


def test_waypoints_shorten_the_general_search():
    (level,) = load("Changing Shifts")
    session = Session(level)
    assert all(map(session.move, "lldurrrrlr"))
    waypoints = waypoints_of(session, ["", "lll", level.draft.solutions[0].lower()])
    assert session.world.tick == 10
    answer = solve_position(session, 60, waypoints=waypoints)
    assert answer.result == "solved"
    assert answer.states < 600


def test_only_the_latest_question_is_answered(client):
    client.ask_solution(turn_based(ENDLESS), seconds=600, optimal="moves")
    while not client.states:
        assert client.poll() is None
        time.sleep(0.01)
    client.ask_dead_end(after("urrd"))
    client.ask_hint(after("", "Ps @", mods=["sticky"], legend={"s": "sticky"}))
    assert reply_of(client) == Hint("solved", "R", 0)
    assert (client.poll(), client.busy) == (None, False)

    client.ask_solution(turn_based("P+@"))
    assert reply_of(client).moves == "R"
    client.ask_solution(turn_based("+@"))
    assert "no player" in reply_of(client).message


def test_a_mod_that_cannot_be_sent_is_reported(client):
    client.ask_hint(after("", mods=[lambda registry: None]))
    assert isinstance(reply_of(client), Failure)
