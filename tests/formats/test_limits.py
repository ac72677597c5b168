"""Input that would take minutes or gigabytes is refused by name."""

import pytest

from game import loads
from game.cli import main
from game.editor import opening
from game.formats import limits
from game.formats.reading import read_pack
from resources.errors import InputError, LevelError

TINY = {
    "sokoban": "#@$.#\n; A title\n",
    "one to a line": "###|#@$.#|###\n",
    "slc": "<Level><L>#@$.#</L></Level>",
    "berkeley": "%P.%\nx\n",
    "olc": "#P+.@#\nx\n",
    "canvas": "[['.', '.']]\n",
    "native": '[[level]]\nmap = "P+@"\n',
}


def full_board(*names):
    rows = "\n".join(["P".ljust(512, "x"), *["x" * 512] * 511])
    return f"[[level]]\nlegend.x = {list(names)}\nmap = '''\n{rows}'''"


@pytest.mark.parametrize("format", TINY)
def test_every_format_counts_its_levels(format, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LEVELS", 5)
    frame = "<SokobanLevels>{}</SokobanLevels>" if format == "slc" else "{}"
    assert len(read_pack(frame.format(TINY[format] * 5), "f").drafts) == 5
    with pytest.raises(LevelError, match="limit of 5 levels"):
        read_pack(frame.format(TINY[format] * 6), "f")


@pytest.mark.parametrize(
    ("start", "piece", "count", "limit"),
    [
        ("", TINY["native"], 100_002, "100,000 levels"),
        ("", "#@$.#\n\n", 1_000_001, "2,000,000 lines"),
        ("format = 1\nx = [", "{},", 400_001, "400,000 tables"),
        ("format = 1\nx = [", "1,", 1_500_001, "1,500,000 values"),
        ("", '"P.",', 1_000_001, "1,000,000 rows"),
        ("", "f('a')\n", 100_001, "100,000 strings and lists with no row"),
    ],
)
def test_an_endless_file_is_refused(start, piece, count, limit):
    with pytest.raises(LevelError, match=f"limit of {limit}"):
        loads(start + piece * count)


def test_punctuation_in_maps_and_comments_is_not_counted():
    board = full_board("pellet").replace("xx", "..")
    assert len(loads(f"# {'[,' * 500_000}\n{board}\n{board}")) == 2


def test_kinds_that_each_level_would_copy_are_counted():
    kinds = "".join(f"[kind.k{number}]\n" for number in range(2500))
    with pytest.raises(LevelError, match="entries times levels"):
        loads(kinds + TINY["native"] * 2001)


def test_the_largest_board_takes_three_kinds_a_cell_but_not_six():
    for names in (("goal", "crate"), ("pellet", "goal", "ice")):
        assert loads(full_board(*names))[0].error is None
    (level,) = loads(full_board("pellet", "goal", "ice", "crate", "plate", "tunnel"))
    assert "past the limit of 3,200,000" in level.error


@pytest.mark.parametrize("command", ["run --trace", "diff --disable push_chain"])
def test_commands_that_hold_a_level_twice_take_less(command, tmp_path, capsys):
    (path := tmp_path / "full.toml").write_text(full_board("goal", "crate"))
    name, *flags = command.split()
    assert main([name, str(path), *flags]) == 2
    assert "past the limit of 1,900,000" in capsys.readouterr().err


def test_the_editor_has_a_limit_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "_MOST_LEVELS", 2)
    (path := tmp_path / "pack.toml").write_text(TINY["native"] * 2)
    with pytest.raises(InputError, match="editor's limit of 2"):
        opening.paste_levels(opening.open_document(path).document, TINY["native"])
    path.write_text(TINY["native"] * 3)
    with pytest.raises(InputError, match="editor's limit of 2"):
        opening.open_document(path)
