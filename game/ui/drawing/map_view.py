"""A map of kind names drawn with no world behind it, for the editor."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from game.art.appearance import Appearance, stack_appearances
from game.art.sheet import Sheet
from game.art.terrain import Terrain
from game.ui.drawing.camera import Camera
from game.ui.drawing.overlay import Overlay
from game.ui.drawing.scene import Scene
from resources.catalogue import FLOOR, WALL, Template

_DEEPEST_STACK = 16


class MapView:
    """`stack_at` gives the names in a cell, and `kinds` what they stand for."""

    def __init__(
        self,
        width: int,
        height: int,
        stack_at: Callable[[int], Sequence[str]],
        kinds: Mapping[str, Template],
        sheet: Sheet,
    ) -> None:
        self.camera = Camera(width, height)
        self.overlay = Overlay(self.camera)
        self._stack_at = stack_at
        self._kinds = kinds
        self._looks: dict[tuple[str, ...], list[Appearance]] = {}
        walls = bytes(WALL in stack_at(cell) for cell in range(width * height))
        # Every cell can be painted, so none is void.
        terrain = Terrain(width, height, walls, lambda cell: True)
        self._scene = Scene(terrain, self.camera, sheet, self._things_at)

    def refresh(self, cells: Iterable[int]) -> None:
        """These cells have changed."""
        scene, changed = self._scene, set(cells)
        for cell in changed:
            scene.terrain.set(cell, WALL in self._stack_at(cell))
            if scene.is_built(cell):
                for depth in range(_DEEPEST_STACK):
                    scene.hide(cell * _DEEPEST_STACK + depth)
                for key, looks in self._things_at(cell):
                    scene.show(key, cell, looks)
        scene.repaint_terrain(changed)

    def draw(self) -> None:
        self._scene.draw()

    def close(self) -> None:
        self._scene.close()

    def _things_at(self, cell: int) -> Iterator[tuple[int, Appearance]]:
        names = tuple(self._stack_at(cell))[:_DEEPEST_STACK]
        if names not in self._looks:
            known = [self._kinds[name] for name in names if name in self._kinds]
            strays = [name for name in names if name not in self._kinds and name != FLOOR]
            self._looks[names] = stack_appearances(known) + [Appearance("unknown")] * len(strays)
        return enumerate(self._looks[names], cell * _DEEPEST_STACK)
