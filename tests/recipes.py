"""Boards for the shipped recipes, with a symbol for each of their kinds."""

from tests import boards

RECIPES = {
    "boulders": {"b": "boulder", ":": "dirt"},
    "slabs": {"s": "slab"},
    "twins": {"W": "twin"},
    "lasers": {"L": "laser", "m": "mirror", "e": "sensor"},
    "merging": {"2": "two", "4": "four", "8": "eight"},
    "gems": {"g": "gem"},
    "levers": {"l": "lever", "[": "red_wall", "]": "blue_wall"},
    "keyring": {"k": "small_key", "d": "locked_door"},
    "patrols": {"p": "patrol"},
    "spikes": {"x": "spikes", "!": "raised_spikes"},
    "water": {"w": "water", "h": "bridge"},
    "bullies": {"u": "bully"},
    "trackers": {"z": "tracker"},
    "boots": {"j": "boots"},
    "bends": {"c": "bend"},
    "exits": {"E": "exit"},
    "nests": {"N": "nest"},
}
LEGEND = {symbol: kind for legend in RECIPES.values() for symbol, kind in legend.items()}


def level(board, legend=None, mods=(), **options):
    return boards.level(board, [*RECIPES, *mods], legend=LEGEND | (legend or {}), **options)


def turns(board, moves="", legend=None, mods=(), **options):
    mods = [*RECIPES, *mods]
    return boards.turns(board, moves, mods=mods, legend=LEGEND | (legend or {}), **options)


def realtime(board, legend=None, mods=(), **options):
    return boards.realtime(board, mods=[*RECIPES, *mods], legend=LEGEND | (legend or {}), **options)
