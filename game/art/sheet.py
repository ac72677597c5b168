"""Tile sheets: the shipped ones, the user's own, and the pictures that mods bring."""

import stat
import warnings
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from PIL import Image

from game.art.layout import COLUMNS, TILE, TILES, frame_name
from game.formats.paths import file_beside
from resources.errors import InputError, unknown
from resources.files import DATA, home

DEFAULT = "default"
SHIPPED = DATA / "sheets"
_LONGEST_SIDE = 2048


@dataclass(frozen=True, eq=False)
class Sheet:
    """A tile sheet, cut into its named tiles."""

    name: str
    tiles: dict[str, Image.Image]
    theme: str = ""  # The name of the theme whose walls and floor it has.

    def tile(self, name: str) -> Image.Image:
        if name not in self.tiles:
            raise InputError(unknown("tile", name, self.tiles))
        return self.tiles[name]


def sheet_names() -> list[str]:
    return list(_sheet_files())


def load_sheet(name: str = DEFAULT, zipped: Path | None = None) -> Sheet:
    """A zip's sheet, a shipped one, or the user's. It is read again once its file changes."""
    files = _sheet_files() | {p.stem: p for p in (zipped.glob("*.[pP][nN][gG]") if zipped else ())}
    if name not in files:
        raise InputError(f"{unknown('tile sheet', name, files)} (yours go in {home() / 'sheets'})")
    return _cut(name, files[name], _version(files[name]))


def own_picture(folder: Path, name: str, index: int) -> Image.Image:
    """Picture `index` of a mod's sheet, counting from 0 along the rows."""
    path = file_beside(folder, name)
    image = _read(path, _version(path))
    columns, rows = image.width // TILE, image.height // TILE
    if not 0 <= index < columns * rows:
        raise InputError(f"{path}: no picture {index}; it has 0 to {columns * rows - 1}")
    return _crop(image, index % columns * TILE, index // columns * TILE)


@lru_cache(maxsize=256)
def frame_count(tile: str) -> int:
    """How many frames of animation a tile has."""
    count = 1
    while tile != "floor" and frame_name(tile, count) in TILES:
        count += 1
    return count


def _sheet_files() -> dict[str, Path]:
    files: dict[str, Path] = {}
    for folder in (SHIPPED, home() / "sheets"):
        for path in sorted(folder.glob("*.[pP][nN][gG]")):
            # A copy that kept its name must not hide the sheet that fills in missing tiles.
            files[f"my {path.stem}" if path.stem in files else path.stem] = path
    return files


def _version(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except (OSError, ValueError):
        beside = (other.name for other in path.parent.glob("*.png"))
        raise InputError(f"{path.parent}: {unknown('sheet', path.name, beside)}") from None
    if not stat.S_ISREG(status.st_mode):  # Reading a pipe or a device could wait for ever.
        raise InputError(f"{path}: not a readable PNG picture (it is not a file)")
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=8)
def _cut(name: str, path: Path, version: tuple[int, int]) -> Sheet:
    image = _read(path, version)
    if image.width != COLUMNS * TILE:
        raise InputError(
            f"{path}: a tile sheet is {COLUMNS * TILE} pixels wide "
            f"({COLUMNS} tiles of {TILE}), and this is {image.width}"
        )
    tiles = {name: _crop(image, x, y) for name, (x, y) in TILES.items()}
    blanks = [name for name, tile in tiles.items() if tile.getbbox() is None]
    if blanks:
        default = load_sheet()
        tiles |= {name: default.tiles[name] for name in blanks}
    return Sheet(name, tiles)


@lru_cache(maxsize=16)
def _read(path: Path, version: tuple[int, int]) -> Image.Image:
    """The picture in a file. `version` only keeps the cache fresh."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=["PNG"]) as image:
            fits = max(image.size) <= _LONGEST_SIDE
            picture: Image.Image | None = image.convert("RGBA") if fits else None
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"{path}: not a readable PNG picture ({error})") from None
    if picture is None:
        raise InputError(f"{path}: a sheet may be at most {_LONGEST_SIDE} pixels each way")
    if picture.width % TILE or picture.height % TILE:
        size = f"{picture.width} x {picture.height} pixels"
        raise InputError(f"{path}: {size} is not a whole number of {TILE} x {TILE} tiles")
    return picture


def _crop(image: Image.Image, x: int, y: int) -> Image.Image:
    return image.crop((x, y, x + TILE, y + TILE))
