# The stand-alone folder, dist/chompoban, for the system that this runs on:
#   python -m pip install ".[build]" && python -m PyInstaller -y chompoban.spec

import re
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

root = Path(SPECPATH)
settings = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))

packages = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
# Commands, readers and workers are imported by name, where PyInstaller cannot see them.
ours = [
    ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    for package in packages
    for file in (root / package).rglob("*.py")
    if file.stem != "__main__" and "data" not in file.relative_to(root).parts
]
unused = "antigravity distutils ensurepip idlelib lib2to3 pydoc_data this tkinter turtle turtledemo"
unused = [*unused.split(), "gymnasium", "numpy", "setuptools"]
# A player's mod may import any of the standard library.
standard = sys.stdlib_module_names - set(unused)
standard = sorted(name for name in standard if name[0] != "_" and find_spec(name))
licences = {
    folder
    for requirement in settings["project"]["dependencies"]
    for folder in copy_metadata(re.match(r"[\w-]+", requirement)[0], recursive=True)
}

analysis = Analysis(
    [root / "game" / "__main__.py"],
    pathex=[root],
    hiddenimports=ours + standard,
    excludes=unused,
    # The debugger shows the systems' source, and that of each frame of a traceback.
    module_collection_mode=dict.fromkeys(packages, "pyz+py"),
    datas=[(root / "resources" / "data", "resources/data"), (root / "LICENSE", "."), *licences],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    name="chompoban",
    exclude_binaries=True,
    # The commands need a console. A double click on Windows should not show it.
    hide_console="hide-early" if sys.platform == "win32" else None,
)
# A Linux graphics driver needs its own system's C++ library, which a copy of ours would hide.
binaries = [each for each in analysis.binaries if not each[0].startswith(("libstdc++", "libgcc_s"))]
# Arcade's hook makes a folder of its VERSION file, and Arcade then complains at each launch.
datas = [
    ("arcade/VERSION" if Path(name).match("arcade/VERSION/VERSION") else name, *rest)
    for name, *rest in analysis.datas
]
COLLECT(program, binaries, datas, name="chompoban")
