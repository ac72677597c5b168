"""What an entity looks like, worked out from its components. No pixel is touched here."""

from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from components import Block, Goal, Joined, Look, Plate, Timer
from components.display import Layer
from components.values import Direction
from game.art.badges import ALREADY_SHOWN, Parts, badges_of, channel_of, marks_of
from game.art.layout import OVERLAYS, TILES, frame_name
from resources.catalogue import WALL, Template, display_of, is_namesake, layer_of
from resources.rules import TICKS_PER_TURN
from resources.world import World
from systems.helpers.conditions import amount_of
from systems.helpers.goals import is_covered
from systems.helpers.selectors import holds

AROUND = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)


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
    frames: int = 1  # Of its own picture.
    marks: tuple[str, ...] = ()  # Tiles drawn small, each in a free corner.
    label: str = ""
    joins: frozenset[tuple[int, int]] = frozenset()  # The steps to other parts of its piece.
    ray: tuple[Direction, Direction | None] | None = None  # How a beam comes in, and goes on.

    @property
    def chomps(self) -> bool:
        """Whether this is a built-in player, which has frames for chomping and for dying."""
        return self.own is None and self.tile.startswith(("player_", "twin_"))

    def dying(self, frame: int) -> "Appearance":
        tint = self.tint or (_TWIN_TINT if self.tile.startswith("twin_") else "")
        return self._replace(tile=frame_name("death", frame), tint=tint)


BEATEN_FRAME = 2
_LONGEST_LABEL = 3
_TWIN_TINT = "#ff96b8"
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
    "Ray": "beam",
}


def kind_appearance(kind: Template) -> Appearance:
    """How a new entity of this kind looks."""
    return _appearance(kind.parts.values(), kind.folder, None)


def stack_appearances(stack: Iterable[Template]) -> list[Appearance]:
    """How the kinds in one cell of a map look. A wall is terrain, and is left out."""
    kinds = [(kind, kind_appearance(kind)) for kind in stack if kind.name != WALL]
    hidden = any(looks.layer == Layer.BLOCK for _, looks in kinds)
    return [_through_block(looks) if hidden and kind.has(Goal) else looks for kind, looks in kinds]


def joined_on_map(
    things: list[Appearance], stack_at: Callable[[int, int], Iterable[Template]]
) -> list[Appearance]:
    """A cell's `stack_appearances`, joined to the pieces that its kinds will be part of.

    `stack_at` gives the kinds at a step from this cell.
    """
    joined = list(things)
    for depth, kind in enumerate(kind for kind in stack_at(0, 0) if kind.name != WALL):
        if isinstance(part := kind.get(Joined), Joined):
            joins = (to for to in AROUND if any(each.get(Joined) == part for each in stack_at(*to)))
            joined[depth] = things[depth]._replace(joins=frozenset(joins))
    return joined


def entity_appearance(world: World, entity: int) -> Appearance:
    """How an entity looks now, given what shares its cell."""
    components = world.components_of(entity)
    name = next((part.name for part in components if type(part).__name__ == "Kind"), "")
    kind = world.catalogue.kinds.get(name)
    looks = _appearance(components, kind.folder if kind else None, world)
    for part in components:
        if isinstance(part, Joined) and part.piece:
            looks = looks._replace(joins=frozenset(_joins(world, entity, part)))
    if len(world.grid.occupants[world.cells[entity]]) > 1:
        return _sharing_a_cell(world, entity, looks)
    return looks


def settled_appearance(world: World, entity: int) -> Appearance:
    """As `entity_appearance`, once every animation is over: a player who has lost lies flat."""
    looks = entity_appearance(world, entity)
    if world.tally.status == "lost" and looks.chomps:
        return looks.dying(BEATEN_FRAME)
    return looks


def runs_out_soon(timer: Timer, world: World | None) -> bool:
    """Whether it has only a turn left. One that runs out every turn gives no warning."""
    if timer.turns == 1:
        return False
    if world is None or world.turns or not timer.until:
        return timer.passed >= timer.turns - 1
    now: int = world.now
    return timer.until - now <= TICKS_PER_TURN


def _joins(world: World, entity: int, joined: Joined) -> Iterable[tuple[int, int]]:
    grid = world.grid
    x, y = grid.xy(world.cells[entity])
    for dx, dy in AROUND:
        near = grid.occupants[grid.cell(x + dx, y + dy)] if grid.contains(x + dx, y + dy) else ()
        if any(world.get(other, Joined) == joined for other in near):
            yield dx, dy


def _sharing_a_cell(world: World, entity: int, looks: Appearance) -> Appearance:
    """A plate shows that it is pressed. A block would hide a floor, so a sign goes over it."""
    is_floor = looks.layer < Layer.FOOD
    hidden = is_floor and bool(world.at(world.cells[entity], Block))
    if is_floor and world.has(entity, Goal):
        if is_covered(world, entity):
            return Appearance("covered", Layer.MARK)
        if hidden:
            return _through_block(looks)
    if (plate := world.get(entity, Plate)) and holds(world, entity, plate.takes):
        if hidden:
            return Appearance("pressed", Layer.MARK)
        return _variant(looks, "pressed") or looks._replace(badges=(*looks.badges, "pressed"))
    return looks


def _through_block(goal: Appearance) -> Appearance:
    return goal._replace(layer=Layer.MARK, rim_only=True)


def _variant(looks: Appearance, state: str) -> Appearance | None:
    """With the tile that the sheet has for this state, such as `gate_open`, if it has one."""
    tile = f"{looks.tile}_{state}"
    return looks._replace(tile=tile) if tile in TILES and not looks.own else None


def _appearance(
    components: Collection[Any], folder: Path | None, world: World | None
) -> Appearance:
    # A mod's component that only shares its name with a later built-in means nothing here.
    parts = {type(part).__name__: part for part in components if not is_namesake(type(part))}
    look = parts.get("Look") or Look()
    own = (folder or Path(), look.sheet, look.index) if look.sheet else None
    tile = look.tile or next((tile for name, tile in _STAND_INS.items() if name in parts), "tunnel")
    if tile == "player" and "Mimics" in parts and not look.tint:
        tile = "twin"
    is_soon = "Timer" in parts and runs_out_soon(parts["Timer"], world)
    shown = ("", *(() if own else ALREADY_SHOWN.get(tile, ())))
    classes = sorted(map(type, components), key=lambda each: each.__name__, reverse=True)
    badges = (*(display_of(each).badge for each in classes), *badges_of(parts, tile))
    looks = Appearance(
        tile=tile,
        layer=layer_of(components),
        tint=look.tint,
        own=own,
        badges=tuple(badge for badge in badges if badge not in shown),
        moves=parts["Countdown"].moves if "Countdown" in parts else None,
        weight=parts["Mass"].weight if "Mass" in parts and parts["Mass"].weight != 1 else None,
        channel=channel_of(parts, tile),
        marks=tuple(mark for mark in marks_of(parts, is_soon) if mark not in shown),
    )
    if isinstance(look, Look) and (look.badge or look.frames > 1):  # A mod's own has neither.
        looks = _with_badge(looks._replace(frames=look.frames), look.badge)
    if is_soon:
        looks = _variant(looks, "soon") or looks
    return _in_its_state(parts, looks, world)


def _with_badge(looks: Appearance, badge: str) -> Appearance:
    if badge == "none":
        return looks._replace(badges=(), marks=())
    if badge.startswith(OVERLAYS):
        return looks._replace(badges=(*looks.badges, badge))
    if badge in TILES or len(badge) > _LONGEST_LABEL:
        return looks._replace(marks=(badge, *looks.marks))
    return looks._replace(label=badge)


def _in_its_state(parts: Parts, looks: Appearance, world: World | None) -> Appearance:
    if ray := parts.get("Ray"):
        bends = ray.leaves not in (ray.enters, None)  # Then it is seen to strike the mirror.
        layer = max(looks.layer, Layer.MARK if bends else Layer.FOOD)
        return looks._replace(layer=layer, ray=(ray.enters, ray.leaves))
    if "Gate" in parts and "Solid" not in parts:
        return _variant(looks, "open") or looks._replace(faint=True)
    if "Ghost" in parts:
        return _ghost(parts, looks)
    if "Velocity" in parts and looks.tile in ("player", "twin"):
        return looks._replace(tile=f"{looks.tile}_{parts['Velocity'].direction}")
    if world and "Counts" in parts and (on := _variant(looks, "on")):
        return on if amount_of(world, parts["Counts"].counter) else looks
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
