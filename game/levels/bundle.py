"""`Bundle`: a zip of a pack with its mods, pictures and sounds, unpacked until the game ends."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any

from game.formats.draft import Pack
from game.formats.errors import ParseError
from game.formats.reading import AS_FOUND, ReadAs, read_pack
from game.formats.text import plain_line
from game.levels.mods import Mod, mods_around
from resources.errors import LevelError

Consent = Callable[[str], bool]  # Whether the code with this digest may run.

_CODE = (".py", ".pyw", ".pyc", ".pyd", ".so", ".dll", ".dylib", ".zip")  # All that Python imports.
_NOT_LEVELS = (*_CODE, ".png", ".jpg", ".gif", ".wav", ".ogg", ".mp3", ".md", ".pdf", "~")
_MOST_TRIES, _MOST_PACKS = 100, 8  # Reading on would only make a refusal slow.


def never(digest: str) -> bool:
    return False


def always(digest: str) -> bool:
    return True


@dataclass
class Bundle:
    """An opened zip."""

    name: str
    data: bytes
    root: Path  # Where it is unpacked.
    pack_file: str
    code_files: tuple[str, ...]
    code_digest: str
    may_run: bool

    @property
    def pack_name(self) -> str:
        """For messages."""
        return f"{self.name}/{self.pack_file}"

    @property
    def folder(self) -> Path:
        return (self.root / self.pack_file).parent

    def mods(self) -> dict[str, Mod]:
        found = mods_around(self.root, self.root / self.pack_file)
        return found | mods_around(self.folder, self.root / self.pack_file)

    def holds(self, mod: Mod) -> bool:
        return isinstance(mod.origin, Path) and mod.origin.is_relative_to(self.root)

    def files(self) -> dict[str, bytes]:
        return files_of(self.data, self.name)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A worker shares its parent's folder. A pickle may outlive that."""
        vars(self).update(state)
        if not self.root.is_dir():
            self.root = _unpack(self.files(), self.name)


def read_any(
    data: bytes,
    name: str,
    how: ReadAs = AS_FOUND,
    consent: Consent = never,
) -> tuple[Pack, Bundle | None]:
    """Read a file's contents, which may be a zip. No code runs."""
    if not is_zip(data):
        return read_pack(data, name, *how), None
    files = files_of(data, name)
    pack_file, pack = _only_pack(files, plain_line(name), how)
    code = {each: files[each] for each in sorted(files) if each.lower().endswith(_CODE)}
    root, digest = _unpack(files, name), _digest(code)
    return pack, Bundle(name, data, root, pack_file, (*code,), digest, consent(digest))


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def files_of(data: bytes, name: str) -> dict[str, bytes]:
    from game.formats.archive import read_zip  # Few launches need it.

    try:
        return read_zip(data)
    except ParseError as error:
        raise LevelError(plain_line(error.message(name))) from None


def _only_pack(files: Mapping[str, bytes], name: str, how: ReadAs) -> tuple[str, Pack]:
    packs = _level_files(files, name, how)
    if not packs:
        raise LevelError(f"{name}: the zip has no file of levels")
    if len(packs) > 1:  # A zip of many level files could become one collection here.
        listed = ", ".join(list(packs)[:3]) + ", …" * (len(packs) > 3)
        raise LevelError(f"{name}: the zip has several files of levels ({listed}): unzip it")
    return packs.popitem()


def _level_files(files: Mapping[str, bytes], name: str, how: ReadAs) -> dict[str, Pack]:
    """Our own packs if it has any, since notes beside one can look like a board."""
    paths = [
        PurePosixPath(each) for each in sorted(files) if not each.lower().endswith(_NOT_LEVELS)
    ]
    paths = [p for p in paths if not any(part == "mods" or part[0] == "." for part in p.parts)]
    errors = []
    for is_toml in (True, False):
        packs = {}
        files_of_type = [str(path) for path in paths if (path.suffix.lower() == ".toml") == is_toml]
        for file in files_of_type[:_MOST_TRIES]:
            try:
                packs[file] = read_pack(files[file], f"{name}/{file}", *how)
            except LevelError as error:
                errors.append(error)
            if sum(bool(pack.drafts) for pack in packs.values()) > _MOST_PACKS:
                break
        # A mod may have levels of its own, to show what it does.
        mods = {m for f, p in packs.items() for m in p.requires if m != PurePosixPath(f).stem}
        if packs := {f: p for f, p in packs.items() if p.drafts and Path(f).stem not in mods}:
            return packs
        if errors and (is_toml or len(errors) == 1):
            raise errors[0]
    return {}


def _digest(files: Mapping[str, bytes]) -> str:
    listing = "".join(f"{sha256(files[name]).hexdigest()} {name}\n" for name in sorted(files))
    return sha256(listing.encode()).hexdigest()


def _unpack(files: Mapping[str, bytes], name: str) -> Path:
    """The folder ends with the zip's name, which messages about its files then show."""
    try:
        root = _scratch() / _digest(files)[:16] / Path(name).name
        if not root.is_dir():
            staging = Path(tempfile.mkdtemp(dir=_scratch()))
            for file, contents in files.items():
                (staging / file).parent.mkdir(parents=True, exist_ok=True)
                (staging / file).write_bytes(contents)
            root.parent.mkdir(exist_ok=True)
            staging.rename(root)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise LevelError(plain_line(f"{name}: the zip cannot be unpacked: {cause}")) from None
    return root


@cache
def _scratch() -> Path:
    folder = os.path.realpath(tempfile.mkdtemp(prefix="chompoban-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
