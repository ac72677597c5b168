"""The cells that play could ever touch. In doubt a cell counts, so one that is left out is sure."""

from game.editor.contents import BoardContents, Thing
from resources.catalogue import WALL
from resources.grid import Grid


def reachable(census: BoardContents) -> bytearray:
    level, cells = census.level, census.cells
    grid = Grid(level.width, level.height, level.rules.wrap)
    ends: dict[str, list[int]] = {}
    channels = {
        symbol: {channel for thing in things for channel in thing.channels("Portal")}
        for symbol, things in census.things.items()
    }
    portals = {symbol for symbol in channels if channels[symbol]}
    for cell in census.cells_of(portals):
        for channel in channels[cells[cell]]:
            ends.setdefault(channel, []).append(cell)
    closed = _closed_symbols(census)
    found = census.cells_of(census.symbols(_sets_things_going))
    reached = bytearray(len(cells))
    for cell in found:
        reached[cell] = True
    sides = list(grid.next.values())
    for cell in found:
        onward = [side[cell] for side in sides]
        for channel in channels[cells[cell]]:
            onward += ends.pop(channel, ())
        for other in onward:
            if other >= 0 and not reached[other] and cells[other] not in closed:
                reached[other] = True
                found.append(other)
    return reached


def _sets_things_going(thing: Thing) -> bool:
    """The player, and any block that can move without it and so sweep up pellets."""
    return bool(thing.possible & {"Player", "Sliding"}) or {"Ghost", "Block"} <= thing.possible


def _closed_symbols(census: BoardContents) -> set[str]:
    """Walls, and what is as good as one, unless something that could matter shares the cell."""
    # After being caught or eaten, an actor may be put down beyond any solid thing but a true wall.
    slips_through = any(
        "Ghost" in thing.possible
        or ("Phases" in thing.possible and thing.possible & {"Player", "Block", "Portal"})
        for thing in census.everything
    )
    walls = census.symbols(
        lambda thing: thing.name == WALL or (thing.is_only("Solid") and not slips_through)
    )
    lively = {"Portal", "Block", "Player", "Ghost", "Absorbs", "Becomes", "Sliding"}
    return walls - census.symbols(lambda thing: thing.possible & lively)
