"""What must hold for a turn-based level. `python -m tests.campaign.checks FILE [TITLE]` reports."""

import sys
import time
import tomllib
from dataclasses import replace
from pathlib import Path

from components import Block, Ghost
from game import Game, load
from game.levels.level import Level
from game.play.session import Session
from game.solver import general
from game.solver.budget import Budget
from game.solver.solve import solve
from tests.campaign.happenings import happenings_in_win, listen

SECONDS = 120
DESIGNS = {
    title: design
    for file in sorted(Path(__file__).with_name("designs").glob("*.toml"))
    for title, design in tomllib.loads(file.read_text(encoding="utf-8")).items()
}


def best_win(level, disabled=()):
    """None is a proof that the level cannot be won."""
    answer = solve(level, SECONDS, "moves", disabled=disabled, clock=time.process_time)
    assert answer.result != "gave_up"
    return answer.moves


def best_win_avoiding(level, phrase):
    """The shortest win in which this never happens."""
    simulation = Session(level).simulation
    heard, step = listen(simulation), simulation.step

    def step_unless_heard(*controls):
        heard.clear()
        mark = simulation.mark()
        accepted = step(*controls)
        if accepted and phrase in heard:
            simulation.rewind(mark)
            return False
        return accepted

    simulation.step = step_unless_heard
    return general.search(simulation, Budget(SECONDS, time.process_time), "moves")


def with_swapped(level, swap):
    assert swap.keys() <= level.counts.keys()
    legend = {
        symbol: tuple(swap.get(name, name) for name in names)
        for symbol, names in level.scope.symbols.items()
        if not swap.keys().isdisjoint(names)
    }
    draft = replace(level.draft, legend={**level.draft.legend, **legend})
    return Level(level.loaded_pack, draft, level.number)


def kinds_with(level, component):
    world = Session(level).world
    return {world.kind_of(entity).name for entity, _ in world.each(component)}


def is_mixed(level):
    return bool(kinds_with(level, Ghost) and kinds_with(level, Block))


def best_win_without(level, way):
    plain = with_swapped(level, way.get("swap", {})).with_settings(**way.get("settings", {}))
    return best_win(plain, way.get("off", ()))


def ways_to_take_away(level):
    """Those of its design, and in a mixed level its ghosts."""
    ghosts = {"swap": dict.fromkeys(sorted(kinds_with(level, Ghost)), "floor")}
    ways = DESIGNS.get(level.title, {}).get("without", [])
    return [*ways, ghosts] if is_mixed(level) and ghosts not in ways else ways


def idle_blocks(level, moves):
    """The cells of the blocks that these moves neither move nor use up."""
    session = Session(level)
    world = session.world
    idle = {block: world.cells[block] for block, _ in world.each(Block)}
    for letter in moves.lower():
        session.move(letter)
        idle = {block: cell for block, cell in idle.items() if world.cells.get(block) == cell}
    return [world.grid.xy(cell) for cell in idle.values()]


def needs_luck(level, moves):
    def wins(seed):
        game = Game(level, seed)
        return game.move(moves) == len(moves) and game.state()["status"] == "won"

    return not all(map(wins, range(8)))


def report(level):
    def told(moves):
        return "unsolvable" if moves is None else f"{len(moves)} {moves}"

    started, best = time.process_time(), best_win(level)
    print(f"{level.title}: {told(best)}; par {level.rules.par}")
    if best is not None:
        print(f"  idle blocks {idle_blocks(level, best)}; needs luck {needs_luck(level, best)}")
        for way in ways_to_take_away(level):
            print(f"  without {way}: {told(best_win_without(level, way))}")
        for phrase in DESIGNS.get(level.title, {}).get("trick", []):
            print(f"  avoiding {phrase!r}: {told(best_win_avoiding(level, phrase))}")
        if level.draft.solutions:
            print("  happens:", ", ".join(sorted(happenings_in_win(level))))
    print(f"  {time.process_time() - started:.1f} s")


if __name__ == "__main__":
    for each in load(sys.argv[1]):
        if each.pace == "turns" and sys.argv[2:] in ([], [each.title]):
            report(each)
