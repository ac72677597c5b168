"""Zips as people's tools make them, and zips that must be refused."""

import random
import stat
import struct
import tracemalloc
from contextlib import suppress
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipInfo

import pytest

from game.formats import archive
from game.formats.archive import read_zip, write_zip
from game.formats.errors import ParseError
from tests.zips import zip_bytes

FILES = {"pack.toml": b"levels", "mods/cart.toml": b"kinds"}


def with_field(data, local, central, layout, value):
    """A zip of one file, with a field of both its headers overwritten."""
    data = bytearray(data)
    struct.pack_into(layout, data, local, value)
    struct.pack_into(layout, data, data.rindex(b"PK\1\2") + central, value)
    return bytes(data)


@pytest.mark.parametrize("prefix", ["", "./", "My pack/", "a/b/", "Ящики/"])
@pytest.mark.parametrize("slash", ["/", "\\"])
def test_an_enclosing_folder_and_litter_make_no_difference(prefix, slash):
    litter = {".DS_Store": "x", "mods/": "", "mods/._cart.toml": "x", "Thumbs.db": "x"}
    files = {prefix + name: each for name, each in (FILES | litter).items()}
    files["__MACOSX/My pack/._pack.toml"] = "x"
    assert read_zip(zip_bytes({n.replace("/", slash): e for n, e in files.items()})) == FILES


@pytest.mark.parametrize("spelling", ["e\u0301.png".encode(), "é.png".encode("cp437")])
def test_names_are_read_as_finder_and_explorer_write_them(spelling):
    stand_in = "Q" * len(spelling)
    data = zip_bytes({stand_in: "x"}).replace(stand_in.encode(), spelling)
    assert list(read_zip(data)) == ["é.png"]


def test_what_is_written_reads_back():
    assert read_zip(write_zip(FILES | {"ящик.png": b""})) == FILES | {"ящик.png": b""}


@pytest.mark.parametrize(
    "name",
    [
        "../x",
        "a/../../x",
        "/x",
        "..\\x",
        "C:x",
        "C:\\x",
        "\\\\host\\share\\x",
        "__MACOSX/../x",
        "../",
    ],
)
def test_a_path_that_leaves_the_folder_is_refused(name):
    with pytest.raises(ParseError, match="leaves the zip's folder"):
        read_zip(zip_bytes(FILES | {name: ""}))


def link():
    entry = ZipInfo("art")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zip_bytes({link(): ".."}), "is a link"),
        (zip_bytes({"a/nul.png": ""}), "for a device"),
        (zip_bytes({"a/b:stream": ""}), "cannot contain ':'"),
        (zip_bytes({"a.png": "", "A.png": ""}), "two files called"),
        (zip_bytes({"a/" * 40 + "b": ""}), "16 folders deep"),
        (zip_bytes(FILES, ZIP_BZIP2), "zip it with Deflate"),
        (with_field(zip_bytes({"a": "x"}), 6, 8, "<H", 1), "encrypted"),
        (zip_bytes(FILES)[:-30], "damaged"),
        (zip_bytes(FILES, ZIP_STORED).replace(b"levels", b"revels"), "damaged"),
        (zip_bytes({str(number): "" for number in range(2001)}), "2,000 files"),
        (with_field(zip_bytes({"a": "x"}), 22, 24, "<I", 2**31), "limit of 64 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_with_the_cause(data, cause):
    with pytest.raises(ParseError, match=cause):
        read_zip(data)


def test_unpacking_stops_at_the_limit_though_the_headers_lie(monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 100_000)
    data = with_field(zip_bytes({"a": bytes(20_000_000)}), 22, 24, "<I", 10)
    tracemalloc.start()
    with pytest.raises(ParseError, match="unpacks to more than"):
        read_zip(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_damage_anywhere_gives_a_message_or_the_right_contents():
    luck, whole = random.Random(1), zip_bytes(FILES)
    for _ in range(3000):
        data = bytearray(whole)
        data[luck.randrange(len(data))] = luck.randrange(256)
        with suppress(ParseError):
            assert set(read_zip(bytes(data)).values()) <= set(FILES.values())
