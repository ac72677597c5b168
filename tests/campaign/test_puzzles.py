"""The turn-based chapters, and the levels for the shipped mods, checked through the real engine."""

import time
import tomllib
from dataclasses import replace

import pytest

from components import Block, Hunts
from game import Game, load
from game.levels.level import Level
from game.levels.load import shipped_files
from game.play.recording import stored_wins
from game.play.session import Session
from game.solver.solve import solve
from resources.files import DATA
from tests.campaign.checks import DESIGNS
from tests.recipes import RECIPES

FOLDER = DATA / "levels"
EXTRAS = ("90-lesson.toml", "95-mods.toml", "96-recipes.toml")
PACKS = [load(path) for path in sorted(FOLDER.glob("*.toml")) if path.name not in EXTRAS]
CHAPTERS = [levels for levels in PACKS if levels[0].pace == "turns"]
CAMPAIGN = [level for chapter in CHAPTERS for level in chapter]
DEMONSTRATIONS = load(FOLDER / "95-mods.toml")
RECIPE_LEVELS = load(FOLDER / "96-recipes.toml")
LEVELS = CAMPAIGN + DEMONSTRATIONS + [level for level in RECIPE_LEVELS if level.pace == "turns"]
MECHANICS = {title: design["without"] for title, design in DESIGNS.items()}

# These move at random or act only in real time, so they belong to the real-time levels.
REAL_TIME_KINDS = {"ghost", "house_door", "tunnel", "no_up", "fruit_spot"}

each_level = pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.title)


def least_moves(level, disabled=()):
    """None is a proof that the level cannot be won."""
    answer = solve(level, 120, "moves", disabled=disabled, clock=time.process_time)
    assert answer.result != "gave_up"
    return None if answer.moves is None else len(answer.moves)


def with_swapped(level, swap):
    assert swap.keys() <= level.counts.keys()
    legend = {
        symbol: tuple(swap.get(name, name) for name in names)
        for symbol, names in level.scope.symbols.items()
        if not swap.keys().isdisjoint(names)
    }
    draft = replace(level.draft, legend={**level.draft.legend, **legend})
    return Level(level.loaded_pack, draft, level.number)


def is_hunted(level):
    return bool(Session(level).world.count(Hunts))


@each_level
def test_the_stored_solution_wins_in_par_whatever_the_seed(level):
    (solution,) = level.draft.solutions
    for seed in range(8 if is_hunted(level) or "nest" in level.counts else 1):
        game = Game(level, seed)
        assert game.move(solution) == len(solution) == level.rules.par
        assert game.state()["status"] == "won"


@each_level
def test_no_solution_beats_par(level):
    assert least_moves(level) == level.rules.par


@each_level
def test_its_mechanic_matters(level):
    assert MECHANICS[level.title]
    for way in MECHANICS[level.title]:
        plain = with_swapped(level, way.get("swap", {})).with_settings(**way.get("settings", {}))
        assert least_moves(plain, way.get("off", ())) != level.rules.par, way


@each_level
def test_every_block_has_a_part_in_the_solution(level):
    session = Session(level)
    world = session.world
    idle = {block: world.cells[block] for block, _ in world.each(Block)}
    for letter in level.draft.solutions[0].lower():
        session.move(letter)
        idle = {block: cell for block, cell in idle.items() if world.cells.get(block) == cell}
    assert not idle


def test_every_level_has_a_title_of_its_own_and_a_line_of_teaching():
    assert sorted(level.title for level in LEVELS) == sorted(MECHANICS)
    for level in LEVELS:
        assert level.pace == "turns"
        assert level.pack.title
        assert 0 < len(level.rules.hint) <= 64, level


def test_there_are_enough_puzzles_and_hunts():
    hunts = sum(map(is_hunted, CAMPAIGN))
    assert hunts >= 8
    assert len(CAMPAIGN) - hunts >= 30


def test_the_campaign_starts_gently_and_ends_long():
    assert CAMPAIGN[0].rules.par <= 10
    assert CHAPTERS[-1] is PACKS[-1]
    assert min(level.rules.par for level in CHAPTERS[-1]) >= 40


def test_every_built_in_kind_appears():
    built_in = tomllib.loads((DATA / "kinds.toml").read_text(encoding="utf-8"))["kind"]
    # Fruit is put out by the arcade rules, never drawn on a map.
    drawn = {name for name, kind in built_in.items() if "Fruit" not in kind}
    assert drawn - {kind for level in CAMPAIGN for kind in level.counts} == REAL_TIME_KINDS
    shipped = (level for path in shipped_files() for level in load(path))
    assert drawn <= {kind for level in shipped for kind in level.counts}


def test_each_example_mod_has_a_level():
    mods = {path.stem for path in (DATA / "mods").glob("*.py")}
    assert mods == {MECHANICS[level.title][0]["off"][0] for level in DEMONSTRATIONS}
    assert set(DEMONSTRATIONS[0].pack.requires) == mods


def test_each_recipe_has_a_level_to_itself():
    def recipes_in(level):
        return [name for name, kinds in RECIPES.items() if level.counts.keys() & kinds.values()]

    assert sorted(map(recipes_in, RECIPE_LEVELS)) == [[name] for name in sorted(RECIPES)]


@pytest.mark.parametrize("off", [(), ("gifts",)])
def test_the_run_in_boots_wins_in_par_and_needs_them(off):
    (level,) = (level for level in RECIPE_LEVELS if "boots" in level.counts)
    (stored,) = stored_wins(level)
    session = Session(level, stored.seed, off)
    for code in stored.codes(level):
        session.play(code)
    assert (session.world.tally.status == "won") == (not off)
    assert session.world.tick <= level.rules.par
