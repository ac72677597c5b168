"""Names for pyglet's key symbols, as the settings file and the screens spell them."""

from pyglet.window import key

MODIFIER_KEYS = {
    *(key.LSHIFT, key.RSHIFT, key.LCTRL, key.RCTRL, key.LALT, key.RALT, key.LMETA, key.RMETA),
    *(key.LCOMMAND, key.RCOMMAND, key.LOPTION, key.ROPTION, key.LWINDOWS, key.RWINDOWS),
    *(key.CAPSLOCK, key.NUMLOCK, key.MODESWITCH, key.FUNCTION),
}
_SPECIAL = {
    key.SPACE: "Space",
    key.ENTER: "Enter",
    key.NUM_ENTER: "Enter",
    key.PAGEUP: "PageUp",
    key.PAGEDOWN: "PageDown",
    key.NUM_ADD: "+",
    key.NUM_SUBTRACT: "-",
    key.NUM_LEFT: "Left",
    key.NUM_UP: "Up",
    key.NUM_RIGHT: "Right",
    key.NUM_DOWN: "Down",
}
CTRL = key.MOD_CTRL | key.MOD_COMMAND


def changes_with_shift(symbol: int) -> bool:
    """Digits, punctuation and é: their press and release can be reported as different keys."""
    return symbol >= key.user_key(1) or (key.SPACE < symbol < 127 and not chr(symbol).isalpha())


def key_name(symbol: int, modifiers: int = 0) -> str:
    prefixes = (("Ctrl+", CTRL), ("Alt+", key.MOD_ALT), ("Shift+", key.MOD_SHIFT))
    return "".join(prefix for prefix, mask in prefixes if modifiers & mask) + _bare_name(symbol)


def _bare_name(symbol: int) -> str:
    if symbol in _SPECIAL:
        return _SPECIAL[symbol]
    if key.SPACE < symbol < 127:
        return chr(symbol).upper()
    name = key.symbol_string(symbol)
    if name.isdigit() or name.startswith("user_key"):  # A letter of a non-Latin layout, say.
        return f"Key {symbol >> 32 or symbol}"
    return name.replace("_", " ").title()
