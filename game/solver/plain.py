"""Recognise plain Sokoban by a world's components and systems, never by its kinds' names."""

from components import Block, Goal, Mass, Player, Pushable, Solid
from components.values import DIRECTIONS
from game.solver.shortcuts import BUILT_IN_COMPONENTS, PLAIN_CRATE, PLAIN_PLAYER, Shortcuts
from game.solver.sokoban.board import Puzzle
from resources.state import Finish
from resources.world import World


def as_puzzle(world: World, shortcuts: Shortcuts) -> Puzzle | None:
    """The position for the fast path, if that would play it exactly as the systems do."""
    if not (_has_plain_rules(world, shortcuts) and _has_plain_things(world)):
        return None
    (player,) = world.table(Player)
    cells, grid = world.cells, world.grid
    pushables = world.table(Pushable)
    crates = frozenset(cells[crate] for crate in pushables)
    goals = frozenset(cells[goal] for goal in world.table(Goal))
    walls = {cell for cell, wall in enumerate(grid.walls) if wall}
    walls.update(cells[solid] for solid in world.table(Solid) if solid not in pushables)
    is_push_due = world.resource(Finish).needs_push and not world.tally.pushes
    if (
        len(crates) < len(pushables)
        or cells[player] in crates
        or cells[player] in walls
        or (goals <= crates and not is_push_due)
    ):
        return None
    return Puzzle(grid.width, grid.height, frozenset(walls), crates, goals, cells[player])


def _has_plain_rules(world: World, shortcuts: Shortcuts) -> bool:
    rules = world.rules
    return (
        shortcuts.walks_as_usual
        and shortcuts.off.isdisjoint(("push_chain", "win_check"))
        and shortcuts.possible & BUILT_IN_COMPONENTS <= PLAIN_PLAYER | PLAIN_CRATE | {"Goal"}
        and "goals" in rules.win
        and not (rules.wrap or rules.player_covers_goals)
    )


def _has_plain_things(world: World) -> bool:
    players, goals, solids = world.table(Player), world.table(Goal), world.table(Solid).keys()
    pushables = world.table(Pushable)
    weights = sorted(mass.weight if (mass := world.get(each, Mass)) else 0 for each in pushables)
    strength = world.rules.strength
    one_at_a_time = strength is not None and sum(weights[:2]) > strength
    return (
        len(players) == 1
        and bool(goals)
        and solids.isdisjoint(players)
        and solids.isdisjoint(goals)
        and goals.keys().isdisjoint(players)
        and pushables.keys() == world.table(Block).keys()
        and pushables.keys() <= solids
        and all(goal.takes == ("Block",) for goal in goals.values())
        and all(len({*each.directions}) == len(DIRECTIONS) for each in pushables.values())
        and (strength is None or max(weights, default=0) <= strength)
        and (one_at_a_time or len(weights) < 2)
    )
