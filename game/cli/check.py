"""`check`: find the mistakes in a pack and its mods that load without a word."""

from argparse import Namespace

from game.checker.pack import check_pack
from game.cli.common import load_levels, print_json
from resources.errors import LevelError


def run(args: Namespace) -> int:
    levels = load_levels(args, warn=False)
    if all(level.error for level in levels):
        raise LevelError(levels[0].error)
    first_seed = args.seed or 0
    found = check_pack(levels, range(first_seed, first_seed + args.games))
    count = sum(not each.is_note for each in found)
    if args.json:
        print_json({"findings": [each._asdict() for each in found]})
    else:
        verdict = f"{count or 'no'} finding{'s' * (count != 1)}"
        print(*found, f"{len(levels)} level{'s' * (len(levels) != 1)} checked: {verdict}", sep="\n")
    return 1 if count else 0
