"""`run`: play without a window."""

import json
from argparse import Namespace

from game.cli.common import chosen_level, print_json, script_of
from game.debugger.rerun import Rerun, check_room_for_copy
from game.debugger.trace import trace
from game.formats.text import plain_line
from game.play.snapshot import board_text, entity_as_json, standing_of
from resources.state import Finish
from resources.world import World


def run(args: Namespace) -> int:
    level = chosen_level(args)
    if args.trace:
        check_room_for_copy(level)
    rerun = Rerun(level, script_of(args, level))
    if args.trace:
        for line in trace(rerun):
            if args.json:
                print_json(line.as_json())
            else:
                print(plain_line(str(line)))
    else:
        for _ in rerun.ticks():
            pass
    world, tally = rerun.world, rerun.world.tally
    status = 1 if "bot_stopped" in args else 0
    if args.json:
        _print_state(world)
        return status
    print(board_text(world, level))
    print(
        f"{tally.status}: tick {world.tick}, moves {tally.moves}, pushes {tally.pushes}, "
        f"score {tally.score}, lives {tally.lives}"
    )
    if reason := world.resource(Finish).reason:
        print(plain_line(reason))
    if world.refusal is not None:
        print(f"refused by {world.refusal.system}: {world.refusal.reason}")
    return status


def _print_state(world: World) -> None:
    """As `state_of`, an entity at a time: a large board's would not fit in memory at once."""
    print(json.dumps({**standing_of(world), "entities": []}).removesuffix("]}"), end="")
    with world:
        for place, entity in enumerate(sorted(world.cells)):
            print(", " * bool(place) + json.dumps(entity_as_json(world, entity)), end="")
    print("]}")
