"""Changing, inserting or deleting one character of a board gives that change or an error.

No other level is harmed, and none comes or goes.
"""

import random
import re
import string
from typing import NamedTuple

import pytest

from game import LevelError
from game.formats.grids.dialects import LEGENDS
from game.formats.reading import parse_legend, read_pack
from game.formats.symbols import NATIVE
from game.levels.load import levels_of

SLIPS = string.digits + string.punctuation * 2 + "      abxopPBGWXé“"
TITLED = ("BOARD\n\n", "; NUM\nBOARD\n", "Level NUM\n\nBOARD\n\n", "Stage NUM\nBOARD\n\n")
NOTED = (*TITLED, "BOARD\nTitle: No NUM\n\n", "# Level NUM\nBOARD\n\n", "NUM\nBOARD\n")
NUMBERS = "0=floor,1=wall,2=pellet,3=power_pellet,4=player,5=ghost"
LETTERS = "X=wall,.=pellet,o=power_pellet,P=player,G=ghost"


class Style(NamedTuple):
    format: str
    symbols: str  # A wall, the floor, and then one each of the others.
    layouts: tuple = TITLED
    row: str = "ROW"
    cell: str = "C"
    comma: str = ""
    legend: str = ""
    between: str = "\n"
    frame: str = "LEVELS"


def code(opening, closing):
    return (f"{opening}\nBOARD\n{closing}\n\n", f"{opening}\nBOARD\n{closing}\n")


SOKOBAN, OLC, MAZE = ("sokoban", "# @$.*"), ("olc", "#.P+@3"), ("grid", "124530")
STYLES = {
    "sokoban": Style(*SOKOBAN, NOTED),
    "sokoban with dashes": Style("sokoban", "#-@$.*"),
    "sokoban with W": Style("sokoban", "W @$.*"),
    "run lengths": Style("sokoban", "#-@$.*", TITLED, between="|"),
    "slc": Style(
        "slc",
        "# @$.*",
        code("<Level>", "</Level>"),
        "<L>ROW</L>",
        frame="<Sokoban>LEVELS</Sokoban>",
    ),
    "native": Style("native", "# P+@*", code("[[level]]\nmap = '''", "'''")),
    "python": Style(*SOKOBAN, code("level = [", "]"), '    "ROW",'),
    "json": Style(*SOKOBAN, ("[\nBOARD\n],\n",), '"ROW",', frame='{"levels": [\nLEVELS]}'),
    "triple quotes": Style(*SOKOBAN, code('a = """', '"""')),
    "templates": Style(*SOKOBAN, code("add(`", "`);")),
    "appended": Style(*SOKOBAN, ("s = BOARD;\nadd(s);\n",), "'ROW\\n'", between=";\ns += "),
    "characters": Style(*SOKOBAN, code("a = [", "]"), "  [ROW],", "'C'", ", "),
    "berkeley": Style("berkeley", "%.PGo "),
    "olc": Style(*OLC),
    "olc in c++": Style(*OLC, code("std::string level =", ";"), '\t"ROW"'),
    "canvas": Style("canvas", "-.p b", code("const map = [", "]"), "  [ROW],", "'C'", ", "),
    "letters": Style("grid", "X.PGo ", legend=LETTERS),
    "letters in python": Style("grid", "X.PGo ", code("m = [", "]"), "  'ROW',", legend=LETTERS),
    "numbers": Style(*MAZE, code("a = [", "]"), "  [ROW],", comma=", ", legend=NUMBERS),
    "numbers in c": Style(*MAZE, code("int a[][9] = {", "};"), "{ROW},", comma=",", legend=NUMBERS),
    "flat": Style(*MAZE, code("a = [", "]"), "  ROW,", comma=",", legend=NUMBERS),
    "csv": Style(*MAZE, comma=",", legend=NUMBERS),
}


def random_board(symbols, chance):
    """A room, which in Sokoban may have a corner cut off."""
    wall, floor, *pieces = symbols
    width, height = chance.randint(6, 9), chance.randint(3, 7)
    inside = [floor] * ((width - 2) * (height - 2) - len(pieces)) + pieces
    chance.shuffle(inside)
    inner = ("".join(inside[y : y + width - 2]) for y in range(0, len(inside), width - 2))
    rows = [wall * width, *(wall + row + wall for row in inner), wall * width]
    if "$" in symbols and chance.random() < 0.5:
        rows[:1] = [floor * 2 + wall * 3, wall * 3 + floor + wall * (width - 4)]
    return rows


def line_of(row, style):
    if style.between == "|":
        return re.sub(r"(.)\1{2,}", lambda run: f"{len(run[0])}{run[1]}", row)
    return style.row.replace("ROW", style.comma.join(style.cell.replace("C", c) for c in row))


def meanings(line, row, style):
    """What a changed line may stand for: its own cells, or the old ones if only syntax changed."""
    if style.between == "|":
        return [re.sub(r"(\d+)(\D)", lambda run: run[2] * int(run[1]), f"{line}|").split("|")[:-1]]
    before, after = style.row.split("ROW")
    inner = line.removeprefix(before).removesuffix(after)
    cells = "".join(cell.strip(" '") or " " for cell in inner.split(",")) if style.comma else inner
    is_framed = line.startswith(before) and line.endswith(after) and not style.comma
    return [[cells]] if is_framed and line.strip() != row else [[cells], [row]]


def kinds_of(rows, legend):
    """The kinds in each cell that has any, from the corner of the box round them."""
    found = {
        (x, y): kinds
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
        # A maze that lacks a player or ghosts is given some.
        if (kinds := {*legend.get(symbol, (symbol,))} - {"floor", "player", "ghost"})
    }
    left, top = (min(axis) for axis in zip(*found, strict=True))
    return {(x - left, y - top): kinds for (x, y), kinds in found.items()}


def levels_in(boards, style, layout):
    texts = (style.between.join(lines) for lines in boards)
    parts = (
        layout.replace("NUM", str(n)).replace("BOARD", text) for n, text in enumerate(texts, 1)
    )
    text = style.frame.replace("LEVELS", "".join(parts))
    try:
        return text, levels_of(
            read_pack(text, "f", legend=parse_legend(style.legend)), "f", None, ()
        )
    except LevelError:
        return text, None


def misreading(style, chance, add_blank_line=False):
    """Make one slip in a file of boards. Give the file if it is then misread."""
    boards = [random_board(style.symbols, chance) for _ in range(chance.choice((1, 2, 3, 3)))]
    written = [[line_of(row, style) for row in rows] for rows in boards]
    changed = chance.randrange(len(boards))
    rows, lines = boards[changed], written[changed]
    y = chance.choice((0, len(rows) - 1, chance.randrange(len(rows)), chance.randrange(len(rows))))
    if add_blank_line:
        y = chance.randrange(1, len(rows))
        lines[y] = chance.choice(("\n", "    \n", "\n\n")) + lines[y]
        meant = [rows, *([*rows[:y], *[""] * count, *rows[y:]] for count in (1, 2))]
    else:
        x = chance.choice((0, len(lines[y]) - 1, *chance.choices(range(len(lines[y])), k=3)))
        slip, cut = chance.choice(((chance.choice(SLIPS), 1), (chance.choice(SLIPS), 0), ("", 1)))
        lines[y] = lines[y][:x] + slip + lines[y][x + cut :]
        if re.match(r"\s*#\s*(['\"\[{]|\d,)" if style.row != "ROW" else "$^", lines[y]):
            return None  # The row is now a comment, and rightly left out.
        if style.between == "|" and lines[0].startswith((";", ">", " ")):
            return None
        meant = [rows[:y] + new + rows[y + 1 :] for new in meanings(lines[y], rows[y], style)]
    text, levels = levels_in(written, style, chance.choice(style.layouts))
    if levels is None:
        return None if len(boards) == 1 or style.format in ("slc", "native") else text
    if len(levels) != len(boards):
        return text
    legends = {**LEGENDS, "slc": LEGENDS["sokoban"], "native": NATIVE}
    legend = {**legends[style.format], **parse_legend(style.legend)}
    legend = {**dict.fromkeys(string.digits, ("countdown",)), " ": ("floor",), **legend}
    for index, level in enumerate(levels):
        if index == changed and (level.error or level.draft.warnings):
            continue
        if level.error or level.pack.format != style.format:
            return text
        found = kinds_of(level.draft.rows, {**legend, **level.draft.legend})
        allowed = [
            kinds_of(each, legend) for each in (meant if index == changed else [boards[index]])
        ]
        if found not in allowed:
            return text
    return None


@pytest.mark.parametrize("style", STYLES)
def test_a_slip_gives_that_change_or_an_error(style, rounds=100):
    chance = random.Random(style)
    for _ in range(rounds):
        assert (text := misreading(STYLES[style], chance)) is None, f"\n{text}"


@pytest.mark.parametrize("style", [name for name in STYLES if name != "run lengths"])
def test_a_blank_line_never_cuts_a_board(style, rounds=15):
    chance = random.Random(style)
    for _ in range(rounds):
        assert (text := misreading(STYLES[style], chance, add_blank_line=True)) is None, f"\n{text}"
