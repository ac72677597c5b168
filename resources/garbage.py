"""Keeping Python's garbage collector out of work that makes many objects and no garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY_OBJECTS = 100_000


@contextmanager
def without_collections() -> Iterator[None]:
    """While nothing is freed, collections only make the time grow faster than the level."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
        if was_enabled and gc.get_count()[0] > _MANY_OBJECTS:
            gc.collect()  # One pass now, instead of one for each generation during play.
    finally:
        if was_enabled:
            gc.enable()
