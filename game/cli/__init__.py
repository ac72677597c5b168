"""The command line. Each command is a module with `run(args)`, imported only when it is used."""

import importlib
import io
import os
import sys
from collections.abc import Callable, Sequence

from game.cli.arguments import parse
from game.formats.text import plain
from resources.errors import InputError

BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    def run() -> int:
        args = parse(sys.argv[1:] if argv is None else argv)
        status: int = importlib.import_module(f"game.cli.{args.command}").run(args)
        return status

    return exit_status(run)


def exit_status(command: Callable[[], int]) -> int:
    """Run a command. Bad input, Ctrl-C and a closed pipe end it without a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Titles can be in any script.
    try:
        status = command()
        sys.stdout.flush()
    except InputError as error:
        print(f"chompoban: {plain(str(error))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has seen enough, as with `| head`. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
