"""Files that people take for levels, and what to tell them."""

import re

from game.formats.draft import Legend
from game.formats.errors import ParseError

_TMX = re.compile(r"<map\s[^<>]{0,500}?tilewidth")
_TILED_JSON = re.compile(r'"(?:tiledversion|tilesets)"\s*+:')
_PUZZLESCRIPT = re.compile(r"(?im)^[ \t]*+(objects|legend|collisionlayers|rules)[ \t]*+$")
_LEVELS_HEADING = re.compile(r"(?im)^[ \t]*+levels[ \t]*+$")
_LANGUAGES = {
    "Python": r"(?:import \w[\w., ]*+$|from [\w.]++ import |def \w++\(|print\()",
    "C or C++": r"(?:#include\b|int main\()",
    "JavaScript": r"(?:(?:const|let|var) \w++ ?=|function \w++\(|export |import .{1,80} from )",
    "Java or C#": r"(?:public|private) (?:class|static) ",
}
_SAMPLE = 2**16


def other_games_boards(text: str, legend: Legend) -> str | None:
    """Refuse another tool's file. Of a PuzzleScript game, a legend can open the boards."""
    if "tile" in text and (
        _TMX.search(text, 0, _SAMPLE) or ('"layers"' in text and _TILED_JSON.search(text))
    ):
        raise ParseError(
            "this is a Tiled map, which cannot be read: export a layer from Tiled as CSV, "
            "and say what its numbers are with --legend"
        )
    sections = {section.lower() for section in _PUZZLESCRIPT.findall(text, 0, 4 * _SAMPLE)}
    if "collisionlayers" in sections or len(sections) > 2:
        heading = _LEVELS_HEADING.search(text)
        if not legend or not heading:
            raise ParseError(
                "this is a PuzzleScript game, whose rules cannot be read: to play its boards by "
                "ours, say what each symbol is, as in "
                "--legend '.=floor,P=player,*=crate,O=goal,@=goal+crate'"
            )
        return "\n" * text.count("\n", 0, heading.end()) + text[heading.end() :]
    return None


def language_of(text: str) -> str | None:
    """The programming language that a text seems to be in."""
    sample = text[:_SAMPLE]
    found = (name for name, sign in _LANGUAGES.items() if re.search(rf"(?m)^[ \t]*+{sign}", sample))
    return next(found, None)
