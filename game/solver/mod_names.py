"""The names that a mod's code uses, as a sure sign of what it does not read."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType, FunctionType, MethodType, ModuleType

_NOT_MOD_CODE = sys.stdlib_module_names | {"components", "resources", "systems", "game", "esper"}


@lru_cache(maxsize=64)
def names_used(system: type) -> frozenset[str]:
    """The attributes, globals and strings in a class, and in all the mod code that it refers to."""
    found: dict[int, object] = {}
    waiting: list[object] = [system]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in found:
            found[id(thing)] = thing
            waiting += _referred_to(thing)
    return frozenset(thing for thing in found.values() if isinstance(thing, str))


def _referred_to(thing: object) -> Iterable[object]:
    if isinstance(thing, CodeType):
        return (*thing.co_names, *thing.co_consts)
    if isinstance(thing, FunctionType):
        return _used_by_function(thing) if _is_mod_code(thing.__module__) else ()
    if isinstance(thing, type):
        # What a subclass inherits from one of our systems is allowed for already.
        bases = [base for base in thing.__mro__ if _is_mod_code(base.__module__)]
        return (thing.__name__, *(value for base in bases for value in vars(base).values()))
    if isinstance(thing, ModuleType):
        return vars(thing).values() if _is_mod_code(thing.__name__) else ()
    if isinstance(thing, dict):
        return thing.values()
    if isinstance(thing, tuple | list | set | frozenset):
        return thing
    if isinstance(thing, property | staticmethod | classmethod | MethodType | partial):
        return [getattr(thing, name, None) for name in ("fget", "__func__", "func")]
    return (type(thing), getattr(thing, "__dict__", None))


def _used_by_function(function: FunctionType) -> Iterator[object]:
    codes = [function.__code__]
    for code in codes:
        yield code
        yield from (function.__globals__.get(name) for name in code.co_names)
        codes += (inner for inner in code.co_consts if isinstance(inner, CodeType))
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The variable has no value yet.
            yield cell.cell_contents


def _is_mod_code(module: str | None) -> bool:
    return (module or "").partition(".")[0] not in _NOT_MOD_CODE
