import codecs
import gzip
import random
import textwrap
import unicodedata

import pytest

from game import LevelError, load, loads
from game.formats.limits import MAX_FILE_BYTES
from game.formats.reading import FORMATS, parse_legend, read_pack
from game.levels.export import to_toml
from game.levels.load import levels_of
from resources.errors import InputError
from tests.formats.samples import NATIVE, SAMPLES, SLC, SOKOBAN, cells, facts

SAVED_AS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "cp1252": lambda text: text.encode("cp1252"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "crlf converted twice": lambda text: text.replace("\n", "\r\r\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "   \n").encode(),
    "trailing tabs": lambda text: text.replace("\n", " \t\n").encode(),
    "indented": lambda text: textwrap.indent(text, "    ").encode(),
    "indented with tabs": lambda text: textwrap.indent(text, "\t\t").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "blank lines around": lambda text: f"\n\n{text}\n \n".encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "end-of-file mark": lambda text: f"{text}\x1a".encode(),
    "markdown fence": lambda text: f"```text\n{text}```\n".encode(),
}
each_sample = pytest.mark.parametrize(("format", "text"), SAMPLES, ids=[n for n, _ in SAMPLES])


@each_sample
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_gives_the_same_levels_however_it_is_saved(format, text, way, tmp_path):
    path = tmp_path / "niveaux d'été.txt"
    path.write_bytes(SAVED_AS[way](text))
    levels = load(path)
    assert levels[0].pack.format == format
    assert list(map(facts, levels)) == list(map(facts, loads(text)))


def test_boards_open_where_utf8_and_cp1252_share_a_file():
    data = SOKOBAN.encode().replace("ë".encode(), "ë".encode("cp1252"))
    assert list(map(cells, levels_of(read_pack(data, "f"), "f", None, ()))) == [
        cells(level) for level in loads(SOKOBAN)
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be", "utf-32-be"])
@pytest.mark.parametrize("title", ["à", "Größe", "“Two”", "5 €", "Señor Ñandú", "©2001", "Œuvre"])
def test_a_short_western_title_is_read_as_written(title, encoding):
    padding = "#####\n#@$.#\n#####\n\n" * 50
    pack = read_pack(f"{padding}; {title}\n#####\n#@$.#\n#####\n".encode(encoding), "f")
    assert pack.drafts[-1].title == title


@pytest.mark.parametrize(
    ("encoding", "title"), [("gbk", "小仓库"), ("shift_jis", "倉庫番"), ("koi8-r", "Ящик")]
)
def test_another_encoding_gives_the_same_board_and_its_title_once_named(encoding, title):
    data = f"; {title}\n#####\n#@$.#\n#####\n".encode(encoding)
    (guessed,), (named,) = (read_pack(data, "f", encoding=each).drafts for each in (None, encoding))
    assert (named.title, named.rows, guessed.error) == (title, guessed.rows, None)
    with pytest.raises(LevelError, match=r"^f:2: this is not utf-8 text: try another --encoding"):
        read_pack(b"\n" + data, "f", encoding="utf-8")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b" \r\n\t", "the file is empty"),
        (b"Dear Sir,\nno levels today.\n", "no level found"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        (gzip.compress(SOKOBAN.encode()), "binary"),
        (bytes(range(1, 256)) * 4, "binary"),
        (SOKOBAN.encode("utf-16")[:-1], "cut off"),
        (b"#" * (MAX_FILE_BYTES + 1), "limit of 16 MB"),
        (b"#@$.#\n" * 60_000, "limit of 512 x 512"),
        (b"<Level>" + b"<L>#</L>" * 60_000, "limit of 512 x 512"),
        (b"<Level>" + b"<a>" * 1000, "nested past the limit"),
        (("a" + "\u0301\u0316" * 50_000).encode(), "no level found"),
    ],
    ids=range(12),
)
def test_a_file_with_no_levels_is_refused_by_name(data, cause):
    with pytest.raises(LevelError, match=f"^mine.txt:.*{cause}"):
        read_pack(data, "mine.txt")


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(LevelError, match=r"gone\.toml: cannot read the file: no such file"):
        load(tmp_path / "gone.toml")
    with pytest.raises(LevelError, match="cannot read the file"):
        load(tmp_path)


def test_a_board_that_could_be_either_format_says_so_and_format_decides():
    text = "######\n#P.-.#\n######"
    with pytest.raises(LevelError, match=r"either the sokoban or the olc format.*--format olc"):
        loads(text)
    as_sokoban, as_olc = (read_pack(text, "f", name).drafts[0] for name in ("sokoban", "olc"))
    assert (as_sokoban.legend["."], as_olc.legend["."]) == (("goal",), ("floor",))


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("#####\n#P+@#\n#####", "olc"),
        ("#######\n#P+D.@#\n#######", "olc"),
        ("######\n#Pb$.#\n######", "sokoban"),
        ("######\n#@@$.#\n######", "sokoban"),
        ("#####\n# $.#\n#####", "sokoban"),
        ("#####\n#@X.#\n# $ #\n#####", "sokoban"),
        ('%%%%%%%%%\n% Intro.%\n%%%%%%%%%\ntitle = "x"\n\n#####\n#@$.#\n#####', "sokoban"),
        ("map = [['|', '.', '|']]", "canvas"),
        ("level = [\n['|', '.', '|']]", "canvas"),
        ("##########\n#  Maze  #\n##########\n\n%%%%\n%P.%\n%%%%", "berkeley"),
        ('title = "Only a title"', "native"),
    ],
)
def test_the_format_is_found_from_the_content(text, format):
    assert read_pack(text, "misleading.slc").format == format


def test_a_wrong_format_is_named():
    with pytest.raises(LevelError, match="no level found in the canvas format"):
        read_pack(SOKOBAN, "f", "canvas")
    with pytest.raises(LevelError, match="the nearest is 'sokoban'"):
        read_pack(SOKOBAN, "f", "sokban")


def test_a_legend_is_parsed():
    assert parse_legend("D=gate, S = plate,_=floor,,=wall,==ice,!=goal+player,pp=pit") == {
        "D": ("gate",),
        "S": ("plate",),
        "_": ("floor",),
        ",": ("wall",),
        "=": ("ice",),
        "!": ("goal", "player"),
        "pp": ("pit",),
    }


@pytest.mark.parametrize("text", ["D", "D=", "D=gate,S", "D=gate+", "=gate"])
def test_a_malformed_legend_is_refused(text):
    with pytest.raises(InputError, match="is not SYMBOL=KIND"):
        parse_legend(text)


@pytest.mark.parametrize(
    "text",
    [
        "######\n#@$.G#\n######",
        SLC.replace("$. ", "$.G"),
        "%%%%%\n%P.+%\n%%%%%",
        "[['|', '.', '.', '.', 'G']]",
        "######\n#P+@G#\n######",
    ],
    ids=list(FORMATS)[1:6],
)
def test_native_symbols_mean_nothing_in_an_import_until_a_legend_says_so(text):
    assert "--legend" in loads(text)[0].error
    pack = read_pack(text, "f", legend={"G": ("pit",), **({"+": ("pit",)} if "%" in text else {})})
    (level,) = levels_of(pack, "f", None, ())
    assert (level.error, level.counts["pit"]) == (None, 1)


@pytest.mark.parametrize(
    "text",
    [
        NATIVE.replace("Entrée", r"[b]\u001b[31mred\u0007\u202e"),
        "[b]\x1b[31mred\x07\u202e\n#####\n#@$.#\n#####",
        SLC.replace("Entrée", "[b]red&#x9b;&#x202e;"),
    ],
    ids=list(FORMATS)[:3],
)
def test_a_title_is_plain_text(text):
    assert loads(text)[0].title == "[b]red"


def _mutated(text, chance):
    alphabet = [*text, *"0123456789()|\n\n\t\"'[]<>&#\\\x1b\ud800é", "'''", "9" * 30, "/*", "::"]
    pieces = list(text)
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(pieces) + 1)
        stop = start + chance.choice((0, 1, 1, 5, 40))
        moved = pieces[chance.randrange(len(pieces) + 1) :][:30]
        pieces[start:stop] = chance.choice((moved, chance.choices(alphabet, k=chance.randrange(4))))
    return "".join(pieces)


@each_sample
def test_random_text_gives_levels_or_a_level_error(format, text, rounds=200):
    chance = random.Random(text)
    playable = 0
    for _ in range(rounds):
        noise = "".join(chance.choices(text, k=chance.randrange(200)))
        data = noise if chance.random() < 0.2 else _mutated(text, chance)
        try:
            pack = read_pack(data, "f", chance.choice((format, None)))
            levels = [level for level in levels_of(pack, "f", None, ()) if not level.error]
        except LevelError as error:
            assert str(error).startswith("f:") and str(error).isprintable(), data
            continue
        playable += len(levels)
        if levels:
            assert list(map(cells, loads(to_toml(levels)))) == list(map(cells, levels)), data
    assert playable
