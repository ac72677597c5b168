"""The campaign as a whole: its shape, its order of teaching, and the released levels in it."""

import re
import tomllib
from itertools import takewhile
from pathlib import Path

import pytest

from game.levels.campaign import stop_of, worlds
from game.levels.identity import level_key
from game.levels.load import shipped_files
from resources.files import DATA
from tests.campaign.checks import DESIGNS, best_win_avoiding, is_mixed
from tests.campaign.happenings import happenings_in_win
from tests.campaign.shipped import CAMPAIGN, EXTRAS, FOLDER, PATH, STOPS, each, level_at, pack


def read(name):
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


LESSONS, RELEASED = read("lessons.toml"), read("released.toml")
NEW = [level for level in CAMPAIGN if level.title not in RELEASED]


def before_the_hint(words):
    untaught = list(takewhile(lambda level: words not in level.rules.hint, PATH))
    assert len(untaught) < len(PATH), f"no hint on the path says {words!r}"
    return untaught


def test_every_level_but_the_extras_has_one_stop_and_a_title_of_its_own():
    chapters = [pack(path) for path in FOLDER.glob("*.toml") if path.name not in EXTRAS]
    assert sorted(map(stop_of, (each for levels in chapters for each in levels))) == sorted(STOPS)
    titles = [level.title for path in shipped_files() for level in pack(path)]
    assert len(titles) == len(set(titles))


def test_six_worlds_each_end_in_a_set_piece():
    assert len({world.theme for world in worlds()}) == 6
    assert len(CAMPAIGN) >= 110
    for world in worlds():
        *others, last = map(level_at, world.path)
        peers = [level for level in others if level.pace == last.pace]
        is_largest = all(last.width * last.height >= each.width * each.height for each in peers)
        assert len(others) >= 8
        assert is_mixed(last)
        assert is_largest or all(last.rules.par > each.rules.par for each in peers), last
    assert PATH[-1].pace == "realtime"


def test_ghosts_and_blocks_meet_early_and_often_in_both_paces():
    assert is_mixed(PATH[2])
    assert sum(map(is_mixed, PATH)) >= 55
    for world in worlds():
        mixed = filter(is_mixed, map(level_at, world.path))
        assert {level.pace for level in mixed} == {"turns", "realtime"}


def test_each_released_level_keeps_the_key_of_its_records():
    shipped = {level.title: level for path in shipped_files() for level in pack(path)}
    assert {title: level_key(shipped[title]) for title in RELEASED} == RELEASED


@each(NEW)
def test_a_new_level_keeps_its_insight_with_it(level):
    lines = stop_of(level).file.read_text(encoding="utf-8").splitlines()
    assert re.fullmatch(r"# Insight: .+", lines[level.draft.key_lines[""]])
    assert level.pace == "realtime" or DESIGNS[level.title]["trick"]


def test_no_kind_comes_before_its_hint():
    for words, kinds in LESSONS["kinds"].items():
        early = [level for level in before_the_hint(words) if level.counts.keys() & set(kinds)]
        assert not early, words
    taught = {"player", "wall", *(kind for kinds in LESSONS["kinds"].values() for kind in kinds)}
    assert {kind for level in PATH for kind in level.counts} <= taught


@pytest.mark.parametrize("words", LESSONS["phrases"])
def test_no_puzzle_needs_a_rule_before_its_hint(words):
    for level in (level for level in before_the_hint(words) if level.pace == "turns"):
        for phrase in happenings_in_win(level).intersection(LESSONS["phrases"][words]):
            assert best_win_avoiding(level, phrase), (level, phrase)


def test_every_built_in_kind_appears():
    built_in = tomllib.loads((DATA / "kinds.toml").read_text(encoding="utf-8"))["kind"]
    # Fruit is put out by the arcade rules, never drawn on a map.
    drawn = {name for name, kind in built_in.items() if "Fruit" not in kind}
    assert drawn - {kind for level in CAMPAIGN for kind in level.counts} == {"no_up", "fruit_spot"}
