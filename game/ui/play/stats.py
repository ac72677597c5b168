"""A game's statistics, as text."""

import operator
from collections.abc import Iterator
from typing import NamedTuple

from components import Gifts, Goal, Pellet
from game.art import palette
from game.art.palette import Colour
from game.formats.text import plain_line
from game.play.players import lead_player
from game.play.session import Session
from resources.rules import TICKS_PER_SECOND
from resources.state import Counters
from resources.world import World
from systems.helpers.conditions import amount_of, terms_of
from systems.helpers.goals import BY_AN_EFFECT, WIN_CONDITIONS, is_covered

_LONGEST_NAME = 16


class Stat(NamedTuple):
    """A named figure, as the HUD shows it."""

    name: str
    value: str
    colour: Colour = palette.TEXT


NO_RECORDS = Stat("Records", "off", palette.WARNING)
HINTS_USED = Stat("Hints", "used", palette.WARNING)


def is_within_par(world: World) -> bool:
    return world.rules.par is not None and world.tick <= world.rules.par


def clock_time(ticks: int, tenths: bool = False) -> str:
    minutes, rest = divmod(ticks, 60 * TICKS_PER_SECOND)
    seconds, rest = divmod(rest, TICKS_PER_SECOND)
    return f"{minutes}:{seconds:02}" + (f".{rest * 10 // TICKS_PER_SECOND}" if tenths else "")


def length_of(ticks: int, turns: bool) -> str:
    """A game's length as its pace counts it."""
    return str(ticks) if turns else clock_time(ticks, tenths=True)


class Stats:
    """The HUD's figures. Goals are counted incrementally, as a board may have 11,000."""

    def __init__(self, session: Session) -> None:
        self._world = world = session.world
        self._feed = session.watch()
        self._cells = dict(world.cells)
        self._covered = {goal for goal, _ in world.each(Goal) if is_covered(world, goal)}

    def update(self) -> None:
        world, changed = self._world, self._feed.take().entities
        if not world.count(Goal):
            self._covered.clear()
            return
        self._covered -= changed
        for entity in changed:
            before, now = self._cells.pop(entity, None), world.cells.get(entity)
            if now is not None:
                self._cells[entity] = now
            for cell in {before, now}:
                for goal in () if cell is None else world.at(cell, Goal):
                    (self._covered.add if is_covered(world, goal) else self._covered.discard)(goal)

    def stats(self) -> list[Stat]:
        """The most important first."""
        world, tally, rules = self._world, self._world.tally, self._world.rules
        own = {stat.name: stat for stat in (*_counters(world), *_progress(world))}
        stats = [*own.values(), *_gifts(world)]
        if goals := world.count(Goal):
            colour = palette.GOOD if len(self._covered) == goals else palette.TEXT
            stats.append(Stat("Goals", f"{len(self._covered)} / {goals}", colour))
        if rules.strength is not None:
            stats.append(Stat("Strength", str(rules.strength), palette.INFO))
        if world.turns:
            stats += [Stat("Moves", str(tally.moves)), Stat("Pushes", str(tally.pushes))]
        else:
            lives = "♥" * tally.lives if 0 < tally.lives <= 5 else f"♥ {tally.lives}"
            stats += [Stat("Score", f"{tally.score:,}"), Stat("Lives", lives, palette.RED)]
        if "pellets" in rules.win:
            stats.append(Stat("Pellets", str(world.count(Pellet))))
        if not world.turns:
            stats.append(Stat("Time", clock_time(world.tick)))
        if rules.par is not None:
            par = str(rules.par) if world.turns else clock_time(rules.par)
            colour = palette.ACCENT if is_within_par(world) else palette.TEXT_DIM
            stats.append(Stat("Par", par, colour))
        if world.turns and tally.score:
            stats.append(Stat("Score", f"{tally.score:,}"))
        return [stat for stat in stats if stat.name != "Score" or own.get("Score", stat) is stat]


def _caption(name: str) -> str:
    return plain_line(str(name)[:_LONGEST_NAME]).replace("_", " ").capitalize()


def _counters(world: World) -> Iterator[Stat]:
    counters = world.resource(Counters)
    for name, value in counters.values:
        if name in counters.shown:
            yield Stat(_caption(name), f"{value:,}", palette.ACCENT)


def _progress(world: World) -> Iterator[Stat]:
    """How near each count in the level's `win` is."""
    for condition in world.rules.win:
        if condition in (*WIN_CONDITIONS, BY_AN_EFFECT, *world.catalogue.wins):
            continue
        for name, compare, number in terms_of(condition):
            amount = amount_of(world, name)
            wanted: dict[object, str] = {
                operator.eq: f" / {number:,}" if number else " left",
                operator.ge: f" / {number:,}",
                operator.gt: f" / {number + 1:,}",
                operator.le: f", at most {number:,}",
                operator.lt: f", under {number:,}",
                operator.ne: f", not {number:,}",
            }
            colour = palette.GOOD if compare(amount, number) else palette.TEXT
            yield Stat(
                _caption("ghosts" if name == "Ghost" else name),
                f"{amount:,}{wanted[compare]}",
                colour,
            )


def _gifts(world: World) -> Iterator[Stat]:
    player = lead_player(world)
    gifts = None if player is None else world.get(player, Gifts)
    for kind, end in gifts.held if gifts else ():
        seconds = -((world.now - end) // TICKS_PER_SECOND)
        left = f"{end} turn{'s' * (end != 1)}" if world.turns else f"{seconds} s"
        yield Stat(_caption(kind), left, palette.INFO)
