"""The rows of a level's `win`: the built-in conditions, the mods', and typed counts."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from game.editor.document import Document
from game.levels.fields import FieldError, check_condition
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Toggle
from game.ui.widgets.fields import Checkboxes, Field, words_editor
from resources.errors import InputError
from systems.helpers.goals import BY_AN_EFFECT, WIN_CONDITIONS

_BUILT_IN = (*WIN_CONDITIONS, BY_AN_EFFECT)
_ABOUT_BUILT_IN = (
    "All that is lit must be done to win. By default, what the map has. "
    "With ends, only an Ends effect wins."
)
_ABOUT_COUNTS = "Counts that must hold too, with commas between them: no gem, coins >= 3"


def win_rows(document: Document, win: Field) -> Iterator[tuple[Widget, str]]:
    """Each row, with what to say of it. A row changes only its own share of the list."""
    named = (*_BUILT_IN, *document.loaded_pack.wins)

    def listed() -> list[str]:
        value = win.usual() if win.get() is None else win.get()
        return list(map(str, value)) if isinstance(value, list | tuple) else []

    def share(label: str, is_its: Callable[[str], bool]) -> Field:
        def put(words: list[str] | None) -> None:
            whole = [*(each for each in listed() if not is_its(each)), *(words or ())]
            win.put(None if set(whole) == set(win.usual() or ()) else whole)

        return Field(label, lambda: list(filter(is_its, listed())) or None, put)

    yield Checkboxes(share("Win", _BUILT_IN.__contains__), _BUILT_IN), _ABOUT_BUILT_IN
    for name in document.loaded_pack.wins:
        field = share(f"Win: {name}", name.__eq__)
        row = Toggle(field.label, partial(_is_set, field), partial(_switch, field, name))
        yield row, "A mod's condition for winning."
    counts = share("Win counts", lambda each: each not in named)
    checked = partial(_put_counts, document, counts)
    yield words_editor(replace(counts, put=checked, blank="as in no gem")), _ABOUT_COUNTS


def _is_set(field: Field) -> bool:
    return bool(field.get())


def _switch(field: Field, name: str, on: bool) -> None:
    field.put([name] * on)


def _put_counts(document: Document, field: Field, conditions: list[str] | None) -> None:
    for condition in conditions or ():
        if condition.isidentifier():
            raise InputError(f"Say how many, as in: no {condition}, or {condition} >= 3")
        try:
            check_condition("win", condition, document.level_kinds.scope.components)
        except FieldError as error:
            raise InputError(error.cause) from None
    field.put(conditions)
