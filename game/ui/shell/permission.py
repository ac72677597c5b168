"""The questions that opening a file can raise: whether to enable its mods, or run its code."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.levels.requirements import MissingMods
from game.ui.shell.dialog import Choices, Dialog
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services

_MOST_NAMES = 6


def with_permission(nav: Navigator, services: Services, opening: Callable[[], object]) -> None:
    """Open something. If it lacks only what the player can grant, ask, and open it again."""
    try:
        opening()
    except MissingMods as error:
        if not error.can_be_mended:
            raise
        again = partial(with_permission, nav, services, opening)
        Dialog(nav, services, *_question(services, error, again)).open()


def _question(
    services: Services, error: MissingMods, again: Callable[[], None]
) -> tuple[str, str, Choices]:
    """Cancel comes first where code would run, so that a stray Enter runs none."""
    library, bundle = services.library, error.bundle

    def agree() -> None:
        if bundle:
            library.consents.give(bundle.code_digest, bundle.name)
        else:
            library.enable(error.at_hand)
        again()

    if bundle:
        message = (
            f"{Path(bundle.name).name} brings Python code: {_listed(bundle.code_files)}.\n\n"
            "It can do whatever a program can, such as read or change your files. Run it only if "
            "you trust whoever made it. You are asked again if the code changes."
        )
        return "Run its code?", message, [("Cancel", None), ("Run it, and remember", agree)]
    files = tuple(Path(mod.file).name for mod in error.at_hand.values())
    message = f"This file needs mods that are switched off: {_listed(files)}."
    if error.absent:
        message += f" It also needs some that you do not have: {_listed(error.absent)}."
    choices: list[tuple[str, Callable[[], object] | None]] = [("Enable", agree), ("Cancel", None)]
    if any(mod.is_python for mod in error.at_hand.values()):
        message += "\n\nA Python mod is a program: enable only those that you trust."
        choices.reverse()
    return "Enable its mods?", message, choices


def _listed(names: tuple[str, ...]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(name[-60:] for name in names[:_MOST_NAMES]) + f" and {more} more" * (more > 0)
