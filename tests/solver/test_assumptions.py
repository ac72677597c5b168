"""The solver's short cuts hold only for the built-in rules that they were written for.

A failure here means that a rule is new. Answer these, and only then add it to the table:

- survey.py, goals.py: can it move, remove or change anything, or let anything through? If the
  survey does not allow for that, `unsolvable` and the out-of-reach warning will be wrong.
- traits.py: does it read the tick, a random number, a counter, an id or the player's facing?
- explorer.py: does it act on a step over bare floor, which is taken without running the systems?
- plain.py: does it act where there are only a player, crates and goals, as on the fast path?

Then give it a place in `FEATURES` in tools.py, so that it is checked against brute force.
"""

from dataclasses import fields

import components
from resources.rules import Rules
from resources.state import RESOURCES
from systems.engine.system import System
from systems.schedule import BUILT_IN

HOOKS = ("setup", "process", "route", "expand", "veto", "commit", "react", "hear")
SYSTEMS = {
    "absorption": "expand react hear",
    "admission": "setup veto",
    "collision": "setup veto",
    "contact": "setup process react",
    "countdown": "veto react",
    "crushing": "expand react",
    "frenzy": "setup hear",
    "fright": "setup process hear",
    "fruit": "setup process hear",
    "gates": "setup process react",
    "ghost_ai": "setup process",
    "house": "setup process hear",
    "input": "setup process hear",
    "movement": "setup process commit",
    "pellet_pickup": "setup react",
    "portals": "setup route",
    "pull": "expand",
    "push_chain": "setup expand veto",
    "revival": "process",
    "sliding": "process react",
    "transformation": "react",
    "waves": "setup process hear",
    "win_check": "setup process",
}
COMPONENTS = {
    "Absorbs": "takes",
    "Admits": "only never directions",
    "Becomes": "kind when by",
    "Block": "",
    "Carries": "direction",
    "Countdown": "moves",
    "Crushes": "",
    "Errand": "cell path",
    "Eyes": "until",
    "Flanks": "",
    "Frenzy": "stage",
    "Fruit": "points until",
    "FruitSpot": "",
    "Gate": "channel",
    "Ghost": "",
    "Glides": "",
    "Goal": "takes",
    "Home": "start heading nest",
    "HouseDoor": "",
    "Hunts": "ahead",
    "Kind": "name",
    "Leader": "",
    "Leaving": "",
    "Look": "tile tint sheet index",
    "Mass": "weight",
    "NoTurn": "direction",
    "Pellet": "points",
    "Phases": "through",
    "Plate": "channel takes",
    "Player": "",
    "Portal": "channel lands takes",
    "Position": "x y",
    "PowerPellet": "points",
    "Pullable": "",
    "Pushable": "directions",
    "Queues": "place",
    "Reversing": "",
    "Scared": "until",
    "Scatters": "corner",
    "Shy": "distance",
    "Sliding": "direction",
    "Slows": "",
    "Solid": "",
    "Steering": "running carried wish wished_at leaning leaning_since",
    "Stride": "origin start end",
    "Tags": "names",
    "Target": "x y",
    "Velocity": "direction speed",
    "Waiting": "",
}


def field_names(cls):
    return " ".join(field.name for field in fields(cls))


def hooks(system):
    return " ".join(hook for hook in HOOKS if getattr(system, hook) is not getattr(System, hook))


def test_every_system_and_its_hooks_have_been_considered():
    assert {system.name: hooks(system) for system in BUILT_IN} == SYSTEMS, __doc__


def test_every_component_and_its_fields_have_been_considered():
    found = {each.__name__: field_names(each) for each in components.ALL}
    assert found == COMPONENTS, __doc__


def test_every_resource_has_been_considered():
    names = " ".join(resource.__name__ for resource in RESOURCES)
    assert names == "Tally Clock Switches Ids Fright Wave Release FrenzyPause PelletCount Finish", (
        __doc__
    )


def test_every_level_setting_has_been_considered():
    assert field_names(Rules) == (
        "pace win lives coast strength player_covers_goals wrap fright respawn difficulty easy "
        "corners seed sheet par hint"
    ), __doc__
