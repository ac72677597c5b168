"""What the player can ask for, and which keys and gamepad buttons ask for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum


class Action(Enum):
    """A command that keys can be bound to: its description, then its default keys."""

    UP = "Up", "Up", "W", "Pad Up"
    DOWN = "Down", "Down", "S", "Pad Down"
    LEFT = "Left", "Left", "A", "Pad Left"
    RIGHT = "Right", "Right", "D", "Pad Right"
    CONFIRM = "Choose", "Enter", "Space", "Pad A"
    BACK = "Back", "Escape", "Pad B"
    PAUSE = "Pause", "P", "Pad Start"
    WAIT = "Wait a turn", "Space", "Pad A"
    UNDO = "Undo", "Z", "Backspace", "Ctrl+Z", "Pad X"
    REDO = "Redo", "Y", "Ctrl+Y", "Ctrl+Shift+Z", "Pad Y"
    UNDO_PUSH = "Undo the last push", "Shift+Z", "Shift+Backspace"
    REDO_PUSH = "Redo the next push", "Shift+Y"
    UNDO_ALL = "Undo every move", "Home"
    REDO_ALL = "Redo every move", "End"
    RESTART = "Restart", "R", "Pad Back"
    HINT = "Hint", "H", "Pad LT"
    RESCUE = "Leave a dead end", "G", "Pad RT"
    BOOKMARK = "Add a bookmark", "B"
    NEXT = "Next level or page", "PageDown", "Pad RB"
    PREVIOUS = "Previous level or page", "PageUp", "Pad LB"
    GO_TO = "Go to a level by number", "Ctrl+G"
    NEXT_UNSOLVED = "Next unsolved level", "Ctrl+N"
    FILTER = "Hide or show solved levels", "Ctrl+F"
    EXPORT = "Export your solutions", "Ctrl+E"
    IMPORT = "Import a file's solutions", "Ctrl+I"
    ZOOM_IN = "Zoom in", "=", "+"
    ZOOM_OUT = "Zoom out", "-"
    ZOOM_RESET = "Fit the board", "0"
    COPY = "Copy moves", "Ctrl+C"
    PASTE = "Paste moves or a level", "Ctrl+V"
    RECORD = "Save a recording", "F2"
    DEBUGGER = "Debugger", "F1"
    SHEET = "Next tile sheet", "T"
    MUTE = "Mute", "M"
    FULLSCREEN = "Full screen", "F11", "Alt+Enter"

    def __init__(self, description: str, *default_keys: str) -> None:
        self.description, self.default_keys = description, default_keys


DIRECTIONS = {Action.LEFT: "l", Action.UP: "u", Action.RIGHT: "r", Action.DOWN: "d"}
REPEATING = {*DIRECTIONS, Action.WAIT, Action.UNDO, Action.REDO, Action.NEXT, Action.PREVIOUS}
# The debugger and a mod's action may use the keys of these for themselves.
GIVING_WAY = frozenset((Action.UNDO_ALL, Action.REDO_ALL))

# Where there are no pushes to count, as in the editor, these are a plain undo and redo.
_ALSO_MEANS = {Action.UNDO_PUSH: Action.UNDO, Action.REDO_PUSH: Action.REDO}
# No screen reads both actions of such a pair, so they may share a key.
_MAY_SHARE = {Action.CONFIRM, Action.WAIT}
# These keys always keep their meaning, so that no choice of keys can lock the player out of menus.
FIXED_KEYS = {
    "Up": Action.UP,
    "Down": Action.DOWN,
    "Left": Action.LEFT,
    "Right": Action.RIGHT,
    "Enter": Action.CONFIRM,
    "Escape": Action.BACK,
}
_SHORT_NAMES = {"Escape": "Esc", "PageDown": "PgDn", "PageUp": "PgUp", "Backspace": "Bksp"}
ARROWS = {"left": "←", "up": "↑", "right": "→", "down": "↓"}
# On a French keyboard Z and Q are where W and A should be, so these actions trade letters.
_AZERTY = {"W": "Z", "Z": "W", "A": "Q"}
_ON_AZERTY = (Action.UP, Action.LEFT, Action.UNDO)


@dataclass
class _Keyboard:
    """What the window has found out about the player's keyboard."""

    is_azerty: bool = False
    spellings: Mapping[str, str] = field(default_factory=dict)

    def spell(self, key: str) -> str:
        """A key's name as this keyboard has it, such as Cmd+Z for Ctrl+Z."""
        for name, spelling in self.spellings.items():
            if name == key or name.endswith("+"):
                key = key.replace(name, spelling)
        return key


keyboard = _Keyboard()


def is_pad(key: str) -> bool:
    return key.startswith("Pad ")


def short_name(key: str) -> str:
    key = key.removeprefix("Pad ")
    return ARROWS.get(key.lower()) or _SHORT_NAMES.get(key) or keyboard.spell(key)


class Bindings:
    """The keys of each action: the defaults, under the changes that the player has stored."""

    def __init__(self, changes: Mapping[str, Sequence[str]]) -> None:
        self.prefer_pad = False  # Hints name the buttons of whichever device was used last.
        self._defaults = {action: list(action.default_keys) for action in Action}
        self._is_settled = _settles_azerty(changes)
        if keyboard.is_azerty and not self._is_settled:
            for action in _ON_AZERTY:
                self._defaults[action] = [_AZERTY.get(key, key) for key in action.default_keys]
            self._defaults[Action.UNDO_PUSH][0] = "Shift+W"
        for action, keys in self._defaults.items():
            keys[:] = (key for key in keys if not _is_taken(key, action, changes))
        self._keys = {action: list(keys) for action, keys in self._defaults.items()}
        for action in Action:
            if (stored := changes.get(action.name.lower())) is not None:
                fixed = [key for key, owner in FIXED_KEYS.items() if owner is action]
                self._keys[action] = [*fixed, *(k for k in stored if k not in FIXED_KEYS)]

    def keys(self, action: Action) -> list[str]:
        return list(self._keys[action])

    def actions(self, key: str) -> frozenset[Action]:
        """What `key` means. Shift is ignored where it has no meaning of its own."""
        for name in (key, key.replace("Shift+", "")):
            if found := frozenset(action for action in Action if name in self._keys[action]):
                return found | {_ALSO_MEANS[action] for action in found if action in _ALSO_MEANS}
        return frozenset()

    def label(self, action: Action) -> str:
        """The key to show in a hint, or nothing if the device in use has none for `action`."""
        keys = (key for key in self._keys[action] if is_pad(key) == self.prefer_pad)
        return short_name(next(keys, ""))

    def bind(self, action: Action, key: str) -> list[Action]:
        """Give `key` to `action` as its first choice. Returns the actions that lost it."""
        holders = (other for other in Action if other is not action and key in self._keys[other])
        losers = [other for other in holders if {action, other} != _MAY_SHARE]
        for loser in losers:
            self._keys[loser].remove(key)
        self._keys[action] = [key, *(other for other in self._keys[action] if other != key)]
        return losers

    def unbind(self, action: Action, key: str) -> None:
        self._keys[action].remove(key)

    def changes(self) -> dict[str, list[str]]:
        """What differs from the defaults, in the form that the constructor takes."""
        changed = [action for action in Action if self._keys[action] != self._defaults[action]]
        if keyboard.is_azerty and (self._is_settled or _settles_azerty(self._stored(changed))):
            changed += _ON_AZERTY
        again = Bindings(self._stored(changed))  # A stored key can displace a default one.
        changed += [action for action in Action if {*again.keys(action)} != {*self._keys[action]}]
        return self._stored(changed)

    def _stored(self, actions: Sequence[Action]) -> dict[str, list[str]]:
        return {action.name.lower(): self.keys(action) for action in actions}


def _is_taken(key: str, action: Action, changes: Mapping[str, Sequence[str]]) -> bool:
    """Whether the player has given a default key, or the same without Shift, to another action."""
    kin = {action, *(_MAY_SHARE if action in _MAY_SHARE else ())}
    stored = {other: changes.get(other.name.lower(), ()) for other in Action if other not in kin}
    return key not in FIXED_KEYS and any(
        key in keys or (key.removeprefix("Shift+") in keys and other is not _ALSO_MEANS.get(action))
        for other, keys in stored.items()
    )


def _settles_azerty(changes: Mapping[str, Sequence[str]]) -> bool:
    """Whether the player has placed those actions or letters. Then no default moves under them."""
    has_action = any(action.name.lower() in changes for action in _ON_AZERTY)
    return has_action or any(key in _AZERTY.values() for keys in changes.values() for key in keys)
