"""What happened in a tick, as short phrases such as "ghost onto plate".

| Phrase | Means |
|---|---|
| `A walk`, `A push`, `A pull`, `A slide`, `A drag`, `A drive` | A moved, for that cause |
| `A onto B`, `A off B` | A moved onto or off a cell that holds B |
| `A through portal` | A went through one |
| `A pushes B` | A asked for a move that pushed B |
| `line` | Two or more blocks were pushed at once |
| `A stopped by B` | A slid, and B or a `wall` is next in its way |
| `A blocked by B` | The ghost A tried a way, and B was in it |
| `gate jammed` | A gate stayed open only because something stood in it |
| `conveyor jammed` | A conveyor could not carry something, as the next cell was full |
| `wait` | The player waited a turn |
| an event's name | It was raised |

A and B are a kind's name, or `player`, `ghost` or `block` for any such.
"""

from itertools import product

from components import Block, Carries, Gate, Ghost, Plate, Player, Solid
from game.play.recording import stored_wins
from game.play.session import Session
from resources.grid import OFF_BOARD
from systems.helpers.selectors import holds

FAMILIES = {Player: "player", Ghost: "ghost", Block: "block"}


def listen(simulation):
    """A set that gains the phrases of whatever is played from now on, until it is cleared."""
    world, pipeline, heard = simulation.world, simulation.pipeline, set()
    commit, plan, step_once = pipeline.commit, pipeline.plan, simulation.step

    def names(entity):
        families = (name for component, name in FAMILIES.items() if world.has(entity, component))
        return [world.kind_of(entity).name, *families]

    def names_at(cell, but):
        if cell == OFF_BOARD or world.grid.walls[cell]:
            return ["wall"]
        return [name for other in world.at(cell) if other not in but for name in names(other)]

    def note(movers, verb, others=("",)):
        heard.update(f"{a} {verb} {b}".strip() for a, b in product(movers, others))

    def commit_and_note(made):
        if made.refusal is None:
            pushed = [step.entity for step in made.steps if step.cause == "push"]
            heard.update(["line"] * (len(pushed) > 1))
            for block in pushed:
                note(names(made.steps[0].entity), "pushes", names(block))
            for step in made.steps:
                mover = names(step.entity)
                note(mover, step.cause)
                note(mover, "onto", names_at(step.target, made.movers))
                note(mover, "off", names_at(step.origin, made.movers))
                note(mover, "through", ["portal"] * bool(step.via))
        return commit(made)

    def plan_and_note(entity, direction, may_push=False, cause="walk", origin=None):
        made = plan(entity, direction, may_push, cause, origin)
        if made.refusal is not None and origin is None:
            ahead = names_at(made.steps[0].target, {entity})
            if cause == "slide":
                note(names(entity), "stopped by", ahead)
                floors = (world.get(floor, Carries) for floor in world.at(made.steps[0].origin))
                is_belt = any(floor and floor.direction != "onward" for floor in floors)
                heard.update(["conveyor jammed"] * (is_belt and "wall" not in ahead))
            elif world.has(entity, Ghost) and "wall" not in ahead:
                note(names(entity), "blocked by", ahead)
        return made

    def step_and_note(pressed, held=None, action=""):
        accepted = step_once(pressed, held, action)
        heard.update(event.name for event in world.events)
        heard.update(["gate jammed"] * is_a_gate_jammed(world))
        heard.update(["wait"] * (world.turns and not pressed and not action))
        return accepted

    pipeline.commit, pipeline.plan, simulation.step = commit_and_note, plan_and_note, step_and_note
    return heard


def is_a_gate_jammed(world):
    plates = world.each(Plate) if world.count(Gate) else ()
    shut = {plate.channel for entity, plate in plates if not holds(world, entity, plate.takes)}
    return any(gate.channel in shut for _, gate in world.each(Gate, without=Solid))


def happenings_in_win(level):
    """Every phrase of the level's stored win."""
    win = stored_wins(level)[0]
    session = Session(level, win.seed)
    heard = listen(session.simulation)
    for code in win.codes(level):
        session.play(code)
    return heard
