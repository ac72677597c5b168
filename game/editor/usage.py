"""Which kinds, components and mods a pack makes use of."""

from collections.abc import Iterable, Iterator

from game.editor.document import Document
from game.editor.page import Page
from game.formats.draft import Table, subtable, words_in
from game.levels.mods import Mod
from game.levels.pack import LoadedPack
from resources.errors import LevelError


def names_on_board(document: Document, page: Page) -> set[str]:
    symbols = document.level_kinds_of(page).scope.symbols
    return {name for symbol in set("".join(page.rows)) for name in symbols.get(symbol, ())}


def missing_requirements(document: Document, levels: Iterable[tuple[Page, Table]]) -> list[str]:
    """The loaded mods that these levels or the pack's kinds draw on, but `requires` lacks."""
    loaded_pack = document.loaded_pack
    if all(mod.name in loaded_pack.pack.requires for mod in loaded_pack.mods):
        return []
    used = set(words_in(list(loaded_pack.pack.kinds.values())))
    for page, table in levels:
        own = subtable(table, "kind")
        written = words_in([*own.values(), *subtable(table, "legend").values(), table.get("win")])
        used |= {*names_on_board(document, page), *written} - own.keys()
    used -= loaded_pack.pack.kinds.keys()
    return [
        mod.name
        for mod, names in _contributions(loaded_pack)
        if names & used and mod.name not in loaded_pack.pack.requires
    ]


def _contributions(loaded_pack: LoadedPack) -> Iterator[tuple[Mod, set[str]]]:
    """The names that each mod adds to those loaded before it."""
    mods, scope = loaded_pack.mods, loaded_pack.modded
    known, waiting = _names(()), []
    for count, mod in enumerate(mods, 1):
        waiting.append(mod)
        try:
            names = _names(mods[:count])
        except LevelError:  # It builds on a later mod, so they count as one.
            continue
        yield from ((each, names - known) for each in waiting)
        known, waiting = names, []
    # A mod whose file has been broken since it was loaded accounts for the names left over.
    yield from ((each, {*scope.kinds, *scope.components} - known) for each in waiting)


def _names(mods: Iterable[Mod]) -> set[str]:
    pack = LoadedPack(mods=[mod.origin for mod in mods])
    return {*pack.modded.kinds, *pack.modded.components, *pack.wins}
