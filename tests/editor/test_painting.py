import pytest

from game.editor import painting, shapes
from game.editor.brush import Brush, Tool
from game.editor.opening import open_document, paste_levels
from game.editor.resizing import Growth, resized
from resources.errors import InputError
from tests.editor.desk import contents, document_of, opened, put


@pytest.fixture
def document():
    return open_document().document


@pytest.mark.parametrize(
    ("painted", "left"),
    [
        ("crate goal", "goal crate"),
        ("crate pellet goal ice", "ice goal pellet crate"),
        ("goal crate heavy", "goal heavy"),
        ("ice conveyor_up", "conveyor_up"),
        ("goal red_goal", "red_goal"),
        ("pellet power_pellet ghost", "power_pellet ghost"),
        ("goal crate wall", "wall"),
        ("wall pellet", "pellet"),
        ("crate gate", "gate"),
        ("crate pit", "pit"),
        ("pit ghost", "ghost"),
        ("teleporter_blue crate", "crate"),
        ("plate countdown_4", "plate countdown_4"),
        ("ice crate floor", ""),
    ],
)
def test_stacking(document, painted, left):
    put(document, (5, 2), *painted.split())
    assert painting.stack_at(document, (5, 2)) == tuple(left.split())


def test_stacking_goes_by_components_not_names(tmp_path):
    kinds = "[kind.rug]\nSlows = {}\n[kind.hedge]\nSolid = {}\n[kind.goalie]\nGhost = {}"
    document = document_of(tmp_path, "P  ", kinds=kinds)
    put(document, (1, 0), "goalie", "rug")
    put(document, (2, 0), "pellet", "hedge")
    assert painting.stack_at(document, (1, 0)) == ("rug", "goalie")
    assert painting.stack_at(document, (2, 0)) == ("hedge",)


def test_floors_can_be_piled_on_purpose(document):
    put(document, (5, 2), "ice")
    painting.paint(document, shapes.runs_of([(5, 2)]), "plate", piles=True)
    assert painting.stack_at(document, (5, 2)) == ("ice", "plate")


def test_a_numbered_crate_keeps_its_number_alone_and_on_a_goal(document):
    put(document, (1, 1), "countdown_7")
    put(document, (2, 1), "countdown_7", "goal")
    level = document.level()
    countdown = level.catalogue.components["Countdown"]
    stacks = dict(level.stacks())
    assert document.page.rows[1][1] == "7"
    assert [stacks[cell][-1].components[countdown]["moves"] for cell in (12, 13)] == [7, 7]


def test_painting_the_player_moves_it_and_leaves_its_floor(document):
    put(document, (2, 4), "goal")
    painting.paint(document, painting.area(document, (6, 6)), "player")
    assert document.level().counts["player"] == 1
    assert painting.stack_at(document, (2, 4)) == ("goal",)
    assert painting.stack_at(document, (6, 6)) == ("player",)


def test_fill_stops_at_walls_and_corners(tmp_path):
    document = document_of(tmp_path, "######/#  # #/# # P#/######")
    painting.paint(document, painting.area(document, (1, 1)), "pellet")
    assert document.page.rows[1:3] == ("#..#`#", "#.#`P#")


def test_the_eraser_takes_one_layer_a_stroke_and_a_stroke_is_one_undo(document):
    for x in (4, 5, 6):
        put(document, (x, 2), "goal", "crate")
    before, brush = document.page, Brush(document)
    brush.press((4, 2), tool=Tool.ERASE)
    brush.drag((6, 2))
    brush.drag((4, 2))
    brush.release()
    assert document.page.rows[2] == "#   @@@   #"
    assert document.undo()
    assert document.page is before


def test_a_mirrored_hollow_box(document):
    brush = Brush(document)
    brush.tool, brush.mirrors = Tool.BOX, True
    brush.press((2, 1), shift=True)
    brush.drag((4, 3))
    brush.release()
    assert document.page.rows[1:4] == ("# ### ### #", "# # # # # #", "# ### ### #")


def test_picking_again_goes_down_through_the_cell(document):
    put(document, (5, 2), "ice", "goal", "key")
    brush, picked = Brush(document), []
    for _ in range(4):
        brush.press((5, 2), tool=Tool.PICK)
        picked.append(brush.kind)
    assert picked == ["key", "goal", "ice", "key"]


@pytest.mark.parametrize(
    ("before", "growth", "after"),
    [
        ("###/#P#/###", Growth(right=2), "#####/#P  #/#####"),
        ("###/#P#/###", Growth(left=1, top=1), "####/#  #/# P#/####"),
        ("#####/#P +#/#####", Growth(right=-1), "####/#P #/####"),
        ("P+/@.", Growth(left=1, bottom=1), " P+/ @./   "),
        ("P+@", Growth(left=-4, right=2), " "),
        ("###/#P#/###", Growth(right=-2, bottom=-2), "#"),
    ],
)
def test_resizing(before, growth, after):
    assert resized(tuple(before.split("/")), growth, " ", "#") == tuple(after.split("/"))


@pytest.mark.parametrize("growth", [Growth(right=502), Growth(top=-9)])
def test_a_size_past_the_limits_is_refused(document, growth):
    with pytest.raises(InputError, match="from 1 to 512"):
        painting.resize(document, growth)


def test_cropping(tmp_path):
    document = document_of(tmp_path, "     /  P+ /   @ /     ")
    painting.crop_to_contents(document)
    assert document.page.rows == ("P+", "`@")


def test_undo_goes_back_to_the_level_that_changed(document):
    put(document, (5, 2), "crate")
    document.add_level()
    document.turn_to(0)
    document.delete_level()
    assert document.undo() and document.undo() and document.undo()
    assert not document.undo()
    assert document.redo()
    assert (document.contents.index, len(document.contents.pages)) == (0, 1)
    assert painting.stack_at(document, (5, 2)) == ("crate",)
    with pytest.raises(InputError, match="at least one level"):
        document.delete_level()


def test_a_new_level_is_a_room_whatever_the_pack_calls_its_symbols(tmp_path):
    text = "legend = { '#' = 'ice', P = 'pit', ' ' = 'pellet' }"
    level = opened(tmp_path, f"format = 1\n{text}").document.level()
    assert level.counts == {"wall": 36, "player": 1}


def test_pasted_levels_keep_their_meaning_among_other_symbols(tmp_path, document):
    other = opened(tmp_path, "legend = { '+' = 'pit' }\n[[level]]\nmap = 'P+'").document
    for target in (document, other):
        assert paste_levels(target, "#####\n#@$.#\n#####") == 1
    assert contents(other.level()) == contents(document.level())
    assert other.level().counts["crate"] == 1
