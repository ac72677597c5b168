"""Three ways to play Rush, and what a run of one comes to."""

from collections import Counter
from dataclasses import dataclass, field

from components import Ghost, Refills
from components.values import OPPOSITE
from game import load
from game.autopilot.pilot import RUSH_DELAY
from game.autopilot.striker import Striker
from game.levels.load import RUSH_FILE
from game.play.session import Session

MAZES = load(RUSH_FILE)
STUCK = 20 * 60  # Ticks. A crate may pen a ghost in for 15 seconds.


class Pacifist(Striker):
    """The same player, to whom every block is a wall."""

    def recall(self):
        seen = super().recall()
        return seen and seen._replace(pucks=set(), shut=seen.shut | seen.pucks)


class Camper(Striker):
    """The same player, who makes for one cell after every start, and stands there."""

    def __init__(self, session, delay, spot):
        super().__init__(session, delay)
        self.spot = spot

    def recall(self):
        seen = super().recall()
        return seen and seen._replace(pellets=set(), fruit=set())

    def goals(self, seen):
        return {self.spot}

    def choose(self, cell, heading, time, step):
        ways = self.lanes.player[cell]
        if cell != self.spot:
            return super().choose(cell, heading, time, step)
        # Only a wall stops a player who coasts.
        return None if heading not in ways else next(way for way in ways if way != heading)


def resting_places(lanes):
    """The cells in which a player can come to a stop, against a wall."""
    return [
        cell
        for cell, ways in lanes.player.items()
        if len(ways) > 1 and any(OPPOSITE[way] not in ways for way in ways)
    ]


@dataclass
class Run:
    """How a game went. The `longest` waits are in ticks, and `refills` are the lesser half's."""

    score: int = 0
    ticks: int = 0
    lasted: bool = False
    refills: int = 0
    events: Counter = field(default_factory=Counter)
    longest: Counter = field(default_factory=Counter)


def play(level, seed, player=Striker, ticks=None, **options):
    # A pacifist's late key would kick by accident.
    session = Session(level, seed, ["kicking"] if player is Pacifist else [])
    pilot, run, world = player(session, RUSH_DELAY, **options), Run(), session.world
    last_crush, pens = 0, {}
    with world:
        while world.tally.status == "playing" and world.tick != ticks:
            pilot.steer()
            session.tick()
            for event in world.events:
                run.events[event.name] += 1
                if event.name == "crushed":
                    last_crush = world.tick
                elif event.name == "spawned":
                    pens.pop(event.entity, None)
            if world.tick % 6 == 0:
                run.longest["crushed"] = max(run.longest["crushed"], world.tick - last_crush)
                _watch_ghosts(world, pens, run)
        run.refills = min(refills.rounds for _, refills in world.each(Refills))
    run.score, run.ticks, run.lasted = world.tally.score, world.tick, world.tally.status == "won"
    return run


def _watch_ghosts(world, pens, run):
    """A ghost is stuck for as long as it keeps to three cells."""
    for ghost, _ in world.each(Ghost):
        since, cells = pens.setdefault(ghost, (world.tick, set()))
        cells.add(world.cells[ghost])
        if len(cells) > 3:
            del pens[ghost]
        run.longest["stuck"] = max(run.longest["stuck"], world.tick - since)
