"""The path through the campaign, and a player's place on it."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from game import load
from game.levels.campaign import all_stops, next_stop, side_level_after
from game.levels.identity import level_key
from game.levels.journey import Journey, Totals
from game.saves.progress import Progress
from game.saves.recovery import backup_of
from tests.campaigns import own_campaign

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def stops(tmp_path):
    with own_campaign(tmp_path) as stops:
        yield stops


@pytest.fixture
def progress(tmp_path):
    with closing(Progress(tmp_path / "store")) as progress:
        yield progress


@pytest.fixture
def journey(progress):
    return Journey(progress, lambda stop: stop.title)


def titles(stops):
    return "".join(stop.title if stop else "-" for stop in stops)


def test_the_path_crosses_worlds_and_side_levels_lead_back_to_it(stops):
    assert titles(stops.values()) == "ABbcCDEe"
    assert titles(next_stop(stop, 1) for stop in stops.values()) == "BCCCDE--"
    assert titles(next_stop(stop, -1) for stop in stops.values()) == "-ABBBCDE"
    assert titles(map(side_level_after, stops.values())) == "-bc---e-"
    assert titles(stop for stop in stops.values() if stop.is_set_piece) == "CE"
    places = [stops[title].place for title in "BcD"]
    assert places == ["The Pantry 2/3", "The Pantry 2b/3", "The Keep 1/2"]


def test_the_place_is_the_stop_last_played_or_the_next_after_a_win(stops, journey, progress):
    assert (journey.current(), journey.has_begun) == (stops["A"], False)
    for title, won, current in ("D0D", "b0b", "b1C", "C1D", "E1-", "D0D", "A0A"):
        journey.visit(stops[title], won == "1")
        assert titles([journey.current()]) == current
        progress.close()
        progress.refresh()
        assert titles([journey.current()]) == current
    assert journey.has_begun


def test_a_known_place_reads_no_level_and_a_stop_that_is_gone_is_passed_over(stops, progress):
    journey = Journey(progress, key_of=None)
    assert journey.current() == stops["A"]
    journey.visit(stops["B"])
    progress.record_visit("pantry/Gone", False)
    assert (journey.current(), journey.has_entered(1), journey.has_entered(2)) == (
        stops["B"],
        True,
        False,
    )


def test_records_with_no_place_lead_to_the_first_unsolved_stop(stops, journey, progress):
    for title in "ABD":
        progress.record_solution(title, "rrr", 2)
    assert (journey.current(), journey.has_begun) == (stops["C"], True)


def test_what_is_left_is_the_path_then_side_levels_then_stars(stops, journey, progress):
    order = ""
    while (goal := journey.next_goal()) and len(order) < 20:
        order += goal.title
        if journey.record(goal).solved or goal.title != "B":
            progress.record_solution(goal.title, "rrr", 2, par_met=True)
        else:
            progress.record_hinted(goal.title)
            assert journey.totals(all_stops()) == Totals(8, solved=2, stars=1, with_hints=1)
    assert order == "ABCDEbceB"
    assert journey.totals(all_stops()) == Totals(8, solved=8, stars=8, with_hints=0)


def test_stops_have_names_of_their_own():
    assert len({stop.name for stop in all_stops()}) == len(all_stops())


@pytest.mark.parametrize("fixture", ["format-1", "format-2"])
def test_an_earlier_store_takes_a_visit_and_keeps_its_records(tmp_path, fixture):
    path = Path(shutil.copy(FIXTURES / fixture / "progress.sqlite3", tmp_path))
    with closing(Progress(path)) as progress:
        before = progress.summaries(), progress.top_ten()
        progress.record_visit("a/b", True)
    with closing(Progress(path)) as progress:
        assert (progress.summaries(), progress.top_ten()) == before
        assert (progress.visits(), progress.take_notices()) == ([("a/b", True)], [])


@pytest.mark.parametrize("is_damaged", [False, True])
def test_the_third_format_opens_or_comes_back_from_its_backup(tmp_path, is_damaged):
    path = Path(shutil.copy(FIXTURES / "format-3" / "progress.sqlite3", tmp_path))
    if is_damaged:
        path.rename(backup_of(path))
        path.write_bytes(b"notes")
    stop = next(stop for stop in all_stops() if stop.title == "First Push")
    key = next(level_key(level) for level in load(stop.file) if level.title == stop.title)
    with closing(Progress(path)) as progress:
        journey = Journey(progress, lambda _: key)
        assert journey.current() == next_stop(stop, 1)
        assert journey.record(stop).only_with_hints
        assert progress.best(key, "hinted").text == "rrldrurd"
