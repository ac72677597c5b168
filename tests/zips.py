"""A pack with mods, pictures and sounds of its own, and ways to zip one."""

import io
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from PIL import Image

CART = '[kind.cart]\nextends = "crate"\nsymbol = "C"\n'
PACK = """\
# A comment that must survive.
requires = ["cart"]

[[level]]
title = "Yard"
solution = "r"
map = "#PC@#"

[[level]]
title = "Lane"
map = "#P C@#"
"""


def python_cart(telltale):
    """The cart in Python. Running it makes the file `telltale`."""
    return (
        f"open({str(telltale)!r}, 'w').close()\n"
        "def register(registry):\n    registry.kind('cart', extends='crate', symbol='C')\n"
    )


def png(colour, size=(16, 16)):
    data = io.BytesIO()
    Image.new("RGBA", size, colour).save(data, "PNG")
    return data.getvalue()


def write_files(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return folder


def zip_bytes(files, method=ZIP_DEFLATED):
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, contents in files.items():
            entry = name if isinstance(name, ZipInfo) else ZipInfo("-")
            entry.filename = entry.filename if entry is name else name  # As is, on Windows too.
            archive.writestr(entry, contents, method)
    return data.getvalue()


def write_zip(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(zip_bytes(files))
    return path


def unzipped(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
