import pytest

from game import load, loads
from game.cli import main
from game.play.recording_file import recording_text
from game.play.session import Session
from tests.formats.samples import OLC, SAMPLES, SOKOBAN, facts


@pytest.fixture
def convert(tmp_path):
    def run(text, *flags, out="new/out.toml"):
        source = tmp_path / "in.txt"
        source.write_text(text, encoding="utf-8")
        return main(["convert", str(source), "--out", str(tmp_path / out), *flags]), tmp_path / out

    return run


@pytest.mark.parametrize(("format", "text"), SAMPLES, ids=[name for name, _ in SAMPLES])
def test_every_format_becomes_a_native_pack(convert, format, text):
    status, out = convert(text)
    levels = load(out)
    assert (status, levels[0].pack.format) == (0, "native")
    assert list(map(facts, levels)) == list(map(facts, loads(text)))


def test_a_named_encoding_gives_the_titles(tmp_path, capsys):
    source, out = tmp_path / "in.txt", tmp_path / "out.toml"
    source.write_bytes("; 小仓库\n#####\n#@$.#\n#####\n".encode("gbk"))
    assert main(["convert", str(source), "--out", str(out), "--encoding", "gbk"]) == 0
    assert load(out)[0].title == "小仓库"
    assert main(["info", str(source), "--encoding", "klingon"]) == 2
    assert "klingon" in capsys.readouterr().err


def test_a_legend_is_written_into_the_pack(convert):
    _, out = convert(OLC.replace("3|", "DS"), "--legend", "D=gate,S=plate")
    assert load(out)[0].counts.items() >= {"gate": 1, "plate": 1}.items()


def test_broken_levels_are_reported_and_kept_if_they_could_be_read(convert, capsys):
    status, out = convert(f"{SOKOBAN}\n#####\n#@@$#\n#####\n\n#####\n#@$G#\n#####\n")
    assert status == 0
    assert [level.error is None for level in load(out)] == [True, True, False]
    messages = capsys.readouterr().err
    assert "level 3 is written as it is" in messages
    assert "level 4 is left out" in messages


@pytest.mark.parametrize("owner", ["kind", "level.kind"])
@pytest.mark.parametrize(("out", "is_left"), [("new/out.toml", True), ("out.toml", False)])
def test_it_names_a_picture_that_stays_behind(convert, capsys, tmp_path, owner, out, is_left):
    (tmp_path / "barrels.png").touch()
    text = f"[[level]]\nmap = 'P'\n[{owner}.barrel]\nLook = {{ sheet = 'barrels.png' }}\n"
    assert convert(text, out=out)[0] == 0
    assert ("barrels.png" in capsys.readouterr().err) == is_left


def test_a_recording_stays_a_recording(convert):
    session = Session(loads(SOKOBAN)[0])
    session.move("r")
    _, out = convert(recording_text(session))
    assert main(["verify", str(out)]) == 0
    assert load(out)[0].pack.recording["moves"] == "r"


@pytest.mark.parametrize(
    ("text", "out", "message"),
    [
        ("#####\n#@@$#\n#####", "out.toml", "2 players"),
        (SOKOBAN, "in.txt", "names the file being read"),
        (SOKOBAN, "in.txt/out.toml", "cannot write the file"),
        (SOKOBAN, ".", "cannot write the file"),
    ],
    ids=range(4),
)
def test_a_failure_writes_nothing(convert, capsys, tmp_path, text, out, message):
    assert convert(text, out=out)[0] == 2
    assert message in capsys.readouterr().err
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [text]
