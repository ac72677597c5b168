"""Random games with the debugger's toggles and edits in them."""

import random

from game.debugger.queries import public_components
from game.levels.fields import choices, defaults, field_types
from game.play.interventions import Delete, Edit, Spawn, Toggle
from game.play.session import Session
from resources.errors import InputError
from tests.systems.test_properties import act, exact_state, random_level


def random_intervention(world, draw):
    if draw.random() < 0.3 or not world.cells:
        return Toggle(draw.choice(list(world.catalogue.systems)), draw.random() < 0.5)
    entity = draw.choice(sorted(world.cells))
    if (share := draw.random()) < 0.1:
        return Delete(entity)
    if share < 0.3:
        place = world.grid.xy(draw.randrange(len(world.grid.walls)))
        return Spawn(draw.choice(list(world.catalogue.kinds)), *place)
    own = [type(each).__name__ for each in world.components_of(entity)]
    name = draw.choice(own if draw.random() < 0.5 else public_components(world))
    if draw.random() < 0.3:
        return Edit(entity, name)
    component, values = world.catalogue.components[name], {}
    for field, default in defaults(component).items():
        words = list(choices(field_types(component)[field]))
        if isinstance(default, int):
            values[field] = draw.choice([0, 1, 2, 3, 150])
        elif words:
            values[field] = draw.choice(words) if isinstance(default, str) else words[::2]
    return Edit(entity, name, values)


def meddle(session, draw):
    """Returns whether the toggle or edit was allowed. One that is not must change nothing."""
    before = exact_state(session.world)
    try:
        session.intervene(random_intervention(session.world, draw))
    except InputError:
        assert exact_state(session.world) == before
        return False
    return True


def meddled_game(seed, pace, ticks, meddles=8):
    """A session, and its exact state at each tick."""
    draw = random.Random(seed)
    session = Session(random_level(draw, pace), seed)
    states = {0: exact_state(session.world)}
    for _ in range(ticks):
        if draw.random() < meddles / ticks:
            meddle(session, draw)
            states[session.world.tick] = exact_state(session.world)
        if act(session, draw):
            states[session.world.tick] = exact_state(session.world)
    return session, states
