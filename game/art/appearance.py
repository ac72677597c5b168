"""What an entity looks like, worked out from its components. No pixel is touched here."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from components import Block, Goal, Look, Plate
from components.display import Layer
from components.values import DIRECTIONS
from game.art.layout import TILES, frame_name
from resources.catalogue import WALL, Template, display_of, layer_of
from resources.world import World
from systems.helpers.goals import is_covered
from systems.helpers.selectors import holds

Parts = Mapping[str, Any]  # An entity's components by name, since a mod may replace a class.


class Appearance(NamedTuple):
    """All that decides an entity's picture."""

    tile: str
    layer: Layer = Layer.FLOOR
    tint: str = ""
    # A picture to draw in place of the tile: its pack's folder, its sheet's name and its index.
    own: tuple[Path, str, int] | None = None
    badges: tuple[str, ...] = ()  # Tiles drawn over it.
    moves: int | None = None
    weight: int | None = None
    channel: str = ""
    faint: bool = False
    rim_only: bool = False

    @property
    def chomps(self) -> bool:
        """Whether this is the built-in player, which has frames for chomping and for dying."""
        return self.own is None and self.tile.startswith("player_")


BEATEN_FRAME = 2
# The badges that a built-in tile's own drawing makes needless.
_ALREADY_SHOWN: dict[str, tuple[str, ...]] = {
    "pullable": ("badge_pull",),
    "ice_block": ("badge_glide", "badge_crush"),
    "ice": ("badge_glide",),
    "door": ("badge_absorbs",),
    "pit": ("badge_absorbs", "badge_admits"),
    "crumble": ("badge_becomes",),
    "bomb": ("badge_becomes",),
    "house_door": ("badge_admits",),
    "teleporter_orange": ("badge_admits",),
    "teleporter_blue": ("badge_admits",),
    **{f"conveyor_{way}": (f"carries_{way}",) for way in DIRECTIONS},
    **{f"oneway_{way}": (f"badge_{way}",) for way in DIRECTIONS},
}
# The tile for a kind that names none, by the first of these components that it has.
_STAND_INS = {
    "Player": "player",
    "Ghost": "ghost",
    "Portal": "portal_orange",
    "Gate": "gate",
    "Solid": "block",
    "Goal": "goal",
    "Plate": "plate",
    "PowerPellet": "power_pellet",
    "Pellet": "pellet",
    "Fruit": "fruit_1",
}


def kind_appearance(kind: Template) -> Appearance:
    """How a new entity of this kind looks."""
    return _appearance(kind.parts, kind.folder)


def stack_appearances(stack: Iterable[Template]) -> list[Appearance]:
    """How the kinds in one cell of a map look. A wall is terrain, and is left out."""
    kinds = [(kind, kind_appearance(kind)) for kind in stack if kind.name != WALL]
    hidden = any(looks.layer == Layer.BLOCK for _, looks in kinds)
    return [_through_block(looks) if hidden and kind.has(Goal) else looks for kind, looks in kinds]


def entity_appearance(world: World, entity: int) -> Appearance:
    """How an entity looks now, given what shares its cell."""
    parts = {type(part).__name__: part for part in world.components_of(entity)}
    kind = world.catalogue.kinds.get(parts["Kind"].name) if "Kind" in parts else None
    looks = _appearance(parts, kind.folder if kind else None)
    if looks.layer < Layer.FOOD and len(world.grid.occupants[world.cells[entity]]) > 1:
        return _beneath_something(world, entity, looks)
    return looks


def settled_appearance(world: World, entity: int) -> Appearance:
    """As `entity_appearance`, once every animation is over: a player who has lost lies flat."""
    looks = entity_appearance(world, entity)
    if world.tally.status == "lost" and looks.chomps:
        return looks._replace(tile=frame_name("death", BEATEN_FRAME))
    return looks


def _beneath_something(world: World, floor: int, looks: Appearance) -> Appearance:
    """A block would hide a goal or a plate, so a sign of it is drawn over the block."""
    hidden = bool(world.at(world.cells[floor], Block))
    if world.has(floor, Goal):
        if is_covered(world, floor):
            return Appearance("covered", Layer.MARK)
        if hidden:
            return _through_block(looks)
    if (plate := world.get(floor, Plate)) and holds(world, floor, plate.takes):
        if hidden:
            return Appearance("pressed", Layer.MARK)
        if looks.tile == "plate" and not looks.own:
            return looks._replace(tile="plate_pressed")
        return looks._replace(badges=(*looks.badges, "pressed"))
    return looks


def _through_block(goal: Appearance) -> Appearance:
    return goal._replace(layer=Layer.MARK, rim_only=True)


def _appearance(parts: Parts, folder: Path | None) -> Appearance:
    look = parts.get("Look") or Look()
    own = (folder or Path(), look.sheet, look.index) if look.sheet else None
    tile = look.tile or next((tile for name, tile in _STAND_INS.items() if name in parts), "tunnel")
    shown = () if own else _ALREADY_SHOWN.get(tile, ())
    looks = Appearance(
        tile=tile,
        layer=layer_of(parts.values()),
        tint=look.tint,
        own=own,
        badges=tuple(badge for badge in _badges(parts, tile) if badge not in ("", *shown)),
        moves=parts["Countdown"].moves if "Countdown" in parts else None,
        weight=parts["Mass"].weight if "Mass" in parts and parts["Mass"].weight != 1 else None,
        channel=_channel(parts, tile),
    )
    if "Gate" in parts and "Solid" not in parts:
        is_plain = tile == "gate" and not own
        return looks._replace(tile="gate_open") if is_plain else looks._replace(faint=True)
    if "Ghost" in parts:
        return _ghost(parts, looks)
    if tile == "player" and "Velocity" in parts:
        return looks._replace(tile=f"player_{parts['Velocity'].direction}")
    return looks


def _ghost(parts: Parts, looks: Appearance) -> Appearance:
    facing = parts["Velocity"].direction if "Velocity" in parts else "down"
    if "Eyes" in parts:
        return Appearance(f"gone_{facing}", Layer.GHOST)
    if "Scared" in parts:
        return looks._replace(tile="scared", tint="", own=None)
    if looks.own:
        return looks
    return looks._replace(badges=(f"eyes_{facing}", *looks.badges))


def _badges(parts: Parts, tile: str) -> list[str]:
    badges = [display_of(type(parts[name])).badge for name in sorted(parts, reverse=True)]
    if pushable := parts.get("Pushable"):
        # Any block is expected to move, but nobody would think of pushing a ghost or a portal.
        surprising = TILES.get(tile, (0, 0))[1] != TILES["crate"][1]
        if surprising or set(pushable.directions) != set(DIRECTIONS):
            badges += (f"badge_{way}" for way in pushable.directions)
    if admits := parts.get("Admits"):
        if set(admits.directions) != set(DIRECTIONS):
            badges += (f"badge_{way}" for way in admits.directions)
        if admits.only or admits.never:
            badges.append("badge_admits")
    if carries := parts.get("Carries"):
        onward = carries.direction == "onward"
        badges.append("badge_glide" if onward else f"carries_{carries.direction}")
    return badges


def _channel(parts: Parts, tile: str) -> str:
    """The channel, unless it is the one that the built-in kinds with this tile use."""
    for name in ("Portal", "Plate", "Gate"):
        if name in parts:
            usual = tile.split("_")[0] if name == "Portal" else "gate"
            return "" if parts[name].channel == usual else str(parts[name].channel)
    return ""
