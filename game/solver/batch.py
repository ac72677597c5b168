"""Solve many levels, in this process or spread over several."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait

from game.level import Level
from game.solver import budget
from game.solver.answer import Answer, Optimal
from game.solver.budget import Progress
from game.solver.processes import Worker
from game.solver.solve import solve
from resources.errors import InputError

MOST_JOBS = 16
_PROCESS_SIZE = 30_000_000  # Bytes that a process takes before it has searched at all.


@dataclass(frozen=True)
class Job:
    seconds: float
    optimal: Optimal = None
    disabled: tuple[str, ...] = ()
    seed: int | None = None

    def do(self, level: Level, progress: Progress) -> Answer:
        return solve(
            level,
            self.seconds,
            self.optimal,
            disabled=self.disabled,
            seed=self.seed,
            progress=progress,
        )


def solve_all(
    levels: Sequence[Level], job: Job, jobs: int, progress: Progress
) -> Generator[Answer, None, None]:
    """The answers in the levels' order. Closing the generator stops its processes."""
    jobs = min(jobs, len(levels), MOST_JOBS)
    if jobs == 1:
        yield from (job.do(level, progress) for level in levels)
        return
    pool = _Pool(levels, job, jobs)
    try:
        for index in range(len(levels)):
            while index not in pool.answers:
                pool.work()
                progress(sum(pool.states.values()))
            yield pool.answers.pop(index)
    finally:
        pool.close()


class _Pool:
    def __init__(self, levels: Sequence[Level], job: Job, size: int) -> None:
        self.answers: dict[int, Answer] = {}
        self.states: dict[int, int] = {}
        self._size = size
        # The processes share the memory that one search may have.
        self._brief = (levels, job, budget.MEMORY_LIMIT // size - _PROCESS_SIZE)
        self._waiting = list(reversed(range(len(levels))))
        self._workers: dict[Connection, Worker] = {}
        self._busy: dict[Connection, int] = {}

    def work(self) -> None:
        """Keep every process busy, and wait for word from one."""
        new: list[Connection] = []
        while len(self._workers) < self._size and len(new) < len(self._waiting):
            worker = Worker(_serve)
            self._workers[worker.pipe] = worker
            new.append(worker.pipe)
        for pipe in new:
            _send(pipe, self._brief)
        for pipe in self._workers:
            if self._waiting and pipe not in self._busy:
                self._busy[pipe] = self._waiting.pop()
                _send(pipe, self._busy[pipe])
        ready = wait(list(self._busy))
        for pipe in [pipe for pipe in self._busy if pipe in ready]:
            self._hear(pipe)

    def close(self) -> None:
        for worker in self._workers.values():
            worker.close()

    def _hear(self, pipe: Connection) -> None:
        try:
            message = pipe.recv()
        except (EOFError, ConnectionError):
            # The system killed it, most likely for memory.
            self._workers.pop(pipe).close()
            message = Answer("gave_up", None, 0, 0, 0)
        if isinstance(message, InputError):
            raise message
        if isinstance(message, int):
            self.states[self._busy[pipe]] = message
        else:
            self.states.pop(self._busy[pipe], None)
            self.answers[self._busy.pop(pipe)] = message


def _send(pipe: Connection, message: object) -> None:
    with suppress(ConnectionError):  # A process that has died is noticed when it is listened to.
        pipe.send(message)


def _serve(pipe: Connection) -> None:
    levels, job, budget.MEMORY_LIMIT = pipe.recv()
    while True:
        try:
            pipe.send(job.do(levels[pipe.recv()], pipe.send))
        except InputError as error:
            pipe.send(error)
