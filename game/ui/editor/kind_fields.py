"""The kind form's rows for one component, or for each of several effects."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, get_args

from components import Becomes, Effect
from components.triggers import When
from game.editor.effect_lists import EffectList
from game.levels.fields import field_types, titled
from game.ui.editor.picker import Option
from game.ui.sound.mixer import built_in_sounds
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Button
from game.ui.widgets.fields import Field, field_row
from systems.helpers.triggers import ignores_by

_TRIGGER_FIELDS = ("when", "by", "signal", "at_least", "only_if")
_COUNTING = ("holding", "beside", "around", "lined_up")
_TRIGGERS = {
    "moved": "After each cell that it moves.",
    "entered": "When something steps into its cell.",
    "left": "When something steps out of its cell.",
    "spent": "After a move, once its Countdown is 0.",
    "bumped": "When a move against it is refused.",
    "stopped": "When it stops sliding, or Moves no further.",
    "appeared": "At the start, when spawned, and when something turns into it.",
    "gone": "When it is eaten, absorbed or removed.",
    "timer": "Each time that its Timer runs out.",
    "signal": "When the signal of a name is sent.",
    "holding": "After each move, while others are in its cell.",
    "beside": "After each move, while others are next to it.",
    "around": "After each move, while others are in the 3 x 3 square.",
    "lined_up": "After each move, while it is in a row or column of so many.",
    "always": "After each move. Give it an only_if.",
}
_BLANKS = {
    ("Look", "tint"): "#rrggbb",
    ("Look", "sheet"): "a PNG beside the file",
    ("Look", "badge"): "a tile, or up to three letters",
    ("Tags", "names"): "words, with commas",
}
_BLANKS_BY_TITLE = {"selector": "Components or tags", "condition": "as in keys > 0"}


class FieldRows:
    """Makes the rows of fields. `choices` lists the options of those that are picked."""

    def __init__(
        self,
        changed: Callable[[bool], None],
        pick: Callable[[str, list[Option], Field], None],
        choices: Callable[[str], list[Option]],
    ) -> None:
        self._changed, self._pick, self._choices = changed, pick, choices

    def keys(self, effects: EffectList, index: int) -> list[str]:
        """An effect's own fields come first, then those of its trigger that apply or are set."""
        keys = list(field_types(effects.component))
        if not effects.is_effect:
            return keys
        own = effects.own(index)
        when = own.get("when", effects.usual(index)["when"])
        stand_in = (Becomes if effects.component is Becomes else Effect)(when=when)
        applies = {
            "by": not ignores_by(stand_in),
            "signal": when == "signal",
            "at_least": when in _COUNTING,
        }
        trigger = [key for key in _TRIGGER_FIELDS if applies.get(key, True) or key in own]
        return [key for key in keys if key not in (*_TRIGGER_FIELDS, "also")] + trigger

    def rows(self, effects: EffectList, index: int, key: str) -> Iterator[Widget]:
        component, place = effects.component, (effects.name, key)
        field, picked = (self._field(effects, index, key, rebuild) for rebuild in (False, True))
        if key in titled(component, "kind"):
            yield self._picked(key, lambda: self._choices("kind"), picked)
        elif place == ("Look", "tile"):
            yield self._picked(key, lambda: self._choices("tile"), picked)
        elif effects.is_effect and key == "when":
            triggers = [Option(when, _TRIGGERS.get(when, "")) for when in get_args(When)]
            yield self._picked(key, lambda: triggers, picked)
        else:
            yield field_row(component, key, field)
        if place == ("Look", "tint"):
            choose = lambda: self._pick("Tint", self._choices("tint"), picked)  # noqa: E731
            yield Button("  Choose a tint", choose, "▶")
        elif place == ("Sounds", "sound") and effects.is_effect:
            sounds = [Option(name) for name in sorted(built_in_sounds()) if "mood_" not in name]
            yield Button("  Choose a sound", partial(self._pick, "Sound", sounds, picked), "▶")

    def _picked(self, key: str, options: Callable[[], list[Option]], field: Field) -> Button:
        def shown() -> str:
            return f"{field.get() or field.usual() or 'default'} ▶"

        return Button(field.label, lambda: self._pick(key.capitalize(), options(), field), shown)

    def _field(self, effects: EffectList, index: int, key: str, rebuild: bool) -> Field:
        def put(value: Any) -> None:
            effects.set(index, key, value)
            self._changed(rebuild)

        titles = (t for t in _BLANKS_BY_TITLE if key in titled(effects.component, t))
        blank = _BLANKS_BY_TITLE.get(next(titles, "")) or _BLANKS.get((effects.name, key), "")
        own, usual = partial(effects.own, index), partial(effects.usual, index)
        return Field(f"  {key}", lambda: own().get(key), put, lambda: usual().get(key), blank)
