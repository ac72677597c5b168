"""The question that offers unsaved work back."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.editor.drafts import LeftDraft
from game.ui.shell.dialog import Choices, Dialog
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services


def offer_drafts(
    nav: Navigator,
    services: Services,
    drafts: Sequence[LeftDraft],
    restore: Callable[[LeftDraft], object],
) -> None:
    """Ask about each in turn, until one is restored."""
    if not drafts:
        return
    draft, offer_next = drafts[0], partial(offer_drafts, nav, services, drafts[1:], restore)

    def discard() -> None:
        draft.discard()
        offer_next()

    name = Path(draft.source).name or "An untitled pack"
    message = f"{name} has changes from {draft.time:%Y-%m-%d %H:%M} that were never saved."
    if draft.whereabouts.has_changed_on_disk():
        message += " The file has changed since, so saving will ask which to keep."
    choices: Choices = [
        ("Restore", partial(restore, draft)),
        ("Later", offer_next),
        ("Discard", discard),
    ]
    Dialog(nav, services, "Restore your work?", message, choices).open()
