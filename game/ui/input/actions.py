"""What the player can ask for, and which keys and gamepad buttons ask for it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto


class Action(StrEnum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    PAUSE = auto()
    WAIT = auto()
    UNDO = auto()
    REDO = auto()
    RESTART = auto()
    HINT = auto()
    RESCUE = auto()
    BOOKMARK = auto()
    NEXT = auto()
    PREVIOUS = auto()
    ZOOM_IN = auto()
    ZOOM_OUT = auto()
    ZOOM_RESET = auto()
    COPY = auto()
    PASTE = auto()
    RECORD = auto()
    DEBUGGER = auto()
    SHEET = auto()
    MUTE = auto()
    FULLSCREEN = auto()

    @property
    def description(self) -> str:
        return _DEFAULTS[self][0]


DIRECTIONS = {Action.LEFT: "l", Action.UP: "u", Action.RIGHT: "r", Action.DOWN: "d"}
REPEATING = {*DIRECTIONS, Action.WAIT, Action.UNDO, Action.REDO, Action.NEXT, Action.PREVIOUS}

_DEFAULTS: dict[Action, tuple[str, tuple[str, ...], tuple[str, ...]]] = {
    Action.UP: ("Up", ("Up", "W"), ("Pad Up",)),
    Action.DOWN: ("Down", ("Down", "S"), ("Pad Down",)),
    Action.LEFT: ("Left", ("Left", "A"), ("Pad Left",)),
    Action.RIGHT: ("Right", ("Right", "D"), ("Pad Right",)),
    Action.CONFIRM: ("Choose", ("Enter", "Space"), ("Pad A",)),
    Action.BACK: ("Back", ("Escape",), ("Pad B",)),
    Action.PAUSE: ("Pause", ("P",), ("Pad Start",)),
    Action.WAIT: ("Wait a turn", ("Space",), ("Pad A",)),
    Action.UNDO: ("Undo", ("Z", "Backspace", "Ctrl+Z"), ("Pad X",)),
    Action.REDO: ("Redo", ("Y", "Ctrl+Y", "Ctrl+Shift+Z"), ("Pad Y",)),
    Action.RESTART: ("Restart", ("R",), ("Pad Back",)),
    Action.HINT: ("Hint", ("H",), ("Pad LT",)),
    Action.RESCUE: ("Leave a dead end", ("G",), ("Pad RT",)),
    Action.BOOKMARK: ("Add a bookmark", ("B",), ()),
    Action.NEXT: ("Next level or page", ("PageDown",), ("Pad RB",)),
    Action.PREVIOUS: ("Previous level or page", ("PageUp",), ("Pad LB",)),
    Action.ZOOM_IN: ("Zoom in", ("=", "+"), ()),
    Action.ZOOM_OUT: ("Zoom out", ("-",), ()),
    Action.ZOOM_RESET: ("Fit the board", ("0",), ()),
    Action.COPY: ("Copy moves", ("Ctrl+C",), ()),
    Action.PASTE: ("Paste moves or a level", ("Ctrl+V",), ()),
    Action.RECORD: ("Save a recording", ("F2",), ()),
    Action.DEBUGGER: ("Debugger", ("F1",), ()),
    Action.SHEET: ("Next tile sheet", ("T",), ()),
    Action.MUTE: ("Mute", ("M",), ()),
    Action.FULLSCREEN: ("Full screen", ("F11", "Alt+Enter"), ()),
}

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
_ARROWS = {"Up": "↑", "Down": "↓", "Left": "←", "Right": "→"}


def is_pad(key: str) -> bool:
    return key.startswith("Pad ")


def short_name(key: str) -> str:
    key = key.removeprefix("Pad ")
    return _ARROWS.get(key) or _SHORT_NAMES.get(key, key)


class Bindings:
    """The keys of each action: the defaults, under the changes that the player has stored."""

    def __init__(self, changes: Mapping[str, Sequence[str]]) -> None:
        self.prefer_pad = False  # Hints name the buttons of whichever device was used last.
        self._keys = {action: _default_keys(action) for action in Action}
        for action in Action:
            if action in changes:
                fixed = [key for key, owner in FIXED_KEYS.items() if owner is action]
                self._keys[action] = [*fixed, *(k for k in changes[action] if k not in FIXED_KEYS)]

    def keys(self, action: Action) -> list[str]:
        return list(self._keys[action])

    def actions(self, key: str) -> frozenset[Action]:
        """What `key` means. Shift is ignored where it has no meaning of its own."""
        for name in (key, key.replace("Shift+", "")):
            if found := frozenset(action for action in Action if name in self._keys[action]):
                return found
        return frozenset()

    def label(self, action: Action) -> str:
        """The key to show in a hint, or nothing if the device in use has none for `action`."""
        keys = (key for key in self._keys[action] if is_pad(key) == self.prefer_pad)
        return short_name(next(keys, ""))

    def bind(self, action: Action, key: str) -> list[Action]:
        """Give `key` to `action` as its first choice. Returns the actions that lost it."""
        losers = [
            other
            for other in Action
            if other is not action and key in self._keys[other] and {action, other} != _MAY_SHARE
        ]
        for loser in losers:
            self._keys[loser].remove(key)
        self._keys[action] = [key, *(other for other in self._keys[action] if other != key)]
        return losers

    def unbind(self, action: Action, key: str) -> None:
        self._keys[action].remove(key)

    def changes(self) -> dict[str, list[str]]:
        """What differs from the defaults, in the form that the constructor takes."""
        return {
            action.value: list(keys)
            for action, keys in self._keys.items()
            if keys != _default_keys(action)
        }


def _default_keys(action: Action) -> list[str]:
    _, keys, buttons = _DEFAULTS[action]
    return [*keys, *buttons]
