"""The four hunters' choices."""

import json

import pytest

from components import Ghost, Hunts, Player, Velocity
from game.play.session import Session
from resources.state import Wave
from systems.helpers.targeting import corner_of
from systems.helpers.targeting import target_of as aim
from tests.boards import level, turns, where

ROOM = "/".join([" " * 21] * 3 + ["  C" + " " * 18] + [" " * 21] * 6)


def target(symbol, ghost, player, facing, scatter=False, **options):
    rows = [list(row) for row in ROOM.split("/")]
    rows[player[1]][player[0]], rows[ghost[1]][ghost[0]] = "P", symbol
    session = Session(level("/".join(map("".join, rows)), **options))
    world = session.world
    world.set(world.each(Player)[0][0], Velocity, direction=facing)
    world.set(None, Wave, scatter=scatter)
    cell = world.grid.cell(*ghost)
    return aim(world, world.at(cell, Ghost)[0])


@pytest.mark.parametrize(
    ("symbol", "ghost", "facing", "expected"),
    [
        ("C", (2, 3), "up", (10, 5)),
        ("A", (0, 0), "right", (14, 5)),
        ("A", (0, 0), "up", (6, 1)),
        ("F", (0, 0), "down", (18, 11)),
        ("F", (2, 3), "down", (18, 11)),
        ("Y", (18, 5), "up", (10, 5)),
        ("Y", (17, 5), "up", (0, 10)),
    ],
)
def test_chase_targets(symbol, ghost, facing, expected):
    assert target(symbol, ghost, (10, 5), facing) == expected


@pytest.mark.parametrize(
    ("symbol", "corner"), [("C", (18, -3)), ("A", (2, -3)), ("F", (20, 10)), ("Y", (0, 10))]
)
def test_corners_follow_the_size_of_the_board(symbol, corner):
    assert target(symbol, (0, 0), (10, 5), "up", scatter=True) == corner


def test_a_level_can_move_a_corner():
    moved = level("P A").with_settings(corners={"top_left": [7, 8]})
    assert corner_of(Session(moved).world, "top_left") == (7, 8)


@pytest.mark.parametrize(
    ("board", "step"),
    [
        ("P  /   /  C", (2, 1)),  # Up beats left.
        ("  C/   /P  ", (1, 0)),  # Left beats down.
        ("P#/ #/ C/  ", (0, 2)),
        ("#P/# / Z", (0, 2)),  # No turning up here.
    ],
)
def test_choices(board, step):
    assert where(turns(board, "w", legend={"Z": ["no_up", "chaser"]}), "chaser") == step


def test_a_fifth_hunter_is_data():
    kinds = '[kind.stalker]\nextends = "ghost"\nsymbol = "Z"\nHunts = { ahead = -3 }\n'
    assert target("Z", (0, 0), (10, 5), "right", kinds=kinds) == (7, 5)


def test_the_recorded_turns_of_another_implementation(corpus):
    data = json.loads((corpus / "ghost-decisions.json").read_text(encoding="utf-8"))
    rows = [["#" if tile in "#_-" else " " for tile in row] for row in data["maze"][3:34]]
    for x, y in data["rules_in_force"]["no_up_tiles"]:
        rows[y - 3][x] = "n"
    rows[0][:5] = "PCAFY"
    maze = level("/".join(map("".join, rows)), pace="turns", wrap=True)
    session = Session(maze, disabled=["contact"])
    world, grid = session.world, session.world.grid
    grid.walls[:5] = b"\1" * 5
    player = world.each(Player)[0][0]
    ghosts = dict(zip(("blinky", "pinky", "inky", "clyde"), dict(world.each(Hunts)), strict=True))
    assert len(data["cases"]) == 2000
    for case in data["cases"]:
        ghost = ghosts[case["ghost"]]
        for entity, key in ((player, "player"), (ghosts["blinky"], "blinky"), (ghost, "ghost")):
            x, y = case[f"{key}_tile"]
            world.place(entity, grid.cell(x, y - 3))
        world.set(player, Velocity, direction=case["player_heading"])
        world.set(ghost, Velocity, direction=case["ghost_heading"])
        world.set(None, Wave, scatter=case["mode"] == "scatter")
        x, y = aim(world, ghost)
        session.move("w")
        assert [x, y + 3] == case["target_tile"], case
        assert world.get(ghost, Velocity).direction == case["chosen_direction"], case
