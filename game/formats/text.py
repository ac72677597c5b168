"""Decode a file's bytes, and normalise its white space and accents."""

import codecs
import re
import unicodedata

from game.formats.errors import ParseError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w.:-]{1,40})["']""")
# An editor that saves again as CP1252 leaves these declarations standing.
_WESTERN = {"ascii", "cp1252", "iso8859-1", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"}
_NOT_LETTERS = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)
}
_REPLACEMENTS = (
    *((end, "\n") for end in ("\r\r\n", "\r\n", "\r", "\f", "\x85", "\u2028", "\u2029")),
    *((space, " ") for space in "\xa0\u2007\u202f"),
    *((invisible, "") for invisible in "\ufeff\u200b"),
)
_BINARY = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FENCE = re.compile(r"(\s*+)```[^\n`]*+")
# Composing takes quadratic time over an endless run of accents, so it is done in stretches.
_STRETCH = re.compile("(?s).{1,200}[^\x00-\x7f]{0,50}")
_SAMPLE = 4096


def decode(data: bytes | str) -> str:
    """The text of a file, with plain spaces, line feeds and composed accents."""
    text = data if isinstance(data, str) else _characters(data)
    text = text.rstrip("\x00\x1a")  # Padding, and DOS's end-of-file mark.
    _refuse_binary(text)
    for found, replacement in _REPLACEMENTS:
        text = text.replace(found, replacement)
    if not unicodedata.is_normalized("NFC", text):
        text = _STRETCH.sub(lambda stretch: unicodedata.normalize("NFC", stretch[0]), text)
    return _without_fence(text)


def plain(text: str) -> str:
    """`text` with nothing that a terminal would act on. It may have several lines."""
    return _UNPRINTABLE.sub("", _TERMINAL_CODE.sub("", text))


def plain_line(text: str) -> str:
    """`text` as one printable line, for a title or a name."""
    return " ".join(plain(text).replace("\t", " ").splitlines())


def _without_fence(text: str) -> str:
    """Blank the Markdown fence that comes along when a file is copied from a chat or a page."""
    opening = _FENCE.match(text)
    if opening and text.rstrip().endswith("```"):
        return opening[1] + text[opening.end() :].rstrip().rstrip("`")
    return text


def _characters(data: bytes) -> str:
    encoding = _wide_encoding(data)
    if encoding is None:
        _refuse_binary(data.rstrip(b"\x00\x1a").decode("latin-1"))
        encoding = _declared_encoding(data)
    if encoding is None:
        try:
            return data.decode("utf-8")
        except UnicodeDecodeError:
            # Byte by byte, since collections are often joined from files of both sorts.
            return data.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES)
    try:
        return data.decode(encoding)
    except (UnicodeError, LookupError):
        raise ParseError(f"the file is cut off, or is not the {encoding} text it seems") from None


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows as a zero in every other byte.
    even, odd = data[0:_SAMPLE:2], data[1:_SAMPLE:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) / 2 and low.count(0) <= len(low) / 50:
            return encoding
    return None


def _declared_encoding(data: bytes) -> str | None:
    declaration = _DECLARATION.match(data[:_SAMPLE])
    if declaration is None:
        return None
    declared = declaration[1].decode("ascii")
    try:
        encoding = codecs.lookup(declared).name
        " ".encode(encoding)  # Refuses codecs that are not for text.
    except (LookupError, UnicodeError):
        encoding = None
    if encoding is None or encoding in _NOT_LETTERS:
        raise ParseError(f"the file declares an unknown encoding, {declared!r}", 1)
    # Accents are next to never valid UTF-8 by chance, so then the file was saved again.
    is_utf8 = not data.isascii() and data.decode(errors="ignore").encode() == data
    return None if is_utf8 or encoding in _WESTERN else encoding


def _refuse_binary(text: str) -> None:
    sample = text[:_SAMPLE]
    if "\x00" in text or len(_BINARY.findall(sample)) > 2 + len(sample) / 50:
        raise ParseError("this is a binary file, not text")
