"""File names that come from a pack or from the user."""

import os
import re
from pathlib import Path, PureWindowsPath

from resources.errors import InputError

_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')


class OutsideFolder(InputError):
    """A pack names a file that is not its own."""


def file_beside(folder: Path, name: str) -> Path:
    """The file that a pack in `folder` means by `name`. It may be in a folder below, never above.

    The spelling is judged before the disk is asked, since Windows logs in to a server named there.
    """
    path = folder / name.replace("\\", "/")
    is_foreign = PureWindowsPath(name).drive and not Path(name).drive
    for located in (os.path.abspath, os.path.realpath):
        if is_foreign or "\0" in name or not Path(located(path)).is_relative_to(located(folder)):
            raise OutsideFolder(f"{name[:200]!r} is not read: it lies outside its pack's folder")
    return path


def name_problem(name: str) -> str | None:
    """Why Windows cannot have a file or folder of this name. Packs travel, so it holds anywhere."""
    if found := _FORBIDDEN.search(name):
        return f"A file's name cannot contain {found[0]!r}"
    if found := _DEVICE.match(name):
        return f"Windows keeps the name {found[1]!r} for a device: choose another"
    if name.endswith((".", " ")):
        return "A file's name cannot end in a dot or a space"
    return None


def typed_path(text: str) -> Path:
    """A path as typed or pasted. Windows' "Copy as path" puts it in quotes."""
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1]
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises for "~typo")
