"""Choose a symbol for each stack of kinds on a board."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count

from game.formats.draft import Legend, Stack, without_floor

NATIVE: Legend = {
    " ": ("floor",),
    "#": ("wall",),
    "P": ("player",),
    ".": ("pellet",),
    "o": ("power_pellet",),
    "G": ("ghost",),
    "@": ("goal",),
    "+": ("crate",),
    "*": ("goal", "crate"),
    "-": ("horizontal",),
    "|": ("vertical",),
}

_SPARE = "!$%&=?^~<>/:;,ABCDEFHIJKLMNOQRSTUVWXYZabcdefghijklmnpqrstuvwxyz"
_FIRST_LETTER_BEYOND_ASCII = 0xC0


def symbolised(stacks: Sequence[Stack], width: int) -> tuple[list[str], Legend]:
    """Rows for these cells and their legend, with the native symbol wherever there is one."""
    native = {without_floor(names): symbol for symbol, names in NATIVE.items()}
    spare = spare_symbols(NATIVE)
    distinct = dict.fromkeys(stacks)
    symbols = {stack: native.get(without_floor(stack)) or next(spare) for stack in distinct}
    cells = "".join(map(symbols.__getitem__, stacks))
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    return rows, {symbol: NATIVE.get(symbol, stack) for stack, symbol in symbols.items()}


def spare_symbols(taken: Collection[str]) -> Iterator[str]:
    """Visible characters that are not `taken` and need no escape in TOML."""
    letters = filter(str.isupper, map(chr, count(_FIRST_LETTER_BEYOND_ASCII)))
    return (symbol for symbol in chain(_SPARE, letters) if symbol not in taken)
