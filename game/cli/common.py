"""Helpers shared by the commands: from flags to levels, input and output."""

import json
import sys
from argparse import Namespace
from contextlib import nullcontext, redirect_stdout
from dataclasses import replace
from typing import Any

from game.formats.reading import ReadAs, parse_legend
from game.levels.bundle import always, never
from game.levels.level import Level
from game.levels.lint import warnings
from game.levels.load import load_file
from game.levels.pack import LoadedPack
from game.play.recording import Recording, record, saved_game
from game.play.session import Session
from resources.catalogue import Catalogue
from resources.errors import InputError, LevelError
from resources.rules import TICKS_PER_SECOND

_LONGEST_BOT_GAME = 3600 * TICKS_PER_SECOND


def read_as(args: Namespace) -> ReadAs:
    return ReadAs(args.format, parse_legend(args.legend) if args.legend else None, args.encoding)


def load_levels(args: Namespace, warn: bool = True) -> list[Level]:
    """All of the file's levels, or just the one that `--level` names."""
    consent = always if args.allow_python else never
    levels = load_file(args.file, args.mod, read_as(args), consent)
    return chosen_among(levels, args, warn)


def chosen_among(levels: list[Level], args: Namespace, warn: bool = True) -> list[Level]:
    if args.level is not None and args.level > len(levels):
        raise InputError(f"{args.file}: there is no level {args.level}; the last is {len(levels)}")
    levels = levels if args.level is None else [levels[args.level - 1]]
    for warning in dict.fromkeys(each for level in levels if warn for each in warnings(level)):
        print(f"chompoban: warning: {warning}", file=sys.stderr)
    return levels


def chosen_level(args: Namespace) -> Level:
    """The level that `--level` names, or the first. It is not broken."""
    level = load_levels(args)[0]
    if level.error is not None:
        raise LevelError(level.error)
    return level


def script_of(args: Namespace, level: Level) -> Recording:
    """The input that the flags give, or that a recording brings, with `--seed` and `--disable`."""
    has_real_time_input = args.ticks is not None or args.steer is not None
    if recording := saved_game(level):
        if has_real_time_input or args.moves is not None or args.bot is not None:
            raise InputError(f"{args.file} is a recording, and brings its own input")
    elif args.bot is not None:
        return _played_by_bot(args, level)
    elif level.pace == "turns" and has_real_time_input:
        raise InputError(f"level {level.number} runs in turns: use --moves, not --ticks or --steer")
    elif level.pace == "realtime" and args.moves is not None:
        raise InputError(f"level {level.number} runs in real time: use --ticks and --steer")
    elif args.steer is not None and args.ticks is None:
        raise InputError("--steer needs --ticks, to say how long to play")
    else:
        recording = Recording(moves=args.moves or "", steer=args.steer or "", ticks=args.ticks or 0)
    seed = recording.seed if args.seed is None else args.seed
    return replace(recording, seed=seed, disabled=(*recording.disabled, *args.disable))


def _played_by_bot(args: Namespace, level: Level) -> Recording:
    """If the bot has to be stopped, this says so, and sets `args.bot_stopped`."""
    from game.bot import Bot, BotStopped

    if args.moves is not None or args.steer is not None:
        raise InputError("--bot makes its own moves: leave out --moves and --steer")
    session = Session(level, args.seed, args.disable)
    world, most = session.world, _LONGEST_BOT_GAME if args.ticks is None else args.ticks
    try:
        with redirect_stdout(sys.stderr) if args.json else nullcontext():  # For what it prints.
            bot = Bot(args.bot, args.time)
            while world.tally.status == "playing" and world.tick < most:
                bot.step(session)
        if world.tally.status == "playing" and args.ticks is None:
            raise BotStopped(f"{args.bot}: the bot was stopped after {most:,} ticks (see --ticks)")
    except BotStopped as stop:
        print(f"chompoban: {stop}", file=sys.stderr)
        args.bot_stopped = True
    return record(session)


def print_json(value: Any) -> None:
    print(json.dumps(value))


def catalogue_of(args: Namespace) -> Catalogue:
    """What is loaded: with FILE, that level's own kinds and required mods too."""
    return chosen_level(args).catalogue if args.file else LoadedPack(mods=args.mod).catalogue()
