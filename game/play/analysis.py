"""Static analysis of a world: the components that it could come to hold, and who may act on them.

The solver, the autopilot and the editor ask this before they take any shortcut past the systems.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import components
from components import Becomes, Eyes
from components.values import Selector
from resources.catalogue import BLOCK_MAKERS, Template
from resources.state import Switches
from resources.world import World
from systems.engine.system import System
from systems.helpers.goals import WIN_CONDITIONS
from systems.schedule import BUILT_IN, ORIGINAL


class Model(NamedTuple):
    """The built-in systems and components, by name, that a shortcut was written for."""

    systems: frozenset[str]
    components: frozenset[str]


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LABELS = words("Position Kind Look Tags")  # No rule acts on these by themselves.
PLAIN_PLAYER = LABELS | words("Player Velocity Steering Stride Home")
PLAIN_CRATE = LABELS | words("Block Solid Pushable Mass")
MOVABLE: Selector = tuple(each.__name__ for each in BLOCK_MAKERS)

# A new system or component needs no entry: without one it is treated as a mod's, which is safe.
STANDARD = Model(ORIGINAL | {"triggers"}, components.ORIGINAL)


class Analysis:
    """Over-approximates what can happen from a world's present position on, against a model."""

    def __init__(self, world: World, model: Model = STANDARD) -> None:
        self.world = world
        self.off = world.resource(Switches).off
        self._model = model
        catalogue, kinds = world.catalogue, world.catalogue.kinds
        known = (*catalogue.components.items(), *catalogue.set_aside.items())

        self.spawned = [kinds[world.difficulty.fruit]] if world.difficulty else []
        names = sorted({becomes.kind for _, becomes in world.each(Becomes)} & kinds.keys())
        # The kinds that may be spawned or turned into, and then the components that they bring.
        self.arrivals = forms_of([*self.spawned, *(kinds[name] for name in names)], kinds)
        self.may_appear = {name for kind in self.arrivals for name in kind.parts}
        self.possible = self.may_appear | {name for name, each in known if world.count(each)}
        for ghost, _ in world.each(Eyes):
            self.possible.update(world.kind_of(ghost).parts)

        systems = world.catalogue.systems
        self.unknown = [name for name, each in systems.items() if not self._is_modelled(each)]
        # While one of these may act, anything can happen, and it can wake the other unknown ones.
        self.unmodelled = [name for name in self.unknown if self._may_act(systems[name])]
        self.unmodelled += (action.name for action in catalogue.actions.values())
        self.unmodelled += (name for name in world.rules.win if name not in WIN_CONDITIONS)

    def holds_with(self, *systems: str) -> bool:
        """Whether only modelled systems can act, and these are switched on."""
        return not self.unmodelled and self.off.isdisjoint(systems)

    def may_exist(self, classes: Iterable[type]) -> bool:
        return not self.possible.isdisjoint(_names(classes))

    def _is_modelled(self, system: type[System]) -> bool:
        looks_at = self.possible & _names((*system.needs, *system.reads))
        model = self._model
        return system in BUILT_IN and system.name in model.systems and looks_at <= model.components

    def _may_act(self, system: type[System]) -> bool:
        if system.name in self.off:
            return False
        if system.name in self._model.systems or system.awake is not System.awake:
            return True
        # The modelled systems add their own components in play.
        may_be_added = not self._model.components.isdisjoint(_names(system.needs))
        return not system.needs or may_be_added or self.may_exist(system.needs)


def forms_of(first: Iterable[Template], kinds: Mapping[str, Template]) -> list[Template]:
    """These kinds, and all that they can turn into in any number of steps."""
    forms = list(first)
    for form in forms:
        becomes = form.get(Becomes)
        if becomes and becomes.kind in kinds and kinds[becomes.kind] not in forms:
            forms.append(kinds[becomes.kind])
    return forms


def component_names(world: World, entity: int) -> set[str]:
    return _names(map(type, world.components_of(entity)))


def _names(classes: Iterable[type]) -> set[str]:
    """Components are compared by name, as a mod can replace a class."""
    return {each.__name__ for each in classes}
