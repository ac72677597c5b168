"""What could ever happen in a world, which decides the short cuts that are safe in it."""

import components
from components import Becomes, Carries, Ghost, Hunts, PowerPellet, Scared, Target
from game.solver.mod_names import names_used
from resources.catalogue import Template
from resources.state import Switches
from resources.world import World
from systems.engine.system import System
from systems.schedule import BUILT_IN

# Components that no built-in rule acts on by themselves, and those of the plainest things.
LABELS = frozenset(("Position", "Kind", "Look", "Tags"))
PLAIN_PLAYER = LABELS | {"Player", "Velocity", "Steering", "Stride", "Home"}
PLAIN_CRATE = LABELS | {"Block", "Solid", "Pushable", "Mass"}
BUILT_IN_COMPONENTS = frozenset(component.__name__ for component in components.ALL)

_CLOCK_NAMES = frozenset(("tick", "now", "time", "random", "tally", "Tally", "journal"))


class Shortcuts:
    def __init__(self, world: World) -> None:
        self._world = world
        self.off = world.resource(Switches).off
        self.successors = _successors(world)
        self.may_appear = {part.__name__ for kind in self.successors for part in kind.components}
        known = world.catalogue.components
        self.possible = self.may_appear | {name for name in known if world.table(known[name])}

        theirs: list[type] = [
            system
            for system in world.catalogue.systems.values()
            if system not in BUILT_IN and system.name not in self.off
        ]
        self.modded = any(map(self._may_act, theirs))
        # A mod's `reads` is not enforced, so look at the names that its code uses instead.
        names = {name for each in theirs if self.modded for name in names_used(each)}
        self.reads_counters = bool(names & {"tally", "Tally"})
        self._reads_clock = bool(names & _CLOCK_NAMES)
        self.reads_facing = (
            bool(names & {"Velocity", "components_of", "spawn", "Hunts"})
            or any(hunts.ahead for hunts in world.table(Hunts).values())
            or "Hunts" in self.may_appear
        )
        self._ghosts_may_change = (
            bool(self.may_appear & {"Ghost", "PowerPellet"})
            or any(world.has(ghost, Becomes) for ghost in world.table(Ghost))
            or bool(names & {"spawn", "Ghost", "Scared", "Hunts", "Target", "power_pellet"})
        )

    @property
    def walks_as_usual(self) -> bool:
        return not self.modded and self.off.isdisjoint(("input", "movement", "collision"))

    @property
    def ids_matter(self) -> bool:
        """Whether two like blocks could differ in effect, as when both slide for one cell."""
        if not self.walks_as_usual:
            return True
        turned = any(floor.direction != "onward" for floor in self._world.table(Carries).values())
        slides = self.possible & {"Carries", "Glides", "Sliding"}
        return bool(slides and (turned or self.possible & {"Portal", "Gate", "Ghost", "Becomes"}))

    def depends_on_tick(self) -> bool:
        """Whether, from the world's present position on, the tick itself may matter."""
        world = self._world
        if self._reads_clock or world.difficulty is not None:
            return True
        if "ghost_ai" in self.off:
            return False
        if self._ghosts_may_change:
            return True
        if not (ghosts := world.table(Ghost)):
            return False
        if world.table(Scared):
            return True
        if world.table(PowerPellet) and "fright" not in self.off:
            return True
        hunters, targets = world.table(Hunts), world.table(Target)
        return any(ghost not in hunters and ghost not in targets for ghost in ghosts)

    def _may_act(self, system: type[System]) -> bool:
        replaces_ours = any(system.name == ours.name for ours in BUILT_IN)
        if replaces_ours or not system.needs or system.awake is not System.awake:
            return True
        # Any of our own components might arise in play; a mod's only through `Becomes`.
        needed = {component.__name__ for component in system.needs}
        return bool(needed & (self.possible | BUILT_IN_COMPONENTS))


def component_names(world: World, entity: int) -> set[str]:
    """By name, as a mod can replace a class."""
    return {type(part).__name__ for part in world.components_of(entity)}


def _successors(world: World) -> list[Template]:
    """Every kind that something may turn into, in any number of steps."""
    becomes, kinds = world.catalogue.components["Becomes"], world.catalogue.kinds
    names = sorted({each.kind for each in world.table(Becomes).values()} & kinds.keys())
    for name in names:
        onward = kinds[name].components.get(becomes, {}).get("kind", name)
        if onward in kinds and onward not in names:
            names.append(onward)
    return [kinds[name] for name in names]
