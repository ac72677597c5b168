"""Changes to the board of the level being edited."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from components import Mimics, Player
from game.editor import shapes
from game.editor.document import Document
from game.editor.level_kinds import LevelKinds
from game.editor.page import Page
from game.editor.resizing import Growth, crop, resized
from game.editor.shapes import Point, Run
from game.editor.stacking import erased, painted, top_of
from game.formats.draft import Stack
from resources.catalogue import FLOOR, WALL


def stack_at(document: Document, point: Point) -> Stack:
    return document.level_kinds.stack(document.page.rows[point[1]][point[0]])


def pick(document: Document, point: Point, held: str = "") -> str:
    """The top kind in a cell, or the one below `held` if that is there."""
    kinds = document.level_kinds.kinds
    whole = stack = tuple(name for name in stack_at(document, point) if name in kinds)
    while held in stack:
        stack = erased(stack, kinds)
    return top_of(stack or whole, kinds) if whole else FLOOR


def paint(
    document: Document,
    runs: Sequence[Run],
    name: str,
    gesture: Hashable = None,
    piles: bool = False,
) -> None:
    """A level has one player, so painting that moves it to the first cell. Twins are not it."""
    level_kinds, page = document.level_kinds, document.page
    kinds = level_kinds.kinds

    def is_player(name: str) -> bool:
        return name in kinds and kinds[name].has(Player) and Mimics not in kinds[name].components

    def without_player(stack: Stack) -> Stack:
        return tuple(each for each in stack if not is_player(each))

    def with_kind(stack: Stack) -> Stack:
        return () if name == FLOOR else painted(stack, name, kinds, piles)

    if runs and is_player(name):
        everywhere = shapes.box((0, 0), (page.width - 1, page.height - 1))
        page = _restacked(level_kinds, page, everywhere, without_player)
        if page.table is not level_kinds.table:
            level_kinds = document.level_kinds_of(page)
        runs = shapes.runs_of([(runs[0].start, runs[0].y)])
    document.set_page(_restacked(level_kinds, page, runs, with_kind), gesture)


def erase(document: Document, runs: Iterable[Run], gesture: Hashable = None) -> None:
    """Take the top thing off each cell."""
    level_kinds = document.level_kinds
    page = _restacked(level_kinds, document.page, runs, partial(erased, kinds=level_kinds.kinds))
    document.set_page(page, gesture)


def area(document: Document, point: Point) -> list[Run]:
    """The cells joined to this one that hold the same. The run of the cell itself comes first."""
    level_kinds, rows = document.level_kinds, document.page.rows
    alike = {rows[point[1]][point[0]], *level_kinds.symbols_of(stack_at(document, point))}
    return [*shapes.runs_of([point]), *shapes.flood(rows, point, alike)]


def resize(
    document: Document, growth: Growth, keep_walls: bool = True, gesture: Hashable = None
) -> None:
    floor, page = document.level_kinds.symbol_for((), document.page)
    walls = document.level_kinds.symbols_of((WALL,)) if keep_walls else ()
    rows = resized(page.rows, growth, floor, walls)
    if rows != page.rows:
        document.set_page(replace(page, rows=rows), gesture)


def crop_to_contents(document: Document) -> None:
    growth = crop(document.page.rows, document.level_kinds.symbols_of(()))
    resize(document, growth, keep_walls=False)


def _restacked(
    level_kinds: LevelKinds, page: Page, runs: Iterable[Run], change: Callable[[Stack], Stack]
) -> Page:
    """Each cell is changed once, even if runs overlap."""
    old, rows = page.rows, list(page.rows)
    renaming: dict[int, str] = {}
    for y, start, stop in runs:
        part = old[y][start:stop]
        for symbol in dict.fromkeys(part):
            if ord(symbol) not in renaming:
                stack, new_symbol = level_kinds.stack(symbol), symbol
                if sorted(changed := change(stack)) != sorted(stack):
                    new_symbol, page = level_kinds.symbol_for(changed, page)
                renaming[ord(symbol)] = new_symbol
        if (new := part.translate(renaming)) != rows[y][start:stop]:
            rows[y] = rows[y][:start] + new + rows[y][stop:]
    return replace(page, rows=tuple(rows))
