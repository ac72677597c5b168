"""`solve`: search for a solution to one level, or to each."""

import signal
import sys
from argparse import Namespace
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from game.cli.common import load_levels, print_json
from game.formats.terminal import plain_output
from game.levels.level import Level
from game.play.interventions import check_system
from game.solver.answer import Answer, Failure
from game.solver.batch import Job, solve_all
from game.solver.solve import why_not_solvable
from resources.errors import LevelError

_KILLED_BY = 128  # Shells add the number of the signal.


def run(args: Namespace) -> int:
    levels = load_levels(args)
    fit = [level for level in levels if why_not_solvable(level) is None]
    if not fit:
        raise LevelError(why_not_solvable(levels[0]))
    for name in args.disable:
        check_system(fit[0].catalogue, name)
    results: list[dict[str, Any]] = []
    with _stoppable() as signals, closing(_results(levels, fit, args)) as coming:
        for result in coming:
            results.append(result)
    solved = sum(result["result"] == "solved" for result in results)
    if args.json:
        print_json({"levels": results})
    elif len(levels) > 1:
        print(f"{solved} of {len(levels)} solved")
    if signals:
        return _KILLED_BY + signals[0]
    return 0 if solved == len(levels) else 1


@contextmanager
def _stoppable() -> Iterator[list[int]]:
    """Ctrl-C or SIGTERM ends the block quietly, and is noted in the list."""
    signals: list[int] = []

    def stop(number: int, _: object) -> None:
        signals.append(number)
        raise KeyboardInterrupt

    handlers = {
        number: signal.signal(number, stop)
        for number in (signal.SIGINT, signal.SIGTERM)
        if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield signals
    except BaseException:
        # A world that was stopped in the middle of a change can raise anything as it is put back.
        if not signals:
            raise
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _results(levels: list[Level], fit: list[Level], args: Namespace) -> Generator[dict[str, Any]]:
    """Each level's entry for `--json`, in order. Without that flag, its line is printed too."""
    bar = _progress_bar()
    task = bar.add_task("Solving", total=len(levels), states=0)
    job = Job(args.time, args.optimal, tuple(args.disable), args.seed)
    answers = solve_all(fit, job, args.jobs, lambda states: bar.update(task, states=states))
    # The bar takes the standard streams over, so they are made plain again.
    with bar, plain_output(), closing(answers):
        for level in levels:
            bar.update(task, description=f"Level {level.number}", states=0)
            reason = why_not_solvable(level)
            answer = Failure(reason) if reason else next(answers)
            bar.advance(task)
            if isinstance(answer, Failure):
                verdict = f"{'skipped' if reason else 'failed'}: {answer.message}"
                reason, answer = answer.message, Answer("gave_up", None, 0, 0, 0)
            else:
                verdict = _verdict(answer)
            if not args.json:
                print(f"level {level.number} {level.title!r}: {verdict}", flush=True)
            yield {
                "number": level.number,
                "result": answer.result,
                "moves": answer.moves,
                "seconds": round(answer.seconds, 3),
                "error": reason,
            }


def _verdict(answer: Answer) -> str:
    if answer.moves is None:
        return f"{answer.result.replace('_', ' ')} ({answer.seconds:.2f} s)"
    counts = f"moves {len(answer.moves)}, pushes {answer.pushes}"
    return f"solved ({counts}, {answer.seconds:.2f} s)\n{answer.moves}"


def _progress_bar() -> Progress:
    return Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        MofNCompleteColumn(),
        TextColumn("{task.fields[states]:,} positions"),
        TimeElapsedColumn(),
        console=Console(file=sys.__stderr__, soft_wrap=True),  # It needs its own escapes.
        transient=True,
        # Lines for a terminal go above the bar; those for a file or pipe must stay on stdout.
        redirect_stdout=sys.stdout.isatty(),
        disable=not sys.stderr.isatty(),
    )
