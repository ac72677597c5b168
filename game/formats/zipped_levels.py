"""The level files of a zip, read as one pack."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from game.formats.draft import Draft, Pack
from game.formats.limits import MAX_FILE_BYTES, MAX_LEVELS
from game.formats.reading import ReadAs, read_pack
from game.formats.text import plain_line
from resources.errors import LevelError

_ONLY_LEVELS = (".sok", ".xsb", ".slc", ".lay")
_NOTES = re.compile(r"read[ _-]?me|licen[cs]e|copying|changes|changelog|credits", re.IGNORECASE)


def read_collection(
    files: Mapping[str, bytes], name: str, how: ReadAs
) -> tuple[Pack, tuple[str, ...]]:
    """The levels of all these files in the order of their names, and the files that they are from.

    `name` is the zip's, for messages.
    """
    paths = sorted(map(PurePosixPath, files), key=_natural_order)
    ours = [path for path in paths if path.suffix.lower() == ".toml"]
    found = dict(_read(ours, files, name, how))
    # A mod may have levels of its own, to show what it does.
    packs = [(path, each) for path, each in found.items() if isinstance(each, Pack)]
    mods = {mod for path, pack in packs for mod in pack.requires if mod != path.stem}
    found = {path: each for path, each in found.items() if path.stem not in mods}
    others = [path for path in paths if path.suffix.lower() != ".toml"]
    if found := {path: each for path, each in found.items() if _has_levels(each)}:
        # What lies beside a pack of ours is notes or a mod's data, however like a board.
        others = [path for path in others if path.suffix.lower() in _ONLY_LEVELS]
    others = [path for path in others if not _NOTES.match(path.name)]
    found |= _read(others, files, name, how)
    suffixes = {path.suffix.lower() for path, each in found.items() if isinstance(each, Pack)}
    if not suffixes:
        errors = [each for each in found.values() if isinstance(each, LevelError)]
        is_plain = len(errors) == 1 or (errors and next(iter(found)) in ours)
        raise errors[0] if is_plain else LevelError(f"{name}: the zip has no file of levels")
    # A file that cannot be read keeps its place, if its type says that it should hold levels.
    suffixes.update((".toml", *_ONLY_LEVELS))
    found = {
        path: found[path] for path in paths if path in found and path.suffix.lower() in suffixes
    }
    first = next(iter(found.values()))
    pack = first if len(found) == 1 and isinstance(first, Pack) else _joined(found, name)
    return pack, tuple(map(str, found))


def _natural_order(path: PurePosixPath) -> list[tuple[int, str]]:
    """So that level2 comes before level10."""
    parts = re.split(r"([0-9]+)", str(path.with_suffix("")).casefold())
    return [(int(part), "") if index % 2 else (0, part) for index, part in enumerate(parts)]


def _has_levels(found: Pack | LevelError) -> bool:
    return isinstance(found, LevelError) or bool(found.drafts)


def _read(
    paths: Iterable[PurePosixPath], files: Mapping[str, bytes], name: str, how: ReadAs
) -> Iterator[tuple[PurePosixPath, Pack | LevelError]]:
    """Together the files have the limits of one."""
    size = levels = 0
    for path in paths:
        data = files[str(path)]
        size += 0 if b"\0\0\0\0" in data else len(data)  # No text has that, and it is soon refused.
        if size > MAX_FILE_BYTES:
            raise LevelError(f"{name}: the zip's level files are larger than the limit of 16 MB")
        try:
            pack = read_pack(data, plain_line(f"{name}/{path}"), *how)
        except LevelError as error:
            yield path, error
            continue
        if (levels := levels + len(pack.drafts)) > MAX_LEVELS:
            raise LevelError(f"{name}: the zip has more than the limit of {MAX_LEVELS:,} levels")
        yield path, pack


def _joined(found: Mapping[PurePosixPath, Pack | LevelError], name: str) -> Pack:
    drafts: list[Draft] = []
    for path, each in found.items():
        stem, file = plain_line(path.stem), plain_line(f"{name}/{path}")
        if isinstance(each, LevelError):
            drafts.append(Draft(stem, (), error=str(each)))
            continue
        for number, draft in enumerate(each.drafts, 1):
            title = draft.title or (stem if len(each.drafts) == 1 else f"{stem} {number}")
            drafts.append(replace(_standing_alone(draft, each), title=title, file=file))
    packs = [each for each in found.values() if isinstance(each, Pack)]
    formats = [pack.format for pack in packs]
    requires = dict.fromkeys(mod for pack in packs for mod in pack.requires)
    return Pack("native" if "native" in formats else formats[0], (*drafts,), requires=(*requires,))


def _standing_alone(draft: Draft, pack: Pack) -> Draft:
    """With its pack's kinds as its own, so that they reach no other file's levels."""
    draft = replace(draft, author=draft.author or pack.author)
    if not pack.kinds:
        return draft
    own = [kind.get("symbol") for kind in draft.kinds.values()]
    shared = {symbol: names for symbol, names in draft.pack_legend.items() if symbol not in own}
    return replace(
        draft,
        kinds={**pack.kinds, **draft.kinds},
        legend={**shared, **draft.legend},
        pack_legend={},
        key_lines={**pack.key_lines, **draft.key_lines},
    )
