"""What may share a cell, judged by components so that any mod's kinds stack sensibly too."""

from collections.abc import Mapping
from functools import partial

from components import Absorbs, Admits
from components.display import Layer
from game.formats.draft import Stack
from game.play.analysis import LABELS
from resources.catalogue import WALL, Template, layer_of
from systems.helpers.selectors import BODY, kind_matches, lets_in

_BODY, _WALL = max(Layer), max(Layer) + 1


def height_of(kind: Template) -> int:
    """Its display layer, but bodies share one. A cell has one thing on each, or a wall alone."""
    if kind.name == WALL or kind.parts.keys() - LABELS == {"Solid"}:
        return _WALL
    return _BODY if kind_matches(kind, BODY) else layer_of(kind.parts.values())


def painted(stack: Stack, name: str, kinds: Mapping[str, Template], piles: bool = False) -> Stack:
    """The stack with a kind added, less what it displaces. If `piles`, floors displace nothing."""
    new = kinds[name]
    kept = [
        other
        for other in stack
        if other in kinds and other != name and not _clash(new, kinds[other], piles)
    ]
    return tuple(sorted([*kept, name], key=lambda each: height_of(kinds[each])))


def top_of(stack: Stack, kinds: Mapping[str, Template]) -> str:
    """The uppermost of a stack that is not empty, in whatever order its legend lists them."""
    return max(stack[::-1], key=lambda name: height_of(kinds[name]) if name in kinds else _WALL)


def erased(stack: Stack, kinds: Mapping[str, Template]) -> Stack:
    return tuple(name for name in stack if name != top_of(stack, kinds))


def _clash(first: Template, second: Template, piles: bool) -> bool:
    lower, upper = sorted((first, second), key=height_of)
    if height_of(upper) == _WALL:
        return True
    if height_of(lower) == height_of(upper):
        return not piles or height_of(upper) == _BODY
    return not piles and height_of(upper) == _BODY and _repels(lower, upper)


def _repels(floor: Template, body: Template) -> bool:
    """Whether play could never leave this body standing on this floor."""
    absorbs, admits, is_match = floor.get(Absorbs), floor.get(Admits), partial(kind_matches, body)
    return bool((absorbs and is_match(absorbs.takes)) or (admits and not lets_in(admits, is_match)))
