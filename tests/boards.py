"""Rule tests are a board, some moves and a board. Rows are separated by `/`."""

import json

from game import Game, loads

LEGEND = {
    "H": "heavy",
    "U": "pullable",
    "I": "ice_block",
    "_": "ice",
    "<": "conveyor_left",
    "^": "conveyor_up",
    ">": "conveyor_right",
    "v": "conveyor_down",
    ")": "oneway_right",
    "O": "portal_orange",
    "B": "portal_blue",
    "T": "teleporter_orange",
    "t": "teleporter_blue",
    "S": "plate",
    "=": "gate",
    "K": "key",
    "D": "door",
    "X": "pit",
    "%": "crumble",
    "R": "red_crate",
    "r": "red_goal",
    "C": "chaser",
    "A": "ambusher",
    "F": "flanker",
    "Y": "shy",
    "M": "phantom",
    "~": "house_door",
    ",": "tunnel",
    "n": "no_up",
}


def level_text(board, kinds="", legend=None, **settings):
    """A pack with one level. `kinds` is TOML; its symbols beat LEGEND's."""
    symbols = {key: kind for key, kind in LEGEND.items() if f'symbol = "{key}"' not in kinds}
    symbols |= {"`": "floor", **(legend or {})}
    pairs = ", ".join(f"{json.dumps(key)} = {json.dumps(kind)}" for key, kind in symbols.items())
    lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
    # Floor is written as a backquote, so that none at the edges is taken for a margin.
    rows = board.replace(" ", "`").replace("/", "\n")
    head = f"format = 1\n{kinds}\n[[level]]\nlegend = {{ {pairs} }}\n"
    return head + "\n".join(lines) + f"\nmap = '''\n{rows}\n'''\n"


def level(board, mods=(), **options):
    return loads(level_text(board, **options), mods)[0]


def start(board, seed=None, disabled=(), **options):
    return Game(level(board, **options), seed, disabled)


def turns(board, moves="", **options):
    game = start(board, pace="turns", **options)
    game.move(moves)
    return game


def realtime(board, **options):
    return start(board, pace="realtime", **options)


def picture(game):
    return str(game).replace("`", " ").replace("\n", "/")


def entities(game, kind):
    return [entity for entity in game.state()["entities"] if entity["kind"] == kind]


def where(game, kind="player"):
    (entity,) = entities(game, kind)
    return entity["x"], entity["y"]


def parts(game, kind):
    (entity,) = entities(game, kind)
    return entity["components"]


def tick_until(game, condition, limit=5000):
    """Tick until the condition holds, and return how many ticks that took."""
    for ticks in range(limit):
        if condition():
            return ticks
        game.tick()
    raise AssertionError(f"not within {limit} ticks:\n{game}")
