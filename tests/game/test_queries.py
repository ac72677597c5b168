"""What a program can ask a game, and shipped levels by name."""

import random

import pytest

from game import Game, LevelError, load
from game.cli import main
from game.levels.shipped import shipped_as
from game.play.snapshot import state_of
from tests.boards import level_text, realtime, turns
from tests.game.samples import FILES, everything, levels_in, play_randomly


def test_the_cheap_reads():
    game = turns("#P.+@#", "r")
    assert (game.status, game.score, game.walls) == ("playing", 10, {(0, 0), (5, 0)})
    game.move("r")
    assert (game.status, game.legal_moves()) == ("won", "")


def test_find_takes_a_kind_or_a_component():
    game = turns("#P+H@", "r")
    assert game.find("crate") == game.find("Block")[:1]
    assert (len(game.find("Block")), game.find("ghost"), game.find("wall")) == (2, [], [(0, 0)])
    with pytest.raises(ValueError, match="the nearest is 'crate'"):
        game.find("crates")


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_legal_moves_are_those_accepted_and_asking_changes_nothing(file):
    dice = random.Random(file.stem)
    game = Game(dice.choice(levels_in(file)))
    for _ in range(12):
        play_randomly(game, dice)
        before, legal = everything(game), game.legal_moves()
        assert everything(game) == before
        assert game.state() == state_of(game._session.world)
        if game._turns:
            letters = "lurdw" + "".join(game._actions)
            assert legal == "".join(letter for letter in letters if game.copy().move(letter))


def test_in_real_time_legal_moves_are_the_ways_that_are_open():
    assert realtime(" # /+P+ /   ").legal_moves() == "rd"


def test_the_state_is_fresh_each_time():
    game = turns("#P+ #")
    game.state()["entities"][0]["components"].clear()
    assert game.state() == turns("#P+ #").state()


def test_a_saved_real_time_game_verifies_with_its_switches(tmp_path):
    game = Game(load("arcade")[0], seed=5)
    game.steer("l")
    game.tick(90)
    game.set_system("contact", False)
    game.tick(400)
    game.undo(30)
    game.save(file := tmp_path / "new" / "game.toml")
    assert main(["verify", str(file)]) == 0
    assert load(file)[0].pack.recording["ending"]["tick"] == 460


def test_saving_never_replaces_the_level(tmp_path):
    (file := tmp_path / "pack.toml").write_text(text := level_text("P+@"), encoding="utf-8")
    with pytest.raises(ValueError, match="the level's file"):
        Game(load(file)[0]).save(file)
    assert file.read_text(encoding="utf-8") == text


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_every_pack_and_level_has_a_name(file, folder):
    titles = [level.title for level in levels_in(file)]
    assert [level.title for level in load(file.stem.lstrip("0123456789-"))] == titles
    for number, title in enumerate(titles, 1):
        assert shipped_as(title)[1:] == (file, number)


def test_a_title_is_one_level_however_it_is_typed(folder):
    (level,) = load("back-before-forth")
    assert (level.title, level.pack.title) == ("Back Before Forth", "Crates")


def test_a_file_wins_and_a_folder_does_not(folder):
    (folder / "arcade").write_text(level_text("P+@", title="Mine"), encoding="utf-8")
    (folder / "crates").mkdir()
    assert [load(name)[0].title for name in ("arcade", "crates")] == ["Mine", "First Push"]


@pytest.mark.parametrize(
    ("name", "end"),
    [
        ("arcde", "the nearest shipped name is 'arcade'"),
        ("arcade.toml", "the nearest shipped name is 'arcade'"),
        ("Frist Push", "the nearest shipped name is 'First Push'"),
        ("./arcade", "no such file or directory"),
        ("homework.lay", "no such file or directory"),
    ],
)
def test_a_missing_file_is_still_a_missing_file(name, end, folder, capsys):
    with pytest.raises(LevelError, match=f"^{name}: cannot read the file: .*{end}$"):
        load(name)
    assert main(["info", name]) == 2
    assert capsys.readouterr().err.endswith(f"{end}\n")


@pytest.mark.parametrize(
    "command",
    ["info", "run", "solve", "verify", "kinds", "convert --out a.toml", "screenshot --out a.png"],
)
def test_commands_take_names(command, folder, capsys):
    for _ in range(2):  # The second time, the output is there already.
        assert main([*command.split(), "back before forth"]) == 0
    assert "First Push" not in capsys.readouterr().out


def test_a_misspelt_word_is_a_command_or_a_name(folder, capsys):
    assert [main(["slove"]), main(["arcde"]), main(["run", "first push", "--level", "2"])] == [
        2
    ] * 3
    command, name, level = capsys.readouterr().err.splitlines()
    assert ("'solve'" in command, "'arcade'" in name, "one level" in level) == (True,) * 3


@pytest.mark.parametrize("command", ["play", "edit"])
def test_the_window_is_given_the_shipped_file_and_level(command, folder, monkeypatch):
    opened = []
    record = lambda path, level, **_: opened.append(load(path)[level - 1].title)  # noqa: E731
    monkeypatch.setattr(f"game.cli.{command}.{command}", record)
    main([*["edit"] * (command == "edit"), "first-push"])
    assert opened == ["First Push"]
