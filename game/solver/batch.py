"""Solve many levels, in this process or spread over several."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait

from game.levels.level import Level
from game.solver.answer import Answer, Optimal
from game.solver.budget import MEMORY_LIMIT, Progress
from game.solver.processes import Worker
from game.solver.solve import solve
from resources.catalogue import WALL
from resources.errors import InputError

MOST_JOBS = 16

# Bytes that a process takes before it has searched at all, and the least worth searching with.
_PROCESS_SIZE = 30_000_000
_LEVEL_SIZE = 3500
_CELL_SIZE = 150
_ENTITY_SIZE = 1200
_LEAST_SEARCH_SIZE = 50_000_000


@dataclass(frozen=True)
class Job:
    """The arguments of `solve` that every level of a batch shares."""

    seconds: float
    optimal: Optimal = None
    disabled: tuple[str, ...] = ()
    seed: int | None = None

    def do(self, level: Level, progress: Progress, most_memory: int) -> Answer:
        return solve(level, progress=progress, most_memory=most_memory, **vars(self))


def solve_all(
    levels: Sequence[Level], job: Job, jobs: int, progress: Progress
) -> Generator[Answer, None, None]:
    """The answers in the levels' order. Closing the generator stops its processes."""
    jobs, most_memory = share_memory(levels, jobs)
    if jobs == 1:
        yield from (job.do(level, progress, most_memory) for level in levels)
        return
    pool = _Pool(levels, job, jobs, most_memory)
    try:
        for index in range(len(levels)):
            while index not in pool.answers:
                pool.work()
                progress(sum(pool.states.values()))
            yield pool.answers.pop(index)
    finally:
        pool.close()


def share_memory(levels: Sequence[Level], jobs: int) -> tuple[int, int]:
    """How many of the jobs fit in memory, and the bytes left for each one's search."""
    drafts = levels[0].pack.drafts
    idle = _PROCESS_SIZE + sum(_LEVEL_SIZE + sum(map(len, draft.rows)) for draft in drafts)
    world = max(map(_world_size, levels))
    room = MEMORY_LIMIT - idle  # The process that hands the levels out holds them too.
    jobs = min(jobs, len(levels), MOST_JOBS, room // (idle + world + _LEAST_SEARCH_SIZE))
    share = room // jobs - idle if jobs > 1 else room
    return max(jobs, 1), max(share - world, _LEAST_SEARCH_SIZE)


def _world_size(level: Level) -> int:
    entities = sum(count for kind, count in level.counts.items() if kind != WALL)
    return _CELL_SIZE * level.width * level.height + _ENTITY_SIZE * entities


class _Pool:
    """A pool of worker processes that each solve one level at a time."""

    def __init__(self, levels: Sequence[Level], job: Job, size: int, most_memory: int) -> None:
        self.answers: dict[int, Answer] = {}
        self.states: dict[int, int] = {}
        self._size = size
        self._brief = (levels, job, most_memory)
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
    levels, job, most_memory = pipe.recv()
    while True:
        try:
            pipe.send(job.do(levels[pipe.recv()], pipe.send, most_memory))
        except InputError as error:
            pipe.send(error)
