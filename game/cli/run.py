"""`run`: play without a window."""

from argparse import Namespace

from game.cli.common import played_session, print_json
from game.snapshot import board_text, state_of


def run(args: Namespace) -> int:
    session = played_session(args)
    world, tally = session.world, session.world.tally
    if args.json:
        print_json(state_of(world))
        return 0
    print(board_text(world, session.level))
    print(
        f"{tally.status}: tick {world.tick}, moves {tally.moves}, pushes {tally.pushes}, "
        f"score {tally.score}, lives {tally.lives}"
    )
    if world.refusal is not None:
        print(f"refused by {world.refusal.system}: {world.refusal.reason}")
    return 0
