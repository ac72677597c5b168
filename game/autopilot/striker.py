"""Plays a score attack with a person's eyes and hands: it sees late, and presses unevenly."""

from collections import deque

from components import Player, Quickens, Stride, Velocity
from components.values import Direction
from game.autopilot.glimpse import Glimpse, forecast, glimpse_of
from game.autopilot.lanes import Lanes
from game.autopilot.tactics import DEPTH, Tactics
from game.play.session import Session
from resources.rules import SUBTICKS
from resources.world import draw

# All in ticks.
GLANCE = 3  # Between two looks at the board.
EARLY = 4  # How long before a junction it means to press.
UNEVEN = 4  # A press comes up to this much sooner, or one more than this later.
PATIENCE = 5  # Between two decisions while it stands still.


class Striker:
    """Knows where its own player is, and all else as it was `delay` ticks ago or more."""

    def __init__(self, session: Session, delay: int) -> None:
        self.session, self.world, self.delay = session, session.world, delay
        self.lanes = Lanes(session.level)
        self._glimpses: deque[Glimpse] = deque()
        self._presses: deque[tuple[int, int, Direction, float]] = deque()
        # What it has done since its glimpse: when, the cells that it emptied, and the ghosts hit.
        self._deeds: deque[tuple[int, list[int], list[int]]] = deque()
        self._last_stride = self._idle_until = -1

    def steer(self) -> None:
        with (world := self.world):
            if not (players := world.each(Player, Velocity, Stride)):
                return
            player, (_, velocity, stride) = players[0]
            if not self._glimpses or world.now >= self._glimpses[-1].now + GLANCE:
                self._glimpses.append(glimpse_of(world, self.lanes))
            if stride.end != self._last_stride or world.now >= self._idle_until:
                self._last_stride = stride.end
                self._expect(world.cells[player], velocity.direction, stride.end / SUBTICKS)
            while self._presses and self._presses[0][0] <= world.now:
                _, cell, heading, arrival = self._presses.popleft()
                quickens = world.get(player, Quickens) or Quickens()
                speed = velocity.speed * (100 + quickens.gained) / 10_000
                step = world.timing.player / SUBTICKS / speed
                self.session.steer(self.choose(cell, heading, arrival, step))

    def recall(self) -> Glimpse | None:
        """The newest glimpse that has had time to sink in, less what it has since done itself."""
        glimpses, deeds, known = self._glimpses, self._deeds, self.world.now - self.delay
        while len(glimpses) > 1 and glimpses[1].now <= known:
            glimpses.popleft()
        if (seen := glimpses[0]).now > max(known, 0):
            return None
        while deeds and deeds[0][0] < seen.now:
            deeds.popleft()
        emptied = {cell for _, cells, _ in deeds for cell in cells}
        hit = {ghost for _, _, ghosts in deeds for ghost in ghosts}
        return seen._replace(
            ghosts={ghost: each for ghost, each in seen.ghosts.items() if ghost not in hit},
            pellets=seen.pellets - emptied,
            fruit=seen.fruit - emptied,
            pucks=seen.pucks - emptied,
        )

    def goals(self, seen: Glimpse) -> set[int]:
        return seen.fruit or seen.pellets

    def choose(self, cell: int, heading: Direction, time: float, step: float) -> Direction | None:
        """The key for a cell that the player reaches at this time."""
        if (seen := self.recall()) is None or cell not in self.lanes.player:
            return None
        ghosts = forecast(seen, self.lanes.ghost, self.world.grid.width, cell, time + DEPTH * step)
        tactics = Tactics(self.lanes, seen, ghosts, self.goals(seen), step)
        way = tactics.best_way(cell, heading, time)
        if way and (puck := self.lanes.player[cell][way]) in seen.pucks:
            crossed, hits = tactics.shot(puck, way, time)
            hit = [ghost for ghost, chance in hits.items() if chance > 0.8]
            self._deeds.append((int(time), crossed, hit))
        return way

    def _expect(self, cell: int, heading: Direction, arrival: float) -> None:
        """Mean to press just before this cell. A press that comes late misses the turn."""
        now, seed = self.world.now, self.session.seed
        arrival = max(arrival, now)
        error = draw(seed, now, 0, "early", UNEVEN + 1) - draw(seed, now, 0, "late", UNEVEN + 2)
        due = int(arrival) - EARLY - error
        # One that is overdue still comes, late. One for a cell that it has turned from does not.
        self._presses = deque(each for each in self._presses if now - 1 <= each[3] <= now)
        self._presses.append((due, cell, heading, arrival))
        self._deeds.append((now - 1, [cell], []))
        self._idle_until = int(arrival) + PATIENCE
