"""A world as JSON, and as text."""

from collections.abc import Mapping
from dataclasses import fields
from functools import lru_cache
from typing import Any

import msgspec

from components import ORIGINAL, Countdown, Eyes, Ray
from components.display import Layer
from game.levels import digits
from game.levels.level import Level
from game.play.forms import Form
from resources.catalogue import FLOOR, WALL, Catalogue, Template, layer_of, values_of
from resources.state import Counters, Finish
from resources.world import World
from systems.helpers.selectors import BODY, matches

EYES = '"'


def as_json(values: Mapping[str, Any]) -> dict[str, Any]:
    """A component's fields, with lists for tuples, and text for what JSON cannot hold."""
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(values, enc_hook=repr))
    return plain


def kind_as_json(catalogue: Catalogue, template: Template) -> dict[str, Any]:
    parts = {name: _shown(part) for name, part in template.parts.items()}
    return {name: as_json(parts[name]) for name in sorted(parts.keys() - catalogue.hidden)}


def entity_as_json(world: World, entity: int) -> dict[str, Any]:
    return as_json(_entity(world, entity))


def _entity(world: World, entity: int) -> dict[str, Any]:
    x, y = world.grid.xy(world.cells[entity])
    components = {
        type(component).__name__: _shown(component)
        for component in world.components_of(entity)
        if type(component).__name__ not in world.catalogue.hidden
    }
    kind = world.kind_of(entity).name
    return {"id": entity, "kind": kind, "x": x, "y": y, "components": components}


def state_of(world: World) -> dict[str, Any]:
    with world:
        entities = [entity_as_json(world, entity) for entity in sorted(world.cells)]
    return {**standing_of(world), "entities": entities}


def state_from(world: World, forms: Mapping[int, Form]) -> dict[str, Any]:
    """As `state_of`, given the world's forms. Only an entity that has changed is read again."""
    with world:
        for entity, form in forms.items():
            if not form.json:
                form.json = msgspec.json.encode(_entity(world, entity), enc_hook=repr)
    text = b",".join([forms[entity].json for entity in sorted(forms)])
    return {**standing_of(world), "entities": msgspec.json.decode(b"[%b]" % text)}


def standing_of(world: World) -> dict[str, Any]:
    """The state without its entities."""
    tally, refusal = world.tally, world.refusal
    extras = {
        "counters": dict(world.resource(Counters).values),
        "reason": world.resource(Finish).reason,
    }
    return {
        "status": tally.status,
        "tick": world.tick,
        "moves": tally.moves,
        "pushes": tally.pushes,
        "score": tally.score,
        "lives": tally.lives,
        "refusal": refusal and {"system": refusal.system, "reason": refusal.reason},
        **{key: value for key, value in extras.items() if value},
    }


def board_text(world: World, level: Level) -> str:
    """In native symbols. A kind that has none is shown by its first letter."""
    symbols = _symbols_by_kinds(level)
    grid = world.grid
    cells = [symbols.get((WALL,), "#") if wall else " " for wall in grid.walls]
    with world:
        for cell in set(world.cells.values()):
            if things := tuple(each for each in grid.occupants[cell] if not world.has(each, Ray)):
                cells[cell] = _symbol(world, things, symbols)
    rows = (cells[start : start + grid.width] for start in range(0, len(cells), grid.width))
    return "\n".join("".join(row).rstrip() for row in rows)


def _shown(component: Any) -> dict[str, Any]:
    """A component that has gained fields reads as it always did, until they are used."""
    values = values_of(component)
    kind: type = type(component)
    for name, default in later_fields(kind):
        if values[name] == default:
            del values[name]
    return values


@lru_cache(maxsize=512)
def later_fields(component: type) -> list[tuple[str, Any]]:
    is_ours = component.__name__ in ORIGINAL and component.__module__.startswith("components.")
    return [(each.name, each.default) for each in fields(component) if each.kw_only and is_ours]


def _symbols_by_kinds(level: Level) -> dict[tuple[str, ...], str]:
    legends = [level.scope.symbols]
    if level.pack.format != "native":
        # An import's legend gives our symbols other meanings, so it only names kinds with none.
        singles = {symbol: names for symbol, names in legends[0].items() if len(names) == 1}
        legends = [level.loaded_pack.scope.symbols, singles]
    found: dict[tuple[str, ...], str] = {}
    for legend in legends:
        for symbol, names in legend.items():
            found.setdefault(tuple(sorted(name for name in names if name != FLOOR)), symbol)
    return found


def _symbol(world: World, occupants: tuple[int, ...], symbols: dict[tuple[str, ...], str]) -> str:
    names = {entity: world.kind_of(entity).name for entity in occupants}
    top = max(occupants, key=lambda entity: _prominence(world, entity))
    if world.has(top, Eyes):
        return EYES
    whole_stack = tuple(sorted(names.values()))
    symbol = symbols.get(whole_stack) or symbols.get((names[top],)) or names[top][0]
    if countdown := world.get(top, Countdown):
        return digits.symbol_with(symbol, countdown.moves)
    return symbol


def _prominence(world: World, entity: int) -> tuple[bool, Layer]:
    """Text has room for one thing: what takes the cell up, then eyes, then whatever came first."""
    is_body = matches(world, entity, BODY) and not world.has(entity, Eyes)
    return is_body, max(layer_of(world.components_of(entity)), Layer.BLOCK)
