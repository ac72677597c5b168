"""Running Python mods, and the files that they import from beside them."""

import builtins
import os
import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec, resolve_name
from os.path import isfile
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

from game.formats.text import decode
from game.levels.mods import Mod
from game.levels.registry import Registry
from resources.errors import ModError, raise_blamed

_mod_folders: set[Path] = set()  # Of every Python mod that this process has run.


class ModRunner:
    """Runs each file afresh, so that an edit reloads and two games share nothing."""

    def __init__(self, registry: Registry) -> None:
        self.files: dict[str, str] = {}  # The mod that each file belongs to, for blame.
        self._registry = registry
        self._folders: dict[Path, _Folder] = {}

    def run(self, mod: Mod) -> None:
        self.files[mod.file] = mod.name
        try:
            register = self._register_of(mod.origin) if isinstance(mod.origin, Path) else mod.origin
            register(self._registry)
        except SyntaxError as error:
            file = error.filename if error.filename in self.files else mod.file
            raise ModError(f"{file}:{error.lineno}: mod {mod.name!r}: {error.msg}") from error
        except (Exception, SystemExit) as error:
            raise_blamed(error, self.files, otherwise=f"{mod.file}: mod {mod.name!r}")

    def globals(self) -> dict[str, dict[str, Any]]:
        """The names of each file that has run, by its path."""
        modules = (each for folder in self._folders.values() for each in folder.modules.items())
        return {str(path): vars(module) for path, module in modules if path.suffix == ".py"}

    def _register_of(self, path: Path) -> Any:
        if path.parent not in self._folders:
            self._folders[path.parent] = _Folder(path.parent, self.files)
        register = getattr(self._folders[path.parent].run(path), "register", None)
        if not callable(register):
            raise ModError(f"{path}: a Python mod must define register(registry)")
        return register


def module_file(folder: Path, name: str) -> Path | None:
    """The file of a dotted module name. A package that has none is its folder."""
    path = folder.joinpath(*name.split("."))
    for file in (path / "__init__.py", path.parent / f"{path.name}.py"):
        if isfile(file):  # noqa: PTH113 (Path's raises for a long name)
            return file
    return path if any(path.glob("*.py")) else None


def compiled(path: Path, flags: int = 0) -> Any:
    try:
        source = path.read_bytes()
        return compile(source, str(path), "exec", flags, dont_inherit=True)
    except OSError as error:
        raise ModError(f"{path}: cannot read the mod: {error.strerror}") from None
    except (SyntaxError, ValueError):
        # Version 1.0 ran mods that Python refuses, such as UTF-16 ones, and they must still run.
        return compile(decode(source), str(path), "exec", flags, dont_inherit=True)


class _Folder:
    """A folder of mods as a package of one load's own. `sys.path` would share it with all."""

    def __init__(self, path: Path, owners: dict[str, str]) -> None:
        self._path, self._owners = path, owners
        self._name = f"_chompoban_mods_{crc32(os.fsencode(path)):08x}"
        self._root = ModuleType(self._name)
        self.modules: dict[Path, ModuleType] = {}
        self._builtins = {**vars(builtins), "__import__": self._import}
        sys.modules[self._name] = self._root  # Pickle imports a class's top package.
        _mod_folders.add(path.resolve())

    def run(self, path: Path, name: str = "") -> ModuleType:
        """The module of a mod's file or, with its dotted `name`, of a helper."""
        if path in self.modules:
            return self.modules[path]
        module = self.modules[path] = ModuleType(f"{self._name}.{name or path.stem}")
        is_package = bool(name) and (path.name == "__init__.py" or path.is_dir())
        parent = f"{self._name}.{name}".rpartition(".")[0]
        module.__package__ = module.__name__ if is_package else parent
        module.__file__ = str(path)
        vars(module)["__builtins__"] = self._builtins
        sys.modules[module.__name__] = module  # Dataclasses look their module up there.
        try:
            if not (is_package and path.is_dir()):
                code = compiled(path)
                vars(module)["__source__"] = path.read_bytes()  # The debugger shows what runs.
                exec(code, vars(module))
        except BaseException:
            del self.modules[path]
            raise
        return module

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top, importer = name.partition(".")[0], globals or {}
        if level:
            name = resolve_name("." * level + name, importer["__package__"]).partition(".")[2]
        elif not self._is_beside(top):
            return builtins.__import__(name, globals, locals, fromlist or (), 0)
        owner = self._owners.get(importer.get("__file__", ""), top)
        module = self._module(name, owner)
        if not fromlist:
            return self._module(top, owner)
        for each in fromlist:
            inner = f"{name}.{each}".lstrip(".")
            if not hasattr(module, each) and (not name or module_file(self._path, inner)):
                self._module(inner, owner)
        return module

    def _module(self, name: str, owner: str) -> ModuleType:
        if not name:
            return self._root
        outer, _, last = name.rpartition(".")
        parent = self._module(outer, owner)
        if not (file := module_file(self._path, name)):
            raise ModuleNotFoundError(f"No module named {name!r} beside the mod", name=name)
        if file not in self.modules:
            self._owners.setdefault(str(file), owner)
        module = self.run(file, name)
        vars(parent).setdefault(last, module)
        return module

    def _is_beside(self, name: str) -> bool:
        """What Python finds by itself comes first, unless that too is only some mod's file."""
        if name in sys.modules or not name or not (file := module_file(self._path, name)):
            return False
        spec = find_spec(name)
        if spec is None or not spec.origin:
            return spec is None or not file.is_dir()
        found = Path(spec.origin).resolve()
        folder = found.parent.parent if spec.submodule_search_locations else found.parent
        return spec.has_location and folder in _mod_folders
