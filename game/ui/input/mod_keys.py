"""The keys and gamepad buttons of the actions that mods add."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase, digits, punctuation
from typing import NamedTuple

from game.formats.text import plain_line
from game.ui.input.actions import GIVING_WAY, Bindings, is_pad, short_name
from resources.catalogue import Action

_NAMED = "Space Enter Escape Backspace Tab Insert Delete Home End PageUp PageDown"
_OTHERS = ["Up", "Down", "Left", "Right", *(f"F{number}" for number in range(1, 13))]
_KEYS = {
    name.lower(): name
    for name in (*ascii_uppercase, *digits, *punctuation, *_OTHERS, *_NAMED.split())
}
_PAD = "A B X Y LB RB LT RT LS RS Start Back Up Down Left Right"
_BUTTONS = {name.lower(): f"Pad {name}" for name in _PAD.split()}
# In the order in which they are given out: from the left hand outwards.
_SPARE_KEYS = "XCVEQFNJKLUIO"
_SPARE_BUTTONS = ("Pad RS", "Pad LS")


class ModKey(NamedTuple):
    """A mod's action as the player meets it. Its key or button is empty if none was free."""

    letter: str
    description: str
    key: str
    button: str
    problems: tuple[str, ...]

    def label(self, bindings: Bindings) -> str:
        return short_name(self.button if bindings.prefer_pad else self.key)


def mod_keys(actions: Iterable[Action], bindings: Bindings) -> list[ModKey]:
    """Each action has the key and button that it asks for, if they are free, or else spare ones."""
    actions = list(actions)
    names = [plain_line(str(each.name)).replace("_", " ").capitalize()[:24] for each in actions]
    keys = _share_out([each.key for each in actions], names, _KEYS, _SPARE_KEYS, bindings)
    pad = _share_out([each.button for each in actions], names, _BUTTONS, _SPARE_BUTTONS, bindings)
    return [
        ModKey(action.letter, name, key[0], button[0], tuple(filter(None, (key[1], button[1]))))
        for action, name, key, button in zip(actions, names, keys, pad, strict=True)
    ]


def _share_out(
    wishes: list[str],
    names: list[str],
    known: dict[str, str],
    spares: Sequence[str],
    bindings: Bindings,
) -> list[tuple[str, str]]:
    """A key for each wish, with a message if it is another."""
    what = "button" if is_pad(spares[0]) else "key"
    wanted = [known.get(str(wish).lower().removeprefix("pad ")) for wish in wishes]
    free = (spare for spare in spares if spare not in wanted and not bindings.actions(spare))
    shares = []
    for index, (wish, name, key) in enumerate(zip(wishes, names, wanted, strict=True)):
        if key is None:
            cause = f"There is no {what} {str(wish)[:20]!r}"
        elif taken := bindings.actions(key) - GIVING_WAY:
            cause = f"{key} already means {min(each.description for each in taken)}"
        elif wanted.index(key) < index:
            cause = f"{key} already means {names[wanted.index(key)]}"
        else:
            shares.append((key, ""))
            continue
        key = next(free, "")
        outcome = f"is on {key}" if key else f"has no {what}"
        shares.append((key, f"{cause}, so {name} {outcome}."))
    return shares
