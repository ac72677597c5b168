"""`run`: play without a window."""

from argparse import Namespace

from game.cli.common import chosen_level, print_json, script_of
from game.debugger.rerun import Rerun
from game.debugger.trace import trace
from game.formats.text import plain_line
from game.play.snapshot import board_text, state_of


def run(args: Namespace) -> int:
    level = chosen_level(args)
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
    if args.json:
        print_json(state_of(world))
        return 0
    print(board_text(world, level))
    print(
        f"{tally.status}: tick {world.tick}, moves {tally.moves}, pushes {tally.pushes}, "
        f"score {tally.score}, lives {tally.lives}"
    )
    if world.refusal is not None:
        print(f"refused by {world.refusal.system}: {world.refusal.reason}")
    return 0
