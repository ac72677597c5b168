"""How long a real-time step takes, in thousandths of a tick."""

from components import (
    Eyes,
    Frenzy,
    Ghost,
    Gifts,
    Kickable,
    Leaving,
    Moves,
    Player,
    Quickens,
    Scared,
    Slows,
    Velocity,
)
from resources.rules import SUBTICKS
from resources.state import Fright
from resources.world import World
from systems.engine.plan import Plan

# `contact` looks once a tick, so nothing may cover more than half a cell in one.
SHORTEST_STEP = 2 * SUBTICKS


def step_time(world: World, plan: Plan) -> int:
    """All the movers of a plan keep step with the first."""
    timing, step = world.timing, plan.steps[0]
    mover = step.entity
    if step.cause == "slide":
        return slide_time(world, mover)
    if world.has(mover, Ghost):
        slowed = world.has(mover, Leaving) or bool(world.at(step.target, Slows))
        time = ghost_step_time(world, mover, slowed, world.has(mover, Scared))
    elif step.cause == "drive":
        time = timing.push * 100 // (world.get(mover, Moves) or Moves()).speed
    elif len(plan.steps) > 1 and not _is_kick(world, plan):
        time = _at_own_speed(world, mover, timing.push)
    else:
        usual = timing.player_in_fright if world.resource(Fright).until else timing.player
        time = _at_own_speed(world, mover, usual)
    time -= plan.head_start
    return time if time > SHORTEST_STEP else SHORTEST_STEP


def slide_time(world: World, slider: int) -> int:
    """The time that it takes to slide a cell."""
    kickable = world.get(slider, Kickable)
    usual = world.timing.player
    return max(usual * 100 // kickable.speed, SHORTEST_STEP) if kickable else usual


def others_wait(world: World) -> bool:
    """In turns, a player who has been lent twice the speed moves twice for each of their moves."""
    for _, (_, velocity, gifts) in world.each(Player, Velocity, Gifts) if world.turns else ():
        if gifts.held and velocity.speed >= 200:
            return gifts.held[-1][1] % (velocity.speed // 100) != 0
    return False


def ghost_step_time(world: World, ghost: int, slowed: bool, scared: bool) -> int:
    """This ghost's time, were it `slowed` as in a tunnel, or `scared`."""
    timing = world.timing
    if world.has(ghost, Eyes):
        usual = timing.eyes
    elif slowed:
        usual = timing.ghost_in_tunnel
    elif scared:
        usual = timing.ghost_in_fright
    else:
        frenzy = world.get(ghost, Frenzy)
        usual = timing.ghost[frenzy.stage if frenzy else 0]
    return _at_own_speed(world, ghost, usual)


def _is_kick(world: World, plan: Plan) -> bool:
    return all(
        step.cause == "slide" and world.has(step.entity, Kickable) for step in plan.steps[1:]
    )


def _at_own_speed(world: World, mover: int, usual: int) -> int:
    if quickens := world.get(mover, Quickens):
        usual = usual * 100 // (100 + quickens.gained)
    velocity = world.get(mover, Velocity)
    return usual * 100 // velocity.speed if velocity else usual
