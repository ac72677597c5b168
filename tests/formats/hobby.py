"""Two Sokoban boards and a maze, written as people's own games write them."""

import json

FIRST = ["  ####", "###  #", "#@$. #", "######"]
SECOND = ["#######", "#@ $ .#", "#  *  #", "#######"]
BOARDS = [FIRST, SECOND]
MAZE = ["#########", "#o..#..G#", "#.#...#.#", " ...P... ", "#########"]
MAZE_LEGEND = "#=wall,.=pellet,o=power_pellet,P=player,G=ghost, =floor"
NUMBERS = [[" #.oPG".index(symbol) for symbol in row] for row in MAZE]
NUMBERS_LEGEND = "0=floor,1=wall,2=pellet,3=power_pellet,4=player,5=ghost"


def rows(form, board, between="\n"):
    return between.join(form.replace("ROW", row) for row in board)


def cells(form, board, comma=", ", cell=repr, between="\n"):
    return rows(form, [comma.join(map(cell, row)) for row in board], between)


def numbered(form, board):
    return "\n".join(form.replace("Y", str(y)).replace("ROW", row) for y, row in enumerate(board))


def each(write, between="\n\n"):
    return between.join(write(board).replace("NUM", str(n)) for n, board in enumerate(BOARDS, 1))


def plain(form, row_form, between="\n", boards="\n\n"):
    return each(lambda board: form.replace("ROWS", rows(row_form, board, between)), boards)


PYGAME = """\
#!/usr/bin/env python3
\"\"\"Push the boxes. Don't get stuck!

Keys: arrows, R to restart
\"\"\"
import pygame
########################
#      Constants       #
########################
WALL, BOX, GOAL = "#", "$", "."
COLOURS = [(0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 0, 255)]
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
HELP = ["Arrows: move", "Z: undo", "R: restart", "Escape: quit"]
SPRITE = ["..xx..", ".xxxx.", "..xx..", ".x..x."]
BODY
def draw(level):  # it's simple
    for y, row in enumerate(level):
        if row[0] in ("#", "$", "*") and y // 2:
            print("=" * 20)
            pygame.draw.rect(screen, (10, 10, 10), (0, 0, 32, 32))
"""
SOKOBAN = {
    "python lists": PYGAME.replace("BODY", plain("LEVEL_NUM = [\nROWS\n]", '    "ROW",')),
    "python tuples": plain("level_NUM = (\nROWS\n)", "    'ROW',  # it's a row"),
    "python nested": "LEVELS = [\n" + plain("  [  # level NUM\nROWS\n  ],", '    "ROW",') + "\n]",
    "python on one line": f"levels = {BOARDS}",
    "python dict": f"LEVELS = {dict(enumerate(BOARDS))}",
    "python list()": plain("b = [\nROWS\n]", '    list("ROW"),'),
    "python characters": each(lambda b: f"b = [\n{cells('  [ROW],', b)}\n]"),
    "python append": plain("level = []\nROWS", 'level.append("ROW")'),
    "python +=": plain('s = ""\nROWS', 's += "ROW\\n"'),
    "python backslashes": plain("s = ROWS", '"ROW\\n"', " \\\n    "),
    "python missing comma": plain("b = [\nROWS\n]", '"ROW",').replace('#",\n"#@', '#"\n"#@'),
    "python spare row": plain('b = [\nROWS\n#   "####",\n]', '    "ROW",'),
    "triple quotes": PYGAME.replace("BODY", plain('L_NUM = """\nROWS\n"""', "ROW")),
    "triple quotes, tight": plain('L_NUM = """ROWS"""', "ROW"),
    "triple quotes, lined up": plain('L = """ROWS"""', "ROW", "\n       "),
    "triple quotes, indented": "L = [\n" + plain("  r'''\\\nROWS\n  ''',", "  ROW") + "]",
    "triple quotes, called map": plain("map = '''\nROWS\n'''", "ROW"),
    "triple quotes, all in one": 'LEVELS = """\n' + plain("; NUM\nROWS", "ROW") + '\n"""',
    "triple quotes with names": "L = [" + plain('("Room NUM", """\nROWS\n"""),', "ROW") + "]",
    "javascript": "export const levels = [\n" + plain("  [ // NUM\nROWS\n  ],", "'ROW',") + "];",
    "javascript templates": "const levels = [" + plain("`\nROWS\n`", "ROW", boards=", ") + "];",
    "javascript +": "var levels = [" + plain("ROWS", '"ROW\\n"', " +\n", ",\n") + "];",
    "javascript split": plain("let a = [\nROWS\n]", "  'ROW'.split(''),"),
    "javascript objects": plain("add({ id: NUM, par: 9, map: [\nROWS\n] });", "  `ROW`,"),
    "javascript push": plain("rows = [];\nROWS", "rows.push('ROW');"),
    "json": json.dumps(BOARDS),
    "titles among rows": json.dumps([["First", *FIRST], ["Second", *SECOND]]),
    "a printed menu": 'print("#######")\nprint("# 1.Go#")\nprint("#######")\n' + f"L = {BOARDS}",
    "json objects": json.dumps({"levels": [{"id": "a", "rows": b} for b in BOARDS]}, indent=2),
    "json strings": json.dumps([{"map": "\n".join(b), "by": "Zoë"} for b in BOARDS]),
    "json characters": json.dumps([[list(row) for row in b] for b in BOARDS], indent=1),
    "json rows in lists": json.dumps([[[row] for row in b] for b in BOARDS]),
    "c": "#include <stdio.h>\n" + plain("char mapNUM[4][8] = {\nROWS\n};", '\t"ROW", /* y */'),
    "c characters": each(lambda b: f"char m[4][7] = {{\n{cells('{ROW},', b)}\n}};"),
    "c by index": plain("void loadNUM() {\nROWS\n}", '  map[0] = "ROW";'),
    "c++ vectors": "vector<vector<string>> l = {" + plain("{ROWS},", '"ROW"', ",\n") + "};",
    "c++ wide": plain("wstring map;\nROWS", 'map += L"ROW";'),
    "c++ in a function": plain("void f() {\nROWS\n}", 'map += L"ROW";'),
    "c strcpy": each(lambda b: numbered('strcpy(map[Y], "ROW");', b)),
    "json keys": each(lambda b: '"NUM": {' + numbered('"rowY": "ROW",', b) + "},"),
    "javascript spread": plain("a = [\nROWS\n];", "  [...'ROW'],"),
    "named rows": each(
        lambda b: "".join(f"r{y} = {list(row)}\n" for y, row in enumerate(b)) + "m = [r0,r1,r2,r3]"
    ),
    "sizes and an end mark": plain("Level a = { 7, 4, EASY,\nROWS\nNULL };", '"ROW",'),
    "bare, then quoted": f"Mine:\n\n{rows('ROW', FIRST)}\n\nIn code:\n\nm = {SECOND}",
    "quoted, then bare": f"<script>m = {FIRST}</script><pre>\n{rows('ROW', SECOND)}\n</pre>",
    "under a banner": f"#########\n#  ***  #\n#########\n/****\n * A *\n ****/\nm = {BOARDS}",
    "beside sums": f"NEAR = [(x - 1, y), (x, y + 1), (x + 1, y)]\nF = '%s.M%sP%s'\nm = {BOARDS}",
    "beside run lengths": f'a = "--4#|3#--#|#@$.-#|6#"\nb = {SECOND}',
    "c++ raw": plain('auto lNUM = R"(\nROWS\n)";', "ROW"),
    "java": plain("private String l =\nROWS;", '"ROW\\n"', "\n    + "),
    "c#": plain('string l = @"\nROWS";', "ROW"),
    "lua": "levels = {\n" + plain("  { -- NUM\nROWS\n  },", '    "ROW",') + "}",
    "run lengths": 'levels = ["--4#|3#--#|#@$.-#|6#", "7#|#@-$-.#|#--*--#|7#"]',
    "curly quotes": plain("b = [\nROWS\n]", "  \u201cROW\u201d,"),
    "W for walls": plain("b = [\nROWS\n]", '"ROW",').replace("#", "W"),
    "bare with W": plain("Wing NUM\nROWS", "ROW").replace("#", "W"),
    "csv": each(lambda b: cells("ROW", b, ",", str)),
    "csv in quotes": each(lambda b: cells("ROW", b, ";", json.dumps)),
    "spreadsheet": each(lambda b: "Level NUM,,,,\n" + cells("ROW,", b, ",", str.strip), "\n,,,,\n"),
    "tabs": each(lambda b: cells("ROW", b, "\t", str.strip)),
    "markdown": "# Levels\n\n" + plain("## Level NUM\n```\nROWS\n```", "ROW"),
    "forum": plain("Try this:\n[code]ROWS[/code]", "ROW"),
    "yaml": "levels:\n"
    + plain("  - name: Room NUM\n    rows:\nROWS", '      - "ROW"', boards="\n"),
}
MAZES = {
    "bare": rows("ROW", MAZE),
    "bare, stripped": "Maze 1\n9 5\n" + rows("ROW", map(str.rstrip, MAZE)),
    "python": PYGAME.replace("BODY", "MAZE = [\n" + rows('  "ROW",', MAZE) + "\n]"),
    "triple quotes": 'def maze():\n    return """\n' + rows("    ROW", MAZE) + '\n    """',
    "called map": "import curses\nmap = '''\n" + rows("ROW", MAZE) + "\n'''",
    "characters": f"const maze = [\n{cells('[ROW],', MAZE)}\n]",
    "c++": "string maze =\n" + rows('"ROW"', MAZE) + ";",
    "csv": cells("ROW", MAZE, ",", str),
}
NUMBERED = {
    "python": PYGAME.replace("BODY", f"board = [\n{cells('  [ROW],  # y', NUMBERS)}\n]"),
    "tuples": f"board = (\n{cells('  (ROW),', NUMBERS)}\n)",
    "numpy": f"board = np.array({NUMBERS}, dtype=int)",
    "json": json.dumps({"width": 9, "start": [1, 1], "tiles": NUMBERS}, indent=2),
    "flat": f"const width = 9\nconst layout = [\n{cells('  ROW,', NUMBERS, ',')}\n]\n// 0 - dot",
    "c": f"#define W 9\nint m[5][W] = {{\n{cells('{ ROW }', NUMBERS, between=',')}}};",
    "java": f"int[][] m = new int[][] {{\n{cells('new int[] {ROW},', NUMBERS)}\n}};",
    "rust": f"let m = vec![\n{cells('vec![ROW],', NUMBERS)}\n];",
    "append": cells("grid.append([ROW])", NUMBERS),
    "csv": cells("ROW", NUMBERS, ","),
    "semicolons": "My maze;;;;\n;;;;\n" + cells("ROW", NUMBERS, ";"),
    "spaces": "5 9\n" + cells("ROW", NUMBERS, " "),
    "decimals": cells("ROW", NUMBERS, ",", lambda cell: f"{cell}.0"),
    "an empty row": cells("ROW", NUMBERS, ",").replace("\n", "\n,,,\n", 1),
    "flat with a width": json.dumps({"width": 9, "data": [n for row in NUMBERS for n in row]}),
    "flat before a call": f"m = [\n{cells('ROW,', NUMBERS)}\n]\nsetup(420, 420, 370, 0)",
    "flat in a struct": f"Level a = {{9, 5, {{\n{cells('ROW,', NUMBERS)}}}, 2, 3}};",
    "among shapes": f"T = [[0, 1, 0], [1, 1, 1], [0, 0, 0]]\nm = {NUMBERS}",
    "among glyphs": "E = [[1,1,1,1,1], [1,0,0,0,0], [1,1,1,1,1], [1,0,0,0,0], [1,1,1,1,1]]\n"
    f"O = [[1,1,1], [1,0,1], [1,1,1]]\nSPEEDS = [[1,2,3], [2,3,4], [3,4,5]]\nm = {NUMBERS}",
    "digits": cells("ROW", NUMBERS, ""),
    "digits in quotes": "m = [\n" + cells('"ROW",', NUMBERS, "") + "]",
}
