"""Write levels as a native pack."""

from collections.abc import Collection, Sequence
from typing import Any

from game.formats import margins
from game.formats.draft import Legend, Table
from game.formats.imported import FLOOR
from game.formats.symbols import spare_symbols, symbolised
from game.formats.toml.native import FORMAT_VERSION, RECORDING_HEADER
from game.formats.toml.writing import dump_pack, one_or_list
from game.levels import digits
from game.levels.level import Level
from game.levels.mods import SHIPPED
from game.levels.pack import LoadedPack
from resources.errors import LevelError


def to_toml(levels: Sequence[Level]) -> str:
    """Levels of one file as a pack that needs nothing but its mods."""
    return dump_pack(native_pack(levels))


def dump_recording(pack: Table, recording: Table) -> str:
    """The ending is an inline table on the very last line, so no part of this is valid alone."""
    return f"{RECORDING_HEADER}\n{dump_pack({**pack, 'recording': recording})}"


def native_pack(levels: Sequence[Level], requires: Sequence[str] | None = None) -> dict[str, Any]:
    """The document that `to_toml` writes. By default it requires only mods that it needs."""
    pack = levels[0].pack
    tables = [_level_table(level) for level in levels]
    is_whole = len(levels) == len(pack.drafts)
    for table in tables if is_whole else ():
        if table.get("author") == pack.author:
            del table["author"]
    return _without_empties(
        format=FORMAT_VERSION,
        title=pack.title,
        author=pack.author if is_whole else "",
        notes=pack.notes if is_whole else "",
        requires=list(needed_mods(levels) if requires is None else requires),
        kind=dict(pack.kinds),
        level=tables,
    )


def _level_table(level: Level) -> dict[str, Any]:
    """A `[[level]]` table with its pack's defaults folded in, but not its pack's kinds."""
    draft = level.draft
    rows, legend = _native_board(level) if level.pack.format == "native" else _imported_board(level)
    rows, legend = exact_rows(rows, legend, level.scope.symbols)
    return {
        **_without_empties(title=draft.title, author=draft.author, notes=draft.notes),
        **draft.settings,
        **_without_empties(
            legend={symbol: one_or_list(names) for symbol, names in legend.items()},
            solution=one_or_list(draft.solutions),
            recording=draft.recording,
            map="".join(f"{row}\n" for row in rows),
            kind=dict(draft.kinds),
        ),
    }


def exact_rows(
    rows: Sequence[str], legend: Legend, taken: Collection[str] = ()
) -> tuple[list[str], Legend]:
    """Rows that read back at their full size: floor that could pass for a margin gets a symbol."""
    width = max(map(len, rows))
    box = margins.cropped(rows)
    blank = legend.get(" ", FLOOR)
    if blank == FLOOR and (len(box), max(map(len, box), default=0)) == (len(rows), width):
        return box, legend
    used = {*taken, *legend, *"".join(rows)}
    spare = spare_symbols(used)
    floors = (symbol for symbol, names in legend.items() if names == FLOOR and symbol != " ")
    floor = next(floors, next(spare) if "_" in used else "_")
    legend = {**legend, floor: FLOOR}
    if blank != FLOOR:
        stand_in = next(spare)
        rows = [row.replace(" ", stand_in) for row in rows]
        legend[stand_in] = blank
    rows = [row.lstrip(" ").rjust(len(row), floor).rstrip(" ").ljust(width, floor) for row in rows]
    return rows, legend


def _native_board(level: Level) -> tuple[Sequence[str], Legend]:
    draft = level.draft
    own = [kind.get("symbol") for kind in draft.kinds.values()]
    used = {key for key in set("".join(draft.rows)) if key not in own}
    defaults = {key: names for key, names in draft.pack_legend.items() if key in used}
    blank = {" ": names} if (names := level.scope.symbols[" "]) != FLOOR else {}
    return draft.rows, {**blank, **defaults, **draft.legend}


def _imported_board(level: Level) -> tuple[Sequence[str], Legend]:
    """In our own symbols, so that the result reads like any other native level."""
    draft = level.draft
    used = sorted(set("".join(draft.rows)))
    crates = {key: draft.legend[key] for key in used if digits.is_crate(key, draft.legend[key])}
    others = [key for key in used if key not in crates]
    (symbols,), legend = symbolised([draft.legend[key] for key in others], len(others))
    renaming = str.maketrans("".join(others), symbols)
    inherited = level.loaded_pack.scope.symbols
    own = {key: names for key, names in {**legend, **crates}.items() if inherited.get(key) != names}
    return [row.translate(renaming) for row in draft.rows], own


def needed_mods(levels: Sequence[Level]) -> Sequence[str]:
    """Mods that merely happen to be enabled are left out, if the levels are the same without."""
    pack, loaded_pack = levels[0].pack, levels[0].loaded_pack
    loaded = [mod.name for mod in loaded_pack.mods]
    requires = exact_requires(loaded_pack)
    if set(loaded) <= set(requires):
        return loaded
    required = [mod.origin for mod in loaded_pack.mods if mod.name in requires]
    source = loaded_pack.source
    try:
        bare = LoadedPack(pack, source.name, source.folder, required, loaded_pack.bundle)
    except LevelError:
        return loaded
    for level in levels:
        without = Level(bare, level.draft, level.number)
        if (without.error, without.counts) != (level.error, level.counts):
            return loaded
    return requires


def exact_requires(loaded_pack: LoadedPack) -> list[str]:
    """The pack's `requires`, spelt so that a copy of it elsewhere gets the same mods."""
    loaded = {mod.name for mod in loaded_pack.mods}
    return [SHIPPED + n if SHIPPED + n in loaded else n for n in loaded_pack.pack.requires]


def _without_empties(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}
