"""Choosing another level of a file, or of the campaign: by its number, or as the next unsolved."""

from collections.abc import Callable

from game.levels.campaign import all_stops, stop_of
from game.ui.shell.dialog import TextDialog
from game.ui.shell.level_file import LevelFile
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from resources.errors import InputError


def ask_for_number(
    nav: Navigator, services: Services, last: int, go: Callable[[int], object]
) -> None:
    def submit(text: str) -> None:
        text = text.strip()
        if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= last):
            raise InputError(f"Type a number from 1 to {last}.")
        go(int(text))

    TextDialog(nav, services, f"Go to level (1 to {last})", "", submit).open()


def next_unsolved(services: Services, file: LevelFile, index: int) -> tuple[LevelFile, int] | None:
    """The first playable one after this level, going round from the last to the first."""
    library, summaries = services.library, services.progress.summaries()
    if stop := stop_of(file.levels[index]):
        stops, here = all_stops(), all_stops().index(stop)
        places = (library.locate(s) for s in stops[here + 1 :] + stops[:here] if library.key_of(s))
    else:
        count = len(file.levels)
        places = ((file, (index + step) % count) for step in range(1, count))
    for each, other in places:
        key = each.key(other)
        if key and not (key in summaries and summaries[key].solved):
            return each, other
    return None
