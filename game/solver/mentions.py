"""The names that a mod's code mentions: all that it could read, short of spelling one at run time.

The solver observes what mods read, and starts again when it learns more. A key that has been given
to a program cannot be taken back, so it needs the answer beforehand, and errs on the safe side.
"""

import gc
import sys
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, ModuleType

_NOT_A_MODS = {"game", "systems", "resources", "components", "esper", *sys.stdlib_module_names}
_ONLY_DESCRIBE = {"reads", "writes", "__doc__", "__annotations__", "__dataclass_fields__"}


def mentions(code: Iterable[object]) -> set[str]:
    """The names and strings in these classes and functions, and in all that they lead to."""
    names: set[str] = set()
    waiting, seen = list(code), {}
    while waiting:
        thing = waiting.pop()
        if isinstance(thing, str):
            names.add(thing)
        elif id(thing) not in seen:
            seen[id(thing)] = thing  # Held, so that no other takes its id.
            waiting += _leads_to(thing)
    return names


def _leads_to(thing: object) -> Iterator[object]:
    if isinstance(thing, FunctionType):
        yield thing.__name__
        if _is_a_mods(thing.__globals__.get("__name__", "")):
            used = [each for each in _words(thing.__code__) if each is not thing.__doc__]
            yield from used
            yield from (thing.__globals__.get(each) for each in used if isinstance(each, str))
        # A library's decorator holds the mod's function in its closure.
        yield from (thing.__closure__, thing.__defaults__, thing.__kwdefaults__)
    elif isinstance(thing, type | ModuleType):
        yield thing.__name__
        if _is_a_mods(thing.__module__ if isinstance(thing, type) else thing.__name__):
            skipped = {*_ONLY_DESCRIBE, "__builtins__", "__loader__", "__spec__"}
            yield from (each for name, each in vars(thing).items() if name not in skipped)
            yield from getattr(thing, "__bases__", ())
    elif isinstance(thing, dict):
        yield from (*thing, *thing.values())
    else:
        yield from gc.get_referents(thing)


def _words(code: CodeType) -> Iterator[object]:
    yield from code.co_names
    for constant in code.co_consts:
        yield from _words(constant) if isinstance(constant, CodeType) else [constant]


def _is_a_mods(module: str) -> bool:
    return module.partition(".")[0] not in _NOT_A_MODS
