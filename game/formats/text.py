"""Decode a file's bytes, and normalise its white space and accents."""

import re
import unicodedata

from game.formats.errors import ParseError

# A short title gives a detector too little to tell the other code pages apart.
_USUAL_ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
)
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


def encoding_of(data: bytes) -> str:
    """The likeliest of the usual encodings."""
    if data.isascii() and b"\0" not in data:  # Spares most launches a tenth of a second.
        return "utf-8"
    import chardet

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_USUAL_ENCODINGS)
    return found["encoding"] or "cp1252"


def decode(data: bytes | str, encoding: str | None = None) -> str:
    """The text of a file, with plain spaces, line feeds and composed accents."""
    text = data if isinstance(data, str) else _characters(data, encoding)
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


def _characters(data: bytes, named: str | None) -> str:
    encoding = named or encoding_of(data)
    # In a narrow encoding a stray byte spoils only a title, so the boards still open.
    is_wide = encoding.lower().startswith(("utf-16", "utf-32"))
    try:
        return data.decode(encoding, "strict" if named or is_wide else "replace")
    except UnicodeDecodeError as error:
        if not named:
            _refuse_binary(data.decode(encoding, "replace"))
            cause = f"the file is cut off, or is not the {encoding} text it seems"
            raise ParseError(cause) from None
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ParseError(f"this is not {named} text: try another --encoding", line) from None


def _refuse_binary(text: str) -> None:
    sample = text[:_SAMPLE]
    if "\x00" in text or len(_BINARY.findall(sample)) > 2 + len(sample) / 50:
        raise ParseError("this is a binary file, not text")
