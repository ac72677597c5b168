"""How a TOML file's text is spelt in bytes, so that an edit leaves the other bytes alone."""

import codecs
import re
from collections import Counter
from contextlib import suppress

from game.formats.errors import ParseError
from game.formats.text import decode, encoding_of
from game.formats.toml import parsing

_LINE = re.compile("[^\r\n\f\x85\u2028\u2029]*+(\r{0,2}\n|[\r\f\x85\u2028\u2029])")
_PADDING = "\0\x1a"


class Spelling:
    """A file's lines as written, before `decode` tidied them, and the way back to bytes.

    Bytes that mean nothing in the encoding found pass through untouched.
    """

    def __init__(self, data: bytes) -> None:
        self.text = decode(data)  # It will end in a line feed, and so will each of `lines`.
        self._encoding = codecs.lookup(encoding_of(data)).name
        self._is_unicode = self._encoding.startswith("utf")
        whole = data.decode(self._encoding, "replace" if self._is_unicode else "surrogateescape")
        written = whole.rstrip(_PADDING)
        self._padding = whole[len(written) :]
        ends = Counter(_LINE.findall(written))
        self.line_end: str = max(ends, key=ends.__getitem__, default="\n")
        self.ends_abruptly = not self.text.endswith("\n")
        if self.ends_abruptly:
            self.text, written = self.text + "\n", written + self.line_end
        self.lines = [line[0] for line in _LINE.finditer(written)]
        is_aligned = len(self.lines) == self.text.count("\n")
        self._is_exact = is_aligned and self._encoded("".join(self.lines)) == data
        if not self._is_exact:
            self.lines = [line + self.line_end for line in self.text.split("\n")[:-1]]

    @property
    def is_utf8(self) -> bool:
        """Whether any edit to `lines` can be written as it is."""
        return self._is_exact and self._encoding.startswith("utf-8")

    def encode(self, edited: str, meant: str) -> bytes | None:
        """Edited `lines` as bytes, unless those would not read back with the values of `meant`."""
        with suppress(UnicodeError, ParseError):
            data = self._encoded(edited)
            if self._is_exact and (self.is_utf8 or _says(decode(data), decode(meant))):
                return data
        return None

    def _encoded(self, text: str) -> bytes:
        if self.ends_abruptly:
            text = text.removesuffix(self.line_end)
        text += self._padding
        if not self._is_unicode:
            # Within quotes, TOML has an escape for any letter that the encoding lacks.
            lacking = (each for each in set(text) if not _can_encode(each, self._encoding))
            text = text.translate({ord(each): _escape(each) for each in lacking})
        return text.encode(self._encoding, "surrogateescape")


def _says(text: str, meant: str) -> bool:
    if text.rstrip("\n") == meant.rstrip("\n"):
        return True
    return repr(parsing.values(text)) == repr(parsing.values(meant))  # `nan` equals nothing.


def _can_encode(character: str, encoding: str) -> bool:
    with suppress(UnicodeError):
        return bool(character.encode(encoding, "surrogateescape"))
    return False


def _escape(character: str) -> str:
    code = ord(character)
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"
