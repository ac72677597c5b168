"""Statements in a mod that Python accepts, but that cannot do what they seem to."""

import ast
import inspect
import sys
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass, replace
from random import Random
from typing import Any, NamedTuple, get_args

from components.values import DIRECTIONS
from game.checker.finding import Finding
from resources.errors import unknown
from systems.engine.plan import Cause
from systems.engine.system import EffectSystem, System

HOOKS = {
    name: hook
    for name, hook in (vars(System) | vars(EffectSystem)).items()
    if inspect.isfunction(hook) and name not in ("__init__", "move", "can_move")
}
_MAY_REFUSE = ("route", "veto")
_OUTSIDE = ("time", "datetime", "uuid", "secrets")  # What these say differs from run to run.
_CHOICES = {"step.direction": DIRECTIONS, "step.cause": get_args(Cause)}


class ModFile(NamedTuple):
    """One Python file of a mod: its syntax, and its names as it ran."""

    path: str
    tree: ast.Module
    names: Mapping[str, Any]

    def finding(self, node: ast.stmt | ast.expr, text: str) -> Finding:
        return Finding(self.path, node.lineno, text)

    def value_of(self, node: ast.expr) -> Any:
        """That of a literal or a global name, or else None."""
        if isinstance(node, ast.Attribute):
            return getattr(self.value_of(node.value), node.attr, None)
        if isinstance(node, ast.Name):
            is_imported_inside = node.id not in self.names and self._imports(node.id)
            return (sys.modules if is_imported_inside else self.names).get(node.id)
        return node.value if isinstance(node, ast.Constant) else None

    def _imports(self, name: str) -> bool:
        imports = (node for node in ast.walk(self.tree) if isinstance(node, ast.Import))
        return any(each.name == name for node in imports for each in node.names)


def slips_in_file(file: ModFile) -> Iterator[Finding]:
    yield from _reads_of_the_outside(file)
    for node in file.tree.body:
        match node:
            case ast.FunctionDef(name=name, args=ast.arguments(args=[ast.arg(arg="self"), *_])):
                if name in HOOKS and not _is_named(name, file.tree):
                    yield file.finding(node, f"`{name}` is outside its class: indent it")
    for each in ast.walk(file.tree):
        match each:
            case ast.Expr(value=ast.Attribute(attr=name)) if "world." in ast.unparse(each):
                yield file.finding(each, f"`{name}` is named but not called: add its brackets")
            case ast.If(body=[ast.Expr(value=ast.Constant(value=str())) as bare]):
                yield file.finding(bare, "this text goes nowhere: `return` it")
            case ast.Expr(value=ast.Call(func=made)):
                if (maker := file.value_of(made)) is replace or is_dataclass(maker):
                    yield file.finding(each, "this component is not stored: use world.set or add")
            case ast.Compare(left=left, comparators=[ast.Constant(value=str(word))]):
                choices = _CHOICES.get(ast.unparse(left), (word,))
                if word not in choices:
                    cause = unknown(ast.unparse(left).rpartition(".")[2], word, choices)
                    yield file.finding(each, f"never equal: {cause}")
                elif isinstance(left, ast.Call) and getattr(left.func, "attr", "") == "kind_of":
                    yield file.finding(each, "never equal: compare the kind's `name`")


def _is_named(name: str, tree: ast.AST) -> bool:
    return any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(tree))


def slips_in_hook(
    file: ModFile, node: ast.FunctionDef | ast.AsyncFunctionDef, cls: type[System]
) -> Iterator[Finding]:
    name, hook = node.name, getattr(cls, node.name)
    wanted = list(inspect.signature(HOOKS[name]).parameters)
    if name == "apply" and not issubclass(cls, EffectSystem):
        return  # It is then the mod's own method.
    if not inspect.isfunction(inspect.getattr_static(cls, name)):
        return
    try:
        inspect.signature(hook, follow_wrapped=False).bind(*wanted)
    except TypeError:
        yield file.finding(node, f"it must be `def {name}({', '.join(wanted)})`")
    if inspect.isgeneratorfunction(hook) or inspect.iscoroutinefunction(hook):
        yield file.finding(node, f"`{name}` never runs: a hook cannot `yield` or be `async`")
    returns = [each for each in _own_nodes(node) if isinstance(each, ast.Return) and each.value]
    if name == "veto" and not returns and not node.decorator_list and cls.__base__ is System:
        yield file.finding(node, "`veto` never refuses: `return` the reason")
    for compared in _own_nodes(node) if name == "hear" and "*" not in cls.hears else ():
        match compared:
            case ast.Compare(ast.Attribute(ast.Name(of), "name"), [ast.Eq()], [ast.Constant(word)]):
                if of == node.args.args[-1].arg and cls.hears and word not in cls.hears:
                    cause = unknown("event in `hears`", str(word), cls.hears)
                    yield file.finding(compared, f"never equal: {cause}")
    for each in returns:
        value = each.value.value if isinstance(each.value, ast.Constant) else None
        if name in _MAY_REFUSE and (value is True or (value is False and len(returns) == 1)):
            effect = "refuses" if value else "allows"
            yield file.finding(each, f"{value} {effect} the move: return a reason, or None")
        elif name not in _MAY_REFUSE and isinstance(value, str):
            yield file.finding(each, f"`{name}` cannot refuse a move: only `veto` and `route` can")


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Those of a function, without the functions inside it."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            yield child
            yield from _own_nodes(child)


def _reads_of_the_outside(file: ModFile) -> Iterator[Finding]:
    for call in (node for node in ast.walk(file.tree) if isinstance(node, ast.Call)):
        first = call.func
        while isinstance(first, ast.Attribute):
            first = first.value
        source = file.value_of(first) if isinstance(first, ast.Name) else None
        module = source.__name__ if inspect.ismodule(source) else getattr(source, "__module__", "")
        # The functions of `random` are the methods of one shared generator.
        is_random = isinstance(getattr(file.value_of(call.func), "__self__", None), Random)
        if is_random or module in _OUTSIDE:
            cause = f"`{ast.unparse(call.func)}` will not do the same in a replay"
            yield file.finding(call, f"{cause}: use world.tick or world.random")
