"""The rule that a digit on a map is a countdown crate with that many moves left."""

from dataclasses import replace

from game.formats.draft import Legend, Stack, Table
from game.levels.kinds import KindScope
from resources.catalogue import Template

_KIND, _COMPONENT, _FIELD = "countdown", "Countdown", "moves"

LEGEND: Legend = dict.fromkeys("0123456789", (_KIND,))


def is_crate(symbol: str, names: Stack) -> bool:
    """Whether the symbol is a digit, to which no legend or kind has given another meaning."""
    return LEGEND.get(symbol) == names


def template(scope: KindScope, digit: str) -> Template:
    """The crate that a digit places."""
    kind, countdown = scope.kinds[_KIND], scope.components[_COMPONENT]
    if not _counts_down(scope):
        return kind
    values = {**kind.components[countdown], _FIELD: int(digit)}
    return replace(kind, components={**kind.components, countdown: values})


def kind_tables(scope: KindScope) -> dict[str, Table]:
    """By digit, the `[kind.NAME]` table that describes the same crate."""
    digits = LEGEND if _counts_down(scope) else ()
    return {digit: {"extends": _KIND, _COMPONENT: {_FIELD: int(digit)}} for digit in digits}


def symbol_with(symbol: str, moves: int) -> str:
    """A crate's symbol once it has this many moves left. Only a digit changes."""
    return str(min(moves, 9)) if symbol.isdigit() else symbol


def _counts_down(scope: KindScope) -> bool:
    """A pack may redefine the kind without its component."""
    return scope.components[_COMPONENT] in scope.kinds[_KIND].components
