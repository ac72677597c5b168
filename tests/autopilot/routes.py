"""`python -m tests.autopilot.routes` stores each route's steady play as its level's recording."""

import sys

from game.autopilot.remake import remake
from game.play.recording import record
from tests.autopilot.hands import WINDOW, is_flawless, play_route, steady
from tests.autopilot.shipped import ROUTES
from tests.campaign.shipped import FOLDER


def steady_win(level):
    session = play_route(level, ROUTES[level.title]["route"], steady(WINDOW // 2))
    return record(session) if is_flawless(session) else None


def report(level, win):
    print(f"{level.title}: {f'won in {win.ticks} ticks' if win else 'NOT WON'}")


if __name__ == "__main__":
    sys.exit(not remake(FOLDER / "70-chases.toml", report, steady_win))
