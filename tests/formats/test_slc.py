import pytest

from game import LevelError, loads
from game.formats.reading import read_pack
from tests.formats.samples import SLC, SOKOBAN, cells, only


def test_the_rows_count_and_not_the_declared_size():
    level = only(SLC)
    assert (level.title, level.draft.author, level.pack.title) == ("Entrée", "Zoë", "Café")
    assert (level.width, level.height, level.rules.strength) == (6, 4, 1)
    assert cells(level) == cells(loads(SOKOBAN)[0])


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("ISO-8859-1", "Été"),
        ("windows-1251", "Ящик"),
        ("ISO-8859-2", "Łódź"),
    ],
)
def test_the_declared_encoding_counts(encoding, title):
    text = SLC.replace("utf-8", encoding).replace("Entrée", title)
    assert read_pack(text.encode(encoding, "replace"), "f").drafts[0].title == title
    assert read_pack(text.encode("utf-16"), "f").drafts[0].title == title
    assert read_pack(text.encode(), "f", encoding="utf-8").drafts[0].title == title
    loose = text.replace(title, f"{title} & &eacute;").encode(encoding, "replace")
    assert read_pack(loose, "f").drafts[0].title == f"{title} & é"


@pytest.mark.parametrize("declared", ["Shift_JIS", "klingon", "zlib", "idna", "utf-16", "utf-8"])
def test_boards_open_though_the_xml_parser_cannot_follow_the_declared_encoding(declared):
    data = SLC.replace("utf-8", declared).replace("Entrée", "倉庫").encode("shift_jis", "replace")
    assert read_pack(data, "f").drafts[0].rows == only(SLC).draft.rows
    assert read_pack(data, "f", encoding="shift_jis").drafts[0].title == "倉庫"


@pytest.mark.parametrize(
    ("written", "title"),
    [("A &amp; B", "A & B"), ("A & B", "A & B"), ("&eacute;&#233;", "éé"), ("&lt;b&gt;", "<b>")],
)
def test_entities_in_titles_are_read(written, title):
    assert only(SLC.replace("Entrée", written)).title == title


def test_namespaces_run_lengths_and_empty_rows_are_read():
    level = only('<Level xmlns="urn:x" Id="a"><L>#</L><L/><L>5#</L><L>#@$.#</L><L>5#</L></Level>')
    assert level.draft.rows == ("#", "", "#####", "#@$.#", "#####")


def test_a_broken_level_leaves_the_others_playable():
    more = '<Level Id="b"/>\n<Level Id="c">\n<L>#@?#</L></Level></LevelCollection>'
    whole, empty, odd = loads(SLC.replace("</LevelCollection>", more))
    assert whole.error is None
    assert ":12: the board is empty" in empty.error
    assert ":14: unknown symbol '?'" in odd.error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SLC[: SLC.index("</Level>")], "f:11: not valid XML"),
        (SLC.replace('.dtd"', '.dtd" [<!ENTITY a "&b;&b;">]'), "f:2: .*entities.*limit"),
        (SLC.replace('.dtd"', '.dtd" [<!ENTITY a SYSTEM "other.txt">]'), "entities"),
        ("<SokobanLevels/>", "no level found in the slc format"),
    ],
    ids=range(4),
)
def test_bad_xml_is_refused(text, message):
    with pytest.raises(LevelError, match=message):
        read_pack(text.encode(), "f")
