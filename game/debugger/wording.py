"""Values as short text, and back."""

from collections.abc import Mapping
from typing import Annotated, Any, get_args, get_origin

from components import Effect, Position
from game.formats.text import plain_line
from game.formats.toml.writing import inline, typed_value
from game.levels.fields import FieldError, checked, field_types, off_default, titled
from resources.catalogue import values_of
from resources.journal import CELL
from resources.world import World

_LEFT_OUT = "default"


def table_of(effect: object) -> dict[str, Any]:
    """One of several effects, as a file would write it."""
    written = off_default(type(effect), values_of(effect))
    return {key: list(each) if isinstance(each, tuple) else each for key, each in written.items()}


def show(value: object) -> str:
    if isinstance(value, Effect | Mapping):
        return inline(table_of(value) if isinstance(value, Effect) else value)
    if isinstance(value, frozenset):
        value = sorted(value)
    if isinstance(value, tuple | list):
        return ", ".join(
            f"[{show(each)}]" if isinstance(each, tuple | list) else show(each) for each in value
        )
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def show_field(component: object, field: str) -> str:
    """As `parse_edit` reads it. A position is one field, `CELL`, as it is in the journal."""
    is_position = type(component).__name__ == Position.__name__
    names = ("x", "y") if is_position and field == CELL else (field,)
    return ", ".join(show(getattr(component, name)) for name in names)


def parse_edit(component: type, field: str, text: str) -> dict[str, Any]:
    """The values of an edit that sets a field to this text. Raises FieldError."""
    if component.__name__ != Position.__name__ or field != CELL:
        return {field: _parse(component, field, text)}
    numbers = text.replace(",", " ").split()
    if len(numbers) != 2:
        raise FieldError("", "a position is two numbers, as in 3, 4")
    return {axis: _parse(component, axis, each) for axis, each in zip("xy", numbers, strict=True)}


def _parse(component: type, field: str, text: str) -> Any:
    """The value that `text` stands for: TOML, where a word needs no quotes and a list no brackets.

    Raises FieldError if no reading of it fits the field.
    """
    text, hint = text.strip(), field_types(component)[field]
    readings = [typed_value(text), text]
    if field in titled(component, "also"):
        readings = [typed_value(f"[{text.removeprefix('[').removesuffix(']')}]")]
    elif _holds_many(hint):
        items = [item.strip() for item in text.strip("[]").split(",") if item.strip()]
        nested = typed_value(f"[{text}]")
        readings = [[typed_value(item) for item in items], items, nested, readings[0]]
    errors = []
    for reading in readings:
        try:
            checked(component, {field: reading})
        except FieldError as error:
            errors.append(error)
        else:
            return reading
    raise errors[0]


def describe_change(
    component: str, before: Mapping[str, Any] | None, after: Mapping[str, Any] | None
) -> str:
    if after is None:
        text = f"{component} removed"
    elif before is None:
        values = ", ".join(f"{field} {quote(value)}" for field, value in after.items())
        text = f"{component} added" + (f" ({values})" if values else "")
    else:
        text = f"{component} " + ", ".join(
            f"{field} {quote(before.get(field, _LEFT_OUT))} -> {quote(after.get(field, _LEFT_OUT))}"
            for field in {**after, **before}
            if after.get(field, _LEFT_OUT) != before.get(field, _LEFT_OUT)
        )
    return plain_line(text)


def name_of(world: World, entity: int) -> str:
    return f"{world.kind_of(entity).name} {entity}"


def quote(value: object) -> str:
    """A value within a sentence, where a list or empty text needs its bounds marked."""
    return (
        f"[{show(value)}]" if isinstance(value, tuple | list | frozenset) else show(value) or '""'
    )


def _holds_many(hint: Any) -> bool:
    if get_origin(hint) is Annotated:
        return _holds_many(get_args(hint)[0])
    return (get_origin(hint) or hint) in (tuple, frozenset) or any(
        get_origin(part) in (tuple, frozenset, Annotated) and _holds_many(part)
        for part in get_args(hint)
    )
