"""The commands and their flags."""

import codecs
import math
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, NamedTuple, NoReturn

from game.cli.paths import path_named, paths_matching
from game.formats.moves import MAX_MOVES
from game.formats.reading import FORMATS
from game.levels.shipped import nearest_shipped, shipped_as
from game.version import VERSION
from resources.errors import InputError, unknown

_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape")


def _whole(lowest: int, highest: float = math.inf) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and lowest <= int(text) <= highest):
            upper = f" to {highest:,}" if highest < math.inf else " up"
            raise ArgumentTypeError(f"must be a whole number from {lowest}{upper}, not {text!r}")
        return int(text)

    return whole_number


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise ArgumentTypeError(f"must be a number of seconds above 0, not {text!r}")


def _encoding(text: str) -> str:
    with suppress(LookupError, ValueError):
        if "# a".encode(text) and codecs.lookup(text).name not in _NOT_FOR_FILES:
            return text
    raise ArgumentTypeError(f"unknown encoding {text!r}; some are gbk, shift_jis and cp1251")


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


FLAGS: dict[str, dict[str, Any]] = {
    "level": {"type": _whole(1), "metavar": "N", "help": "the level's number, counting from 1"},
    "moves": {"metavar": "TEXT", "help": "in turns: l u r d and w, as in 3(ul)2r"},
    "ticks": {"type": _whole(0, MAX_MOVES), "metavar": "N", "help": "in real time: 60 a second"},
    "steer": {"metavar": "SCRIPT", "help": "in real time: keys by tick, as in 0:r,30:u,45:-"},
    "bot": {"type": path_named, "metavar": "FILE.py", "help": "let its play(game) play"},
    "trace": {"action": "store_true", "help": "print every change"},
    "time": {
        "type": _seconds,
        "default": 10.0,
        "metavar": "SECONDS",
        "help": "for each level to solve, or each answer of a bot (10)",
    },
    "optimal": {"choices": ("moves", "pushes"), "help": "find the fewest"},
    "jobs": {"type": _whole(1), "default": 1, "metavar": "N", "help": "levels to solve at once"},
    "games": {"type": _whole(1), "default": 4, "metavar": "N", "help": "on each level (4)"},
    "out": {"type": path_named, "metavar": "PATH", "required": True, "help": "the file to write"},
    "my-solutions": {"action": "store_true", "help": "with your best solutions, in a new .sok"},
    "import": {"action": "store_true", "help": "take the solutions that win in as your own"},
    "mod": {"action": "append", "default": [], "metavar": "NAME_OR_PATH", "help": "repeatable"},
    "allow-python": {"action": "store_true", "help": "run the Python mods in a zip"},
    "disable": {
        "type": _names,
        "action": "extend",
        "default": [],
        "metavar": "A,B",
        "help": "systems to switch off",
    },
    "seed": {"type": int, "metavar": "N", "help": "the random seed"},
    "format": {"metavar": "NAME", "help": f"one of {', '.join(FORMATS)}; found by content"},
    "legend": {"metavar": "D=gate,S=plate", "help": "more symbols for an import"},
    "encoding": {"type": _encoding, "metavar": "NAME", "help": "of FILE, as in gbk or cp1251"},
    "debug": {"action": "store_true", "help": "open the debugger"},
    "json": {"action": "store_true", "help": "print JSON"},
}
_READING = "mod allow-python format legend encoding"
_PLAYING = f"level moves ticks steer bot time disable seed {_READING}"


class Command(NamedTuple):
    """A subcommand's summary and the arguments that it takes."""

    summary: str
    files: str | int  # As argparse's `nargs`.
    flags: str


COMMANDS = {
    "play": Command(
        "open the title menu, or play FILE", "?", f"level disable seed debug bot time {_READING}"
    ),
    "info": Command("list a file's levels", 1, f"level json {_READING}"),
    "convert": Command(
        "write any readable file as a native pack, a zip or a .sok, or export your solutions",
        1,
        f"out my-solutions level {_READING}",
    ),
    "run": Command("play without a window", 1, f"{_PLAYING} trace json"),
    "diff": Command("play with and without some systems, and compare", 1, f"{_PLAYING} json"),
    "solve": Command(
        "solve one level or all", 1, f"level time optimal jobs disable seed json {_READING}"
    ),
    "verify": Command(
        "replay solutions and recordings, or import them",
        "*",
        f"import level disable json {_READING}",
    ),
    "check": Command(
        "find the mistakes in a pack and its mods", 1, f"level games seed json {_READING}"
    ),
    "screenshot": Command("draw a level to a PNG", 1, f"out {_PLAYING}"),
    "edit": Command("open the editor", "?", f"level {_READING}"),
    "systems": Command("list the systems", "?", f"level json {_READING}"),
    "kinds": Command("list the kinds, flattened", "?", f"level json {_READING}"),
}
_NAMED = [name for name in COMMANDS if name != "play"]


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Raise instead of exiting."""
        raise InputError(f"{message}. See `{self.prog} --help`")


def parse(argv: Sequence[str]) -> Namespace:
    """Every flag is in the result, at its default where the command has no use for it."""
    name, rest = _split_command(list(argv))
    command = COMMANDS[name]
    listing = "\n".join(f"  {each:<12}{COMMANDS[each].summary}" for each in _NAMED)
    parser = _Parser(
        prog="chompoban" if name == "play" else f"chompoban {name}",
        description=command.summary,
        epilog=f"commands, each with its own --help:\n{listing}" if name == "play" else None,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("files", nargs=command.files, metavar="FILE")
    parser.add_argument("--version", action="version", version=f"chompoban {VERSION}")
    flags = [f"--{flag}" for flag in command.flags.split()]
    for flag in flags:
        parser.add_argument(flag, **FLAGS[flag[2:]])
    args, extras = parser.parse_known_intermixed_args(rest)
    args.files = paths_matching([args.files] if isinstance(args.files, str) else args.files or [])
    args.mod = paths_matching(args.mod)
    extras += args.files[1:] if command.files != "*" else []
    args.file = next(iter(args.files), None)
    if name == "play" and args.file and args.file.isalpha() and not os.path.lexists(args.file):
        is_command = get_close_matches(args.file, _NAMED, cutoff=0.75)
        if not shipped_as(args.file) and (is_command or not nearest_shipped(args.file)):
            raise InputError(f"no such file, and {unknown('command', args.file, _NAMED)}")
    if extras and extras[0].startswith("-"):
        parser.error(unknown("flag", extras[0].partition("=")[0], flags))
    if extras:
        parser.error(f"one FILE is enough: {extras[0]!r} is left over")
    unused = {flag.replace("-", "_"): options.get("default") for flag, options in FLAGS.items()}
    parsed = Namespace(**unused | vars(args), command=name)
    return with_file(parsed, args.file) if args.file and command.files != "*" else parsed


def with_file(args: Namespace, name: str) -> Namespace:
    """The arguments for one FILE. A shipped name becomes its pack's path, and its `--level`."""
    file, level = name, args.level
    if shipped := shipped_as(name):
        if shipped.number and level not in (None, 1):
            raise InputError(f"{name!r} is one level, so there is no level {level}")
        file, level = str(shipped.file), shipped.number or level
    return Namespace(**vars(args) | {"file": file, "level": level})


def _split_command(argv: list[str]) -> tuple[str, list[str]]:
    """The command is the first word that is neither a flag nor a flag's value."""
    is_value = False
    for place, word in enumerate(argv):
        if not is_value and not word.startswith("-"):
            return (word, argv[:place] + argv[place + 1 :]) if word in _NAMED else ("play", argv)
        options = FLAGS.get(word[2:]) if word.startswith("--") and not is_value else None
        is_value = options is not None and options.get("action") != "store_true"
    return "play", argv
