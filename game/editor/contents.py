"""An index of a level's map by symbol, so that a check costs the same for any number of cells."""

from collections import Counter
from collections.abc import Callable, Iterable

from components import Block, Solid
from game.levels.level import Level
from game.play.analysis import PLAIN_CRATE
from resources.catalogue import WALL, Template
from resources.world import World

KindTest = Callable[[Template], object]
_BULK = PLAIN_CRATE | {"Goal", "Pellet", "PowerPellet"}


class BoardContents:
    """The symbols on a map and their kinds. Unlike a world, it can be made of a broken level."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.cells = "".join(row.ljust(level.width, "\0") for row in level.draft.rows)
        self.counts = Counter(self.cells)
        self.stacks = {symbol: level.symbols.get(symbol, ()) for symbol in self.counts}
        self.kinds = [kind for stack in self.stacks.values() for kind in stack]

    def symbols(self, test: KindTest) -> set[str]:
        return {symbol for symbol, stack in self.stacks.items() if any(map(test, stack))}

    def count(self, test: KindTest) -> int:
        stacks = self.stacks.items()
        return sum(self.counts[symbol] for symbol, stack in stacks for kind in stack if test(kind))

    def cells_of(self, symbols: Iterable[str]) -> tuple[int, ...]:
        wanted = set(symbols)
        return tuple(
            cell for cell, each in enumerate(self.cells if wanted else "") if each in wanted
        )

    def sparse_world(self) -> World:
        """The level's world, with only one of each sort of plain crate, goal and pellet."""
        whole = self.symbols(lambda kind: kind.name == WALL or not _is_bulk(kind))
        cells = sorted({*self.cells_of(whole), *map(self.cells.index, self.stacks)})
        return self.level.build_world(0, ((cell, self.stacks[self.cells[cell]]) for cell in cells))


def _is_bulk(kind: Template) -> bool:
    return kind.parts.keys() <= _BULK and kind.has(Solid) == kind.has(Block)
