"""Counters, and conditions on them such as `keys > 0 and no Pellet`."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from components import Tags
from resources.errors import InputError
from resources.state import Counters, Tally
from resources.world import World

MOST = 999_999
# A condition can read the score, which the solver must not put down to a system that it trusts.
AUTHOR = "a condition"
_TERM = re.compile(r"(no\s+)?([^\W\d][\w-]*)(?:\s*(==?|!=|<=?|>=?)\s*([0-9]{1,9}))?")
_COMPARISONS = {
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Term(NamedTuple):
    """One comparison of a condition."""

    name: str
    compare: Callable[[int, int], bool]
    number: int


@lru_cache(maxsize=1024)
def terms_of(condition: str) -> tuple[Term, ...]:
    """The comparisons that must all hold, or an InputError."""
    terms = []
    for text in re.split(r"\sand\s", condition) if condition.strip() else ():
        found = _TERM.fullmatch(text.strip())
        if found is None or (found[1] and found[3]):
            raise InputError(
                f"{text.strip()[:60]!r} is not a condition: write one such as "
                "'keys', 'no Pellet' or 'coins >= 3', and join several with 'and'"
            )
        sign = found[3] or ("=" if found[1] else ">")
        terms.append(Term(found[2], _COMPARISONS[sign], int(found[4] or 0)))
    return tuple(terms)


def is_met(world: World, condition: str) -> bool:
    """Whether a condition holds. An empty one does."""
    caller, world.author = world.author, AUTHOR
    met = all(compare(amount_of(world, name), to) for name, compare, to in terms_of(condition))
    world.author = caller
    return met


def amount_of(world: World, name: str) -> int:
    """The counter of this name, or else how many entities have that component or tag."""
    if name in ("score", "lives"):
        return int(getattr(world.tally, name))
    for counter, value in world.resource(Counters).values:
        if counter == name:
            return value
    if component := world.catalogue.components.get(name):
        return world.count(component)
    return sum(name in tags.names for _, tags in world.each(Tags))


def set_counter(world: World, name: str, value: int, shown: bool = True) -> None:
    """Give a counter a value, which is never below 0, and put it on the HUD if `shown`."""
    value = max(0, min(operator.index(value), MOST))
    if name == "score":
        world.award(value - world.tally.score)
    elif name == "lives":
        world.set(None, Tally, lives=max(value, 1))
    else:
        counters = world.resource(Counters)
        values = tuple(sorted({**dict(counters.values), name: value}.items()))
        on_hud = tuple(sorted({*counters.shown, name})) if shown else counters.shown
        world.set(None, Counters, values=values, shown=on_hud)
    world.emit("counted", value=value)
