"""`verify`: replay stored solutions and recordings, and take the solutions in."""

import sys
from argparse import Namespace
from contextlib import closing

from game.cli.arguments import with_file
from game.cli.common import load_levels, print_json
from game.levels.level import Level
from game.levels.load import RUSH_FILE, shipped_files
from game.play.recording import stored_wins
from game.play.stored_games import StoredGame, stored_games
from game.play.verification import fault_among, fault_of
from resources.errors import InputError, LevelError

_GAME_KEYS = ("result", "moves", "pushes", "reason")


def run(args: Namespace) -> int:
    is_importing = getattr(args, "import")
    if is_importing and (args.disable or not args.files):
        raise InputError("--import needs a FILE, and every system on")
    results, replayed = [], []
    for file in args.files or map(str, [*shipped_files(), RUSH_FILE]):
        levels = load_levels(with_file(args, file))
        if all(level.error for level in levels):
            raise LevelError(levels[0].error)
        for level in filter(_has_something_stored, levels):
            games = [] if level.pack.recording else stored_games(level, args.disable)
            replayed += [(level, games)] * bool(games)
            reason = fault_among(level, games) if games else fault_of(level, args.disable)
            keys = {"number": level.number, "title": level.title, "pace": level.pace}
            stored = [{key: getattr(game, key) for key in _GAME_KEYS} for game in games]
            outcome = {"ok": reason is None, "reason": reason, "stored": stored}
            results.append({"file": file, **keys, **outcome})
            if not args.json:
                verdict = f"FAILED: {reason}" if reason else "ok"
                print(f"{file}, level {level.number} {level.title!r}: {verdict}")
                for game in games:
                    print(f"  {_described(game)}")
    passed = sum(result["ok"] is True for result in results)
    if args.json:
        print_json({"levels": results})
    elif results:
        print(f"{passed} of {len(results)} verified")
    if not results:
        print("chompoban: there is no stored solution or recording to verify", file=sys.stderr)
    elif is_importing:
        print(*_take_in(replayed), sep="\n", file=sys.stderr if args.json else sys.stdout)
    return 0 if results and passed == len(results) else 1


def _described(game: StoredGame) -> str:
    if game.reason:
        return f"no solution: {game.reason}"
    name = "solution" if game.result == "won" else "unfinished saved game"
    return f"{name}: moves {game.moves}, pushes {game.pushes}"


def _take_in(replayed: list[tuple[Level, list[StoredGame]]]) -> list[str]:
    """Returns the lines of a report."""
    from game.play.solution_files import Import
    from game.saves.progress import Progress

    with closing(Progress()) as progress:
        found = Import([level for level, _ in replayed], progress)
        for level, games in replayed:
            found.weigh(level, games)
        found.store()
    notices = progress.take_notices()
    with closing(Progress()) as on_disk:
        if not found.is_in(on_disk):
            raise InputError(" ".join(["the solutions could not be saved.", *notices]))
    return [*notices, f"Took in {found.contents()}", *found.omissions()]


def _has_something_stored(level: Level) -> bool:
    if level.pack.recording is not None:
        return True
    if level.error is not None:
        return level.pack.format == "native" or bool(level.draft.solutions)
    return bool(stored_wins(level))
