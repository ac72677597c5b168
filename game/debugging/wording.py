"""Values as short text, and back."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, get_args, get_origin

from components import Kind
from game.levels.text import plain_line
from game.loading.fields import FieldError, checked, field_types
from resources.rules import TICKS_PER_SECOND
from resources.world import World


def show(value: object) -> str:
    """A field's value as `parse` reads it."""
    if isinstance(value, frozenset):
        value = sorted(value)
    if isinstance(value, tuple | list):
        return ", ".join(
            f"[{show(each)}]" if isinstance(each, tuple | list) else show(each) for each in value
        )
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def parse(component: type, field: str, text: str) -> Any:
    """The value that `text` stands for: TOML, where a word needs no quotes and a list no brackets.

    Raises FieldError if no reading of it fits the field.
    """
    text, hint = text.strip(), field_types(component)[field]
    readings = [_literal(text), text]
    if _holds_many(hint):
        items = [item.strip() for item in text.strip("[]").split(",") if item.strip()]
        nested = _literal(f"[{text}]")
        readings = [[_literal(item) for item in items], items, nested, readings[0]]
    errors = []
    for reading in readings:
        try:
            checked(component, {field: reading})
        except FieldError as error:
            errors.append(error)
        else:
            return reading
    raise errors[0]


def describe_values(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{field} {_bracketed(value)}" for field, value in values.items())


def describe_change(
    component: str, before: Mapping[str, Any] | None, after: Mapping[str, Any] | None, arrow: str
) -> str:
    if after is None:
        text = f"{component} removed"
    elif before is None:
        text = f"{component} added" + (f" ({describe_values(after)})" if after else "")
    else:
        text = f"{component} " + ", ".join(
            f"{field} {_bracketed(before[field])} {arrow} {_bracketed(value)}"
            for field, value in after.items()
            if value != before[field]
        )
    return plain_line(text)


def name_of(world: World, entity: int) -> str:
    return f"{world.table(Kind)[entity].name} {entity}"


def duration(world: World, ticks: int) -> str:
    return str(ticks) if world.turns else f"{ticks / TICKS_PER_SECOND:.1f}"


def _bracketed(value: object) -> str:
    return (
        f"[{show(value)}]" if isinstance(value, tuple | list | frozenset) else show(value) or '""'
    )


def _literal(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return tomllib.loads(f"value = {text}")["value"]
    return text


def _holds_many(hint: Any) -> bool:
    if get_origin(hint) is Annotated:
        return _holds_many(get_args(hint)[0])
    return (get_origin(hint) or hint) in (tuple, frozenset) or any(
        get_origin(part) in (tuple, frozenset, Annotated) and _holds_many(part)
        for part in get_args(hint)
    )
