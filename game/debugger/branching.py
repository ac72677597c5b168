"""Changing the past of a replay."""

from contextlib import suppress

from game.play.interventions import Intervention
from game.play.session import Session
from resources.errors import InputError


def intervene_keeping_input(session: Session, intervention: Intervention) -> None:
    """Make a toggle or an edit, after which the undone input still follows as far as it can.

    As in any run, it ends at the first refused move, win or loss.
    """
    session.finish_tick()
    tick, history = session.world.tick, session.history
    codes, later = history.inputs[tick:], dict(history.interventions)
    session.intervene(intervention)
    try:
        for code in codes:
            if not session.play(code):
                break
            for again in later.get(session.world.tick, ()):
                with suppress(InputError):  # Its entity may be gone by now.
                    session.intervene(again)
    finally:
        session.seek(tick)
