"""Solve many levels, in this process or spread over several."""

from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from dataclasses import dataclass

from game.formats.draft import Draft
from game.levels.level import Level
from game.levels.pack import LoadedPack
from game.solver.answer import Answer, Failure, Optimal
from game.solver.budget import MEMORY_LIMIT, Progress
from game.solver.processes import Crash, Worker
from game.solver.solve import solve
from resources.catalogue import WALL
from resources.errors import LevelError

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
) -> Generator[Answer | Crash, None, None]:
    """The answers in the levels' order. Closing the generator stops its processes."""
    jobs, most_memory = share_memory(levels, jobs)
    if jobs == 1:
        yield from (job.do(level, progress, most_memory) for level in levels)
        return
    workers = [Worker("game.solver.batch:serve", low_priority=False) for _ in range(jobs)]
    waiting = enumerate(levels)
    places: dict[Worker, int] = {}
    answers: dict[int, Answer | Crash] = {}
    try:
        for index in range(len(levels)):
            while index not in answers:
                idle = (worker for worker in workers if not worker.busy)
                for worker, (place, level) in zip(idle, waiting, strict=False):
                    places[worker] = place
                    worker.ask(level.loaded_pack, level.draft, level.number, job, most_memory)
                wait([worker.reply for worker in workers if worker.reply], 0.1, FIRST_COMPLETED)
                for worker in workers:
                    if isinstance(reply := worker.poll(), Answer | Crash):
                        answers[places[worker]] = reply
                    elif isinstance(reply, Failure):
                        raise LevelError(reply.message)
                progress(sum(worker.states for worker in workers))
            yield answers.pop(index)
    finally:
        for worker in workers:
            worker.close()


def serve(
    pack: LoadedPack, progress: Progress, draft: Draft, number: int, job: Job, most_memory: int
) -> Answer:
    """The pack is the worker's subject, so that its mods run once."""
    return job.do(Level(pack, draft, number), progress, most_memory)


def share_memory(levels: Sequence[Level], jobs: int) -> tuple[int, int]:
    """How many of the jobs fit in memory, and the bytes left for each one's search."""
    drafts = levels[0].pack.drafts
    pack = sum(_LEVEL_SIZE + sum(map(len, draft.rows)) for draft in drafts)
    world = max(map(_world_size, levels))
    room = MEMORY_LIMIT - _PROCESS_SIZE - pack  # What the process that hands them out leaves.
    fitting = room // (_PROCESS_SIZE + world + _LEAST_SEARCH_SIZE)
    jobs = min(jobs, len(levels), MOST_JOBS, fitting)
    share = room // jobs - _PROCESS_SIZE if jobs > 1 else room
    return max(jobs, 1), max(share - world, _LEAST_SEARCH_SIZE)


def _world_size(level: Level) -> int:
    entities = sum(count for kind, count in level.counts.items() if kind != WALL)
    return _CELL_SIZE * level.width * level.height + _ENTITY_SIZE * entities
