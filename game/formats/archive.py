"""Zip archives as plain data: each file's bytes, by a name that stays inside its folder."""

import io
import posixpath
import stat
import struct
import unicodedata
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.formats.errors import ParseError
from game.formats.limits import (
    FILE_TOO_LARGE,
    MAX_FILE_BYTES,
    MAX_UNPACKED_BYTES,
    MAX_ZIP_DEPTH,
    MAX_ZIP_ENTRIES,
    ZIP_TOO_LARGE,
    check_count,
)
from game.formats.paths import name_problem

_ENTRY_MARK = b"PK\1\2"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_LITTER = {"__MACOSX", ".DS_Store", "Icon\r", "Thumbs.db", "desktop.ini"}
_DAMAGE = (BadZipFile, zlib.error, struct.error, EOFError, OSError, OverflowError, ValueError)


def read_zip(data: bytes) -> dict[str, bytes]:
    """The files, without any folder that encloses them all, or what file managers add."""
    if len(data) > MAX_FILE_BYTES:
        raise ParseError(FILE_TOO_LARGE)
    # Counted in the bytes, as the stated count may lie, and a long list is slow to read.
    check_count(data.count(_ENTRY_MARK), MAX_ZIP_ENTRIES, "files and folders")
    files: dict[str, bytes] = {}
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            room = MAX_UNPACKED_BYTES
            for name, entry in _entries(archive).items():
                files[name] = _contents(archive, entry, room)
                room -= len(files[name])
    except ParseError:
        raise
    except (*_DAMAGE, NotImplementedError) as error:
        raise ParseError(f"the zip is damaged: {str(error)[:200] or 'it is cut short'}") from None
    enclosing = posixpath.commonpath([posixpath.dirname(name) for name in files] or [""])
    return {name.removeprefix(f"{enclosing}/"): each for name, each in files.items()}


def write_zip(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, contents in files.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16  # Unix.
            archive.writestr(entry, contents, ZIP_DEFLATED)
    return data.getvalue()


def _entries(archive: ZipFile) -> dict[str, ZipInfo]:
    """The files to unpack. Whatever can be refused without unpacking is refused here."""
    entries: dict[str, ZipInfo] = {}
    taken = set()
    for entry in archive.infolist():
        name = _name_of(entry)
        parts = [part for part in name.split("/") if part not in ("", ".")]
        shown = repr(name[:200])
        if name.startswith("/") or ".." in parts or PureWindowsPath(name).drive:
            raise ParseError(f"the path {shown} leaves the zip's folder")
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise ParseError(f"{shown} is a link, which could lead out of the zip's folder")
        is_folder = not parts or name.endswith("/")
        if is_folder or _LITTER.intersection(parts) or parts[-1].startswith("._"):
            continue
        if len(parts) > MAX_ZIP_DEPTH:
            raise ParseError(f"{shown} is past the limit of {MAX_ZIP_DEPTH} folders deep")
        if problem := next(filter(None, map(name_problem, parts)), None):
            raise ParseError(f"{shown} cannot be unpacked. {problem}")
        if entry.flag_bits & _ENCRYPTED:
            raise ParseError("the zip is encrypted: make it again without a password")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Others unpack without bound.
            raise ParseError(f"{shown} is compressed in an unusual way: zip it with Deflate")
        if (name := "/".join(parts)).casefold() in taken:
            raise ParseError(f"the zip has two files called {shown}")
        taken.add(name.casefold())
        entries[name] = entry
    if sum(entry.file_size for entry in entries.values()) > MAX_UNPACKED_BYTES:
        raise ParseError(ZIP_TOO_LARGE)
    return entries


def _name_of(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # Finder writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _contents(archive: ZipFile, entry: ZipInfo, room: int) -> bytes:
    entry.file_size = 2 * MAX_UNPACKED_BYTES  # It may lie, so the bytes are counted as they come.
    with archive.open(entry) as file:
        contents = file.read(room + 1)
    if len(contents) > room:
        raise ParseError(ZIP_TOO_LARGE)
    return contents
