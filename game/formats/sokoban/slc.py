"""A reader for Sokoban collections in XML (`.slc`)."""

import html
import re
from contextlib import suppress
from dataclasses import replace
from xml.etree import ElementTree

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from game.formats.draft import Draft, Legend, Pack
from game.formats.errors import ParseError
from game.formats.limits import LEVEL_TOO_LARGE, MAX_SCANNED_ROWS, check_levels
from game.formats.sokoban.board import BoardReader
from game.formats.text import decode, plain, plain_line

_START = re.compile(r"\s*+<(?:\?xml|!DOCTYPE|!--|(?:\w+:)?(?:Sokoban|Level))", re.IGNORECASE)
_DOCTYPE = re.compile(rb"<!DOCTYPE[^<\[>]*+(?:\[(?:[^\]<]++|<!(?!D))*+\]\s*+)?>")
_DECLARATION = re.compile(r"<\?xml\s[^<>]*+>")
# What people leave in titles and descriptions: a bare ampersand, or one of HTML's entities.
_LOOSE_ENTITY = re.compile(
    rb"<!\[CDATA\[[\s\S]*?(?:\]\]>|\Z)"
    rb"|&(?!(?:amp|lt|gt|quot|apos|#\d++|#x[\da-fA-F]++);)(?:\w++;)?"
)
_MAX_DEPTH = 100


def recognises(text: str) -> bool:
    return _START.match(text) is not None


def read(text: str, name: str, extra: Legend, data: bytes | None = None) -> Pack:
    """`data` is the file itself, whose declared encoding the XML parser follows."""
    if "<!ENTITY" in text:
        line = text.count("\n", 0, text.index("<!ENTITY")) + 1
        raise ParseError("the XML declares entities, which can expand past any limit", line)
    check_levels(text.count("</Level>"))
    if data:
        # A file that was pasted or saved again may be XML no longer, but its boards still open.
        with suppress(ElementTree.ParseError, ValueError, LookupError):
            return _parsed(data, BoardReader(name, extra))
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text, count=1)
    try:
        return _parsed(text.encode(errors="replace"), BoardReader(name, extra))
    except ElementTree.ParseError as error:
        raise ParseError(f"not valid XML: {str(error).split(':')[0]}", error.position[0]) from None
    except DefusedXmlException:
        raise ParseError("not valid XML: its DOCTYPE cannot be read") from None


def _parsed(xml: bytes, boards: BoardReader) -> Pack:
    collection = _Collection(boards)
    xml = _DOCTYPE.sub(lambda found: b"\n" * found[0].count(b"\n"), xml, count=1)
    collection.parser.feed(_LOOSE_ENTITY.sub(_escaped, xml))
    collection.parser.close()
    return replace(collection.pack, drafts=tuple(collection.drafts))


def _escaped(entity: re.Match[bytes]) -> bytes:
    if entity[0].startswith(b"<"):
        return entity[0]
    return html.escape(html.unescape(entity[0].decode())).encode("ascii", "xmlcharrefreplace")


class _Collection:
    """The XML parser's target. It builds no tree, and notes the line of each row."""

    def __init__(self, boards: BoardReader) -> None:
        self.parser = XMLParser(target=self, forbid_dtd=True)
        self.pack = Pack("slc", ())
        self.drafts: list[Draft] = []
        self._boards = boards
        self._level: Draft | None = None  # The `<Level>` being read, as yet without its rows.
        self._rows: list[tuple[str, int]] = []  # Each with its line.
        self._text: list[str] = []
        self._depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._text = []
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise ParseError(f"the XML is nested past the limit of {_MAX_DEPTH}", self._line())
        tag = _local(tag)
        if tag in ("level", "levelcollection"):
            values = {key.lower(): plain_line(decode(value)) for key, value in attributes.items()}
            author = values.get("copyright") or self.pack.author
            if tag == "level":
                self._level = Draft(values.get("id", ""), (), author=author, line=self._line())
                self._rows = []
            else:
                self.pack = replace(self.pack, author=author)

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        self._depth -= 1
        tag, level, text = _local(tag), self._level, "".join(self._text)
        if level is None:
            if tag == "title":
                self.pack = replace(self.pack, title=plain_line(decode(text)).strip())
            elif tag == "description":
                self.pack = replace(self.pack, notes=plain(decode(text)).strip())
        elif tag == "l":
            row = (text if text.isascii() else decode(text)).replace("\n", "")
            self._rows.append((row, self._line()))
            if len(self._rows) > MAX_SCANNED_ROWS:
                raise ParseError(LEVEL_TOO_LARGE, level.line)
        elif tag == "level":
            rows, lines = zip(*self._rows or [("", level.line)], strict=True)
            self.drafts.append(self._boards.filled(level, rows, lines))
            self._level = None
            check_levels(len(self.drafts))
        self._text = []

    def _line(self) -> int:
        return int(self.parser.parser.CurrentLineNumber)


def _local(tag: str) -> str:
    return tag.rpartition("}")[2].lower()
