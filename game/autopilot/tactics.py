"""Chooses a way through a maze with blocks to kick, by weighing every short run ahead."""

from components.values import OPPOSITE, Direction
from game.autopilot.glimpse import Forecast, Glimpse
from game.autopilot.lanes import Lanes

DEPTH = 8  # Cells.
DISCOUNT = 0.88  # For each cell further on.
# Worths, in pellets.
PROGRESS = 0.8  # A step towards the goal.
FRUIT = 6
GHOST = 20
DEATH = 250
BLOCK = 1.5  # One that is kicked or shattered may be missed later.
TURNING_BACK = 1.5

LEAN = 12  # Ticks that a shattering takes.
SLACK = 2  # Ticks by which a ghost should be missed.
SLIDE = 3.6  # Ticks in which a kicked block goes a cell.


class Tactics:
    """One decision, from one glimpse. It kicks and shatters pucks, and never pushes a crate."""

    def __init__(
        self, lanes: Lanes, seen: Glimpse, ghosts: Forecast, goals: set[int], step: float
    ) -> None:
        self.lanes, self.seen, self.ghosts, self.step = lanes, seen, ghosts, step
        self.distances = self._distances(goals)

    def best_way(self, cell: int, heading: Direction, time: float) -> Direction | None:
        def worth(way: Direction) -> float:
            turning = TURNING_BACK * (way == OPPOSITE[heading])
            # One that is about to come into this cell may be met on the way out of it.
            risk = sum(
                chance
                for arrival, step, chance, ghost, coming in self.ghosts.get(cell, ())
                if coming == OPPOSITE[way] and -SLACK < arrival - time < step
                if not self._is_edible(ghost, arrival)
            )
            return self._enter(cell, way, time, DEPTH, (), True) - turning - DEATH * risk

        ways = self.lanes.player[cell]
        return max((w for w in ways if ways[w] not in self.seen.shut), key=worth, default=None)

    def shot(self, cell: int, way: Direction, time: float) -> tuple[list[int], dict[int, float]]:
        """The cells that a puck kicked then would cross, and each ghost's chance of being hit."""
        seen, crossed = self.seen, []
        hits: dict[int, float] = {}
        for ahead in self.lanes.lane(cell, way):
            if ahead in seen.pucks or ahead in seen.shut:
                break
            crossed.append(ahead)
            for arrival, step, chance, ghost, _ in self.ghosts.get(ahead, ()):
                if arrival - step - SLIDE / 2 < time <= arrival + SLIDE / 2:
                    hits[ghost] = min(hits.get(ghost, 0) + chance, 1)
            time += SLIDE
        return crossed, hits

    def _enter(
        self, origin: int, way: Direction, time: float, depth: int, hit: tuple[int, ...], far: bool
    ) -> float:
        """The worth of the best run that sets off so. It is `far` until it meets a goal."""
        seen, ways = self.seen, self.lanes.player
        cell, worth, risk = ways[origin][way], 0.0, 0.0
        if cell in seen.pucks:
            crossed, hits = self.shot(cell, way, time)
            worth += GHOST * sum(hits.values()) + len(seen.pellets.intersection(crossed)) - BLOCK
            hit += tuple(ghost for ghost, chance in hits.items() if chance > 0.6)
            if not crossed:
                time += LEAN
                risk = self._meet(origin, time, hit)[0]
        time += self.step
        if cell in self.ghosts:
            danger, meal = self._meet(cell, time, hit)
            risk, worth = min(risk + danger, 1), worth + GHOST * meal
        worth += (cell in seen.pellets) + FRUIT * (cell in seen.fruit)
        if far and cell in self.distances and origin in self.distances:
            worth += PROGRESS * max(self.distances[origin] - self.distances[cell], -1)
            far = self.distances[cell] > 0
        if depth > 1 and risk < 0.9:
            back, best = OPPOSITE[way], None
            for onward, target in ways[cell].items():
                if onward != back and target not in seen.shut:
                    further = self._enter(cell, onward, time, depth - 1, hit, far)
                    best = further if best is None or further > best else best
            if best is None:
                best = self._turn_back(cell, back, time, depth, hit)
            elif best < -DEATH / 12 and depth > DEPTH - 3:
                best = max(best, self._turn_back(cell, back, time, depth, hit))
            worth += DISCOUNT * best
        return (1 - risk) * worth - risk * DEATH

    def _turn_back(
        self, cell: int, back: Direction, time: float, depth: int, hit: tuple[int, ...]
    ) -> float:
        behind = self.lanes.player[cell].get(back)
        if behind is None or behind in self.seen.shut:
            return -DEATH / 2
        return self._enter(cell, back, time, depth - 1, hit, False) - TURNING_BACK

    def _meet(self, cell: int, time: float, hit: tuple[int, ...]) -> tuple[float, float]:
        """The chances of being caught in a cell, and of eating a ghost there."""
        danger = meal = 0.0
        for arrival, step, chance, ghost, _ in self.ghosts.get(cell, ()):
            if abs(arrival - time) < (step + self.step) / 2 + SLACK and ghost not in hit:
                if self._is_edible(ghost, arrival):
                    meal += chance / 2
                else:
                    danger += chance
        return danger, meal

    def _is_edible(self, ghost: int, time: float) -> bool:
        return time + 2 * LEAN < self.seen.ghosts[ghost].scared_until

    def _distances(self, goals: set[int]) -> dict[int, int]:
        entrances, shut = self.lanes.entrances, self.seen.shut
        ring = sorted(goal for goal in goals if goal in entrances and goal not in shut)
        distances = dict.fromkeys(ring, 0)
        for cell in ring:
            further = distances[cell] + 1
            for side in entrances[cell]:
                if side not in distances and side not in shut:
                    distances[side] = further
                    ring.append(side)
        return distances
