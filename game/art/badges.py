"""The signs that components add to a picture, so that a kind with no art can still be read."""

from collections.abc import Iterator, Mapping
from typing import Any

from components.values import DIRECTIONS
from game.art.layout import BLOCKS

Parts = Mapping[str, Any]  # An entity's components by name, since a mod may replace a class.

_CRATE_OF_A_NUMBER = ("badge_becomes", "mark_changes", "mark_yields")
_SPIKES = ("badge_becomes", "mark_timer", "mark_soon", "mark_hurts")
# The badges and marks that a built-in tile's own drawing makes needless.
ALREADY_SHOWN: dict[str, tuple[str, ...]] = {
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
    "boulder": ("badge_crush", "badge_left", "badge_right", "moves_down", "mark_hurts"),
    "dirt": ("badge_admits", "badge_becomes"),
    "two": _CRATE_OF_A_NUMBER,
    "four": _CRATE_OF_A_NUMBER,
    "gem": ("badge_becomes",),
    "lever": ("mark_counts",),
    "small_key": ("badge_becomes", "mark_counts"),
    "locked_door": ("badge_becomes", "mark_counts", "mark_yields"),
    "patrol": ("mark_pushes",),
    "spikes": _SPIKES[:-1],
    "raised_spikes": _SPIKES,
    "water": ("badge_admits", "badge_becomes", "mark_changes"),
    "bully": ("mark_pushes",),
    "tracker": ("mark_pathfinds",),
    "boots": ("badge_becomes", "mark_gives"),
    "exit": ("mark_wins",),
    "nest": ("mark_timer", "mark_soon", "mark_spawns"),
}
# The channel of the shipped kinds with this tile, where that is not the component's default.
_CHANNELS = {"red_wall": "lever", "blue_wall": "lever", "exit": "exit"}
_MARKS = {
    name: f"mark_{name.lower()}"
    for name in ("Spawns", "Changes", "Gives", "Counts", "Sends", "Yields", "Pushes", "Pathfinds")
}


def badges_of(parts: Parts, tile: str) -> Iterator[str]:
    """The badges that depend on a component's fields. Each has a place of its own on the tile."""
    pushable = parts.get("Pushable")
    # Any block is expected to move, but nobody would think of pushing a ghost or a portal.
    if pushable and (tile not in BLOCKS or set(pushable.directions) != set(DIRECTIONS)):
        yield from (f"badge_{way}" for way in pushable.directions)
    if admits := parts.get("Admits"):
        if set(admits.directions) != set(DIRECTIONS):
            yield from (f"badge_{way}" for way in admits.directions)
        if admits.only or admits.never:
            yield "badge_admits"
    if carries := parts.get("Carries"):
        yield "badge_glide" if carries.direction == "onward" else f"carries_{carries.direction}"
    if beams := parts.get("Beams"):
        facing = parts.get("Moves") or parts.get("Velocity")
        ahead = facing.direction if facing else "right"
        yield f"beams_{ahead if beams.direction == 'ahead' else beams.direction}"
    if "Player" not in parts and "Ghost" not in parts:  # These would cover the face.
        if deflects := parts.get("Deflects"):
            yield f"turn_{deflects.turn}"
        if moves := parts.get("Moves"):
            yield f"moves_{moves.direction}"


def marks_of(parts: Parts, is_soon: bool) -> Iterator[str]:
    """Small signs for whichever corners are free, the most pressing first."""
    if "Timer" in parts:
        yield "mark_soon" if is_soon else "mark_timer"
    if ends := parts.get("Ends"):
        wins = {each.result == "won" for each in (ends, *ends.also)}
        yield from ("mark_wins" if each else "mark_hurts" for each in sorted(wins))
    if not _MARKS.keys().isdisjoint(parts):
        yield from (mark for name, mark in _MARKS.items() if name in parts)


def channel_of(parts: Parts, tile: str) -> str:
    """The channel, unless it is the one that the built-in kinds with this tile use."""
    for name in ("Portal", "Plate", "Gate"):
        if name in parts:
            usual = tile.split("_")[0] if name == "Portal" else _CHANNELS.get(tile, "gate")
            return "" if parts[name].channel == usual else str(parts[name].channel)
    return ""
