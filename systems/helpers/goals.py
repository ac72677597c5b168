"""Win conditions."""

from components import Goal, Pellet, Player, PowerPellet, Sliding
from components.values import Selector
from resources.rules import Rules
from resources.world import World
from systems.helpers.conditions import AUTHOR, is_met
from systems.helpers.selectors import matches

# The component that each condition is about. Goals must be covered, and the others eaten.
WIN_CONDITIONS: dict[str, type] = {
    "pellets": Pellet,
    "power_pellets": PowerPellet,
    "goals": Goal,
}
BY_AN_EFFECT = "ends"  # A condition that never holds, for a level that an `Ends` wins.


def other_conditions_hold(world: World) -> bool:
    """Whether those of `win` hold that are a mod's, or are written as in `only_if`."""
    for name in world.rules.win:
        if test := world.catalogue.wins.get(name):
            caller, world.author = world.author, AUTHOR
            holds = test(world)
            world.author = caller
        else:
            holds = name in WIN_CONDITIONS or (name != BY_AN_EFFECT and is_met(world, name))
        if not holds:
            return False
    return True


def food_to_eat(rules: Rules) -> list[type]:
    """The components of which none may be left."""
    return [each for name, each in WIN_CONDITIONS.items() if name in rules.win and each is not Goal]


def what_covers(rules: Rules, goal: Goal) -> Selector:
    """A selector for all that can cover this goal."""
    takes_player = rules.player_covers_goals and "Block" in goal.takes
    return (*goal.takes, Player.__name__) if takes_player else goal.takes


def is_covered(world: World, entity: int) -> bool:
    """Whether a goal holds what it takes. Something that is still sliding across does not count."""
    for other in world.grid.occupants[world.cells[entity]]:
        if other == entity or (world.has(other, Sliding) and world.is_on("sliding")):
            continue
        if (goal := world.get(entity, Goal)) and matches(
            world, other, what_covers(world.rules, goal)
        ):
            return True
    return False
