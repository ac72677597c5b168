"""The code that is running: a system's, the line that refused a move, and an error's frames."""

import ast
import inspect
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from game.formats.text import decode, plain_line
from game.levels.level import Level
from resources.errors import InputError
from resources.events import Refusal
from resources.files import DATA
from systems.engine import pipeline
from systems.engine.plan import Veto

_ROOT = DATA.parents[1]


class Place(NamedTuple):
    """A line of code. `text` is the whole file as it was loaded, or empty if that is not known."""

    file: str
    line: int
    name: str  # Of the class or function.
    text: str

    @property
    def label(self) -> str:
        """Short enough for a row."""
        return f"{Path(self.file).name}:{self.line}" if self.line else Path(self.file).name

    @property
    def code(self) -> str:
        return "".join(self.text.split("\n")[self.line - 1 : self.line]).strip()


class Failure(NamedTuple):
    """An exception, and the calls that led to it, outermost first."""

    message: str
    frames: tuple[Place, ...]


def path_of(place: Place, level: Level) -> str:
    """Where a reader would look for the file: in the game's folders, in a zip, or on the disk."""
    path, bundle = Path(place.file), level.loaded_pack.bundle
    if bundle and path.is_relative_to(bundle.root):
        path = path.relative_to(bundle.root.parent)
    elif path.is_relative_to(_ROOT):
        path = path.relative_to(_ROOT)
    elif path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    return plain_line(path.as_posix())


def place_of_class(system: type) -> Place:
    """Its `class` line. One that a call to `type` made is shown as the class that it extends."""
    for each in system.__mro__[:-1]:
        # After a reload `sys.modules` has the new module, but a method still knows its own.
        methods = filter(inspect.isfunction, map(inspect.unwrap, vars(each).values()))
        own = (m.__globals__ for m in methods if m.__globals__.get("__name__") == each.__module__)
        module = sys.modules.get(each.__module__)
        place = _place(next(own, vars(module) if module else {}), 0, each.__name__, each.__module__)
        if not place.text:
            break
        if line := _class_lines(place.text).get(each.__name__):
            return place._replace(line=line)
    return place


def place_of_hook(hook: Any) -> Place:
    """Its `def` line."""
    function = inspect.unwrap(getattr(hook, "__func__", hook))
    if not inspect.isfunction(function):
        return place_of_class(type(function))
    code = function.__code__
    return _place(function.__globals__, code.co_firstlineno, code.co_qualname, code.co_filename)


def place_of_asker() -> Place | None:
    """The line of a system, or of its helper, that has just called into the engine."""
    for frame, line in traceback.walk_stack(sys._getframe()):
        if not (_is_plumbing(frame) or _module_of(frame).startswith("systems.engine.")):
            return _place_of_frame(frame, line)
    return None


def failure_of(error: BaseException) -> Failure:
    """The traceback of what was first raised, without the debugger's wrappers."""
    while isinstance(error, InputError) and error.__cause__:
        error = error.__cause__
    walked = traceback.walk_tb(error.__traceback__)
    frames = [(frame, line) for frame, line in walked if not _is_plumbing(frame)]
    places = [_place_of_frame(frame, line) for frame, line in frames]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        text = _text(_read.__wrapped__(error.filename))  # It never ran, so only the file has it.
        places.append(Place(error.filename, error.lineno, "<module>", text))
    return Failure(plain_line(f"{type(error).__name__}: {error}"), tuple(places))


class RefusingLines:
    """Notes the line that gave each refusal's reason, by watching functions return."""

    def __init__(self) -> None:
        self.found: dict[tuple[str, str], Place] = {}  # By system and reason.
        self._returned: dict[str, tuple[FrameType, int]] = {}

    @contextmanager
    def watching(self) -> Iterator[None]:
        outer = sys.getprofile()
        sys.setprofile(self._notice)
        try:
            yield
        finally:
            sys.setprofile(outer)

    def of(self, refusal: Refusal) -> Place | None:
        return self.found.get((refusal.system, refusal.reason))

    def _notice(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "return":
            # The first to return a reason wrote it. Its callers only pass it on.
            if isinstance(value, Veto):
                self._returned.setdefault(value.reason, (frame, frame.f_lineno))
            elif type(value) is str or (value is True and frame.f_code.co_name == "veto"):
                self._returned.setdefault(str(value), (frame, frame.f_lineno))
        elif event == "call" and frame.f_code is Refusal.__init__.__code__ and frame.f_back:
            system, reason, maker = frame.f_locals["system"], frame.f_locals["reason"], frame.f_back
            if maker.f_globals is vars(pipeline):  # Its helper only writes down what was decided.
                maker = maker.f_back or maker
            where = self._returned.get(reason, (maker, maker.f_lineno))
            self.found[system, reason] = _place_of_frame(*where)
            self._returned.clear()


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _is_plumbing(frame: FrameType) -> bool:
    is_ours = _module_of(frame).startswith(("game.debugger", "game.ui"))
    return is_ours or frame.f_code.co_name in ("raise_blamed", "_fail", "_running")


def _place_of_frame(frame: FrameType, line: int) -> Place:
    code = frame.f_code
    is_generated = code.co_filename.startswith("<")  # As a dataclass's methods are.
    return _place({} if is_generated else frame.f_globals, line, code.co_qualname, code.co_filename)


def _place(module: Mapping[str, Any], line: int, name: str, otherwise: str) -> Place:
    """A mod's module keeps its source, since its file may have been saved again or unzipped."""
    file = re.sub(r"\.pyc$", ".py", module.get("__file__") or otherwise)
    return Place(file, line, name, _text(module.get("__source__") or _read(file)))


@lru_cache(maxsize=64)
def _read(file: str) -> bytes:
    with suppress(OSError, ValueError):
        return Path(file).read_bytes() if file.endswith(".py") else b""
    return b""


@lru_cache(maxsize=64)
def _text(source: bytes) -> str:
    return re.sub(r"\r\n?", "\n", decode(source))


@lru_cache(maxsize=64)
def _class_lines(text: str) -> dict[str, int]:
    with suppress(SyntaxError, ValueError):
        nodes = ast.walk(ast.parse(text))
        return {node.name: node.lineno for node in nodes if isinstance(node, ast.ClassDef)}
    return {}
