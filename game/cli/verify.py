"""`verify`: replay stored solutions and recordings."""

import sys
from argparse import Namespace

from game.cli.arguments import with_file
from game.cli.common import load_levels, print_json
from game.levels.level import Level
from game.levels.load import RUSH_FILE, shipped_files
from game.play.recording import stored_wins
from game.play.verification import fault_of
from resources.errors import LevelError


def run(args: Namespace) -> int:
    results = []
    for file in args.files or map(str, [*shipped_files(), RUSH_FILE]):
        levels = load_levels(with_file(args, file))
        if all(level.error for level in levels):
            raise LevelError(levels[0].error)
        for level in filter(_has_something_stored, levels):
            reason = fault_of(level, args.disable)
            keys = {"number": level.number, "title": level.title, "pace": level.pace}
            results.append({"file": file, **keys, "ok": reason is None, "reason": reason})
            if not args.json:
                verdict = f"FAILED: {reason}" if reason else "ok"
                print(f"{file}, level {level.number} {level.title!r}: {verdict}")
    passed = sum(result["ok"] is True for result in results)
    if args.json:
        print_json({"levels": results})
    elif results:
        print(f"{passed} of {len(results)} verified")
    if not results:
        print("chompoban: there is no stored solution or recording to verify", file=sys.stderr)
    return 0 if results and passed == len(results) else 1


def _has_something_stored(level: Level) -> bool:
    if level.pack.recording is not None:
        return True
    if level.error is not None:
        return level.pack.format == "native" or bool(level.draft.solutions)
    return bool(stored_wins(level))
