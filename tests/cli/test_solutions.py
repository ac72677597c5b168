"""Exporting and importing solutions, and what the commands make of stored move lists."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from game import load
from game.cli import main
from game.levels.identity import level_key
from game.levels.load import shipped_files
from game.play.stored_games import stored_games
from game.saves.progress import Progress, Summary

BOARD = "#######\n#     #\n#@$ . #\n#     #\n#######\n"
# Two ways to win it, of which one has fewer moves and the other fewer pushes.
TRADE_OFF = "########\n#      #\n# @$   #\n#      #\n#  .   #\n#      #\n########\n"
EXPORT = "convert a.sok --my-solutions --out"
WIDE = "########\n#      #\n#@$  . #\n########\n"


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(line, text=None):
        if text is not None:
            Path(line.split()[1]).write_text(text, encoding="utf-8")
        status = main(line.split())
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in line else out, err

    return run


def saved(path, number=1):
    with closing(Progress()) as progress:
        return progress.summary(level_key(load(path)[number - 1]))


def store(path, number, moves, pushes, how=Progress.record_solution):
    with closing(Progress()) as progress:
        how(progress, level_key(load(path)[number - 1]), moves, pushes)


@pytest.mark.parametrize(
    ("below", "status", "results"),
    [
        ("SaveGame 1/1\nR", 0, ["unfinished"]),
        ("Snapshot\nR*ul", 0, ["unfinished"]),
        ("R", 0, ["unfinished"]),
        ("Saved game\nRR", 0, ["won"]),
        ("Solution 1/1\nR", 1, ["failed"]),
        ("Solution:\n\nR", 1, ["failed"]),
        ("Best solution: R", 1, ["failed"]),
        ("Saved game\nRuu", 1, ["failed"]),
        ("Solution\nR\n\nSaved game\nu", 1, ["failed", "unfinished"]),
        ("Solution\nR\n\nTomo\nR", 1, ["failed", "failed"]),
        ("Solution\nl\n\nSolution\nRR", 0, ["failed", "won"]),
    ],
)
def test_an_unfinished_saved_game_is_no_failed_solution(cli, below, status, results):
    found, report, _ = cli("verify a.sok --json", f"{BOARD}\n{below}\n")
    (level,) = report["levels"]
    assert (found, level["ok"]) == (status, not status)
    assert [each["result"] for each in level["stored"]] == results


def test_verify_and_info_give_each_ones_counts(cli):
    text = f"{BOARD}\nSolution\nud2R\n\nSolution\n2r\n\nSaved game\nRu\n"
    assert cli("verify a.sok", text)[1].splitlines()[1:] == [
        "  solution: moves 4, pushes 2",
        "  solution: moves 2, pushes 2",
        "  unfinished saved game: moves 2, pushes 1",
        "1 of 1 verified",
    ]
    assert cli("info a.sok")[1].endswith("; solution 4/2; solution 2/2; saved game 2/1\n")
    last = {"level": 1, "result": "unfinished", "moves": 2, "pushes": 1}
    assert cli("info a.sok --json")[1]["stored"][-1] == last


def test_info_replays_no_long_listing_and_then_judges_nothing(cli):
    text = f"{BOARD}\nTomo\n4000000(ud)RR\n\n{WIDE}\nTomo\nrrr\n"
    _, first, second = cli("info a.sok", text)[1].splitlines()
    assert first.endswith("; stored 8000002/2") and second.endswith("; stored 3/?")
    assert cli("info a.sok --level 2")[1].endswith("; solution 3/3\n")


@pytest.mark.parametrize("out", ["b.toml", "b.sok"])
def test_a_converted_file_keeps_a_saved_game_and_still_verifies(cli, out):
    assert cli(f"convert a.sok --out {out}", f"{BOARD}\nRR\n\nSaved game\nRul\n")[0] == 0
    assert cli(f"verify {out}")[0] == 0
    assert "Rul" in Path(out).read_text(encoding="utf-8")
    assert load(out)[0].pack.format == ("native" if out == "b.toml" else "sokoban")


def test_notes_survive_a_sok_and_never_pass_for_a_board_or_moves(cli):
    notes = f"Free to share.\n{BOARD}\nLulu"
    pack = f"notes = '''{notes}'''\n" + f"[[level]]\nnotes = '''{notes}'''\nmap = '#P+@#'\n" * 2
    assert cli("convert a.toml --out b.sok", pack)[0] == cli("convert b.sok --out c.sok")[0] == 0
    levels = load("c.sok")
    assert [(each.error, each.draft.solutions) for each in levels] == [(None, ())] * 2
    for kept in (levels[0].pack.notes, levels[1].draft.notes):
        assert "Free to share." in kept and "Lulu" in kept
    assert Path("c.sok").read_text(encoding="utf-8").count("Comment:") == 3


def test_bests_go_out_and_come_back_on_another_machine(cli, monkeypatch, tmp_path):
    text = f"Collection: Sét\nAuthor: Zoë\n\nLulu\n{TRADE_OFF}\nUnsolved\n{WIDE}\nThird\n{BOARD}"
    Path("a.sok").write_text(f"{text}\nSolution of another\nudRR\n", encoding="utf-8")
    store("a.sok", 1, "rurddrdl", 4)
    store("a.sok", 1, "udwudududurdd", 2)
    store("a.sok", 3, "udrr", 2, Progress.record_hinted)
    assert cli(f"{EXPORT} b.sok") == (0, "Wrote 3 levels, 2 solved, to b.sok\n", "")
    written = Path("b.sok").read_text(encoding="utf-8")
    assert "\n\nSolution/Moves 8/4\nRurDDrdL\n\nSolution/Pushes 12/2\nududududurDD\n" in written
    assert "another" not in written
    back = load("b.sok")
    assert [each.title for each in back] == ["Lulu", "Unsolved", "Third"]
    assert (back[0].pack.title, back[0].draft.author) == ("Sét", "Zoë")

    monkeypatch.setenv("CHOMPOBAN_HOME", str(tmp_path / "elsewhere"))
    assert cli("verify b.sok")[0] == 0 and saved("a.sok") == Summary()
    assert cli("verify b.sok --import")[1].endswith("Took in 3 solutions for 2 levels\n")
    assert (saved("a.sok"), saved("a.sok", 3)) == (Summary(8, 2), Summary(hinted=True))
    assert cli("convert b.sok --my-solutions --out c.sok")[0] == 0
    assert Path("c.sok").read_text(encoding="utf-8") == written


def test_export_replaces_no_file_and_says_what_it_leaves_out(cli):
    pack = "[[level]]\nmap = '#P+@#'\n[[level]]\nwrap = true\nmap = '#P+@#'\n"
    status, _, err = cli(f"{EXPORT} b.sok", pack)
    assert (status, "solved yet" in err, Path("b.sok").exists()) == (2, True, False)
    store("a.sok", 1, "r", 1)
    store("a.sok", 2, "r", 1)
    Path("b.sok").write_text("mine", encoding="utf-8")
    status, _, err = cli(f"{EXPORT} b.sok")
    assert (status, "exists" in err, Path("b.sok").read_bytes()) == (2, True, b"mine")
    assert "name a .sok" in cli(f"{EXPORT} c.toml")[2]
    status, _, err = cli(f"{EXPORT} c.sok")
    assert (status, len(load("c.sok"))) == (0, 1)
    assert "level 2, as Sokoban has no wrap" in err


def test_import_takes_only_what_wins_and_is_better(cli):
    text = f"{BOARD}\nSolution\nudRR\n\n{WIDE}\nSolution\nRR\n\nSaved game\nR\n"
    Path("a.sok").write_text(text, encoding="utf-8")
    store("a.sok", 1, "rr", 2)
    status, report, err = cli("verify a.sok --import --json")
    assert (status, len(report["levels"])) == (1, 2)
    assert all(words in err for words in ("in 0 sol", "no better", "not finished", "not to win"))
    assert (saved("a.sok").moves, saved("a.sok", 2)) == (2, Summary())


def test_import_may_better_one_count_and_keep_the_other(cli):
    Path("a.sok").write_text(f"{TRADE_OFF}\nududududurDD\n", encoding="utf-8")
    store("a.sok", 1, "rurddrdl", 4)
    assert (cli("verify a.sok --import")[0], saved("a.sok")) == (0, Summary(8, 2))


def test_import_earns_no_star_and_none_of_the_games_own_solutions(cli):
    assert cli("verify a.toml --import", "[[level]]\npar = 9\nsolution = 'r'\nmap = 'P+@'")[0] == 0
    assert saved("a.toml") == Summary(1, 1)
    shipped = next(file for file in shipped_files() if "crates" in file.name)
    for line in ("", "a.toml --disable collision", f"{shipped.stem} --level 1"):
        assert cli(f"verify --import {line}")[0] == 2
    with closing(Progress()) as progress:
        assert len(progress.summaries()) == 1


def test_import_does_not_claim_what_it_could_not_save(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("CHOMPOBAN_HOME", str(tmp_path / "a.sok" / "home"))
    status, out, err = cli("verify a.sok --import", f"{BOARD}\nRR\n")
    assert (status, "Took in" in out, "could not be saved" in err) == (2, False, True)


def test_a_published_collection_goes_in_and_out_whole(cli, corpus):
    source = corpus / "sokoban" / "Original_and_Extra_with_solutions.sok"
    Path("a.sok").write_bytes(source.read_bytes())
    assert cli("verify a.sok --import --level 1")[0] == cli(f"{EXPORT} b.sok")[0] == 0
    back = load("b.sok")
    for new, old in zip(back, load(source), strict=True):
        assert (new.title, level_key(new)) == (old.title, level_key(old))
    assert [game.counts for each in back for game in stored_games(each)] == ["230/97"]


def test_a_move_list_keeps_its_title_and_notes_however_often_it_is_converted(cli):
    below = "Solution (mine)\nRR\nTime: 0:02\n\nTomo\nR*u\n\nBest solution: RR\n"
    cli("convert a.sok --out b.sok", f"{BOARD}Comment: A first one\n\n{below}")
    cli("convert b.sok --out c.sok")
    text = Path("b.sok").read_text(encoding="utf-8")
    assert "\nSolution (mine)\nRR\nComment:\n; Time: 0:02\nComment-End:\n\nTomo\nR*u\n" in text
    assert text == Path("c.sok").read_text(encoding="utf-8")
