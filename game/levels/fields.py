"""Validation of the values that users write, against the types of a dataclass's fields."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, fields
from functools import lru_cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec

from resources.catalogue import values_of
from resources.errors import InputError, unknown
from systems.helpers.conditions import terms_of

_PLAIN_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number with a point",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "`int | null`": "a whole number",
    "`str | null`": "text",
    "`object | null`": "a table",
    " - at `$": " at `",
    "Expected": "expected",
}


class FieldError(InputError):
    """An invalid value in a field. Whoever catches it adds the file and the table."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}" if key else cause)
        self.key = key
        self.cause = cause


@lru_cache(maxsize=512)
def field_types(owner: type) -> dict[str, Any]:
    hints = get_type_hints(owner, include_extras=True)
    return {field.name: hints[field.name] for field in fields(owner)}


@lru_cache(maxsize=512)
def titled(owner: type, title: str) -> list[str]:
    """The fields whose type is a `Selector`, a `KindName` or the like, by that type's title."""
    return [
        name
        for name, hint in field_types(owner).items()
        if any(getattr(meta, "title", None) == title for meta in getattr(hint, "__metadata__", ()))
    ]


def defaults(owner: type) -> dict[str, Any]:
    found = {}
    for field in fields(owner):
        if field.default is not MISSING:
            found[field.name] = field.default
        elif field.default_factory is not MISSING:
            found[field.name] = field.default_factory()
    return found


def off_default(owner: type, values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the values that a file would have to write."""
    usual = defaults(owner)
    return {key: value for key, value in values.items() if value != usual.get(key, MISSING)}


def checked(owner: type, values: Mapping[str, Any], what: str = "field") -> dict[str, Any]:
    """The values as their fields' types, or a FieldError for the first that does not fit."""
    types = field_types(owner)
    converted = {}
    for name, value in values.items():
        if name not in types:
            raise FieldError(name, unknown(what, name, types) + ("" if types else "; it has none"))
        try:
            converted[name] = msgspec.convert(value, types[name])
            if name in titled(owner, "also"):
                converted[name] = tuple(_further(owner, each) for each in converted[name])
        except msgspec.ValidationError as error:
            raise FieldError(name, _explain(error, value, types[name])) from None
    return converted


def check_references(
    component: type, values: Mapping[str, Any], components: Iterable[str], kinds: Iterable[str]
) -> None:
    """A selector's components, and any kind that a field names, must exist."""
    for field in titled(component, "selector"):
        for name in values.get(field, ()):
            if name[:1].isupper() and name not in components:
                raise FieldError(field, unknown("component", name, components))
    for field in titled(component, "kind"):
        if field in values and values[field] not in kinds:
            raise FieldError(field, unknown("kind", values[field], kinds))
    for field in titled(component, "kinds"):
        for name in values.get(field, ()):
            if name not in kinds:
                raise FieldError(field, unknown("kind", name, kinds))
    for field in titled(component, "condition"):
        check_condition(field, values.get(field, ""), components)
    for field in titled(component, "also"):
        for effect in values.get(field, ()):
            check_references(component, values_of(effect), components, kinds)


def check_condition(key: str, condition: str, components: Iterable[str]) -> None:
    try:
        terms = terms_of(condition)
    except InputError as error:
        raise FieldError(key, str(error)) from None
    for name, _, _ in terms:
        if name[:1].isupper() and name not in components:
            raise FieldError(key, unknown("component", name, components))


def _further(owner: type, effect: Any) -> Any:
    """One of an effect's `also`, from a table."""
    values = values_of(effect) if isinstance(effect, owner) else effect
    if not isinstance(values, Mapping) or values.get("also"):
        raise FieldError("also", "must be a list of tables, which have no `also` of their own")
    return owner(**checked(owner, values))


def choices(hint: Any) -> Iterator[str]:
    """The words that a type allows, wherever in it they stand."""
    for part in get_args(hint):
        if get_origin(hint) is Literal:
            yield str(part)
        else:
            yield from choices(part)


def _explain(error: msgspec.ValidationError, value: Any, hint: Any) -> str:
    message = str(error)
    if message.startswith("Invalid enum value") and (allowed := list(choices(hint))):
        given = value if isinstance(value, list | tuple | dict) else [value]
        wrong = next((str(word) for word in given if word not in allowed), str(value))
        return unknown("value", wrong, allowed)
    if "^[^A-Z]" in message:
        return f"{repr(value)[:80]} does not fit: only a component's name begins with a capital"
    for technical, plain in _PLAIN_WORDS.items():
        message = message.replace(technical, plain)
    return f"{repr(value)[:80]} does not fit: {message}"
