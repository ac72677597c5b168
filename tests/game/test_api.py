"""The promises of `import game`."""

import copy
import gc
import json
import pickle

import esper
import pytest

import game as package
from game import Game, LevelError, load, loads
from game.mod import Mass
from game.play.history import SPAN
from game.play.snapshot import state_of
from tests.boards import level, level_text, picture, realtime, turns, where
from tests.fresh_process import run_fresh


def test_the_public_names():
    assert sorted(package.__all__) == ["Game", "LevelError", "load", "loads"]


def test_a_level_describes_itself(tmp_path):
    file = tmp_path / "pack.toml"
    file.write_text(level_text("#P.G#/#####", title="Läuft"), encoding="utf-8")
    (maze,) = load(file)
    described = (maze.number, maze.title, maze.pace, maze.width, maze.height, maze.error)
    assert described == (1, "Läuft", "realtime", 5, 2, None)


def test_the_state_is_json():
    state = turns("#P5  #", "r").state()
    assert json.loads(json.dumps(state)) == state
    block = state.pop("entities")[1]
    assert state == {
        **{"status": "playing", "tick": 1, "moves": 1, "pushes": 1},
        **{"score": 0, "lives": 1, "refusal": None},
    }
    assert (block["id"], block["kind"], block["x"], block["y"]) == (2, "countdown", 3, 0)
    assert block["components"]["Countdown"] == {"moves": 4}
    assert block["components"]["Pushable"] == {"directions": ["left", "up", "right", "down"]}


@pytest.mark.parametrize(
    ("start", "call"),
    [
        (turns, lambda game: game.tick()),
        (turns, lambda game: game.steer("l")),
        (turns, lambda game: game.move("rx")),
        (turns, lambda game: game.undo(-1)),
        (turns, lambda game: game.set_system("ghost_a", False)),
        (realtime, lambda game: game.move("r")),
        (realtime, lambda game: game.steer("x")),
        (realtime, lambda game: game.tick(-1)),
    ],
)
def test_a_wrong_call_raises_and_changes_nothing(start, call):
    game = start("#P #")
    with pytest.raises(ValueError, match=r"."):
        call(game)
    assert game.state() == start("#P #").state()


def test_a_broken_level_cannot_be_played():
    with pytest.raises(LevelError, match="no player"):
        Game(level("# #"))


def test_undo_and_redo_stop_at_the_ends_and_a_new_move_drops_the_future():
    game = turns("#P    #", "rrr")
    game.undo(99)
    game.redo(2)
    assert where(game) == (3, 0)
    game.move("l")
    game.redo(99)
    assert (where(game), game.state()["tick"]) == ((2, 0), 3)


def test_a_refused_move_keeps_the_future():
    game = turns("#P #", "r")
    game.undo()
    game.move("l")
    game.redo()
    assert (picture(game), game.state()["refusal"]) == ("# P#", None)


def test_undo_has_no_limit():
    game = turns("#P+ #/#   #", f"r{3 * SPAN}(lr)")
    for tick in range(6 * SPAN, 5 * SPAN - 2, -1):
        game.undo()
        assert (game.state()["tick"], where(game)) == (tick, (1 + tick % 2, 0))
    game.undo(10**9)
    assert picture(game) == "#P+ #/#   #"


def test_a_switch_belongs_to_the_tick_at_which_it_was_thrown():
    game = turns("P #  ", "r")
    game.set_system("collision", False)
    game.move("rr")
    game.undo(2)
    assert game.move("r") == 1
    game.undo(2)
    assert game.move("rr") == 1


def test_the_seed_is_the_levels_unless_one_is_given():
    def walk(**seeds):
        game = Game(level("P#   /## G /##   ", pace="turns", seed=7), **seeds)
        return [game.move("w") and where(game, "ghost") for _ in range(20)]

    assert walk() == walk(seed=7) != walk(seed=0)


def test_the_callers_esper_world_is_left_alone():
    esper.switch_world("mine")
    try:
        entity = esper.create_entity("component")
        game = turns("#PZ. #", "r", mods=["bomb"], legend={"Z": "bomb"})
        game.undo()
        game.state()
        assert esper.current_world == "mine"
        assert list(esper.get_entities()) == [entity]
    finally:
        esper.switch_world("default")
        esper.delete_world("mine")


@pytest.mark.parametrize("pace", ["turns", "realtime"])
def test_a_deep_copy_shares_nothing(pace):
    def play(game, way):
        return game.move(way) if pace == "turns" else (game.steer(way), game.tick(20))

    game = Game(level("P... .", pace=pace))
    for way in "rr":
        play(game, way)
    game.undo()
    game.label = "a program's own"
    before, twin = game.state(), copy.deepcopy(game)
    assert (twin.state(), twin.label) == (before, game.label)
    twin.redo()
    play(twin, "r")
    assert game.state() == before != twin.state()
    game.redo()
    play(game, "r")
    assert game.state() == twin.state()
    assert game.state() == pickle.loads(pickle.dumps(game)).state()


def test_a_dropped_game_frees_its_world():
    gc.collect()
    before = esper.list_worlds()
    game = turns("#P+ #", "r")
    assert len(esper.list_worlds()) == len(before) + 1
    del game
    assert esper.list_worlds() == before


def test_games_with_different_mods_do_not_affect_each_other():
    text = level_text("#PZ #/# Z #", legend={"Z": "sticky"})
    sticky = Game(loads(text, ["sticky"])[0])
    plain = Game(loads(text, [lambda registry: registry.kind("sticky", extends="crate")])[0])
    assert (sticky.move("r"), plain.move("r")) == (1, 1)
    assert (picture(sticky), picture(plain)) == ("# PZ#/#  Z#", "# PZ#/# Z #")


def test_playing_without_a_window_imports_no_graphics(tmp_path):
    file = tmp_path / "level.toml"
    file.write_text(level_text("#P+@#"), encoding="utf-8")
    lines, modules = run_fresh("from game.cli import main; main()", "run", file, "--moves", "r")
    assert lines[0] == "# P*#"
    assert not modules & {"arcade", "pyglet", "PIL"}


def test_opening_a_native_level_imports_no_toml_writer_and_no_other_reader(tmp_path):
    file = tmp_path / "level.toml"
    file.write_text(level_text("#P+@#"), encoding="utf-8")
    lines, modules = run_fresh("import game.ui.launch; game.load(sys.argv[1])", file)
    assert lines == []
    assert not modules & {"game.formats.grids.reader", "game.formats.sokoban.slc"}


def test_a_world_that_outlives_its_game_can_be_read_and_is_freed_later():
    gc.collect()
    before = esper.list_worlds()
    game = turns("#P+ #", "r")
    state, world = game.state(), game._session.world
    del game
    assert state_of(world) == state
    assert [entity for entity, _ in world.each(Mass)] == [2]
    del world
    assert esper.list_worlds() == before


def test_an_import_is_drawn_in_native_symbols():
    assert str(Game(loads("######\n#+$*$#\n######\n")[0])).splitlines()[1] == "#P+*+#"
