"""A game's statistics, as text."""

from typing import NamedTuple

from components import Goal, Pellet
from game.art import palette
from game.art.palette import Colour
from game.play.session import Session
from resources.rules import TICKS_PER_SECOND
from resources.world import World
from systems.helpers.goals import is_covered


class Stat(NamedTuple):
    """A named figure, as the HUD shows it."""

    name: str
    value: str
    colour: Colour = palette.TEXT


NO_RECORDS = Stat("Records", "off", palette.WARNING)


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
        stats = []
        if goals := world.count(Goal):
            colour = palette.GOOD if len(self._covered) == goals else palette.TEXT
            stats.append(Stat("Goals", f"{len(self._covered)} / {goals}", colour))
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
        return stats
