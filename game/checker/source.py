"""Mistakes that show in a Python mod's source, without playing."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from game.checker.finding import Finding
from game.checker.slips import HOOKS, ModFile, slips_in_file, slips_in_hook
from game.levels.mod_code import compiled
from resources.catalogue import Catalogue, stray_attributes
from resources.errors import unknown
from resources.events import BUILT_IN_EVENTS, ENGINE_EVENTS
from systems.engine.system import System

_SETTINGS = tuple(System.__annotations__)
_AS_OF_A_HOOK = {"self", "plan", "step", "event", "firing", "world", "dt"}


class ModSource:
    """All the Python files that a pack was loaded with."""

    def __init__(self, catalogue: Catalogue, modules: Mapping[str, Mapping[str, Any]]) -> None:
        self._catalogue = catalogue
        self.files = [
            ModFile(path, compiled(Path(path), ast.PyCF_ONLY_AST), names)
            for path, names in modules.items()
        ]
        nodes = [node for file in self.files for node in ast.walk(file.tree)]
        self._used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        self._used |= {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Load}
        self._in_use = {
            base
            for each in (*catalogue.systems.values(), *catalogue.components.values())
            for base in each.__mro__
        }

    def classes(self) -> Iterator[tuple[ModFile, ast.ClassDef, type]]:
        """Each class that a file defines, at its top or inside `register`."""
        for file in self.files:
            made = (*file.names.values(), *self._in_use)
            module = file.names["__name__"]
            own = {c.__name__: c for c in made if isinstance(c, type) and c.__module__ == module}
            for node in ast.walk(file.tree):
                if isinstance(node, ast.ClassDef) and node.name in own:
                    yield file, node, own[node.name]

    def findings(self) -> Iterator[Finding]:
        for file, node, cls in self.classes():
            if issubclass(cls, System):
                yield from self._of_system(file, node, cls)
            elif is_dataclass(cls) and cls in self._in_use:
                yield from self._misspelt_settings(file, node, ("requires", "display"))
                for name in stray_attributes(cls):
                    text = f"`{name}` is no field without a type, as in `{name}: int`"
                    yield file.finding(_members(node).get(name, node), text)
        for file in self.files:
            yield from slips_in_file(file)

    def emitted(self) -> set[str] | None:
        """The names that the code gives to `emit`. None if it works one out as it runs."""
        names = set()
        for file in self.files:
            for call in (node for node in ast.walk(file.tree) if isinstance(node, ast.Call)):
                if getattr(call.func, "attr", "") == "emit":
                    given = [*call.args, *(k.value for k in call.keywords if k.arg == "name")]
                    names |= {file.value_of(node) for node in given[:1]}
        return names if all(isinstance(name, str) for name in names) else None

    def unraised_events(self, raised: set[str], is_complete: bool) -> Iterator[Finding]:
        """Unless `raised` is complete, only near misses are reported."""
        known = {*BUILT_IN_EVENTS, *ENGINE_EVENTS, *raised, "*"}
        known |= {action.name for action in self._catalogue.actions.values()}
        for file, node, cls in self.classes():
            for name in vars(cls).get("hears", ()) if issubclass(cls, System) else ():
                if name not in known and (is_complete or get_close_matches(str(name), known)):
                    cause = unknown("event", str(name), known - {"*", *ENGINE_EVENTS})
                    yield file.finding(_members(node).get("hears", node), f"never heard: {cause}")

    def _of_system(self, file: ModFile, node: ast.ClassDef, cls: type[System]) -> Iterator[Finding]:
        members = _members(node)
        if cls not in self._in_use:
            if cls.name and node.name not in self._used:
                advice = f"add registry.system({node.name}) to `register`"
                yield file.finding(node, f"{node.name} is never registered: {advice}")
            return
        yield from self._misspelt_settings(file, node, (*_SETTINGS, "hear"))
        for each in node.body:
            is_hook = isinstance(each, ast.FunctionDef) and each.name in HOOKS
            if is_hook and (last := members[getattr(each, "name", "")]) is not each:
                yield file.finding(each, f"never called: line {last.lineno} defines it again")
        for name, member in members.items():
            if not isinstance(member, ast.FunctionDef | ast.AsyncFunctionDef):
                continue
            if name in HOOKS:
                yield from slips_in_hook(file, member, cls)
            elif name not in self._used and not hasattr(System, name):
                is_sure = cls.name and "getattr" not in self._used and not member.decorator_list
                is_sure = is_sure and {each.arg for each in member.args.args} <= _AS_OF_A_HOOK
                is_near = get_close_matches(name, HOOKS, cutoff=0.7)
                if is_near or (is_sure and not name.startswith("_")):
                    yield file.finding(member, f"never called: {unknown('hook', name, HOOKS)}")
        if cls.name and cls in self._catalogue.systems.values():
            can_hear = cls.hear is not System.hear
            if can_hear and not cls.hears:
                text = "`hear` is never called: list its events in `hears`"
                yield file.finding(members.get("hear", node), text)
            elif cls.hears and not can_hear:
                text = "`hears` does nothing without a `hear(self, event)` method"
                yield file.finding(members.get("hears", node), text)

    def _misspelt_settings(
        self, file: ModFile, node: ast.ClassDef, known: tuple[str, ...]
    ) -> Iterator[Finding]:
        for name, member in _members(node).items():
            if isinstance(member, ast.Assign) and name not in (*self._used, *known[:-1]):
                others = [each for each in known if each != name]
                if name != "display" and get_close_matches(name, others, cutoff=0.7):
                    yield file.finding(member, f"never read: {unknown('attribute', name, others)}")


def _members(node: ast.ClassDef) -> dict[str, ast.stmt]:
    members: dict[str, ast.stmt] = {}
    for member in node.body:
        match member:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                members[name] = member
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                members[name] = member
    return members
