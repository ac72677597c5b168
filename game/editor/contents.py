"""What is on a board, and all that it could ever become."""

from collections import Counter
from collections.abc import Callable, Iterable

from game.editor.stacking import LABELS, Parts, parts_of
from game.levels.level import Level
from game.solver.shortcuts import BUILT_IN_COMPONENTS
from resources.catalogue import Template
from systems.engine.system import System
from systems.schedule import BUILT_IN


class Thing:
    """A kind, with every form that `Becomes` can give it."""

    def __init__(self, kind: Template, level: Level) -> None:
        self.name = kind.name
        self.parts = parts_of(kind)
        self.forms = [self.parts]
        seen = set()
        for form in self.forms:
            successor = form.get("Becomes", {}).get("kind", "")
            if successor in level.scope.kinds and successor not in seen:
                seen.add(successor)
                self.forms.append(parts_of(level.scope.kinds[successor]))
        self.possible = {name for form in self.forms for name in form}

    def is_only(self, *components: str) -> bool:
        """Whether it has the first of these components, and none but these that a rule reads."""
        return components[0] in self.parts and self.parts.keys() - LABELS <= set(components)

    def may_be(self, test: Callable[[Parts], bool]) -> bool:
        return any(map(test, self.forms))

    def channels(self, component: str) -> set[str]:
        return {form[component]["channel"] for form in self.forms if component in form}


class BoardContents:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.cells = "".join(row.ljust(level.width, "\0") for row in level.draft.rows)
        self.counts = Counter(self.cells)
        self.things = {
            symbol: [Thing(kind, level) for kind in level.symbols.get(symbol, ())]
            for symbol in self.counts
        }
        self.everything = [thing for things in self.things.values() for thing in things]
        if level.rules.difficulty is not None:
            fruit = (kind for kind in level.scope.kinds.values() if "Fruit" in parts_of(kind))
            self.arrivals = [Thing(kind, level) for kind in fruit]
        else:
            self.arrivals = []

    def symbols(self, test: Callable[[Thing], object]) -> set[str]:
        return {symbol for symbol, things in self.things.items() if any(map(test, things))}

    def count(self, test: Callable[[Thing], object]) -> int:
        return sum(
            self.counts[symbol] for symbol, things in self.things.items() for t in things if test(t)
        )

    def cells_of(self, symbols: Iterable[str]) -> list[int]:
        wanted = set(symbols)
        return [cell for cell, each in enumerate(self.cells) if each in wanted] if wanted else []

    def foreign_systems(self) -> list[str]:
        """The mods' systems that may act here. Nothing can be proved about what they do."""
        possible = {name for thing in self.everything for name in thing.possible}
        possible.update(BUILT_IN_COMPONENTS)
        ours = {system.name for system in BUILT_IN}
        return [
            name
            for name, system in self.level.catalogue.systems.items()
            if system not in BUILT_IN
            if name in ours
            or not system.needs
            or (system.awake, system.setup) != (System.awake, System.setup)
            or any(needed.__name__ in possible for needed in system.needs)
        ]
