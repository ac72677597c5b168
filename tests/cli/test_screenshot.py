import pytest
from PIL import Image

from game.cli import main
from tests.boards import level_text
from tests.fresh_process import run_fresh


@pytest.fixture
def pack(tmp_path):
    path = tmp_path / "pack.toml"
    path.write_text(level_text("#####/#P+@#/#####"))
    return path


def shoot(pack, out, *flags):
    return main(["screenshot", str(pack), "--out", str(out), *flags])


def test_it_draws_the_position_after_the_input(pack, tmp_path):
    assert shoot(pack, tmp_path / "a.png") == shoot(pack, tmp_path / "b.png", "--moves", "r") == 0
    with Image.open(tmp_path / "a.png") as before, Image.open(tmp_path / "b.png") as after:
        assert before.size == after.size == (384, 256)
        assert before.tobytes() != after.tobytes()


def test_it_imports_no_graphics(pack, tmp_path):
    program = "from game.cli import main; assert main() == 0"
    _, modules = run_fresh(program, "screenshot", pack, "--out", tmp_path / "a.png")
    assert "pyglet" not in modules


def test_it_names_a_place_that_it_cannot_write_to_and_spares_the_level(pack, tmp_path, capsys):
    text = pack.read_text()
    assert shoot(pack, tmp_path / "none" / "a.png") == shoot(pack, pack) == 2
    assert "cannot write the picture" in capsys.readouterr().err
    assert pack.read_text() == text


def test_an_unknown_tile_is_bad_input(pack, tmp_path, capsys):
    pack.write_text(level_text("Px", '[kind.x]\nsymbol = "x"\nLook = { tile = "crat" }'))
    assert shoot(pack, tmp_path / "a.png") == 2
    assert "the nearest is 'crate'" in capsys.readouterr().err


def test_a_picture_outside_the_packs_folder_gets_a_stand_in(tmp_path, capsys):
    Image.new("RGB", (16, 16), "red").save(tmp_path / "private.png")
    (pack := tmp_path / "packs" / "pack.toml").parent.mkdir()
    kind = '[kind.x]\nsymbol = "x"\nLook = { sheet = "../private.png" }'
    pack.write_text(level_text("Px", kind))
    assert shoot(pack, tmp_path / "a.png") == 0
    assert "outside its pack's folder" in capsys.readouterr().err
    with Image.open(tmp_path / "a.png") as image:
        assert (255, 0, 0) not in {colour for _, colour in image.getcolors()}
