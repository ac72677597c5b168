"""A Python mod that imports files from beside it."""

import sys

import pytest

from game import Game, LevelError
from game.ui.shell.level_file import LevelFile
from tests.boards import level
from tests.zips import write_files

REGISTER = "\ndef register(registry):\n    registry.kind(NAME)\n"


def kinds_from(*mods):
    return level("P", mods=mods).catalogue.kinds.keys() - level("P").catalogue.kinds.keys()


@pytest.mark.parametrize(
    "line",
    [
        "import helper; NAME = helper.NAME",
        "from helper import NAME",
        "from helper import *",
        "from . import helper; NAME = helper.NAME",
        "from .helper import NAME",
        "import parts.inner; NAME = parts.inner.NAME",
        "import parts.inner as inner; NAME = inner.NAME",
        "from parts import inner; NAME = inner.NAME",
        "from whole import NAME",
    ],
)
def test_like_named_helpers_do_not_mix_and_an_edit_shows(tmp_path, line):
    files = {
        "mod.py": line + REGISTER,
        "parts/inner.py": "from ..helper import NAME",
        "whole/__init__.py": "from .inner import NAME",
        "whole/inner.py": "from helper import NAME",
    }
    a = write_files(tmp_path / "a", files | {"helper.py": "NAME = 'aa'"})
    b = write_files(tmp_path / "b", files | {"helper.py": "NAME = 'bb'"})
    assert kinds_from(a / "mod.py", b / "mod.py") == {"aa", "bb"}
    write_files(a, {"helper.py": "NAME = 'cc'"})
    assert kinds_from(a / "mod.py") == {"cc"}
    assert "helper" not in sys.modules


def test_mods_in_one_folder_share_a_helper_within_one_load(tmp_path):
    mod = "from _count import seen\nseen.append(1)\nNAME = f'n{len(seen)}'" + REGISTER
    write_files(tmp_path, {"a.py": mod, "b.py": mod, "_count.py": "seen = []"})
    for _ in range(2):
        assert kinds_from(tmp_path / "a.py", tmp_path / "b.py") == {"n1", "n2"}


def test_what_python_finds_by_itself_still_comes_first(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    mod = "import colorsys, game.mod\nfrom . import json\nNAME = colorsys.__name__ + json.X"
    files = {"colorsys.py": "1 / 0", "game.py": "1 / 0", "json.py": "X = '!'"}
    write_files(tmp_path, files | {"mod.py": mod + REGISTER})
    assert kinds_from(tmp_path / "mod.py") == {"colorsys!"}


def test_a_helper_reloads_though_its_folder_is_on_the_path(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("aa", "bb"):
        files = {"mod.py": "from helper import NAME" + REGISTER, "helper.py": f"NAME = {name!r}"}
        assert kinds_from(write_files(tmp_path, files) / "mod.py") == {name}


@pytest.mark.parametrize(
    ("helper", "message"),
    [
        ("x = 1\n1 / 0", r"helper\.py:2: mod 'mod' raised ZeroDivisionError"),
        ("x = 1\ndef (", r"helper\.py:2: mod 'mod': invalid syntax"),
        ("from . import nothing", r"helper\.py:1: mod 'mod' raised ModuleNotFoundError.*nothing"),
        ("x = 1", r"mod\.py:1: mod 'mod' raised ImportError.*'NAME'"),
    ],
)
def test_an_error_is_blamed_with_its_file_and_line(tmp_path, helper, message):
    write_files(tmp_path, {"mod.py": "from helper import NAME" + REGISTER, "helper.py": helper})
    with pytest.raises(LevelError, match=message):
        kinds_from(tmp_path / "mod.py")


def test_a_helper_that_is_imported_in_play_is_blamed_too(tmp_path):
    mod = (
        "from game.mod import System\nclass Late(System):\n    name = 'late'\n"
        "    def process(self):\n        import helper\n        helper.act()\n"
        "def register(registry): registry.system(Late)"
    )
    write_files(tmp_path, {"mod.py": mod, "helper.py": "def act():\n    {}[1]"})
    with pytest.raises(LevelError, match=r"helper\.py:2: mod 'mod' raised KeyError"):
        Game(level("P ", mods=[tmp_path / "mod.py"])).move("r")


def test_the_window_reloads_when_a_helper_is_saved(tmp_path):
    files = {"mod.py": "from helper import NAME" + REGISTER, "helper.py": "NAME = 'a'"}
    file = LevelFile(write_files(tmp_path, files | {"p": "[[level]]\nmap = 'P'"}) / "p")
    file.read([str(tmp_path / "mod.py")])
    for change in ({"helper.py": "from new import NAME", "new.py": "("}, {"new.py": "NAME = 'b'"}):
        write_files(tmp_path, change)
        file.reload()
    assert "b" in file.levels[0].catalogue.kinds
