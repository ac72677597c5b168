import multiprocessing
import pickle
import threading
from multiprocessing.context import SpawnProcess

import pytest

from game import loads
from game.solver.processes import Crash, Worker
from tests.fresh_process import run_fresh
from tests.solver.workers import eventually, reply_of

LARGE = ["more than a pipe holds" * 100_000]


@pytest.fixture
def started():
    others = set(multiprocessing.active_children())
    return lambda: set(multiprocessing.active_children()) - others or None


@pytest.fixture
def worker(started):
    worker = Worker("tests.solver.workers:obey")
    yield worker
    worker.close()
    assert not started()


def result(worker, subject, order):
    worker.ask(subject, order)
    return reply_of(worker)


def test_the_process_keeps_its_subject_until_another_is_given(worker):
    subject = ["first"]
    process, _ = result(worker, subject, "a")
    assert result(worker, subject, "b") == (process, ["first", "a", "b"])
    assert result(worker, ["first"], "c") == (process, ["first", "c"])
    assert (worker.poll(), worker.busy) == (None, False)


@pytest.mark.parametrize(("order", "survives"), [("count", True), ("hang", False)])
def test_a_cancelled_call_stops_or_is_killed(worker, order, survives, monkeypatch):
    monkeypatch.setattr(worker, "_grace", 60 if survives else 0)
    before, _ = result(worker, [], "a")
    worker.ask([], order)
    eventually(lambda: worker.states or None)
    after, subject = result(worker, [], "b")
    assert (before == after, subject) == (survives, ["b"])


def test_a_process_that_dies_is_reported_and_replaced(worker):
    subject = ["kept"]
    assert "exit status 7" in result(worker, subject, "die").message
    assert result(worker, subject, "a")[1] == ["kept", "a"]


def test_a_process_killed_as_it_starts_is_reported(worker, started):
    worker.ask(LARGE, "hang")
    eventually(started).pop().kill()
    assert isinstance(reply_of(worker), Crash)


def test_closing_a_worker_as_it_starts_does_not_freeze(worker, started):
    """On Windows, a long send to a child that never took its end of the pipe lasts for ever."""
    for _ in range(3):
        worker.ask(LARGE, "hang")
        eventually(started)
        worker.close()
        assert not started()
    assert result(worker, [], "a")[1] == ["a"]


def test_the_caller_never_waits_for_a_start(worker, monkeypatch):
    returned = threading.Event()

    def slow_and_failing(_):
        assert returned.wait(60)
        raise OSError("too many processes")

    monkeypatch.setattr(SpawnProcess, "start", slow_and_failing)
    worker.ask(LARGE, "a")
    worker.close(wait=False)
    worker.ask(LARGE, "b")
    assert worker.poll() is None
    returned.set()
    assert "too many processes" in reply_of(worker).message


def test_a_level_pickles_without_the_rest_of_its_pack():
    board = "#####\n#@$.#\n#####\n\n"
    few, many = (pickle.dumps(loads(board * count)[1]) for count in (2, 500))
    assert len(many) == len(few)
    assert pickle.loads(many).number == 2


def test_asking_for_hints_does_not_import_the_solver():
    _, modules = run_fresh("import game.solver.hint_client")
    assert "game.solver.solve" not in modules
