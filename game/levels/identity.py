"""The key under which a level's progress is kept, whatever its title, file or format."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from game.formats.draft import without_floor, words_in
from game.levels import digits
from game.levels.level import Level

# Whatever changes a level's key needs a new version, and must go on finding the old keys.
KEY_VERSION = 1

_DEFAULT_FRIGHT = {"turns": 10, "realtime": 300}  # As they were in this version of the key.
_NOT_RULES = ("hint", "par", "sheet", "medals", "colours")
_NOT_BEHAVIOUR = ("symbol", "description")


def level_key(level: Level) -> str:
    """A hash of the cells' kind names, the rule settings and the level's own kinds."""
    stacks = {symbol: _names(level, symbol) for symbol in set("".join(level.draft.rows))}
    distinct = sorted({(), *stacks.values()})
    codes = {ord(symbol): distinct.index(stack) for symbol, stack in stacks.items()}
    cells = [row.translate(codes).ljust(level.width, "\0") for row in level.draft.rows]
    facts = [distinct, cells, _settings(level), _own_kinds(level)]
    digest = hashlib.sha256(json.dumps(facts, sort_keys=True, default=str).encode()).hexdigest()
    return f"{KEY_VERSION}:{digest[:32]}"


def _names(level: Level, symbol: str) -> tuple[str, ...]:
    names = level.scope.symbols.get(symbol, (symbol,))
    if digits.is_crate(symbol, names):
        return (f"countdown {symbol}",)
    return tuple(sorted(without_floor(names)))


def _settings(level: Level) -> dict[str, Any]:
    """Those off their defaults, so that a later release may add settings.

    The few whose defaults follow from the map are always there, which comes to the same.
    """
    rules = level.rules
    settings = {
        field.name: value
        for field in fields(rules)
        if (value := getattr(rules, field.name)) != field.default and field.name not in _NOT_RULES
    }
    if rules.pace == "turns" and rules.seed == 0:
        del settings["seed"]
    if rules.difficulty is None and rules.fright == _DEFAULT_FRIGHT[rules.pace]:
        del settings["fright"]
    return settings | {"win": sorted(set(rules.win))}


def _own_kinds(level: Level) -> list[tuple[str, dict[str, Any]]]:
    """Only those that can come into play, so that a pack may gain kinds for other levels."""
    own = [*level.pack.kinds.items(), *level.draft.kinds.items()]
    wanted = [*level.counts, *(name for name, _ in own if name in level.loaded_pack.modded.kinds)]
    for wanted_name in wanted if own else ():
        for name, table in own:
            if name == wanted_name:
                wanted += sorted(set(words_in(_behaviour(table), keys=False)).difference(wanted))
    reached = [(name, _behaviour(table)) for name, table in own if name in wanted]
    return sorted(reached, key=lambda kind: kind[0])


def _behaviour(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key not in _NOT_BEHAVIOUR}
