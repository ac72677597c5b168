"""Every turn-based level, and the levels for the shipped mods, checked through the real engine."""

import pytest

from game.play.recording import stored_wins
from game.play.session import Session
from resources.files import DATA
from tests.campaign import checks
from tests.campaign.checks import DESIGNS
from tests.campaign.happenings import happenings_in_win
from tests.campaign.shipped import CAMPAIGN, FOLDER, each, pack
from tests.recipes import RECIPES

DEMONSTRATIONS = pack(FOLDER / "95-mods.toml")
RECIPE_LEVELS = pack(FOLDER / "96-recipes.toml")
LEVELS = [level for level in CAMPAIGN + DEMONSTRATIONS + RECIPE_LEVELS if level.pace == "turns"]


@each(LEVELS)
def test_the_stored_solution_wins_in_par_whatever_the_seed_and_uses_every_block(level):
    (solution,) = level.draft.solutions
    assert len(solution) == level.rules.par
    assert not checks.needs_luck(level, solution)
    assert not checks.idle_blocks(level, solution)


@each(LEVELS)
def test_no_solution_beats_par(level):
    assert len(checks.best_win(level)) == level.rules.par


@each(LEVELS)
def test_its_mechanic_matters_and_so_do_its_ghosts(level):
    assert DESIGNS[level.title]["without"]
    for way in checks.ways_to_take_away(level):
        assert len(checks.best_win_without(level, way) or "") != level.rules.par, way


@each([level for level in LEVELS if "trick" in DESIGNS[level.title]])
def test_it_cannot_be_won_at_par_without_its_trick(level):
    for phrase in DESIGNS[level.title]["trick"]:
        assert phrase in happenings_in_win(level)
        assert len(checks.best_win_avoiding(level, phrase) or "") != level.rules.par, phrase


def test_the_search_finds_a_win_that_avoids_a_trick():
    (level,) = (level for level in LEVELS if level.title == "Mind the Gate")
    assert "gate jammed" in happenings_in_win(level)
    assert len(checks.best_win_avoiding(level, "gate jammed")) == level.rules.par


def test_every_level_has_a_design_and_a_line_of_teaching():
    assert {level.title for level in LEVELS} <= DESIGNS.keys()
    for level in LEVELS:
        assert level.pack.title
        assert 0 < len(level.rules.hint) <= 64, level


def test_each_example_mod_has_a_level():
    mods = {path.stem for path in (DATA / "mods").glob("*.py")}
    assert mods == {DESIGNS[level.title]["without"][0]["off"][0] for level in DEMONSTRATIONS}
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
