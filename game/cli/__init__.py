"""The command line. Each command is a module with `run(args)`, imported only when it is used."""

import importlib
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from game.cli.arguments import parse
from game.formats.terminal import OutputError, plain_output
from resources.errors import InputError

BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    def run() -> int:
        args = parse(sys.argv[1:] if argv is None else argv)
        status: int = importlib.import_module(f"game.cli.{args.command}").run(args)
        return status

    return exit_status(run)


@plain_output()
def exit_status(command: Callable[[], int]) -> int:
    """Run a command. Bad input, Ctrl-C and a closed pipe end it without a traceback."""
    try:
        try:
            return command()
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except InputError as error:
        complaint = str(error)
    except OutputError as error:
        if error.is_closed_pipe:  # The reader has seen enough, as with `| head`.
            return 0
        complaint = f"cannot write the output: {error.strerror}"
    with suppress(OutputError):
        print(f"chompoban: {complaint}", file=sys.stderr)
    return BAD_INPUT
