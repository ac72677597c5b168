"""A reader for Sokoban collections as text: boards, with notes between them."""

import re
from dataclasses import replace

from game.formats.draft import Legend, Pack
from game.formats.imported import has_words, single_spaced, without_forum_tags
from game.formats.limits import check_levels
from game.formats.sokoban import notes as sokoban_notes
from game.formats.sokoban.board import BoardReader
from game.formats.sokoban.finder import BoardFinder

_QUOTED_LINES = re.compile(r"(?:^[ \t]*+>.*+\n?)++", re.MULTILINE)
_MAIL_QUOTES = re.compile(r"^[ \t]*+>(?: ?>)*+", re.MULTILINE)


def read(text: str, name: str, extra: Legend) -> Pack:
    boards = BoardReader(name, extra)
    if not any(symbol in text for symbol in boards.symbols_of("wall") + "*"):
        return Pack("sokoban", ())
    text = without_forum_tags(text)
    if ">" in text:
        text = _QUOTED_LINES.sub(_unquoted, text)
    if "|" not in text:
        text = single_spaced(text)
    lines = list(map(str.rstrip, text.split("\n")))
    spans = BoardFinder(lines, boards).boards()
    check_levels(len(spans))
    if not spans:
        return Pack("sokoban", ())
    edges = [0, *(edge for span in spans for edge in (span.start, span.stop)), len(lines)]
    gaps = [lines[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)]
    pack = sokoban_notes.described(gaps)
    drafts = tuple(
        boards.filled(draft, lines[span.start : span.stop], range(span.start + 1, span.stop + 1))
        for draft, span in zip(pack.drafts, spans, strict=True)
    )
    return replace(pack, drafts=drafts)


def _unquoted(quoted: re.Match[str]) -> str:
    """Without an e-mail's quoting. On a single row, the mark is a slip of the hand."""
    lines = quoted[0].rstrip("\n")
    is_one_row = "\n" not in lines and "#" in lines and "|" not in lines and not has_words(lines)
    return quoted[0] if is_one_row else _MAIL_QUOTES.sub("", quoted[0])
