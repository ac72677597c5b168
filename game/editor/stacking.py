"""What may share a cell, judged by components so that any mod's kinds stack sensibly too."""

from collections.abc import Iterable, Mapping
from enum import IntEnum, auto
from typing import Any

from game.formats.draft import Stack
from resources.catalogue import WALL, Template

LABELS = frozenset(("Look", "Tags"))
Parts = Mapping[str, Mapping[str, Any]]


class Layer(IntEnum):
    """From the bottom up. A cell has one thing on each, or else a wall alone."""

    FLOOR = auto()
    GOAL = auto()
    FOOD = auto()
    BODY = auto()
    WALL = auto()


def parts_of(kind: Template) -> Parts:
    """By name, since a mod may have replaced a component's class."""
    return {component.__name__: values for component, values in kind.components.items()}


def selects(selector: Iterable[str], parts: Parts) -> bool:
    tags = parts.get("Tags", {}).get("names", ())
    return any(name in parts or name in tags for name in selector)


def layer_of(kind: Template) -> Layer:
    names = parts_of(kind).keys()
    if kind.name == WALL or names - LABELS == {"Solid"}:
        return Layer.WALL
    if names & {"Solid", "Player", "Ghost"}:
        return Layer.BODY
    if names & {"Pellet", "PowerPellet", "Fruit"}:
        return Layer.FOOD
    return Layer.GOAL if "Goal" in names else Layer.FLOOR


def painted(stack: Stack, name: str, kinds: Mapping[str, Template], piles: bool = False) -> Stack:
    """The stack with a kind added, less what it displaces. If `piles`, floors displace nothing."""
    new = kinds[name]
    kept = [
        other
        for other in stack
        if other in kinds and other != name and not _clash(new, kinds[other], piles)
    ]
    return tuple(sorted([*kept, name], key=lambda each: layer_of(kinds[each])))


def top_of(stack: Stack, kinds: Mapping[str, Template]) -> str:
    """The uppermost of a stack that is not empty, in whatever order its legend lists them."""
    return max(stack[::-1], key=lambda name: layer_of(kinds[name]) if name in kinds else Layer.WALL)


def erased(stack: Stack, kinds: Mapping[str, Template]) -> Stack:
    return tuple(name for name in stack if name != top_of(stack, kinds))


def _clash(first: Template, second: Template, piles: bool) -> bool:
    lower, upper = sorted((first, second), key=layer_of)
    if layer_of(upper) == Layer.WALL:
        return True
    if layer_of(lower) == layer_of(upper):
        return not piles or layer_of(upper) == Layer.BODY
    return not piles and layer_of(upper) == Layer.BODY and _repels(parts_of(lower), parts_of(upper))


def _repels(floor: Parts, body: Parts) -> bool:
    """Whether play could never leave this body standing on this floor."""
    admits = floor.get("Admits", {})
    return (
        selects(floor.get("Absorbs", {}).get("takes", ()), body)
        or selects(admits.get("never", ()), body)
        or (bool(admits.get("only")) and not selects(admits["only"], body))
    )
