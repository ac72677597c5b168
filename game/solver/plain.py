"""Recognise plain Sokoban by a world's components and systems, never by its kinds' names."""

from components import Block, Goal, Mass, Player, Pushable, Solid
from components.values import DIRECTIONS
from game.play.analysis import PLAIN_CRATE, PLAIN_PLAYER, Analysis, Model, words
from game.solver.sokoban.board import Puzzle
from resources.state import Finish
from resources.world import World

PLAYED = words("input movement push_chain collision win_check")
IDLE = words("crushing fright waves frenzy fruit")  # Awake or not, they need ghosts or food.
_SOKOBAN = Model(PLAYED | IDLE, PLAIN_PLAYER | PLAIN_CRATE | {"Goal"})


def as_puzzle(world: World) -> Puzzle | None:
    """The position for the fast path, if that would play it exactly as the systems do."""
    rules = world.rules
    if "goals" not in rules.win or rules.wrap or rules.player_covers_goals:
        return None
    if not (Analysis(world, _SOKOBAN).holds_with(*PLAYED) and _has_plain_things(world)):
        return None
    ((player, _),) = world.each(Player)
    cells, grid = world.cells, world.grid
    pushables = dict(world.each(Pushable))
    crates = frozenset(cells[crate] for crate in pushables)
    goals = frozenset(cells[goal] for goal, _ in world.each(Goal))
    walls = {cell for cell, wall in enumerate(grid.walls) if wall}
    walls.update(cells[solid] for solid, _ in world.each(Solid, without=Pushable))
    is_push_due = world.resource(Finish).needs_push and not world.tally.pushes
    if (
        len(crates) < len(pushables)
        or cells[player] in crates
        or cells[player] in walls
        or (goals <= crates and not is_push_due)
    ):
        return None
    return Puzzle(grid.width, grid.height, frozenset(walls), crates, goals, cells[player])


def _has_plain_things(world: World) -> bool:
    goals, pushables = world.each(Goal), world.each(Pushable)
    weights = sorted(mass.weight if (mass := world.get(each, Mass)) else 0 for each, _ in pushables)
    strength = world.rules.strength
    one_at_a_time = strength is not None and sum(weights[:2]) > strength
    return (
        world.count(Player) == 1
        and bool(goals)
        and not any(world.each(*pair) for pair in ((Solid, Player), (Solid, Goal), (Goal, Player)))
        and len(pushables) == world.count(Block) == len(world.each(Pushable, Block, Solid))
        and all(goal.takes == ("Block",) for _, goal in goals)
        and all(len({*each.directions}) == len(DIRECTIONS) for _, each in pushables)
        and (strength is None or max(weights, default=0) <= strength)
        and (one_at_a_time or len(weights) < 2)
    )
