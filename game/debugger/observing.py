"""Listening in on the engine. It carries no code for that, so it costs nothing at other times."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from systems.engine.pipeline import Pipeline
from systems.engine.plan import Plan, Step
from systems.engine.scheduler import Hook, Scheduler

Examine = Callable[[Plan], Step | None]


@contextmanager
def around_hooks(scheduler: Scheduler, wrap: Callable[[str, Hook], Hook]) -> Iterator[None]:
    """Call each system's hooks through `wrap`. The stopwatch stands aside meanwhile."""
    outer, scheduler.wrap = scheduler.wrap, wrap
    try:
        scheduler.refresh()
        yield
    finally:
        scheduler.wrap = outer
        scheduler.refresh()


@contextmanager
def around_plans(
    pipeline: Pipeline, wrap: Callable[[Examine, Plan], Step | None]
) -> Iterator[None]:
    """Fill each plan in through `wrap`. A move that is tried again has a new plan each time."""
    pipeline._examine = partial(wrap, pipeline._examine)  # type: ignore[method-assign]
    try:
        yield
    finally:
        del pipeline._examine
