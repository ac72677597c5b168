"""The shortcut that the searches share: a step over bare floor only changes the player's cell."""

from components import Becomes, Ghost, Goal, Player, Sliding
from game.play.analysis import LABELS, PLAIN_PLAYER, Analysis, component_names
from resources.grid import OFF_BOARD
from resources.state import Ids
from systems.helpers.goals import what_covers
from systems.helpers.selectors import matches


class BareFloor:
    """Picks out the steps that need not be run through the systems, in a turn-based world."""

    def __init__(self, analysis: Analysis, player: int) -> None:
        self._world = world = analysis.world
        self._player = player
        self._occupants, self._walls = world.grid.occupants, world.grid.walls
        # No other modelled rule looks behind a step.
        self._pulls = analysis.may_exist(world.catalogue.systems["pull"].needs)
        self._first_spawned = world.resource(Ids).next
        changing = (*world.each(Becomes), *world.each(Sliding))
        self._inert = {entity: False for entity, _ in changing} | {player: True}
        self.walks_as_usual = (
            analysis.holds_with("input", "movement", "collision")
            and world.count(Player) == 1
            and "Player" not in analysis.may_appear
            and not world.has(player, Becomes)
        )

    def applies(self) -> bool:
        """Whether `is_mere_step` holds in the present position, if a wait changes nothing there."""
        world, player = self._world, self._player
        return (
            self.walks_as_usual
            and not world.count(Ghost)
            and world.has(player, Player)
            and component_names(world, player) <= PLAIN_PLAYER
        )

    def is_mere_step(self, behind: int, cell: int, ahead: int) -> bool:
        """Whether a step from `cell` to `ahead` does nothing else."""
        occupants = self._occupants
        things = occupants[cell] + occupants[ahead]
        if self._pulls:
            things += occupants[behind]
        for entity in things:
            if entity not in self._inert:
                self._inert[entity] = self._is_inert(entity)
            if not self._inert[entity]:
                return False
        return not (ahead == OFF_BOARD or self._walls[cell] or self._walls[ahead])

    def _is_inert(self, entity: int) -> bool:
        """Whether it is scenery, or a goal that the player does not cover."""
        world = self._world
        if entity >= self._first_spawned or component_names(world, entity) - LABELS - {"Goal"}:
            return False
        goal = world.get(entity, Goal)
        return goal is None or not matches(world, self._player, what_covers(world.rules, goal))
