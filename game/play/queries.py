"""What a program asks about a position."""

from components import Kind, Player
from components.values import DIRECTIONS
from game.play.session import MOVE_CONTROLS, Session
from resources.catalogue import WALL, Catalogue
from resources.errors import InputError, raise_blamed, unknown
from resources.world import World
from systems.helpers.triggers import bumps

Point = tuple[int, int]


def check_name(catalogue: Catalogue, name: str) -> None:
    """Raise unless it is a kind's or a component's."""
    if name not in catalogue.kinds and name not in catalogue.components:
        names = [*catalogue.components.keys() - catalogue.hidden, *catalogue.kinds]
        raise InputError(unknown("kind or component", str(name), names))


def cells_of(world: World, name: str) -> list[Point]:
    """Where the entities of a kind, or with a component, are."""
    check_name(world.catalogue, name)
    if name == WALL:
        return sorted(world.grid.wall_points(), key=lambda point: point[::-1])
    with world:
        if component := world.catalogue.components.get(name):
            entities = [entity for entity, _ in world.each(component)]
        else:
            entities = [entity for entity, kind in world.each(Kind) if kind.name == name]
    return [world.grid.xy(world.cells[entity]) for entity in entities]


def legal_moves(session: Session) -> str:
    """In turns, any rule may refuse a move, so each is played and taken back."""
    world, simulation = session.world, session.simulation
    actions = "".join(world.catalogue.actions)
    if world.tally.status != "playing":
        return ""
    if not world.turns:
        return _open_ways(session) + actions
    accepted = ""
    with simulation.looking_ahead():
        mark = simulation.mark()
        for letter in "lurdw" + actions:
            if simulation.step(*MOVE_CONTROLS[letter]):
                accepted += letter
                simulation.rewind(mark)
    return accepted


def _open_ways(session: Session) -> str:
    """The ways in which a player could walk, push or bump, from the cell that it has taken."""
    world, pipeline, ways = session.world, session.pipeline, ""
    with world:
        try:
            for way in DIRECTIONS:
                plans = (pipeline.plan(each, way, may_push=True) for each, _ in world.each(Player))
                if any(plan.refusal is None or bumps(pipeline, plan) for plan in plans):
                    ways += way[0]
        except Exception as error:
            raise_blamed(error, world.catalogue.mod_files)
    return ways
