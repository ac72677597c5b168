"""Where each tile is on a sheet. Users' sheets rely on it, so new tiles only ever go at the end."""

TILE = 16
COLUMNS = 16
DIRECTIONS = ("left", "up", "right", "down")


def frame_name(tile: str, frame: int) -> str:
    """Frames after the first, which is 0, carry a number: `ghost`, `ghost_2`."""
    return f"{tile}_{frame + 1}" if frame else tile


def wall_name(joins: int) -> str:
    """The wall that joins its neighbours: 1 is left, 2 up, 4 right and 8 down."""
    sides = "".join(side[0] for bit, side in enumerate(DIRECTIONS) if joins >> bit & 1)
    return f"wall_{sides}" if sides else "wall"


def _frames(count: int, *tiles: str) -> list[str]:
    return [frame_name(tile, frame) for tile in tiles for frame in range(count)]


def _facing(tile: str) -> list[str]:
    return [f"{tile}_{direction}" for direction in DIRECTIONS]


GHOSTS = ("ghost", "chaser", "ambusher", "flanker", "shy", "phantom")
DEATH_FRAMES = 8
TURNS = ("clockwise", "anticlockwise", "back", "slash", "backslash", "flip_x", "flip_y")
MARKS = (
    *("soon", "hurts", "wins", "timer", "spawns", "changes", "gives", "counts", "sends"),
    *("yields", "pushes", "pathfinds"),
)

ROWS: tuple[list[str], ...] = (
    [wall_name(joins) for joins in range(16)],
    [
        *("wall_fill", "floor", "floor_2", "pellet", *_frames(2, "power_pellet")),
        *("goal", "red_goal", "green_goal", "blue_goal", "covered"),
        *("house_door", "tunnel", "no_up", "fruit_spot", "unknown"),
    ],
    [*_frames(3, *_facing("player")), *_facing("eyes")],
    [*_frames(2, *GHOSTS, "scared", "flash")],
    [*_frames(DEATH_FRAMES, "death"), *(f"fruit_{number}" for number in range(1, 9))],
    [
        *("crate", "block", "horizontal", "vertical", "countdown", "heavy", "pullable"),
        *("ice_block", "red_crate", "green_crate", "blue_crate", "key", "door"),
        *("sticky", "magnet", "bomb"),
    ],
    _frames(4, *_facing("conveyor")),
    [
        *_facing("oneway"),
        *_frames(2, "portal_orange", "portal_blue"),
        *("teleporter_orange", "teleporter_blue", "plate", "plate_pressed", "gate", "gate_open"),
        *("pit", "crumble"),
    ],
    ["ice", "player", "pressed", *_facing("gone"), *_facing("badge")],
    [
        *(f"badge_{mark}" for mark in ("pull", "glide", "crush", "becomes", "admits", "absorbs")),
        *_facing("carries"),
        "covered_2",
    ],
    # The rest of the two rows above stays empty: users' sheets may have anything there.
    [
        *("boulder", "slab", "mirror", "two", "four", "eight", "gem", "patrol", "laser"),
        *("sensor", "sensor_pressed", "locked_door"),
        *("red_wall", "red_wall_open", "blue_wall", "blue_wall_open"),
    ],
    [
        *("dirt", *_frames(2, "water"), "bridge", "bend", "lever", "lever_on", "small_key"),
        *("boots", "exit", "exit_open", "spikes", "spikes_soon"),
        *("raised_spikes", "raised_spikes_soon"),
    ],
    [*_frames(3, *_facing("twin")), "twin", "nest", "nest_soon"],
    [*_frames(2, "bully", "tracker", "beam"), *_facing("beams"), *_facing("moves")],
    [f"turn_{turn}" for turn in TURNS],
    [f"mark_{mark}" for mark in MARKS],
    ["cracked_ice", "cracked_ice_soon", "crate_soon", "mark_ghost"],
)
TILES = {
    name: (column * TILE, row * TILE)
    for row, names in enumerate(ROWS)
    for column, name in enumerate(names)
}
# The rows whose tiles look like things that can be pushed.
BLOCKS = frozenset(
    name for row in ROWS if row[0] in ("crate", "boulder", "cracked_ice") for name in row
)
# How the names begin of the tiles that are made to be drawn over others, where they stand.
OVERLAYS = ("badge_", "carries_", "beams_", "moves_", "turn_", "eyes_")
