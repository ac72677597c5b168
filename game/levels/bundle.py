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
    level_files: tuple[str, ...]
    code_files: tuple[str, ...]
    code_digest: str
    may_run: bool

    @property
    def is_collection(self) -> bool:
        return len(self.level_files) > 1

    @property
    def pack_file(self) -> str:
        """Mods and pictures are looked for beside it."""
        return next((f for f in self.level_files if f.endswith(".toml")), self.level_files[0])

    @property
    def pack_name(self) -> str:
        """For messages."""
        return self.name if self.is_collection else f"{self.name}/{self.pack_file}"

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
    from game.formats.zipped_levels import read_collection  # Few launches need it.

    files = files_of(data, name)
    candidates = {file: contents for file, contents in files.items() if _may_hold_levels(file)}
    pack, level_files = read_collection(candidates, plain_line(name), how)
    code = {each: files[each] for each in sorted(files) if each.lower().endswith(_CODE)}
    root, digest = _unpack(files, name), _digest(code)
    return pack, Bundle(name, data, root, level_files, (*code,), digest, consent(digest))


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def files_of(data: bytes, name: str) -> dict[str, bytes]:
    from game.formats.archive import read_zip  # Few launches need it.

    try:
        return read_zip(data)
    except ParseError as error:
        raise LevelError(plain_line(error.message(name))) from None


def _may_hold_levels(file: str) -> bool:
    is_aside = any(part == "mods" or part[0] == "." for part in PurePosixPath(file).parts)
    return not (is_aside or file.lower().endswith(_NOT_LEVELS))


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
