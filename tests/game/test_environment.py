"""The Gymnasium environment."""

import copy
import random
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from game import Game, load
from game.environment import ChompobanEnv
from tests.boards import level
from tests.fresh_process import run_fresh
from tests.game.samples import FILES, levels_in

ID = "game.environment:Chompoban-v0"


@pytest.mark.parametrize(
    "make",
    [
        lambda: gymnasium.make(ID, render_mode="rgb_array").unwrapped,
        lambda: gymnasium.make(ID, level="mods", number=2).unwrapped,
        lambda: ChompobanEnv(level("P.o G"), frameskip=1, render_mode="ansi"),
    ],
)
def test_gymnasiums_checker_has_nothing_to_say(make):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make())


def rebuilt(env):
    planes = np.zeros(env.observation_space.shape, np.uint8)
    for plane, name in zip(planes, env.channels, strict=True):
        for x, y in env.game.find(name):
            plane[y, x] = 1
    return planes


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_observation_keeps_up_with_the_game(file):
    dice = random.Random(file.stem)
    a_level = dice.choice(levels_in(file))
    names = [*ChompobanEnv(a_level).channels, *a_level.counts]
    env = ChompobanEnv(a_level, frameskip=12, channels=names)
    first, _ = env.reset(seed=1)
    at_first = rebuilt(env)
    for step in range(40):
        if step % 9 == 8:
            env.game.undo(2)
            env.game.copy().undo(99)
        observation, *_ = env.step(dice.randrange(len(env.moves)))
        assert step % 4 or (observation == rebuilt(env)).all()
    assert (first == at_first).all()


def test_a_seed_plays_the_game_of_that_seed_and_fixes_later_episodes():
    env, game = ChompobanEnv(frameskip=5), Game(load("arcade")[0], seed=7)
    env.reset(seed=7)
    rewards = [env.step(env.moves.index("l"))[1] for _ in range(30)]
    game.steer("l")
    game.tick(150)
    assert (env.game.key(), sum(rewards)) == (game.key(), game.score)

    def later_seeds():
        env.reset(seed=7)
        return [env.reset() and env.game._session.seed for _ in range(3)]

    assert later_seeds() == later_seeds() != [7] * 3


def test_a_win_is_rewarded_once_and_a_refused_move_changes_nothing():
    env = ChompobanEnv(level("P+@"), render_mode="ansi")
    env.reset()
    steps = [env.step(env.moves.index(letter))[1:] for letter in "lrr"]
    assert [step[:3] for step in steps] == [(0, False, False), (100, True, False), (0, True, False)]
    assert (steps[0][3]["tick"], env.render()) == (0, " P*")


def test_several_run_side_by_side():
    envs = gymnasium.make_vec(ID, 2, level="First Push", channels=["Player"])
    envs.reset(seed=1)
    observations, *_ = envs.step([0, 3])
    assert [np.argwhere(each[0]).tolist() for each in observations] == [[[1, 1]], [[1, 2]]]


def test_the_picture_follows_the_game_and_needs_no_window():
    code = (
        "from game.environment import ChompobanEnv\n"
        "env = ChompobanEnv('First Push', render_mode='rgb_array'); env.reset()\n"
        "before = env.render(); env.step(3); print(before.shape, (before != env.render()).any())"
    )
    lines, modules = run_fresh(code)
    assert lines == ["(80, 112, 3) True"]
    assert not modules & {"arcade", "pyglet"}


@pytest.mark.parametrize(
    "options", [{"frameskip": 0}, {"number": 99}, {"channels": ["Gost"]}, {"render_mode": "human"}]
)
def test_a_bad_argument_is_named(options):
    with pytest.raises(ValueError, match=str(*options.values()).strip("[]")):
        ChompobanEnv(**options)


def test_playing_imports_neither_gymnasium_nor_numpy():
    code = "from game import *; import game.bot, game.ui.launch; Game(load('crates')[0]).key()"
    assert not run_fresh(code)[1] & {"gymnasium", "numpy"}


@pytest.mark.parametrize("name", ["First Push", "arcade"])
def test_a_deep_copy_steps_by_itself(name):
    env = ChompobanEnv(name)
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    seen, *_ = twin.step(3)
    assert env.game.state()["tick"] == 0
    assert (env.step(3)[0] == seen).all()
