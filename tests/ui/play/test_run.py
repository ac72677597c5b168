"""Levels played for score: the HUD, the feel, the results, the top ten and the daily run."""

from datetime import date, timedelta

import pytest
from PIL import ImageColor

from components import Fruit
from game.autopilot.pilot import Autopilot
from game.levels.load import RUSH_FILE
from game.play.recording import record
from game.play.scoring import daily_index
from game.ui.drawing.signs import ghosts_due
from game.ui.menus import rush_lobby
from game.ui.play.results import ResultsMenu
from game.ui.play.timestep import Timestep
from game.ui.shell.destinations import Edit, PlayLevel, Replay
from game.ui.shell.library import Options

# One kick crushes two ghosts, and three seconds later the time is up.
LANE = """
requires = ["rush"]
legend = { P = "sprinter", I = "puck", G = "sitter" }
kind.sprinter = { extends = "rusher", Timer = { turns = 6 } }
kind.sitter = { extends = "ghost", Velocity = { speed = 1 } }

[[level]]
title = "Lane"
medals = [100, 500, 9000]
colours = ["#802010"]
respawn = false
lives = 3
map = '''
##############
#P.I   G  G  #
#.############
##############
'''
"""
PUZZLE = "[[level]]\nmedals = [10, 20, 99]\npace = 'turns'\nmap = '#P..#'"


def finish(ui, key="Right"):
    ui.draw()
    ui.hold(key)
    ui.wait(6)
    ui.release(key)
    assert isinstance(ui.screen, ResultsMenu)


def scores(ui, play):
    return [run.score for run in ui.services.progress.runs.top_ten(play.level.file.key(0))]


@pytest.fixture
def heard(ui, monkeypatch):
    sounds = []
    monkeypatch.setattr(ui.services.sound, "play", sounds.append)
    return sounds


def test_the_hud_shows_time_lives_multiplier_and_the_next_medal(ui):
    ui.play(LANE)
    assert {"0:03", "♥♥♥", "×1", "Bronze 100"} <= set(ui.texts())  # noqa: RUF001
    ui.hold("Right")
    ui.wait(2.2)
    assert {"610", "×2", "Gold 9,000"} <= set(ui.texts())  # noqa: RUF001


def test_results_compare_with_the_best_and_offer_the_replay_and_another_go(ui):
    play = ui.play(LANE)
    finish(ui)
    assert {"Time is up", "610", "Silver medal. 8,390 short of gold."} <= set(ui.texts())
    ui.press("Y")
    ui.wait(5)
    assert (ui.screen.title(), ui.screen.session.world.tally.score) == ("Replay: Lane", 610)
    ui.press("Escape")
    assert ui.shows("Your first score")
    ui.press("R")
    assert (ui.screen, play.session.world.tick) == (play, 0)
    finish(ui, "Down")
    assert {"600 behind your best", "— Your best"} <= set(ui.texts())
    ui.relaunch()
    best = ui.services.progress.runs.best(play.level.file.key(0))
    assert scores(ui, play) == [610, 10]
    assert (len(best.curve), best.curve[0], best.curve[-1]) == (4, 0, 610)


@pytest.mark.parametrize("help", ["rewind", "switch", "slow"])
def test_a_run_that_was_helped_earns_nothing(ui, help):
    play = ui.play(LANE)
    ui.press("Down")
    ui.wait(0.5)
    if help == "rewind":
        ui.press("Z")
        assert not play.session.rewound  # One stray press costs nothing.
        ui.press("Z")
    elif help == "switch":
        play.session.set_system("quickening", False)
    else:
        play.game.step()
    ui.press("Up")
    finish(ui, "Down")
    assert ui.shows("No record")
    assert (scores(ui, play), ui.services.progress.summaries()) == ([], {})


def test_a_run_that_is_left_keeps_its_score_and_one_that_is_restarted_does_not(ui):
    play = ui.play(LANE)
    for way_out in (lambda: ui.press("R"), ui.go_home):
        ui.hold("Down")
        ui.wait(1.2)
        ui.release("Down")
        way_out()
    assert scores(ui, play) == [10]
    ui.app.push(PlayLevel(play.level.file, 0))
    assert ui.screen.session.world.tick == 0


def test_medals_alone_give_a_puzzle_results_and_its_undo_is_free(ui):
    play = ui.play(PUZZLE)
    ui.press("Right", "Z", "Right", "Right")
    ui.wait(3)
    assert ui.shows("Silver medal")
    ui.press("Z", "Right")
    ui.wait(3)
    assert scores(ui, play) == [20]
    assert ui.services.progress.summary(play.level.file.key(0)).moves == 2


def test_the_next_level_gets_the_screen_that_suits_it(ui):
    ui.play(f"[[level]]\nmap = '#P+@#'\n{PUZZLE}")
    for key, is_for_score in (("PageDown", True), ("PageUp", False)):
        ui.press(key)
        assert (ui.shows("Bronze"), len(ui.app.screens)) == (is_for_score, 2)


def test_blows_stop_and_shake_the_picture_but_never_change_the_game(ui):
    games = []
    for is_reduced in (False, True):
        ui.relaunch(Options(seed=1))
        ui.services.preferences.change(reduced_motion=is_reduced)
        play, frames, shake = ui.play(LANE), 0, 0
        ui.draw()
        ui.hold("Right")
        while play.game.controller.playing:
            ui.wait()
            frames, shake = frames + 1, max(shake, *map(abs, play.game.view._impact.offset))
        stopped = frames - play.session.world.tick
        assert (stopped, shake) == (0, 0) if is_reduced else 10 <= stopped <= 16 and shake > 3
        games.append(record(play.session))
    assert games[0] == games[1]


def test_a_key_ends_a_stop_at_once():
    timestep = Timestep()
    timestep.stop(0.1)
    assert [timestep.advance(1 / 60, at_once=key) for key in (False, True, False)] == [0, 1, 1]


def test_sounds_rise_and_pop_ups_give_the_multiplied_points(ui, heard):
    play = ui.play(LANE)
    labels = []
    play.game.view._effects._label = lambda point, text, colour: labels.append(text)
    finish(ui)
    assert labels == ["200", "400"]
    assert {"kicked", "crushed", "medal"} <= set(heard)
    assert "ghost_eaten" not in heard
    rates = [int.from_bytes(each[24:28], "little") for each in heard if isinstance(each, bytes)]
    assert min(rates) == round(16_000 * 2 ** (2 / 12))
    assert rates[-1] == max(rates) == round(16_000 * 2 ** (21 / 12))  # The last second.


def test_every_hatching_is_announced(ui):
    ui.open(RUSH_FILE)
    session, warned, hatched = ui.screen.session, [], 0
    with (world := session.world):
        for _ in range(400):
            warned.append(set(ghosts_due(world)))
            session.tick()
            for event in (event for event in world.events if event.name == "spawned"):
                hatched += 1
                assert all(event.cell in cells for cells in warned[-25:])
    assert hatched >= 2
    assert not all(warned)


def test_a_crushed_ghost_does_not_finish_its_step(ui, heard):
    play = ui.play(LANE.replace("G  G", "G   ").replace("speed = 1 ", "speed = 20 "))
    world, scene = play.session.world, play.game.view._sprites.scene
    ui.draw()
    ui.hold("Right")
    while "crushed" not in heard:
        assert play.game.controller.playing
        ui.wait()
    assert scene.sprites.keys() <= world.cells.keys()


def test_what_takes_a_crushed_ghosts_id_is_drawn_where_it_is(ui):
    kinds = """
kind.hatch = { Timer = { turns = 1 }, Spawns = { kind = "sitter", when = "timer", most = 1 } }
kind.tree = { Spawns = { kind = "fruit_1", when = "signal", signal = "crushed" } }
[[level]]"""
    text = LANE.replace('G = "sitter"', 'G = "hatch", T = "tree"').replace("G  G", " G T")
    play = ui.play(text.replace("[[level]]", kinds))
    ui.draw()
    ui.press("Up")
    ui.wait(0.6)
    ui.hold("Right")
    while not play.session.world.count(Fruit):
        assert play.game.controller.playing
        ui.wait()
    ui.wait(0.2)
    sprites = play.game.view._sprites.scene.sprites.values()
    assert [sprite.point for sprite in sprites if sprite.looks.tile == "fruit_1"] == [(10, 1)]


def test_the_picture_keeps_up_with_a_run(ui):
    ui.relaunch(Options(seed=1))
    ui.open(RUSH_FILE, 6)
    game, pilot = ui.screen.game, Autopilot(ui.screen.session)
    game.controller._sync = pilot.steer
    world, sprites = game.session.world, game.view._sprites
    ui.draw()
    for _ in range(1200):
        game.controller.stop_waiting()
        ui.wait()
        at_rest = () if game.view.holding else sprites.scene.sprites.keys() - sprites.motion.tweens
        for entity in set(at_rest) & world.cells.keys() - {cue.entity for cue in game.view._cues}:
            place = world.grid.xy(world.cells[entity])
            assert sprites.scene.sprites[entity].point == pytest.approx(place, abs=0.25)  # A lean.
    assert world.tally.score > 500


def test_the_daily_run_follows_the_date_and_has_its_own_best(ui, monkeypatch):
    class Day(date):
        now = date(2027, 1, 31)
        today = classmethod(lambda cls: cls.now)

    monkeypatch.setattr(rush_lobby, "date", Day)
    ui.click_text("Rush")
    ui.click_text("Daily run")
    play = ui.screen
    ui.press("R")
    assert (play.level.index, play.session.seed) == (daily_index(Day.now, 6), 20270131)
    ui.hold("Left")
    ui.wait(2)
    ui.press("Escape")
    ui.click_text("End run")
    score = f"{play.session.world.tally.score:,}"
    assert score in ui.texts()
    assert ui.services.progress.runs.top_ten(play.level.file.key(play.level.index)) == []
    ui.press("Y")
    assert ui.screen.session.seed == 20270131
    ui.press("Escape")
    Day.now += timedelta(1)
    ui.wait()
    assert score not in ui.texts()
    ui.press("Enter")
    assert (ui.screen.level.index, ui.screen.session.seed) == ((play.level.index + 1) % 6, 20270201)


@pytest.mark.parametrize("turns", [80, 70])
def test_a_long_replay_starts_at_once_and_says_at_its_end_if_it_differs(ui, turns):
    play = ui.play(LANE.replace("turns = 6", "turns = 80"))
    play.session.run(9999)
    file = ui.services.library.open(ui.write(LANE.replace("turns = 6", f"turns = {turns}")))
    ui.app.push(Replay(file, file.levels[0], record(play.session)))
    replay = ui.screen
    assert not replay.session.history._checkpoints
    for tick in (1000, 300, 9999):
        replay.game.seek(tick)
        ui.wait()
    assert (replay.game.status, replay.session.world.tick // 30) == ("won", turns)
    assert ui.shows("This replay differs") == (turns != 80)


@pytest.mark.parametrize("sheet", ["default", "high-contrast"])
def test_colours_show_in_play_and_the_editor_unless_the_player_chose_a_sheet(ui, sheet):
    ui.services.preferences.change(sheet=sheet)
    play = ui.play(LANE)
    shots = [ui.screenshot()]
    ui.app.push(Edit(play.level.file.path))
    ui.wait()
    for shot in (*shots, ui.screenshot()):
        shades = [shade for count, shade in shot.getcolors(10**6) if count > 2000]
        wanted = ImageColor.getrgb("#802010")
        assert (wanted in shades) == (sheet == "default")


@pytest.mark.parametrize("size", [(800, 600), (900, 1600), (1280, 720), (1366, 700), (1920, 1080)])
def test_the_maze_fills_the_window_and_nothing_overlaps(ui, size):
    ui.resize(*size)
    ui.open(RUSH_FILE)
    play = ui.screen
    ui.services.progress.runs.record(play.level.file.key(0), "N" * 99, 9, [0, 9_999_999], "")
    ui.press("R")
    assert ui.layout_faults() == []
    board = play.game.view.camera.board_rect()
    assert len(list(play.game.view.camera.visible_cells())) == 21 * 15
    assert max(board.width / size[0], board.height / size[1]) > 0.8
    ui.hold("Left")
    ui.wait(1)
    play.session.run(18_000)
    ui.wait(4)
    assert isinstance(ui.screen, ResultsMenu)
    assert ui.layout_faults() == []
