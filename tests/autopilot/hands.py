"""Plays a written route with unsteady hands. The autopilot page has the method."""

import random
import re
from itertools import chain, count, repeat
from typing import NamedTuple

from components import Ghost, Player, Steering
from components.values import BY_LETTER, Direction
from game.play.session import Session

WINDOW = 24  # Ticks: 0.4 seconds.
FORESIGHT = 2  # Cells before a turn at which its window opens, at the earliest.

_LEG = re.compile(r"([lurd-])(?:(\d+)(?:,(\d+))?)?(?:@(\d+),(\d+))?(?:\+(\d+))?")


class Leg(NamedTuple):
    """One key, and what the player waits for before the next."""

    key: Direction | None
    end: tuple[int, int]
    ghost_at: tuple[int, int] | None
    pause: int


def legs_of(route, start):
    """`r7` holds right as far as column 7, `u3` up to row 3, `r7,3` right until that cell, and `-`
    lets go. After it, `@4,1` waits for a ghost to come to that cell, and `+30` for 30 ticks."""
    x, y = start
    for word in route.split():
        letter, *numbers = _LEG.fullmatch(word).groups()
        first, second, ghost_x, ghost_y, pause = (each and int(each) for each in numbers)
        if second is not None:
            x, y = first, second
        elif first is not None:
            x, y = (first, y) if letter in "lr" else (x, first)
        ghost_at = None if ghost_x is None else (ghost_x, ghost_y)
        yield Leg(BY_LETTER.get(letter), (x, y), ghost_at, pause or 0)


def steady(lateness):
    """Every key comes this many ticks into its window."""
    return repeat(lateness)


def shaky(seed):
    """Each key comes at the start of its window, at the end, or anywhere in it, by thirds."""
    chance = random.Random(seed)
    return (chance.choice((0, WINDOW - 1, chance.randrange(WINDOW))) for _ in count())


def one_slip(key, lateness):
    """That key comes so late, and the others in the middle of their windows."""
    return chain(repeat(WINDOW // 2, key), [lateness], steady(WINDOW // 2))


def play_route(level, route, delays, seed=0):
    """The session at the win, the first lost life or par, with a delay for each key."""
    session = Session(level, seed)
    tally, rules = session.world.tally, level.rules
    with session.world:
        for _ in Hands(session).follow(route, delays):
            session.tick()
            if tally.status != "playing" or tally.lives < rules.lives:
                break
            if session.world.tick >= rules.par:
                break
    return session


def is_flawless(session):
    tally = session.world.tally
    return tally.status == "won" and tally.lives == session.level.rules.lives


class Hands:
    """Knows the route and where the player is. It never dodges, and never mends a missed turn."""

    def __init__(self, session):
        self.session, self.world = session, session.world
        self.player = self.world.each(Player)[0][0]

    @property
    def place(self):
        return self.world.grid.xy(self.world.cells[self.player])

    def follow(self, route, delays):
        """Steers, and yields whenever a tick should pass."""
        last = Leg(None, self.place, None, 0)
        for leg, delay in zip(legs_of(route, self.place), delays, strict=False):
            yield from self.change_key(last, leg, delay)
            last = leg
        yield from repeat(None)

    def change_key(self, last, leg, delay):
        yield from self._await_window(last, leg.key)
        has_arrived = self.place == last.end
        for _ in range(delay):
            yield
            has_arrived |= self.place == last.end
        self.session.steer(leg.key)
        while not has_arrived:
            yield
            has_arrived = self.place == last.end
        while self.place == last.end != leg.end:  # Or the next key would cancel this one.
            yield

    def _await_window(self, leg, turn):
        world, may_be_early = self.world, turn and not (leg.ghost_at or leg.pause)
        while (place := self.place) != leg.end:
            if may_be_early and self._can_hold_early(leg, turn):
                return
            while self.place == place:
                yield
        while leg.ghost_at and not world.at(world.grid.cell(*leg.ghost_at), Ghost):
            yield
        yield from repeat(None, leg.pause)

    def _can_hold_early(self, leg, turn):
        """Whether the player is running to a near turn, with no block or opening before it."""
        world, plan = self.world, self.session.pipeline.plan
        cell, end = world.cells[self.player], world.grid.cell(*leg.end)
        if not world.get(self.player, Steering).running:
            return False
        for _ in range(FORESIGHT):
            onward = plan(self.player, leg.key, origin=cell)
            if onward.refusal is not None or plan(self.player, turn, origin=cell).refusal is None:
                return False
            if (cell := onward.steps[0].target) == end:
                return True
        return False
