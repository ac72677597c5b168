"""`diff`: play the same input with and without some systems."""

from argparse import Namespace

from game.cli.common import chosen_level, print_json, script_of
from game.debugger.what_if import Comparison
from resources.errors import InputError


def run(args: Namespace) -> int:
    if not args.disable:
        raise InputError("diff needs --disable, with the systems to play without")
    level = chosen_level(args)
    recording = script_of(Namespace(**vars(args) | {"disable": []}), level)
    comparison = Comparison(level, recording, args.disable)
    while comparison.advance():
        pass
    found, without = comparison.differences, f"Without {', '.join(args.disable)}"
    if args.json:
        differences = [{**each._asdict(), "text": str(each)} for each in found]
        print_json({"tick": comparison.tick if found else None, "differences": differences})
    elif found:
        print(f"{without}, tick {comparison.tick} is the first that differs:", *found, sep="\n  ")
    else:
        print(f"{without}, nothing differs up to tick {comparison.tick}.")
    return 1 if found else 0
