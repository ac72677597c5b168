"""A reader for Sokoban collections in XML (`.slc`)."""

import html
import re
from dataclasses import replace
from xml.etree import ElementTree

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from game.formats.draft import Draft, Legend, Pack
from game.formats.errors import ParseError
from game.formats.limits import LEVEL_TOO_LARGE, MAX_SCANNED_ROWS, check_levels
from game.formats.sokoban.board import BoardReader
from game.formats.text import plain, plain_line

_START = re.compile(r"\s*+<(?:\?xml|!DOCTYPE|!--|(?:\w+:)?(?:Sokoban|Level))", re.IGNORECASE)
_PROLOG = re.compile(r"<\?xml\s[^<>]*+>|<!DOCTYPE[^<\[>]*+(?:\[(?:[^\]<]++|<!(?!D))*+\]\s*+)?>")
# What people leave in titles and descriptions: a bare ampersand, or one of HTML's entities.
_LOOSE_ENTITY = re.compile(
    r"<!\[CDATA\[[\s\S]*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#\d++|#x[\da-fA-F]++);)(?:\w++;)?"
)
_MAX_DEPTH = 100


def recognises(text: str) -> bool:
    return _START.match(text) is not None


def read(text: str, name: str, extra: Legend) -> Pack:
    collection = _Collection(BoardReader(name, extra))
    if "<!ENTITY" in text:
        line = text.count("\n", 0, text.index("<!ENTITY")) + 1
        raise ParseError("the XML declares entities, which can expand past any limit", line)
    check_levels(text.count("</Level>"))
    text = _PROLOG.sub(lambda prolog: "\n" * prolog[0].count("\n"), text, count=2)
    try:
        collection.parser.feed(_LOOSE_ENTITY.sub(_escaped, text).encode(errors="replace"))
        collection.parser.close()
    except ElementTree.ParseError as error:
        raise ParseError(f"not valid XML: {str(error).split(':')[0]}", error.position[0]) from None
    except DefusedXmlException:
        raise ParseError("not valid XML: its DOCTYPE cannot be read") from None
    return replace(collection.pack, drafts=tuple(collection.drafts))


def _escaped(entity: re.Match[str]) -> str:
    return entity[0] if entity[0][0] == "<" else html.escape(html.unescape(entity[0]))


class _Collection:
    """The XML parser's target. It builds no tree, and notes the line of each row."""

    def __init__(self, boards: BoardReader) -> None:
        self.parser = XMLParser(target=self, encoding="utf-8", forbid_dtd=True)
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
            values = {key.lower(): plain_line(value) for key, value in attributes.items()}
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
        tag, level = _local(tag), self._level
        if level is None:
            if tag == "title":
                self.pack = replace(self.pack, title=plain_line("".join(self._text)).strip())
            elif tag == "description":
                self.pack = replace(self.pack, notes=plain("".join(self._text)).strip())
        elif tag == "l":
            row = "".join(self._text).replace("\n", "").replace("\xa0", " ")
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
