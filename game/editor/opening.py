"""Open any readable file for editing."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from game.editor.document import Document
from game.editor.level_kinds import rows_of, without_line
from game.editor.page import PackContents, Page, with_value
from game.editor.saving import PackFile, Whereabouts, contents_of, levels_folder
from game.formats.draft import Draft, Table, subtable
from game.formats.imported import FLOOR
from game.formats.reading import AS_FOUND, ReadAs, read_bytes, read_pack
from game.formats.toml.native import FORMAT_VERSION
from game.formats.toml.pack_text import PackText
from game.formats.toml.writing import dump_pack
from game.levels.bundle import Bundle, Consent, is_zip, never, read_any
from game.levels.export import exact_requires, native_pack
from game.levels.level import Level
from game.levels.load import load_pack
from game.levels.mods import ModLike
from game.levels.pack import LoadedPack
from game.play.stored_games import without_saved_games
from resources.errors import InputError
from resources.files import DATA

_MOST_LEVELS = 50_000


def open_document(
    path: Path | None = None,
    mods: Iterable[ModLike] = (),
    how: ReadAs = AS_FOUND,
    number: int | None = None,
    consent: Consent = never,
) -> PackFile:
    """A broken level opens, and so does a file that does not exist yet. A broken file raises."""
    mods = list(mods)
    on_disk = contents_of(path) if path else None
    data, original = dump_pack({"format": FORMAT_VERSION}).encode(), None
    bundle = None
    if path and os.path.lexists(path) and (on_disk is None or on_disk.strip()):
        pack, bundle = read_any(on_disk or read_bytes(path), str(path), how, consent)
        name = bundle.pack_name if bundle else str(path)
        _check_size(len(pack.drafts), name)
        loaded_pack = load_pack(pack, name, path.absolute().parent, mods, bundle)
        loaded_pack.scope_with(pack.drafts[0].pack_legend if pack.drafts else {})  # May raise.
        is_altered = how.legend or how.encoding or (bundle and bundle.is_collection)
        if pack.format != "native" or pack.recording is not None or is_altered:
            data, original = _as_native(loaded_pack).encode(), path
        else:
            data = bundle.files()[bundle.pack_file] if bundle else on_disk or data
            original = path if path.resolve().is_relative_to(DATA.resolve()) else None
    text = PackText(data)
    path = path and path.absolute()
    document = _document(text, data, path.parent if path else levels_folder(), mods, bundle)
    if (requires := exact_requires(document.loaded_pack)) != [*document.loaded_pack.pack.requires]:
        head = {**document.contents.head, "requires": requires}
        document.contents = replace(document.contents, head=head)
    total = len(document.contents.pages)
    if number is not None and not 1 <= number <= total:
        raise InputError(f"{path or 'the pack'}: there is no level {number}: it has {total}")
    document.turn_to((number or 1) - 1)
    return PackFile(
        document, text, None if original else path, on_disk, original and original.absolute()
    )


def restore_document(
    data: bytes, name: str, whereabouts: Whereabouts, mods: list[ModLike], consent: Consent
) -> PackFile:
    """Open a draft's text as unsaved changes to its file. `name` is for messages."""
    path, original = (
        Path(each) if each else None for each in (whereabouts.path, whereabouts.original)
    )
    source = path or original
    folder = source.parent if source else levels_folder()
    on_disk, bundle = source and contents_of(source), None
    if on_disk and is_zip(on_disk):
        _, bundle = read_any(on_disk, str(source), consent=consent)
    load_pack(read_pack(data, name, "native"), name, folder, mods, bundle)  # May raise.
    text = PackText(data)
    file = PackFile(_document(text, data, folder, mods, bundle), text, path, None, original)
    file.document.turn_to(whereabouts.index)
    file.resume(whereabouts)
    return file


def paste_levels(document: Document, text: str) -> int:
    """Add the levels in some text, of any format, after the present one. Returns how many."""
    name = "the clipboard"
    pasted = LoadedPack(
        read_pack(text, name), name, document.folder, document.mods, document.bundle
    )
    _check_size(len(pasted.pack.drafts) + len(document.contents.pages), name)
    data = _as_native(pasted).encode()
    source = _document(PackText(data), data, document.folder, document.mods, document.bundle)
    pages = [_adopted(page, source, document) for page in source.contents.pages]
    requires = dict.fromkeys(document.loaded_pack.pack.requires + source.loaded_pack.pack.requires)
    document.insert(pages, with_value(document.contents.head, ("requires",), [*requires] or None))
    return len(pages)


def _check_size(levels: int, name: str) -> None:
    if levels > _MOST_LEVELS:
        raise InputError(
            f"{name}: {levels:,} levels are past the editor's limit of {_MOST_LEVELS:,}"
        )


def _adopted(page: Page, source: Document, document: Document) -> Page:
    """With its old pack's kinds, and a legend for each symbol that means another thing here."""
    kinds = {**source.loaded_pack.pack.kinds, **subtable(page.table, "kind")}
    meant = source.level_kinds_of(page).scope.symbols
    page = replace(page.with_value(("kind",), kinds or None), origin=None)
    here = document.level_kinds_of(page).scope.symbols
    for symbol in sorted(set("".join(page.rows)) & meant.keys()):
        if here.get(symbol) != meant[symbol]:
            page = page.with_value(("legend", symbol), list(meant[symbol]))
    return page


def _as_native(loaded_pack: LoadedPack) -> str:
    drafts = loaded_pack.pack.drafts
    if not drafts:
        raise InputError(f"{loaded_pack.source.name}: the file has no levels")
    levels = (Level(loaded_pack, _mendable(draft), 1) for draft in drafts)
    return dump_pack(native_pack(list(map(without_saved_games, levels))))


def _mendable(draft: Draft) -> Draft:
    """As much as the reader made out of a level. Its error goes in the notes."""
    if draft.error is None:
        return draft
    rows = draft.rows or (" ",)
    strays = {symbol: (f"unknown {symbol}",) for symbol in "".join(rows)}
    legend = {**strays, " ": FLOOR, **draft.legend}
    notes = f"{draft.notes}\n{draft.error}".strip()
    return replace(draft, rows=rows, legend=legend, notes=notes, error=None)


def _document(
    text: PackText, data: bytes, folder: Path, mods: list[ModLike], bundle: Bundle | None
) -> Document:
    document = Document(PackContents(text.head, ()), folder, mods, bundle)
    drafts = read_pack(data, "", "native").drafts
    if drafts:
        pairs = enumerate(zip(text.tables, drafts, strict=True))
        pages = tuple(_page(document, origin, table, draft) for origin, (table, draft) in pairs)
        document.contents = replace(document.contents, pages=pages)
    return document


def _page(document: Document, origin: int, table: Table, draft: Draft) -> Page:
    page = Page(with_value(table, ("map",), None), draft.rows, origin)
    if draft.error:
        rows = rows_of(document.loaded_pack, document.contents.head, table)
        unread = "" if rows else without_line(draft.error)
        page = replace(page, rows=rows or ("",), unread=unread)
    width = max(1, *map(len, page.rows))
    floor = " "
    if _may_redefine_blank(document.loaded_pack, draft) and min(map(len, page.rows)) < width:
        floor, page = document.level_kinds_of(page).symbol_for((), page)
    return replace(page, rows=tuple(row.ljust(width, floor) for row in page.rows))


def _may_redefine_blank(loaded_pack: LoadedPack, draft: Draft) -> bool:
    """The rest of a short row is floor, even where a space means something else."""
    is_claimed = " " in draft.legend or " " in draft.pack_legend
    return is_claimed or bool(draft.kinds or draft.error) or loaded_pack.scope.symbols[" "] != FLOOR
